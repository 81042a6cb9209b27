"""Argument parsing, exit statuses, the standard streams and lazy imports."""

import io
import subprocess
import sys

import pytest
from support.games import LOST_GAME, write_game_log
from support.terminal import EXECUTABLE_PATH

from daily2048 import __version__
from daily2048.cli import main
from daily2048.cli.parser import COMMANDS, parse_arguments


def run_script(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nonsense", "invalid choice"),
        ("status --nonsense", "see 'daily2048 status --help'"),
        ("import a --name b --mine", "not allowed with"),
        ("replay", "either a FILE"),
        ("replay --seed s --moves LX", "move 2"),
        ("replay --seed s --size 9 --moves L", "not a board size"),
        ("replay missing.txt", "cannot read"),
        ("export 2020-01-01", "no stored game"),
        ("export ../secret", "not 'today'"),
        ("export 2027-02-30", "not a date"),
        ("practice --date 2028-02-29", "still open"),
        ("practice --seed 2028-03-01 --size 5", "future"),
        ("review", "still open"),
        ("restore missing.zip", "cannot read"),
        ("history --limit 0", "at least 1"),
    ],
)
def test_invalid_input_gives_one_line_and_status_2(run_command, arguments, message):
    assert message in run_command(*arguments.split(), status=2)


@pytest.mark.parametrize("arguments", [[], *([name] for name in COMMANDS)], ids=str)
def test_help(arguments, capsys):
    with pytest.raises(SystemExit):
        main([*arguments, "--help"])
    output = " ".join(capsys.readouterr().out.split())
    for name in arguments or COMMANDS:
        assert COMMANDS[name].summary in output


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [("", False), ("practice", False), ("--plain practice", True), ("practice --plain", True)],
)
def test_plain_option_before_or_after_the_command(arguments, expected):
    assert parse_arguments(arguments.split()).plain is expected


def test_game_requires_a_terminal():
    result = subprocess.run(
        [EXECUTABLE_PATH], stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "needs a terminal" in result.stderr


def test_headless_commands_never_import_textual_or_numba():
    result = run_script("""
import sys
from daily2048.cli import main
for command in ("status", "share", "stats", "export", "paths", "replay --seed s --moves L"):
    assert main(command.split()) == 0
assert not {"textual", "numba", "numpy", "rich"} & set(sys.modules)
""")
    assert (result.returncode, result.stderr) == (0, "")


def test_ai_commands_without_the_extra_say_how_to_install_it():
    result = run_script("""
import sys
sys.modules["numba"] = sys.modules["numpy"] = None
from daily2048.cli import main
assert main(["hint", "--board", "2,0/0,2"]) == main(["insights"]) == 1
""")
    assert result.returncode == 0
    assert result.stderr.count('pip install ".[ai]"') == 2


def test_package_runs_as_a_module():
    output = subprocess.check_output([sys.executable, "-m", "daily2048", "--version"], text=True)
    assert output.strip() == f"daily2048 {__version__}"


@pytest.mark.parametrize(
    ("stream", "arguments", "status"), [("stdin", "import -", 2), ("stdout", "status", 1)]
)
def test_closed_stream_gives_one_line(monkeypatch, capsys, stream, arguments, status):
    monkeypatch.setattr(sys, stream, None)
    assert main(arguments.split()) == status
    assert capsys.readouterr().err.endswith("put is closed\n")


def test_memory_error_gives_one_line(run_command, monkeypatch):
    monkeypatch.setattr(COMMANDS["status"], "handler", lambda _: bytearray(1 << 62))
    assert "not enough memory" in run_command("status", status=1)


def test_unencodable_output_falls_back_to_ascii(monkeypatch):
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"])
    pipe = io.TextIOWrapper(io.BytesIO(), "ascii", newline="\n")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert main(["share", LOST_GAME["seed"]]) == 0
    assert pipe.buffer.getvalue().decode().endswith("- Highest tile 64\n######\n")
