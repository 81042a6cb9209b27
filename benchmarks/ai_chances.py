"""The calibration of `advise`: one rollout from every move of many boards, grouped by its chance.

python benchmarks/ai_chances.py SIZE LEVEL BOARDS KIND...

LEVEL plays the rollouts. KIND is as in `ai_starts.generate_start_boards`; a formation's boards come
from all through its stage. The KIND "boundary-N" gives boards within 24 of the tile sum N, which is
a multiple of 512, reached by play from the corner formation.
"""

import random
import sys
from bisect import bisect
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from ai_starts import FORMATIONS, format_proportion, generate_start_boards, run_rollout

from daily2048.ai import advise
from daily2048.engine import CLASSIC, Board, Position, parse_size

BAND_EDGES = (0.2, 0.5, 0.8, 0.95)
MIN_BAND_SIZE = 30
STAGE_LENGTH = 512
CORNER_ORDER = (0, 1, 4, 5, 2, 6, 7)


def build_boundary_start(boundary: int) -> Board:
    """Return a board in the corner formation, one stage before the tile sum `boundary`."""
    tile_sum = boundary - STAGE_LENGTH
    tiles = [1 << exponent for exponent in range(15, 8, -1) if tile_sum >> exponent & 1]
    board = Board.create_empty(CLASSIC)
    for cell, tile in (*zip(CORNER_ORDER, tiles, strict=False), (3, 8), (8, 4), (11, 2)):
        board = board.with_tile(cell, tile)
    return board


def run_trials(kind: str, level: str, index: int, board: Board) -> list[tuple[float, bool]]:
    """Return each move's reported chance, and whether its rollout survived the horizon."""
    seed = f"chance-{index}"
    rng, tile_sum = random.Random(seed), sum(board.cells)
    if kind.startswith("boundary-"):
        tile_sum = int(kind.removeprefix("boundary-")) + rng.randint(-24, 24)
    elif kind.removeprefix("tidy-") in FORMATIONS:
        tile_sum += rng.randrange(STAGE_LENGTH)
    board = run_rollout(
        Position(seed, board), "fast", lambda it: sum(it.board.cells) >= tile_sum
    ).board
    advice = advise(board)
    results = []
    for move, chance in advice.chances.items():
        position = Position(f"{seed}{move}", board).push(move)
        end = run_rollout(position, level, lambda it: it.move_count >= advice.horizon)
        results.append((chance, not end.over))
    return results


def main() -> None:
    size, level, board_count, *kinds = sys.argv[1:]
    print("| boards | mean reported chance | survived |")
    with ProcessPoolExecutor() as pool:
        for kind in kinds:
            if kind.startswith("boundary-"):
                boards = [build_boundary_start(int(kind.removeprefix("boundary-")))] * int(
                    board_count
                )
            else:
                boards = generate_start_boards(kind, int(board_count), parse_size(size))
            bands = defaultdict(list)
            for results in pool.map(partial(run_trials, kind, level), range(len(boards)), boards):
                for chance, has_survived in results:
                    bands[bisect(BAND_EDGES, chance)].append((chance, has_survived))
            for _, band in sorted(bands.items()):
                if len(band) >= MIN_BAND_SIZE:
                    chances, outcomes = zip(*band, strict=True)
                    proportion = format_proportion(sum(outcomes), len(band))
                    print(f"| {kind} | {fmean(chances):.1%} | {proportion} |", flush=True)


if __name__ == "__main__":
    main()
