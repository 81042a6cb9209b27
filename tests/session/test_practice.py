import os
from types import SimpleNamespace

import pytest
from support.games import (
    LOST_GAME,
    WON_GAME,
    generate_random_moves,
    get_position_after,
    load_summaries,
    read_logged_events,
    write_game_log,
)

from daily2048.engine import Size, parse_board
from daily2048.errors import InputError
from daily2048.formats.share import format_share_text
from daily2048.game import timing
from daily2048.game.header import AssistFlag
from daily2048.repository.stored_games import load_log
from daily2048.session.practice import (
    resume_or_start_practice,
    start_practice,
    start_practice_from_board,
    start_practice_from_game,
)
from daily2048.session.session import Session
from daily2048.session.spoiler_policy import reject_open_or_finish_past_daily
from daily2048.stats.aggregates import find_best_practice_time_per_tile
from daily2048.stats.rankings import find_personal_best_score

LARGE_SIZE = Size(6, 6)


def test_undo_reverses_a_loss_and_redo_survives_a_restart(set_clock):
    set_clock("2030-01-01")
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"], "p00000001")
    session = Session("p00000001")
    assert session.apply_and_save_event("<")
    assert not session.game.position.over
    session.close()
    session = Session("p00000001")
    assert session.apply_and_save_event(">")
    assert session.game.position.over
    assert session.game.assist_flags == {AssistFlag.UNDO}


def test_the_daily_rejects_undo_redo_and_ai_assistance():
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"][:5])
    assert not any(map(Session(LOST_GAME["seed"]).apply_and_save_event, "<>*"))


def test_practice_resumes_the_latest_match_and_a_new_game_keeps_the_old():
    os.utime(write_game_log("a", generate_random_moves("a", 5), "p00000001"), (1, 1))
    write_game_log("b", generate_random_moves("b", 5, LARGE_SIZE), "p00000002", "6x6")
    assert resume_or_start_practice().id == "p00000002"
    assert resume_or_start_practice(seed="a").id == "p00000001"
    assert resume_or_start_practice(LARGE_SIZE, "a").game.position.move_count == 0
    new_session = start_practice(seed="a")
    new_session.apply_and_save_event(generate_random_moves("a", 1))
    assert read_logged_events("p00000001") == generate_random_moves("a", 5)
    assert len(read_logged_events(new_session.id)) == 1


def test_practice_from_a_game_is_a_copy_with_the_undo_flag(set_clock):
    set_clock("2030-01-01")
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"])
    session = start_practice_from_game(load_log(LOST_GAME["seed"]).game, 30)
    session.close()
    copy = load_log(session.id).game
    assert copy.position == get_position_after(LOST_GAME["seed"], LOST_GAME["moves"][:30])
    assert copy.assist_flags == {AssistFlag.UNDO}
    assert not copy.is_daily
    assert read_logged_events(LOST_GAME["seed"]) == LOST_GAME["moves"]


def test_the_spoiler_policy_follows_the_attempt_and_the_date(set_clock):
    day = LOST_GAME["seed"]
    set_clock("2028-02-28")
    with pytest.raises(InputError, match="future"):
        start_practice(LARGE_SIZE, day)
    set_clock(day)
    session = Session(day)
    session.apply_and_save_event(LOST_GAME["moves"][0])
    with pytest.raises(InputError, match="still open"):
        start_practice_from_game(session.game, 1)
    set_clock("2028-03-01")
    with pytest.raises(InputError, match="still open"):
        reject_open_or_finish_past_daily(day)
    session.close()
    reject_open_or_finish_past_daily(day)
    set_clock(day)
    write_game_log(day, LOST_GAME["moves"])
    reject_open_or_finish_past_daily(day)


def test_share_texts(set_clock):
    set_clock(WON_GAME["seed"])
    write_game_log(WON_GAME["seed"], WON_GAME["moves"])
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"])
    write_game_log("sizes", "DLRL", "p00000001", "2x2")
    assert [
        format_share_text(load_log(i).game)
        for i in (LOST_GAME["seed"], WON_GAME["seed"], "p00000001")
    ] == [
        "Daily 2048 · 2028-02-29\nScore 924 · Highest tile 64\n⬜⬜🟨🟨🟧🟧",
        "Daily 2048 · 2027-01-03\nScore 20,120 · Highest tile 2048\n"
        "⬜⬜🟨🟨🟧🟧🟥🟥🟪🟪🟩 Won!\nStill playing",
        "Practice 2048 · 2x2\nScore 8 · Highest tile 4\n⬜⬜",
    ]


def test_practice_from_a_board_resumes_and_sets_no_best_score():
    session = start_practice_from_board(parse_board("1024,1024/0,4"), score=9000)
    assert session.apply_and_save_event("L")
    session.close()
    resumed = resume_or_start_practice()
    assert resumed.game.position == session.game.position
    assert resumed.game.position.score == 11048
    assert resumed.game.assist_flags == {AssistFlag.SET_UP}
    assert find_personal_best_score(load_summaries(), "2x2") == 0


def test_reseeding_keeps_the_position_and_changes_later_spawns():
    write_game_log("s", moves := generate_random_moves("s", 60, LARGE_SIZE), "p00000001", "6x6")
    game = load_log("p00000001").game
    session = start_practice_from_game(game, 20, reseed=True)
    session.close()
    copy = load_log(session.id).game
    assert copy.position.board == game.get_position(20).board
    copy.apply_events_until_illegal(moves[20:])
    assert copy.position.board != game.position.board


def test_the_clock_counts_only_while_the_game_is_shown(monkeypatch):
    seconds = SimpleNamespace(now=50.0)
    monkeypatch.setattr(timing, "time", SimpleNamespace(monotonic=lambda: seconds.now))
    session = start_practice(seed="s")
    session.stopwatch = stopwatch = timing.Stopwatch()
    stopwatch.resume()
    for move in generate_random_moves("s", 60):
        seconds.now += 1.5
        stopwatch.pause()
        seconds.now += 100
        stopwatch.resume()
        assert session.apply_and_save_event(move)
    seconds.now += 0.25
    assert session.clock_ms == 59 * 1500 + 250
    session.close()
    game = load_log(session.id).game
    assert game.move_times_ms == [0] + [1500] * 59
    expected_ms = 1500 * (game.count_moves_to_tile(32) - 1)
    assert find_best_practice_time_per_tile(load_summaries(), "4x4")[32] == expected_ms


def test_a_clock_turned_on_late_sets_no_best_time():
    moves = generate_random_moves("s", 60)
    write_game_log("s", moves[:5], "p00000001")
    session = Session("p00000001")
    session.stopwatch = timing.Stopwatch()
    assert all(map(session.apply_and_save_event, moves[5:]))
    assert "".join(load_log(session.id).game.moves) == moves
    assert find_best_practice_time_per_tile(load_summaries(), "4x4") == {}
