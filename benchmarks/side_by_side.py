"""Daily 2048 against two peers from PyPI, through a pty, in one run. Linux only.

Each program is installed in a virtual environment of its own, ours from this checkout.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

from measure import (
    compute_p99,
    generate_move_keys,
    launch_program,
    read_cpu_seconds,
    read_memory_megabytes,
    time_response,
    use_temporary_home,
)

from daily2048.config.settings import save_setting

PROGRAMS = {
    "daily2048": (str(Path(__file__).parents[1]), "daily2048"),
    "tuinty": ("tuinty-forpy-eight", "2048"),
    "tui-2048": ("tui-2048", "tui-2048"),
}
KEYS_PER_GAME = 25


def install_program(directory, name):
    package, command = PROGRAMS[name]
    venv = directory / name
    if not venv.exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin/pip", "install", "-q", package], check=True, capture_output=True)
    return str(venv / "bin" / command)


def measure_round(name, command, round_index, samples):
    with use_temporary_home():
        terminal, milliseconds = launch_program(command)
        with terminal:
            samples["launch"].append(milliseconds)
            terminal.wait_for_idle(0.5)
            for key in generate_move_keys(round_index, KEYS_PER_GAME):
                if response := time_response(terminal, key, idle_seconds=0.25):
                    samples["key"].append(response.first_byte_ms)
                    samples["bytes"].append(len(response.output))
            samples["memory"].append(read_memory_megabytes(terminal.process.pid))
            terminal.wait_for_idle(1.2)
            before = read_cpu_seconds(terminal.process.pid)
            terminal.read(2)
            samples["idle"].append((read_cpu_seconds(terminal.process.pid) - before) / 2 * 100)
    for _ in range(3):
        with use_temporary_home():
            terminal, milliseconds = launch_program(command)
            with terminal:
                samples["launch"].append(milliseconds)
                terminal.wait_for_idle(1.5)  # Until the score to beat has been painted.
                samples["burst"].append(
                    time_response(
                        terminal, "".join(generate_move_keys(round_index, 40)), idle_seconds=0.6
                    ).last_byte_ms
                )
    with use_temporary_home():
        if PROGRAMS[name][1] == "daily2048":
            save_setting("motion", False)
            with launch_program(command)[0] as terminal:
                terminal.wait_for_idle(0.5)
                responses = (
                    time_response(terminal, key, idle_seconds=0.05)
                    for key in generate_move_keys(round_index, 80)
                )
                samples["static_bytes"] += [len(r.output) for r in responses if r]
        else:
            samples["static_bytes"] = samples["bytes"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument(
        "--venvs", type=Path, default=Path(tempfile.gettempdir(), "daily2048-bench")
    )
    parser.add_argument("--against", type=Path, help="another checkout of ours, as one more column")
    arguments = parser.parse_args()
    if arguments.against:
        PROGRAMS[arguments.against.name] = (str(arguments.against), "daily2048")
    commands = {name: install_program(arguments.venvs, name) for name in PROGRAMS}
    samples = {name: defaultdict(list) for name in PROGRAMS}
    for round_index in range(arguments.rounds):
        for name, command in commands.items():
            measure_round(name, command, round_index, samples[name])
    rows = [
        ("key to first paint, median (ms)", "key", median),
        ("key to first paint, p99 (ms)", "key", compute_p99),
        ("40 keys in one write, until the last byte (ms)", "burst", median),
        ("launch to a painted board (ms)", "launch", median),
        ("bytes a move, motion off, mean", "static_bytes", mean),
        ("bytes a move, motion off, maximum", "static_bytes", max),
        ("bytes a move, default settings, mean", "bytes", mean),
        ("memory (MB)", "memory", median),
        ("CPU while idle (%)", "idle", median),
    ]
    print("| | " + " | ".join(PROGRAMS) + " |\n" + "| --- " * (len(PROGRAMS) + 1) + "|")
    for title, key, summarize in rows:
        print(
            f"| {title} | "
            + " | ".join(f"{summarize(f[key]):,.1f}" for f in samples.values())
            + " |"
        )


if __name__ == "__main__":
    main()
