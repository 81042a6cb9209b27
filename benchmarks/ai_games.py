"""Whole games through the real engine, and the stages in which they end. A stopped run resumes.

python benchmarks/ai_games.py RESULTS_FILE SIZE LEVEL GAMES [JOBS]

The seeds are the file's stem followed by -0, -1 and so on.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from statistics import fmean

from ai_starts import format_proportion

from daily2048.ai.autoplay import play_games
from daily2048.ai.intervals import compute_mean_margin_of_error
from daily2048.engine import CLASSIC, parse_size

MAX_MOVES = 100_000
STAGE_LENGTH, STAGE_OFFSET = 512, 160


def print_summary(games: list[dict]) -> None:
    scores = [game["score"] for game in games]
    seconds, move_count = (sum(game[key] for game in games) for key in ("seconds", "moves"))
    print(f"{len(games)} games, {1000 * seconds / move_count:.3f} ms a move")
    print(f"mean score {fmean(scores):,.0f} ± {compute_mean_margin_of_error(scores):,.0f}")
    for tile in sorted({game["highest"] for game in games})[-4:]:
        print(tile, format_proportion(sum(game["highest"] >= tile for game in games), len(games)))


def print_stage_rates(games: list[dict]) -> None:
    final_stages = [max(game["sum"] - STAGE_OFFSET, 0) // STAGE_LENGTH for game in games]
    entry_counts = Counter(
        stage.bit_count() for final in final_stages for stage in range(final + 1)
    )
    death_counts = Counter(map(int.bit_count, final_stages))
    for big_tile_count, entry_count in sorted(entry_counts.items()):
        proportion = format_proportion(entry_count - death_counts[big_tile_count], entry_count)
        print(f"stages with {big_tile_count} big tiles survived: {proportion}")


def main() -> None:
    path, size, level = Path(sys.argv[1]), parse_size(sys.argv[2]), sys.argv[3]
    game_count, job_count = int(sys.argv[4]), int(sys.argv[5]) if sys.argv[5:] else 1
    with path.open("a+", buffering=1) as results:
        results.seek(0)
        games = [json.loads(line) for line in results]
        seeds = [f"{path.stem}-{index}" for index in range(len(games), game_count)]
        for end, moves, seconds in play_games(
            seeds, size, level, MAX_MOVES, job_count, lambda _: None
        ):
            tiles = {"highest": end.board.highest_tile, "sum": sum(end.board.cells)}
            games.append({"score": end.score, "moves": len(moves), "seconds": seconds, **tiles})
            print(json.dumps(games[-1]), file=results)
    print_summary(games)
    if size == CLASSIC:
        print_stage_rates(games)


if __name__ == "__main__":
    main()
