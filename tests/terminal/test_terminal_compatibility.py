"""Terminals that differ from xterm, and streams that are not terminals."""

import re
import time

import pytest
from support.games import generate_random_moves, read_logged_events
from support.terminal import EXECUTABLE_PATH, Terminal, encode_moves, run_in_multiplexer

from daily2048.engine import Direction
from daily2048.formats.export import format_export
from daily2048.repository.move_log import get_log_signatures_by_id
from daily2048.session.practice import start_practice
from daily2048.storage.paths import get_settings_path, get_tile_sets_directory
from daily2048.ui.input.controls import ARROWS


def test_the_kitty_keyboard_protocol_is_switched_off_while_the_game_runs():
    with Terminal() as terminal:
        terminal.wait_for_text("SCORE")
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 0
    assert re.findall(rb"\x1b\[([<>=][\d;]*)u", terminal.output) == [b">0", b"<"]


@pytest.mark.parametrize(
    ("env", "expected_prefix"),
    [
        ({"TERM": "screen.xterm-256color", "STY": "1.pts-0"}, b"48;5;"),
        ({"TERM": "screen-256color", "TMUX": "socket,1,0"}, b"48;2;"),
        ({"TERM": "xterm-ghostty", "COLORTERM": ""}, b"48;2;"),
        ({"NO_COLOR": ""}, b"48;2;"),
    ],
    ids=["screen", "tmux", "ghostty over SSH", "empty NO_COLOR"],
)
def test_colour_depth_follows_the_environment(env, expected_prefix):
    with Terminal(env=env) as terminal:
        terminal.wait_for_text("SCORE")
    assert set(re.findall(rb"[\[;](48;[25];)", terminal.output)) == {expected_prefix}


def test_exported_columns_and_lines_do_not_override_the_window_size():
    with Terminal(env={"COLUMNS": "200", "LINES": "60"}) as terminal:
        terminal.wait_until(lambda: "q Quit" in terminal.text.splitlines()[23], "the footer")
        assert terminal.find_text("SCORE")[1] < 6
        terminal.resize(100, 30)
        terminal.wait_until(lambda: "q Quit" in terminal.text.splitlines()[29], "the footer")


def test_the_mouse_works_after_an_in_band_resize_without_a_pixel_size():
    with Terminal() as terminal:
        terminal.wait_for_text("SCORE")
        terminal.send("\x1b[?2048;2$y\x1b[48;24;80;0;0t\x1b[<35;10;10M")
        terminal.click("Menu")
        terminal.wait_for_text("Settings")
    assert b"\x1b[?2048h" in terminal.output
    assert b"\x1b[?1016h" not in terminal.output


def test_x10_mouse_reports_past_column_95_are_mouse_events_and_not_keys(daily_seed):
    def format_report(button, x, y):
        return b"\x1b[M" + bytes(32 + value for value in (button, x, y))

    moves = generate_random_moves(daily_seed, 3)
    with Terminal(size=(140, 44)) as terminal:
        terminal.wait_for_text("SCORE")
        for move in moves[:2]:
            terminal.send(format_report(35, 120, 20) + encode_moves(move).encode())
        terminal.wait_for_text(r"Moves +2")
        x, y = terminal.find_text(ARROWS[Direction(moves[2])])
        assert x > 95
        terminal.send(format_report(0, x, y) + format_report(3, x, y))
        terminal.wait_for_text(r"Moves +3")
        assert "Settings" not in terminal.text  # The report's "M" is also the menu key.
    assert read_logged_events(daily_seed) == moves


def test_an_emoji_label_does_not_shift_its_row_in_tmux():
    directory = get_tile_sets_directory()
    directory.mkdir(parents=True)
    labels = '[labels]\n2 = "❤\ufe0f"\n4 = "👍🏽"\n8 = "👩\u200d🚀"\n16 = "Z"'
    (directory / "emoji.toml").write_text(labels, "utf-8")
    get_settings_path().write_text('tiles = "emoji"')
    arguments = "practice", "--board", "2,4,8,16/0,0,0,16/0,0,0,0/0,0,0,0"
    with run_in_multiplexer("tmux", EXECUTABLE_PATH, *arguments) as terminal:
        terminal.wait_for_text(r"(?s)Z.*Z.*Quit")
        lines = terminal.control("capture-pane", "-p").splitlines()
    first, second = (line.partition("Z")[0] for line in lines if "Z" in line)
    assert [character for character in first if character.strip()] == ["❤", "👍", "👩"]
    assert len(first) + 2 == len(second)  # Two of the labels take two columns.


def test_the_board_is_drawn_whatever_the_encoding():
    with Terminal(env={"PYTHONIOENCODING": "latin-1"}) as terminal:
        terminal.wait_for_text("▄▄▄")
        assert "\\u" not in terminal.text


@pytest.mark.parametrize(
    "line", ["TERM=dumb $0", "$0 | cat", "$0 </dev/null", "$0 2>&1 >/dev/null"]
)
def test_without_a_usable_terminal_one_line_suggests_plain_mode(line):
    with Terminal("-c", line, EXECUTABLE_PATH, command="sh") as terminal:
        terminal.send(encode_moves("LRUD"))
        terminal.wait_for_text("--plain")
        terminal.wait_for_exit()
    assert terminal.output.count(b"\n") == 1
    assert not get_log_signatures_by_id()


@pytest.mark.parametrize("chunk_length", [4096, 5])
def test_an_export_pasted_without_brackets_plays_nothing_and_is_offered_for_import(chunk_length):
    friend_game = start_practice(seed="s").game
    friend_game.apply_events_until_illegal(generate_random_moves("s", 30))
    text = format_export(friend_game).replace("\n", "\r")
    with Terminal() as terminal:
        terminal.wait_for_text("SCORE")
        for start in range(0, len(text), chunk_length):
            terminal.send(text[start : start + chunk_length])
            time.sleep(0.005)
        terminal.wait_for_text("Who played it")
        terminal.wait_for_text(rf"\b{friend_game.position.score}\b")
    assert not any(map(read_logged_events, get_log_signatures_by_id()))


def test_a_burst_of_rebound_move_keys_plays(daily_seed):
    get_settings_path().parent.mkdir(parents=True)
    get_settings_path().write_text(
        '[keys]\nleft = "x"\nright = "é"\nup = "8"\ndown = "space"', "utf-8"
    )
    moves = generate_random_moves(daily_seed, 30)
    with Terminal() as terminal:
        terminal.wait_for_text("SCORE")
        terminal.send(moves.translate(str.maketrans("LRUD", "xé8 ")) + "q")
        assert terminal.wait_for_exit() == 0
    assert read_logged_events(daily_seed) == moves
