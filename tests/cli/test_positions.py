"""The commands `status`, `share`, `replay` and `finish`."""

import json

from support.games import GOLDEN_GAMES, LOST_GAME, WON_GAME, read_logged_events, write_game_log

from daily2048.game.header import Mode
from daily2048.session.session import Session

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]


def test_status_and_share_write_nothing(run_command, home):
    assert json.loads(run_command("status", "--json"))["moves"] == ""
    assert "Still playing" in run_command("status")
    assert "Still playing" in run_command("share")
    assert list(home.iterdir()) == []


def test_status_and_share_of_a_lost_daily(run_command):
    write_game_log(DAY, MOVES)
    assert json.loads(run_command("status", "--json")) == LOST_GAME
    assert (
        run_command("share")
        == "Daily 2048 · 2028-02-29\nScore 924 · Highest tile 64\n⬜⬜🟨🟨🟧🟧\n"
    )


def test_only_own_games_can_be_shared(run_command):
    write_game_log(WON_GAME["seed"], WON_GAME["moves"])
    write_game_log(DAY, MOVES, "f00000001", mode=Mode.DAILY, name="Ann")
    lines = run_command("share", WON_GAME["seed"]).splitlines()
    assert lines[2:] == ["⬜⬜🟨🟨🟧🟧🟥🟥🟪🟪🟩 Won!", "Unfinished"]
    assert "only your own" in run_command("share", "f00000001", status=2)


def test_replay_skips_blocked_moves(run_command):
    output = run_command("replay", "--seed", "2027-01-02", "--moves", "LDRD", "--json")
    assert json.loads(output) == GOLDEN_GAMES[0]


def test_replay_reads_moves_with_a_bom_and_crlf(run_command):
    game = GOLDEN_GAMES[-1]
    stdin = ("\ufeff" + ",\r\n".join(game["moves"].lower())).encode()
    arguments = ("replay", "--seed", game["seed"], "--size", game["size"], "--moves", "-")
    assert json.loads(run_command(*arguments, "--json", stdin=stdin)) == game
    assert "Score 8,700" in run_command(*arguments, stdin=stdin)


def test_position_with_a_winning_tile_is_not_a_win(run_command):
    assert "Won" not in run_command("replay", "-", stdin=b"b000000000000001")
    assert not json.loads(run_command("replay", "-", "--json", stdin=b"b000000000000001"))["won"]


def test_finish_requires_confirmation(run_command):
    assert "no moves yet" in run_command("finish", "--yes", status=2)
    write_game_log(DAY, MOVES[:9])
    for answer in (b"", b"\n", b"no\n", b"\xff"):
        assert "still open" in run_command("finish", stdin=answer, status=1, may_print=True)
    assert read_logged_events(DAY) == MOVES[:9]
    assert "Still playing" not in run_command("finish", stdin=b" Yes\r\n")
    status = json.loads(run_command("status", "--json"))
    assert (status["finished"], status["over"], status["moves"]) == (True, False, MOVES[:9])
    assert "already ended" in run_command("finish")
    assert read_logged_events(DAY) == MOVES[:9] + "!"


def test_finish_fails_while_another_session_holds_the_daily(run_command):
    session = Session(DAY)
    session.apply_and_save_event(MOVES[0])
    assert "open in a window" in run_command("finish", "--yes", status=1)
    assert read_logged_events(DAY) == MOVES[0]
