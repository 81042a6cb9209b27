"""Each level's regret against the full tablebases, on the same boards, stage by stage.

python benchmarks/ai_levels.py DIRECTORY BOARDS

DIRECTORY is the output of `daily2048 train`. The boards come from play with some random moves, so
that the pruned tablebases lack many of them. A board counts only if the full tablebase has the move
of every level. Regret is in points on 3x3, and otherwise in percent of the best move's success.
"""

import random
import sys
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from statistics import fmean

from daily2048.ai import analyse
from daily2048.ai.intervals import compute_mean_margin_of_error
from daily2048.ai.levels import LEVELS
from daily2048.ai.tablebase.full import probe_moves
from daily2048.ai.tablebase.probe import ValueKind
from daily2048.ai.tablebase.pruned import get_full_tablebase_path
from daily2048.ai.tablebase.specs import SPECS, TablebaseSpec
from daily2048.engine import Board, Direction, Position, parse_board

START_BOARDS = {
    "3x3": "2,0,0/0,2,0/0,0,0",
    "block-256": "16384,8192,1024,4/4096,2048,256,2/2,0,0,0/0,0,0,0",
    "block-512": "16384,8192,1024,4/4096,2048,512,2/2,0,0,0/0,0,0,0",
    "block-1024": "32768,16384,2048,2/8192,4096,1024,4/512,16,8,4/2,4,0,0",
}
EPSILON = 0.1
SAMPLING_PROBABILITY = 0.1


def iter_boards(spec: TablebaseSpec) -> Iterator[Board]:
    """Yield a sample of the boards of noisy games, each of which ends when a wall must move."""
    rng, start = random.Random(spec.name), parse_board(START_BOARDS[spec.name])

    def keeps_walls(board: Board) -> bool:
        return all(board.cells[cell] == start.cells[cell] for cell in spec.walls)

    for index in count():
        position = Position(f"levels-{index}", start)
        while not position.over and keeps_walls(board := position.board):
            moves = [move for move in board.legal_moves if keeps_walls(board.slide(move)[0])]
            if len(moves) > 1 and rng.random() < SAMPLING_PROBABILITY:
                yield board
            is_random = moves and rng.random() < EPSILON
            position = position.push(
                rng.choice(moves) if is_random else analyse(board, "fast").best
            )


def compute_regrets(directory: Path, spec: TablebaseSpec, board: Board) -> dict[Direction, float]:
    results = probe_moves(get_full_tablebase_path(directory, spec), spec, board)
    values = {
        move: 1 - result.value if spec.walls else board.slide(move)[1] + result.value
        for move, result in results.items()
        if result.kind != ValueKind.UNKNOWN
    }
    best = max(values.values(), default=0)
    scale = 100 / best if spec.walls and best else 1
    return {move: scale * (best - value) for move, value in values.items()}


def main() -> None:
    directory, board_count = Path(sys.argv[1]), int(sys.argv[2])
    print(f"| tablebase | boards | {' | '.join(LEVELS)} | normal minus strong |")
    for spec in (spec for spec in SPECS if spec.name in START_BOARDS):
        rows = []
        for board in islice(iter_boards(spec), board_count):
            regrets = compute_regrets(directory, spec, board)
            moves = [analyse(board, level).best for level in LEVELS]
            if all(move in regrets for move in moves):
                rows.append([regrets[move] for move in moves])
        means = " | ".join(f"{fmean(column):.4f}" for column in zip(*rows, strict=True))
        gains = [normal - strong for _, normal, strong in rows]
        gain = f"{fmean(gains):.4f} ± {compute_mean_margin_of_error(gains):.4f}"
        print(f"| {spec.name} | {len(rows)} | {means} | {gain} |", flush=True)


if __name__ == "__main__":
    main()
