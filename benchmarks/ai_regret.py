"""The AI's regret on an unsolved small board, measured move by move with the full tablebase.

python benchmarks/ai_regret.py DIRECTORY SIZE GAMES

DIRECTORY is the output of `daily2048 train`. The summed regret estimates the gap to optimal play
with far less variance than the scores do.
"""

import os
import sys
import tempfile
from pathlib import Path

from daily2048.ai.autoplay import play_game
from daily2048.ai.tablebase.full import probe_moves
from daily2048.ai.tablebase.pruned import get_full_tablebase_path
from daily2048.ai.tablebase.specs import get_specs
from daily2048.engine import Puzzle, parse_size


def main() -> None:
    directory, size, game_count = Path(sys.argv[1]), parse_size(sys.argv[2]), int(sys.argv[3])
    (spec,) = get_specs(size)
    regret = 0.0
    for seed in (f"r{index}" for index in range(game_count)):
        for before, played, _ in Puzzle(seed, size).iter_turns(play_game(seed, size).moves):
            results = probe_moves(get_full_tablebase_path(directory, spec), spec, before.board)
            scores = {move: before.board.slide(move)[1] + it.value for move, it in results.items()}
            regret += max(scores.values()) - scores[played]
    print(f"{size}: {regret / game_count:.1f} points a game")


if __name__ == "__main__":
    # An empty cache directory hides any solution that the user has stored.
    with tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
        main()
