"""Plain mode, driven through `main` with scripted standard input."""

import errno
import io
import subprocess
import sys
import textwrap
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.games import (
    LOST_GAME,
    WON_GAME,
    build_game,
    generate_random_moves,
    get_position_after,
    load_summaries,
    read_logged_events,
    write_game_log,
)

from daily2048.bots import BOTS, results
from daily2048.cli import main
from daily2048.engine import Puzzle, parse_size
from daily2048.formats.challenge import format_challenge_message
from daily2048.formats.export import format_export, parse_export
from daily2048.formats.recognition import parse_game
from daily2048.game.header import Header, Mode
from daily2048.repository.move_log import MoveLog
from daily2048.repository.stored_games import load_log
from daily2048.session.session import Session

DAY, NEXT_DAY = "2027-01-02", "2027-01-03"

FRIEND_GAME = build_game(Header(Mode.DAILY, Puzzle(DAY)), generate_random_moves(DAY, 80))
CHALLENGE = format_challenge_message(FRIEND_GAME, "Ann")
FORMAT_1_CHALLENGE = f"""\
Can you beat {FRIEND_GAME.position.score}? Paste this whole message into Daily 2048, \
or save it and run: daily2048 import FILE
daily2048 game 1;
mode: daily;
size: 4x4;
seed: {DAY};
name: Ann;
score: {FRIEND_GAME.position.score};
moves:
{textwrap.fill("".join(FRIEND_GAME.moves), 30)};
end."""


class ScriptedInput(io.RawIOBase):
    """Supplies one step for each read. A callable step runs while the game waits for input."""

    def __init__(self, steps):
        self.steps, self.pending = list(steps), b""

    def readable(self):
        return True

    def readinto(self, buffer):
        while self.steps and not self.pending:
            step = self.steps.pop(0)
            if callable(step):
                step()
            else:
                self.pending = (step.encode() if isinstance(step, str) else step) + b"\n"
        count = min(len(buffer), len(self.pending))
        buffer[:count], self.pending = self.pending[:count], self.pending[count:]
        return count


@pytest.fixture
def run_plain(capsys, monkeypatch, set_clock):
    """Return a function that runs plain mode on DAY, with two bots, and returns its output."""
    set_clock(f"{DAY}T12:00")
    monkeypatch.setattr(results, "BOTS", BOTS[:2])

    def call_main(*steps, command="--plain", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(ScriptedInput(steps))))
        assert main(command.split()) == status
        return capsys.readouterr().out

    return call_main


def assert_contains(output, *fragments):
    for fragment in fragments:
        assert fragment in output


def test_move_reports_merges_the_spawn_and_the_board(run_plain):
    assert run_plain("down", "quit", "left").splitlines() == [
        "Daily 2048, Saturday 2 January 2027. One attempt, with no undo.",
        "Row 1: 2, blank, blank, blank.",
        "Row 2: 2, blank, blank, blank.",
        "Row 3: all blank.",
        "Row 4: all blank.",
        "Type help for the words that you can use.",
        "Down. Merged into 4. Score 4.",
        "New 2 at row 4, column 4.",
        "Row 1: all blank.",
        "Row 2: all blank.",
        "Row 3: all blank.",
        "Row 4: 4, blank, blank, 2.",
        "Goodbye. Every move is saved.",
    ]
    assert read_logged_events(DAY) == "D"


def test_case_spaces_bom_and_line_endings_are_ignored(run_plain):
    run_plain("\ufeffDown\r", "", "  R \rld")
    assert load_log(DAY).game.position == get_position_after(DAY, "DRLD")


def test_invalid_lines_play_no_move(run_plain):
    output = run_plain(
        "left", "dwon", "in", "\x1b[2J", b"\xff", "d" * 200_000, "undo", "hint", "row 5"
    )
    assert_contains(
        output, "Nothing moves left", "'dwon' is not", "ignored", "no undo", "no hints", "row 5"
    )
    assert "\x1b" not in output
    assert read_logged_events(DAY) == ""


def test_saved_game_is_resumed(run_plain):
    write_game_log(DAY, "DR")
    assert "after 2 moves" in run_plain("l")
    assert read_logged_events(DAY) == "DRL"


def test_game_over_reports_the_result_and_rejects_moves(run_plain, set_clock):
    set_clock(f"{LOST_GAME['seed']}T22:59")
    write_game_log("2028-02-28", generate_random_moves("2028-02-28", 5))
    assert_contains(
        run_plain(*LOST_GAME["moves"], "left", "share"),
        "You passed your best, 12.",
        "Game over.",
        "A new best, up from 12.",
        "Streak: 2 days, your longest.",
        "You, 924.",
        "Random bot, ",
        "Next puzzle in 1 hour 1 minute.",
        "This game has ended",
        "Score 924 · Highest tile 64",
    )
    assert read_logged_events(LOST_GAME["seed"]) == LOST_GAME["moves"]


def test_win_is_announced_once_and_finish_requires_confirmation(run_plain, set_clock):
    set_clock(WON_GAME["seed"])
    output = run_plain("brief", WON_GAME["moves"], "score", "finish", "left")
    assert output.count("You win!") == 1
    assert_contains(output, "Goal 4096.", "Not finished", "You lead the day.")
    assert load_log(WON_GAME["seed"]).game.moves == list(WON_GAME["moves"])
    run_plain("finish")
    assert not load_log(WON_GAME["seed"]).game.finished
    assert "Finished for the day. You won." in run_plain("finish", "YES")
    assert load_log(WON_GAME["seed"]).game.finished


def test_date_change_replaces_an_unstarted_daily_and_drops_the_move(run_plain, set_clock):
    assert "3 January" in run_plain(lambda: set_clock(NEXT_DAY), "down")
    assert read_logged_events(DAY) == read_logged_events(NEXT_DAY) == ""


def test_started_daily_continues_past_midnight(run_plain, set_clock):
    first_move = generate_random_moves(NEXT_DAY, 1)
    output = run_plain("d", lambda: set_clock(NEXT_DAY), "r", "l", "new", first_move)
    assert output.count("A new puzzle is ready") == 1
    assert "Yesterday: " in output
    assert (read_logged_events(DAY), read_logged_events(NEXT_DAY)) == ("DRL", first_move)


def test_game_locked_by_another_session_is_not_played(run_plain):
    other = Session(DAY)
    other.apply_and_save_event("D")
    output = run_plain(
        "right", lambda: (other.apply_and_save_event("R"), other.close()), "up", "left"
    )
    assert_contains(output, "open in another window", "that line was not used")
    assert read_logged_events(DAY) == "DRL"


def test_unsaved_moves_are_printed_on_exit(run_plain, monkeypatch):
    def raise_disk_full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def raise_interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(MoveLog, "write_changes", raise_disk_full)
    monkeypatch.setattr(MoveLog, "replace_file", raise_disk_full)
    output = run_plain("down", "right", raise_interrupt, status=1)
    assert output.count("Not saved: No space") == 1
    assert "Every move is saved" not in output
    assert parse_export(output[output.rindex("Row 4") :]).moves == ["D", "R"]


def test_practice_has_undo_and_redo_and_rejects_the_open_daily(run_plain):
    command = "practice --plain --board 2,2/0,0"
    assert_contains(
        run_plain("undo", "left", "undo", "redo", "redo", "finish", command=command),
        "Undone. Score 0 after 0 moves.\nRow 1: 2, 2.\nRow 2: all blank.",
        "Redone. Score 4 after 1 move.",
        "nothing to undo",
        "nothing to redo",
        "Only a daily",
    )
    assert run_plain("down", command=f"practice --plain --date {DAY}", status=2) == ""


def test_hint_is_a_sentence_and_flags_the_game_once(run_plain):
    pytest.importorskip("numba")
    command = "practice --plain --board 2,4,8,16/0,0,0,0/0,0,0,0/0,0,0,0"
    assert run_plain("hint", "hint", "hint", command=command).count("Down is the only move") == 3
    (summary,) = load_summaries()
    assert summary.marks == "ai, set-up"
    assert read_logged_events(summary.id) == "*"


def test_habits_grades_past_games(run_plain):
    pytest.importorskip("numba")
    write_game_log("s", generate_random_moves("s", 999), "p00000001")
    output = run_plain("habits", "insights")
    assert output.count("Grading 1 game.") == 1
    assert output.count("times per 100 moves") >= 2


def test_3d_board_is_read_by_layer(run_plain):
    output = run_plain(
        "in", "column 2", command="practice --plain --board 2,0/0,8//2,0/0,8 --seed s"
    )
    assert_contains(output, "In. Merged into 16 and 4. Score 20.", "Layer 1, column 2: blank, 16.")


WORDS = "left r up d help board columns moves undo redo new score finish yes daily practice brief"


@settings(max_examples=15)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text("lrud,? é", max_size=4), max_size=25))
def test_any_input_gets_short_ascii_replies(run_plain, lines):
    for line in run_plain(*lines).splitlines():
        assert len(line) <= 80
        assert line.replace("é", "").isascii()


def test_real_pipes():
    command = [sys.executable, "-m", "daily2048", "practice", "--plain", "--board", "2,2/0,0"]
    result = subprocess.run(command, input="left", capture_output=True, text=True, check=True)
    assert "Left. Merged into 4. Score 4." in result.stdout


def test_printed_challenge_can_be_imported(run_plain):
    output = run_plain("challenge", "down", "challenge")
    assert "Make a move first." in output
    assert "--output" not in output
    assert parse_game(output).position == get_position_after(DAY, "D")


def test_long_challenge_offers_a_file(run_plain):
    write_game_log("s", generate_random_moves("s", 6_500, parse_size("8")), "p00000001", size="8x8")
    output = run_plain("challenge", command="practice --plain")
    assert "daily2048 export p00000001 --format code --output daily2048-8x8-" in output


@pytest.mark.parametrize(
    "text",
    [
        CHALLENGE,
        FORMAT_1_CHALLENGE,
        format_export(FRIEND_GAME, "Ann"),
        textwrap.fill(CHALLENGE.split()[-1], 6),
        textwrap.fill(FORMAT_1_CHALLENGE, 14),
        textwrap.indent(textwrap.fill(CHALLENGE, 25), "> "),
        textwrap.indent(FORMAT_1_CHALLENGE, "[02.01.27 21:41] Ann: "),
    ],
    ids=range(7),
)
def test_pasted_challenge_is_imported_and_not_played(run_plain, text):
    output = run_plain(text, text, "down", "score")
    score = FRIEND_GAME.position.score
    assert_contains(output, f"Imported Ann's game, score {score}", "You already have Ann's game")
    assert read_logged_events(DAY) == "D"
    assert [(game.name, game.score) for game in load_summaries() if game.name] == [("Ann", score)]


@pytest.mark.parametrize("last_line", ["cancel", "quit", ""])
@pytest.mark.parametrize(
    "text",
    [CHALLENGE[:-9], FORMAT_1_CHALLENGE[:-20], FORMAT_1_CHALLENGE.split("name: Ann;")[1]],
    ids=["code", "export", "export without its start"],
)
def test_incomplete_paste_is_reported_and_not_played(run_plain, text, last_line):
    assert "cut short" in run_plain(text, last_line)
    assert load_summaries() == []


def test_each_passed_target_is_announced_once(run_plain):
    moves = generate_random_moves(DAY, 40, salt=1)
    write_game_log(DAY, moves, "f00000001", mode=Mode.DAILY, name="Ann")
    weakest_bot = min(
        results.load_or_play_bot_games(date.fromisoformat(DAY)), key=lambda bot: bot.score
    )
    lines = run_plain(WON_GAME["moves"][:300]).splitlines()
    assert [line for line in lines if "passed" in line][:2] == [
        f"You passed Ann, {get_position_after(DAY, moves).score}.",
        f"You passed {weakest_bot.name}, {weakest_bot.score:,}.",
    ]
