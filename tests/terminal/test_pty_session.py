"""The installed command in a real pseudo-terminal."""

import os
import signal
import sys
from pathlib import Path

import pytest
from support.games import (
    generate_random_moves,
    get_position_after,
    read_logged_events,
    write_game_log,
)
from support.terminal import Terminal, encode_moves

from daily2048.cli import main
from daily2048.engine import Size
from daily2048.repository.move_log import get_log_signatures_by_id


def test_a_burst_survives_sigkill_and_leaves_no_lock(daily_seed):
    moves = generate_random_moves(daily_seed, 40)
    with Terminal() as terminal:
        terminal.wait_for_text("SCORE")
        terminal.send(encode_moves(moves[:30]))
        terminal.wait_for_text(r"Moves +30")
    assert read_logged_events(daily_seed) == moves[:30]
    with Terminal() as terminal:
        terminal.wait_for_text(r"Moves +30")
        terminal.send(encode_moves(moves[30:]) + "q")
        assert terminal.wait_for_exit() == 0
        assert terminal.is_restored
    assert read_logged_events(daily_seed) == moves


@pytest.mark.parametrize(
    ("key", "heading", "exit_input"),
    [
        ("?", "How to play", "q"),
        ("n", "New practice", "\x03"),
        ("\x10", "Type an action", "\x03"),
        ("t", "Leaderboards", signal.SIGTERM),
        ("m", "Settings", signal.SIGHUP),
    ],
)
def test_quit_keys_and_signals_restore_the_terminal(key, heading, exit_input):
    with Terminal() as terminal:
        terminal.wait_for_text("SCORE")
        terminal.send(key)
        terminal.wait_for_text(heading)
        terminal.send(exit_input) if isinstance(exit_input, str) else terminal.process.send_signal(
            exit_input
        )
        assert terminal.wait_for_exit() == 0
        assert terminal.is_restored


@pytest.mark.parametrize("sends_sighup", [True, False])
def test_a_closed_terminal_ends_the_game(sends_sighup, daily_seed):
    with Terminal(is_controlling=sends_sighup) as terminal:
        terminal.wait_for_text("SCORE")
        terminal.send(encode_moves(generate_random_moves(daily_seed, 1)))
        terminal.wait_for_text(r"Moves +1")
        terminal.hang_up()
        assert terminal.process.wait(30) == 0


def test_invalid_utf8_and_a_bracketed_paste_play_no_move(daily_seed):
    first, second = (encode_moves(move).encode() for move in generate_random_moves(daily_seed, 2))
    with Terminal() as terminal:
        terminal.wait_for_text("SCORE")
        terminal.send(b"\xff" + first + b"\xc3\x1b[200~wasd quit\xfe\x1b[201~" + second)
        terminal.wait_for_text(r"Moves +2")
    assert read_logged_events(daily_seed) == generate_random_moves(daily_seed, 2)


def test_keys_in_the_same_write_as_a_loss_leave_its_dialog_open(daily_seed):
    moves = generate_random_moves(daily_seed, 999)
    write_game_log(daily_seed, moves[:-1])
    with Terminal(env={"PATH": ""}) as terminal:  # No program reaches the real clipboard.
        terminal.wait_for_text("SCORE")
        terminal.send(encode_moves(moves[-1] + "LRUD" * 5) + "\r")
        terminal.wait_for_text("No move is left")
        terminal.wait_for_idle(0.6)
        assert "Share your result" not in terminal.text
        terminal.click("Share")
        terminal.wait_for_text("cannot be checked")
        assert b"\x1b]52;c;" in terminal.output
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        output_after_exit = terminal.output.rpartition(b"\x1b[?1049l")[2].decode()
        assert (
            f"Score {get_position_after(daily_seed, moves).score:,} · Highest" in output_after_exit
        )


@pytest.mark.parametrize(
    "fault_injection",
    [
        "from daily2048.session.session import Session; Session.apply_and_save_event = None",
        "from daily2048.ui.textual_compat import paste_detection as p; p._is_text_key_event = 0",
    ],
    ids=["message loop", "input thread"],
)
def test_a_crash_exits_non_zero(fault_injection):
    script = f"{fault_injection}; import sys; from daily2048.cli import main; sys.exit(main([]))"
    with Terminal("-c", script, command=sys.executable) as terminal:
        terminal.wait_for_text("SCORE")
        terminal.send("w")
        assert terminal.wait_for_exit() == 1
        assert terminal.is_restored


def test_unsaved_moves_are_printed_on_exit(home, daily_seed):
    (home / "data").write_text("a file where the directory should be")
    with Terminal() as terminal:
        terminal.wait_for_text("SCORE")
        terminal.send(encode_moves(moves := generate_random_moves(daily_seed, 9)) + "q")
        assert terminal.wait_for_exit() == 1
    (home / "data").unlink()
    (home / "rescued.txt").write_bytes(terminal.output.rpartition(b"\x1b[?1004l")[2])
    assert main(["import", str(home / "rescued.txt")]) == 0
    assert read_logged_events(daily_seed) == moves


def test_another_time_zone_is_another_puzzle_and_loses_nothing():
    for zone in ("EAST-14", "WEST+12"):
        with Terminal(env={"TZ": zone}) as terminal:
            terminal.wait_for_text(r"Moves +0")
            terminal.send(encode_moves("LRUD") + "q")
            terminal.wait_for_exit()
    assert len(get_log_signatures_by_id()) == 2
    assert all(map(read_logged_events, get_log_signatures_by_id()))


def get_visible_cells(terminal):
    terminal.update_screen()
    screen = terminal.screen
    rows = (screen.buffer[y] for y in range(screen.lines))
    # The foreground of a space is invisible.
    return [
        [
            c if c.data != " " else (c.bg, c.reverse)
            for c in map(row.__getitem__, range(screen.columns))
        ]
        for row in rows
    ]


@pytest.mark.parametrize("env", [{}, {"COLORTERM": ""}, {"NO_COLOR": "1"}], ids=str)
def test_frame_diffs_equal_a_full_repaint(env, home):
    tiles = home / "config/daily2048/tiles"
    tiles.mkdir(parents=True)
    (tiles / "tea.toml").write_text('[labels]\n2 = "緑茶"\n4 = "茶🍵x"', "utf-8")
    (tiles.parent / "settings.toml").write_text('tiles = "tea"\ncoach = false')
    with Terminal("practice", "--seed", "s", "--size", "3x4", env=env) as terminal:
        terminal.wait_for_text("SCORE")
        for count, move in enumerate(generate_random_moves("s", 8, Size(3, 4)), 1):
            terminal.send(encode_moves(move))
            terminal.wait_for_text(rf"Moves +{count}")
        terminal.wait_for_idle(0.7)
        while "Getting" in terminal.text:  # This note disappears when the AI has loaded.
            terminal.wait_until(lambda: "Getting" not in terminal.text)
            terminal.wait_for_idle()
        diffed_cells = get_visible_cells(terminal)
        terminal.send("?")
        terminal.wait_for_text("How to play")
        terminal.wait_for_idle()
        terminal.send("?")
        terminal.wait_until(lambda: get_visible_cells(terminal) == diffed_cells, "identical cells")


@pytest.mark.skipif(not Path("/proc").exists(), reason="reads the process table")
def test_the_worker_is_a_subprocess_that_restarts_and_exits_with_the_game():
    with Terminal("practice", "--seed", "s") as terminal:
        pid = terminal.process.pid

        def list_worker_ids():
            lists = Path(f"/proc/{pid}/task").glob("*/children")
            return [int(child) for path in lists for child in path.read_text().split()]

        terminal.wait_for_text("SCORE")
        assert not list_worker_ids()
        terminal.send("i")
        terminal.wait_until(list_worker_ids)
        os.kill(first := list_worker_ids()[0], signal.SIGKILL)
        terminal.wait_for_text("[◀▶▲▼]")
        (second,) = list_worker_ids()
        assert second != first
        assert "llvmlite" not in Path(f"/proc/{pid}/maps").read_text()
        terminal.process.kill()

        def has_ended():
            try:
                return "zombie" in Path(f"/proc/{second}/status").read_text()
            except OSError:
                return True

        terminal.wait_until(has_ended)
