"""When a daily closes: by finishing, by a change of date, or by being studied."""

from datetime import date

import pytest
from support.games import (
    LOST_GAME,
    WON_GAME,
    generate_random_moves,
    load_summaries,
    read_logged_events,
    write_game_log,
)

from daily2048.bots import BotGame
from daily2048.bots.summaries import replay_bot_game, summarize_bot_games
from daily2048.errors import InputError
from daily2048.repository.move_log import get_log_path
from daily2048.session.practice import start_practice
from daily2048.session.session import Session
from daily2048.session.spoiler_policy import (
    ensure_replay_spoils_no_daily,
    ensure_review_spoils_no_daily,
    has_no_scored_attempt_left,
    reject_open_or_finish_past_daily,
)
from daily2048.stats.aggregates import compute_daily_stats

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]


def test_a_finish_is_logged_and_is_permanent(set_clock):
    set_clock(DAY)
    session = Session(DAY)
    assert all(map(session.apply_and_save_event, MOVES[:9]))
    assert not has_no_scored_attempt_left(DAY)
    assert session.finish_daily()
    assert read_logged_events(DAY) == MOVES[:9] + "!"
    session.close()
    assert has_no_scored_attempt_left(DAY)
    assert not Session(DAY).apply_and_save_event(MOVES[9])
    assert [summary.outcome for summary in load_summaries()] == ["finished"]


@pytest.mark.parametrize("move_count", [0, 9])
def test_an_earlier_time_zone_does_not_reopen_a_daily_that_was_practised(set_clock, move_count):
    if move_count:
        write_game_log(DAY, MOVES[:move_count])
    set_clock("2028-03-01")
    start_practice(seed=DAY)
    set_clock(DAY)
    assert not Session(DAY).apply_and_save_event(MOVES[move_count])
    assert compute_daily_stats(load_summaries(), date(2028, 3, 1)).played_count == bool(move_count)


def test_studying_writes_nothing_for_an_old_unplayed_or_a_damaged_daily(set_clock):
    set_clock("2028-04-01")
    damaged_content = write_game_log(DAY, MOVES[:9] + "?").read_bytes()
    reject_open_or_finish_past_daily(DAY)
    reject_open_or_finish_past_daily("2028-01-01")
    assert get_log_path(DAY).read_bytes() == damaged_content
    assert not get_log_path("2028-01-01").exists()


def test_an_ended_game_can_be_reviewed_before_it_is_saved(set_clock):
    set_clock(DAY)
    game = Session(DAY).game
    game.apply_events_until_illegal(MOVES[:-1])
    with pytest.raises(InputError, match="still open"):
        ensure_review_spoils_no_daily(game)
    game.apply(MOVES[-1])
    ensure_review_spoils_no_daily(game)


@pytest.mark.parametrize("is_started", [False, True])
def test_a_daily_without_moves_expires_with_its_date(set_clock, is_started):
    set_clock(DAY)
    session = Session(DAY)
    assert all(map(session.apply_and_save_event, MOVES[:is_started]))
    assert not session.has_date_changed
    set_clock("2028-03-03")
    assert session.has_date_changed
    assert session.is_expired != is_started
    assert session.apply_and_save_event(MOVES[is_started]) == is_started


def test_a_bots_game_is_watchable_only_once_the_day_has_closed(set_clock, monkeypatch):
    day = WON_GAME["seed"]
    set_clock(day)
    games = [BotGame("Planner bot", WON_GAME["score"], 2048, WON_GAME["moves"])]
    monkeypatch.setattr("daily2048.bots.summaries.load_or_play_bot_games", lambda day: games)
    game = replay_bot_game(*summarize_bot_games(date.fromisoformat(day), games))
    with pytest.raises(InputError, match="still open"):
        ensure_replay_spoils_no_daily(game)
    write_game_log(day, generate_random_moves(day, 3) + "!")
    ensure_replay_spoils_no_daily(game)
    assert game.position.score == WON_GAME["score"]
