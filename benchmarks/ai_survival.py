"""How often each level survives one stage from the same start boards, with the same seeds.

python benchmarks/ai_survival.py LEVEL[,LEVEL]... TRIALS KIND...

KIND is as in `ai_starts.generate_start_boards`. A trial succeeds if it survives 672 more of tile
sum, which includes the merges that end the stage. From a board with 32768 it must make 65536.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from ai_starts import format_proportion, generate_start_boards, run_rollout

from daily2048.ai import prepare
from daily2048.engine import Board, Position

REQUIRED_SUM = 512 + 160


def run_trial(level: str, index: int, start: Board) -> tuple[bool, int, float]:
    """Return whether the trial succeeded, its move count, and its processor seconds."""

    def has_succeeded(position: Position) -> bool:
        if start.highest_tile == 32768:
            return position.board.highest_tile == 65536
        return sum(position.board.cells) >= sum(start.cells) + REQUIRED_SUM

    start_time = time.process_time()
    end = run_rollout(Position(f"survival-{index}", start), level, has_succeeded)
    return has_succeeded(end), end.move_count, time.process_time() - start_time


def main() -> None:
    levels, trial_count, *kinds = sys.argv[1:]
    print("| start | level | successes | ms a move |")
    with ProcessPoolExecutor(initializer=prepare) as pool:
        for kind in kinds:
            boards = generate_start_boards(kind, int(trial_count))
            for level in levels.split(","):
                trials = pool.map(partial(run_trial, level), range(len(boards)), boards)
                success_count, move_count, seconds = map(sum, zip(*trials, strict=True))
                proportion = format_proportion(success_count, len(boards))
                milliseconds = 1000 * seconds / move_count
                print(f"| {kind} | {level} | {proportion} | {milliseconds:.2f} |", flush=True)


if __name__ == "__main__":
    main()
