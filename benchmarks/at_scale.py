"""Long games, long histories and the AI, timed through the installed command. Linux only."""

import argparse
import os
import subprocess
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from statistics import median

from measure import (
    generate_move_keys,
    launch_program,
    read_memory_megabytes,
    time_response,
    time_until_output,
    use_temporary_home,
)
from support.games import WON_THEN_LOST_GAME, generate_random_moves, write_game_log
from support.terminal import EXECUTABLE_PATH, encode_moves

from daily2048.engine import parse_size
from daily2048.game import clock

ESCAPE = "\x1b"
HINT_PATTERN = rb"Move (left|right|up|down)|is fine|only move"
# (label, keys, bytes that show that the screen is painted), in the order of a tour.
SCREEN_TOUR = [
    ("menu", "m", b"Analysis"),
    (None, ESCAPE, None),
    ("Records: Overview", "t", b"LONGEST"),
    ("Records: Games", "2", b"Moves"),
    ("viewer", "\r", b"Analyse"),
    (None, ESCAPE, None),
    ("Records: Leaderboards", "3", b"All dailies"),
    ("Records: all dailies", encode_moves("R"), b"Date"),
    ("Records: Friends", "4", b"Opponent|To play a"),
    (None, ESCAPE, None),
    (None, "m", None),
    (None, encode_moves("DDD"), None),
    ("Learn", "\r", b"Endgames"),
    *(
        (f"Learn: {name}", str(number), b".")
        for number, name in enumerate(("Habits", "Lessons", "Drills", "Endgames"), 2)
    ),
]


def print_result(label, value, unit="ms"):
    print(f"| {label} | {value:,.1f} {unit} |", flush=True)


def time_command(command, *arguments, run_count=5):
    def time_one_run():
        start_time = time.perf_counter()
        subprocess.run([command, *arguments], check=True, capture_output=True)
        return (time.perf_counter() - start_time) * 1000

    return median(time_one_run() for _ in range(run_count))


def time_launch(command, *arguments, run_count=5):
    def time_one_run():
        terminal, milliseconds = launch_program(command, *arguments)
        with terminal:
            return milliseconds

    return median(time_one_run() for _ in range(run_count))


def time_keys(terminal, keys, pattern):
    terminal.wait_for_idle(0.5)
    start_time = time.perf_counter()
    terminal.send(keys)
    return time_until_output(terminal, pattern, start_time)


def time_moves(terminal):
    """Return the median milliseconds from a move key to its first paint."""
    terminal.wait_for_idle(0.5)
    responses = (time_response(terminal, key, 0.1) for key in generate_move_keys(0, 40))
    return median(response.first_byte_ms for response in responses if response)


def measure_screens(command, label):
    """Time the first opening of each screen, as the median of three launches."""
    samples = {name: [] for name, _, _ in SCREEN_TOUR if name}
    for _ in range(3):
        with launch_program(command)[0] as terminal:
            terminal.wait_for_idle(2)
            for name, keys, pattern in SCREEN_TOUR:
                if name:
                    samples[name].append(time_keys(terminal, keys, pattern))
                else:
                    time_response(terminal, keys, 0.4)
            megabytes = read_memory_megabytes(terminal.process.pid)
    for name, times in samples.items():
        print_result(f"{label}: {name}", median(times))
    print_result(f"{label}: memory after those screens", megabytes, "MB")


def measure_new_player(command):
    day = (clock.today() - timedelta(days=1)).isoformat()
    write_game_log(day, generate_random_moves(day, 1000))
    print_result("one game: launch", time_launch(command))
    measure_screens(command, "one game")


def measure_long_games(command):
    for move_count in (0, 30_000, 120_000):
        with use_temporary_home():
            moves = generate_random_moves("long", move_count, parse_size("8x8"))
            write_game_log("long", moves, "p00000001", "8x8")
            label = f"8x8, {move_count:,} moves"
            print_result(f"{label}: launch", time_launch(command, "practice", run_count=3))
            with launch_program(command, "practice")[0] as terminal:
                print_result(f"{label}: key to paint", time_moves(terminal))
                undo_times = [time_response(terminal, "u", 0.1).first_byte_ms for _ in range(9)]
                print_result(f"{label}: undo", median(undo_times))
                print_result(f"{label}: memory", read_memory_megabytes(terminal.process.pid), "MB")
                print_result(f"{label}: Records", time_keys(terminal, "t", b"LONGEST"))
                print_result(f"{label}: Games tab", time_keys(terminal, "2", b"Moves"))
                print_result(f"{label}: viewer", time_keys(terminal, "\r", b"Analyse"))


def measure_long_history(command):
    for age in range(1, 3651):
        day = (clock.today() - timedelta(days=age)).isoformat()
        write_game_log(day, generate_random_moves(day, 20))
    for number in range(5000):
        seed, moves = WON_THEN_LOST_GAME["seed"], WON_THEN_LOST_GAME["moves"][:1000]
        write_game_log(seed, moves, f"p{number:08}")
    label = "8,650 games"
    seconds = time_command(command, "stats", run_count=1) / 1000
    print_result(f"{label}: rebuilding the index", seconds, "s")
    print_result(f"{label}: launch", time_launch(command))
    measure_screens(command, label)
    with launch_program(command)[0] as terminal:
        terminal.wait_for_idle(2)
        print_result(f"{label}: key to paint", time_moves(terminal))


def measure_hints(command):
    moves = generate_random_moves("s", 75)
    write_game_log("s", moves[:60], "p00000001")
    with tempfile.TemporaryDirectory() as kernel_cache:
        os.environ["NUMBA_CACHE_DIR"] = kernel_cache
        for label in ("very first hint, compiling", "hint asked half a second after launch"):
            with launch_program(command, "practice")[0] as terminal:
                print_result(label, time_keys(terminal, "i", HINT_PATTERN))
                print_result("the worker's peak memory", read_worker_megabytes(terminal), "MB")
        with launch_program(command, "practice")[0] as terminal:
            time.sleep(2.5)
            label = "hint asked three seconds after launch"
            print_result(label, time_keys(terminal, "i", HINT_PATTERN))
            times = []
            for move in moves[60:]:
                terminal.send(encode_moves(move))
                terminal.wait_for_idle(0.5)
                # Only changed cells are painted, so a later hint need not repeat the pattern.
                times.append(time_response(terminal, "i", 0.3).last_byte_ms)
            print_result("later hints, median", median(times))
            print_result("later hints, maximum", max(times))
        del os.environ["NUMBA_CACHE_DIR"]


def read_worker_megabytes(terminal):
    pid = terminal.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return max(read_memory_megabytes(int(child), "VmHWM") for child in children)


BENCHMARKS = {
    function.__name__.removeprefix("measure_"): function
    for function in (measure_new_player, measure_long_games, measure_long_history, measure_hints)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; all by default")
    parser.add_argument("--command", default=EXECUTABLE_PATH)
    arguments = parser.parse_args()
    for name in arguments.names or BENCHMARKS:
        with use_temporary_home():
            BENCHMARKS[name](arguments.command)


if __name__ == "__main__":
    main()
