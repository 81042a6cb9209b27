"""Processor time and peak memory of each command, on a 120,000-move import and ten years of games.

Run it as `PYTHONPATH=tests python benchmarks/stored_games.py [import | history]`. POSIX only.
"""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from pathlib import Path

from support import external_formats
from support.games import WON_GAME, generate_random_moves, write_game_log
from support.terminal import EXECUTABLE_PATH

from daily2048.engine import Size
from daily2048.formats.external.verse import encode_verse
from daily2048.game import clock
from daily2048.game.header import Mode

DAY_COUNT = 3650
PRACTICE_GAME_COUNT = 1000
IMPORTED_MOVE_COUNT = 120_000
TILES_MOVED_PER_MOVE = 4
"""The padding that brings an andstatus move to the 550 bytes that it takes in a real file."""


def measure_command(command, note=""):
    """Run `daily2048 COMMAND`, print a table row, and return its standard output."""
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen([EXECUTABLE_PATH, *command.split()], stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode == 0, command
        milliseconds = 1000 * (usage.ru_utime + usage.ru_stime)
        megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
        print(f"| `{command}` {note} | {milliseconds:,.0f} ms | {megabytes:.0f} MB |", flush=True)
        output.seek(0)
        return output.read()


def redirect_directories(home):
    for kind in ("DATA", "CONFIG", "CACHE"):
        os.environ[f"XDG_{kind}_HOME"] = str(Path(home, kind).resolve())


def write_long_game_files():
    """Write one 8x8 game of random moves as long.vrs, long.rpl and long.json."""
    puzzle, moves = external_formats.play_random_game(Size(8, 8), IMPORTED_MOVE_COUNT, "long")
    assert len(moves) == IMPORTED_MOVE_COUNT
    Path("long.vrs").write_bytes(encode_verse(puzzle, moves, [250] * len(moves)))
    records = external_formats.encode_rpl1_moves(puzzle, moves)
    Path("long.rpl").write_bytes(external_formats.encode_rpl1(puzzle, records))
    objects = external_formats.build_andstatus_objects(puzzle, moves)
    square = {"x": 0, "y": 0}
    slide = {"move": "one", "first": {"piece": 1, "square": square}, "destination": square}
    for ply in objects:
        if "player" in ply:
            ply["moves"] = [slide] * TILES_MOVED_PER_MOVE
    Path("long.json").write_text(external_formats.join_andstatus_objects(objects))


def measure_long_import():
    # In a child process, because a command's peak memory starts from that of its parent.
    with ProcessPoolExecutor(1) as executor:
        executor.submit(write_long_game_files).result()
    for name in ("long.json", "long.rpl", "long.vrs"):
        redirect_directories(f"home of {name}")
        measure_command(f"import {name}", f"({Path(name).stat().st_size / 1e6:.1f} MB)")
    measure_command("import long.vrs", "again")
    measure_command("replay long.vrs")
    game_id = json.loads(measure_command("history --json", "the first time"))[0]["id"]
    for command in ("stats", "status", f"share {game_id}", f"export {game_id} --output long.txt"):
        measure_command(command)
    measure_command(f"export {game_id} --format code --output code.txt")
    assert measure_command(f"export {game_id} --format verse") == Path("long.vrs").read_bytes()
    for command in ("replay long.txt", "replay code.txt", "backup long.zip", f"delete {game_id}"):
        measure_command(command)
    measure_command("restore long.zip")


def measure_ten_years():
    """A short daily on each day, a friend's on every other day, and won practice games."""
    redirect_directories("history")
    for age in range(DAY_COUNT):
        day = (clock.today() - timedelta(days=age)).isoformat()
        write_game_log(day, moves := generate_random_moves(day, 60))
        if age % 2:
            write_game_log(
                day, moves[:40], f"f{age:08x}", mode=Mode.DAILY, name=f"Friend{age % 10}"
            )
    for number in range(PRACTICE_GAME_COUNT):
        write_game_log(WON_GAME["seed"], WON_GAME["moves"], f"p{number:08x}")
    measure_command("stats", "with no index")
    for command in (
        "export --output today.txt",
        "status",
        "share",
        "finish --yes",
        "stats",
        "history --limit 20",
        "history",
        "history --json",
        "friends",
        "leaderboard",
        "leaderboard --date today",
        "import today.txt",
        "friends --rename Friend1 Neighbour",
        "backup all.zip",
    ):
        measure_command(command)
    measure_command("insights", "with nothing graded")
    measure_command("insights", "again")
    measure_command("restore all.zip", "onto the same games")
    redirect_directories("new computer")
    measure_command("restore all.zip", "onto a new computer")


if __name__ == "__main__":
    scenarios = {"import": measure_long_import, "history": measure_ten_years}
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        for name in sys.argv[1:] or scenarios:
            scenarios[name]()
