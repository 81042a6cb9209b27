"""The latency from a key to its evaluations on the analysis board, over a game's last 50 moves.

Runs the installed command in a pty, on Linux: PYTHONPATH=tests analysis_board.py FILE...
"""

import statistics
import sys
import time
from pathlib import Path

from measure import use_temporary_home
from support.terminal import Terminal

from daily2048.formats.recognition import parse_game
from daily2048.review.grader import compute_hint
from daily2048.ui.rendering.hints import format_hint_table

MOVE_COUNT = 50
IDLE_SECONDS = 0.1
TIMEOUT_SECONDS = 5


def measure_step_ms(terminal, turn):
    """Return the milliseconds from the redo key to the evaluations of `turn` on the screen.

    Output is timestamped on arrival and emulated afterwards, so the emulator is not timed.
    """
    table = format_hint_table(compute_hint(turn.before.board), turn.direction)
    expected = [f" {turn.before.move_count:,} ", *(line.text.strip() for line in table)]
    arrivals, start_time = [], time.perf_counter()
    terminal.send("r")
    while time.perf_counter() - start_time < TIMEOUT_SECONDS:
        while terminal.read(IDLE_SECONDS):
            arrivals.append((time.perf_counter() - start_time, len(terminal.output)))
        output = terminal.output
        for seconds, length in arrivals:
            terminal.output = output[:length]
            if all(text in terminal.text for text in expected):
                terminal.output = output
                return seconds * 1000
        terminal.output, arrivals = output, []
    raise TimeoutError(f"timed out waiting for {expected}:\n{terminal.text}")


def measure_game(path):
    game = parse_game(path.read_bytes(), path.name)
    length = game.position.move_count
    with Terminal("analyse", str(path)) as terminal:
        terminal.wait_for_text("Analysis")
        terminal.send("\x1b[5~")
        terminal.wait_for_text("played")
        terminal.wait_for_idle()
        times = [
            measure_step_ms(terminal, game.get_turn(n))
            for n in range(length - MOVE_COUNT + 1, length)
        ]
    print(f"| {path.name} | {statistics.median(times):.0f} ms | {max(times):.0f} ms |", flush=True)


if __name__ == "__main__":
    print("| Game | Median | Slowest |\n| --- | --- | --- |")
    with use_temporary_home():
        for name in sys.argv[1:]:
            measure_game(Path(name))
