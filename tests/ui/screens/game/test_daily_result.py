"""Finishing a daily, its result dialog, the score to beat and the next day's summary."""

from datetime import date, timedelta

import pytest
from support.app_driver import run_app
from support.games import (
    LOST_GAME,
    WON_GAME,
    generate_random_moves,
    get_position_after,
    load_summaries,
    read_logged_events,
    write_game_log,
)
from textual import events

from daily2048.bots import BotGame
from daily2048.config.settings import save_setting
from daily2048.extras import has_ai
from daily2048.game.header import Mode
from daily2048.session.session import Session
from daily2048.stats.trend import format_week_comparison
from daily2048.training.accuracies import load_accuracies
from daily2048.training.drills import count_unanswered_drills_of_game
from daily2048.ui.services import bot_results

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]


@pytest.fixture(autouse=True)
def set_clock_to_evening(set_clock):
    set_clock(f"{DAY}T20:30")


@pytest.fixture
def fake_two_bots(monkeypatch, enable_bots):
    games = [BotGame("Slow bot", 12, 8, "L"), BotGame("Quick bot", 5000, 512, "L")]
    monkeypatch.setattr(bot_results, "load_cached_bot_games", lambda day: games)
    enable_bots()


def write_friend_log(name, moves, game_id="f00000001"):
    write_game_log(DAY, moves, game_id, mode=Mode.DAILY, name=name)


def write_past_dailies(day_count, move_count):
    """Write a daily of `move_count` moves for each of the `day_count` days before DAY."""
    days = [str(date.fromisoformat(DAY) - timedelta(offset + 1)) for offset in range(day_count)]
    for day in days:
        write_game_log(day, generate_random_moves(day, move_count))
    return days


async def test_finishing_needs_confirmation_and_is_permanent():
    async with run_app() as driver:
        await driver.press("m")
        assert "Finish for today" not in driver.flat_text
        await driver.press("escape")
        await driver.play_moves(MOVES[:9])
        await driver.choose_menu_item("Finish for today")
        await driver.press("enter")
        assert not driver.game.ended
        await driver.choose_menu_item("Finish for today")
        await driver.click("Finish")
        await driver.wait_for_text("You stopped at move 9.")
        await driver.press("escape")
        await driver.play_moves(MOVES[9:12])
        assert "Finished · saved" in driver.flat_text
        assert "→ Move" not in driver.flat_text
    async with run_app() as driver:
        await driver.wait_for_text("Finished · Tue 29 Feb 2028")
        assert driver.game.finished
        assert driver.game.position.move_count == 9


async def test_finishing_a_won_daily_shows_the_celebration_first(set_clock):
    seed, moves = WON_GAME["seed"], WON_GAME["moves"]
    set_clock(f"{seed}T12:00")
    write_game_log(seed, moves[:-1])
    async with run_app() as driver:
        await driver.play_moves(moves[-1])
        await driver.click("Finish for today")
        await driver.click("Finish")
        assert driver.screen_name == "DailyResultDialog"
        assert "You win!" in driver.flat_text
        assert "You won, and stopped" in driver.flat_text
    assert read_logged_events(seed)[:-1] == moves


async def test_a_session_finished_before_launch_opens_on_its_result():
    write_game_log(DAY, MOVES[:9])
    session = Session(DAY)
    session.finish_daily()
    async with run_app(session) as driver:
        await driver.wait_for_text("You stopped at move 9.")


@pytest.mark.parametrize("size", [(80, 24), (40, 15)])
async def test_the_result_ranks_the_score(fake_two_bots, size):
    write_past_dailies(1, 5)
    write_game_log(DAY, MOVES)
    write_friend_log("[b]Ann", MOVES[:30])
    async with run_app(size=size) as driver:
        await driver.wait_for_text("1 Quick bot 5,000 512")
        for expected in (
            "A new best, up from 12",
            "Streak: 2 days",
            "2 You 924 64",
            "3 [b]Ann",
            "Next puzzle in 3 h 30 min",
            "Review Play more",
        ):
            assert expected in driver.flat_text


async def test_the_result_compares_this_week_with_earlier_weeks():
    write_past_dailies(20, 12)
    write_game_log(DAY, MOVES)
    expected = format_week_comparison(load_summaries(), date.fromisoformat(DAY))
    assert "week" in expected
    async with run_app() as driver:
        await driver.wait_until(lambda: driver.app.history.revision)
        await driver.wait_for_idle()
        label = driver.app.screen.query_one("#week")
        assert label.content == expected
        assert label.region in driver.app.screen.query_one("#summary").region


async def test_play_more_starts_a_practice_game_with_one_key():
    write_game_log(DAY, MOVES)
    async with run_app() as driver:
        assert "Play more (n)" in driver.flat_text
        await driver.press("n")
        assert driver.screen_name == "GameScreen"
        assert "Practice 4x4" in driver.flat_text
        await driver.play_moves("LRUD")
        assert driver.game.position.move_count > 0


async def test_a_long_ranking_keeps_the_leader_and_the_player(fake_two_bots):
    write_game_log(DAY, MOVES[:20] + "!")
    for index in range(12):
        write_friend_log(f"Pal {index}", MOVES[: 30 + index], f"f000000{index:02}")
    async with run_app(size=(40, 15)) as driver:
        await driver.wait_for_text("1 Quick bot")
        assert "14 You" in driver.flat_text
        await driver.click("more ›")
        assert driver.screen_name == "RecordsScreen"


async def test_the_result_follows_the_window_size_and_the_date(set_clock):
    write_game_log(DAY, MOVES)
    async with run_app() as driver:
        await driver.wait_for_text("Share Challenge Review Play more (n) Close")
        await driver.pilot.resize_terminal(40, 15)
        await driver.wait_for_text("Share Review Play more Close")
        set_clock("2028-03-01T00:01")
        await driver.click("New puzzle")
        await driver.wait_for_text("Yesterday: 924, tile 64. Streak: 1 day.")
        await driver.play_moves("LRUD")
        assert "Yesterday" not in driver.flat_text


async def test_an_ended_daily_offers_the_new_puzzle_without_asking_to_finish(set_clock):
    write_game_log(DAY, MOVES)
    async with run_app() as driver:
        await driver.click("Close")
        set_clock("2030-01-03T00:01")
        await driver.wait_for_text("A new puzzle is ready. Press n")
        await driver.press("enter")
        await driver.click("New puzzle")
        assert driver.game.header.seed == "2030-01-03"


async def test_a_new_daily_reports_an_ended_streak():
    for day in ("2028-02-25", "2028-02-26"):
        write_game_log(day, generate_random_moves(day, 9))
    async with run_app() as driver:
        await driver.wait_for_text("Your 2-day streak has ended.")
        assert driver.screen_name == "GameScreen"


async def test_the_sidebar_shows_the_next_target_and_reports_passing_it(fake_two_bots):
    write_friend_log("Ann", MOVES[:60])
    async with run_app() as driver:
        await driver.wait_for_text("To beat: Slow bot · 12")
        await driver.play_moves(MOVES[:12])
        assert "You passed Slow bot!" in driver.flat_text
        assert "To beat: Ann" in driver.flat_text
        await driver.play_moves(MOVES[12:30])
        assert "You passed" not in driver.flat_text


async def test_the_first_target_is_near_the_players_own_level(fake_two_bots):
    days = write_past_dailies(3, 60)
    scores = sorted(get_position_after(day, generate_random_moves(day, 60)).score for day in days)
    async with run_app() as driver:
        await driver.wait_for_text(f"To beat: your usual · {scores[1]}")


async def test_bots_do_not_play_while_the_score_to_beat_is_off(fake_two_bots):
    save_setting("score_to_beat", False)
    async with run_app() as driver:
        await driver.play_moves(MOVES[:12])
        assert "To beat" not in driver.flat_text
        assert not driver.app.history.bot_summaries


async def test_the_worker_plays_the_real_bots(enable_bots):
    enable_bots()
    write_game_log(DAY, MOVES[:9])
    async with run_app() as driver:
        await driver.wait_for_text("To beat: ")
        assert len(driver.app.history.bot_summaries[date.fromisoformat(DAY)]) == 5


@pytest.mark.skipif(not has_ai(), reason="needs the ai extra")
async def test_the_result_grades_the_game_names_a_habit_and_grades_older_games(
    enable_result_grading,
):
    enable_result_grading()
    (past_day,) = write_past_dailies(1, 999)
    write_game_log(DAY, MOVES)
    async with run_app() as driver:
        await driver.click("Review")
        assert driver.screen_name == "ViewerScreen"
        await driver.press("escape")
        await driver.wait_for_text("Habit to change: ")
        grading = driver.app.screen.grading
        assert len(grading.graded_moves) == len(MOVES)
        assert f"Accuracy {grading.summary.accuracy:.0f}" in driver.flat_text
        assert grading.verdict.text[:15] in driver.flat_text
        assert f"{count_unanswered_drills_of_game(DAY)} new drills" in driver.flat_text
        await driver.wait_until(lambda: past_day in load_accuracies())
        await driver.click("Habit to change: ")
        assert driver.screen_name == "LearnScreen"


@pytest.mark.skipif(not has_ai(), reason="needs the ai extra")
async def test_a_result_closed_at_once_is_graded_in_the_background(enable_result_grading):
    enable_result_grading()
    write_game_log(DAY, MOVES)
    async with run_app() as driver:
        await driver.press("escape")
        await driver.wait_until(lambda: DAY in load_accuracies())
        assert driver.screen_name == "GameScreen"


async def test_keys_work_after_a_covered_result_was_resized():
    write_game_log(DAY, MOVES)
    async with run_app() as driver:
        await driver.press("c")
        await driver.pilot.resize_terminal(40, 15)
        await driver.press("escape", "escape")
        assert driver.screen_name == "GameScreen"


@pytest.mark.parametrize("size", [(40, 15), (80, 24)])
async def test_enter_works_in_a_result_that_opened_while_the_window_was_unfocused(size):
    write_game_log(DAY, MOVES[:3])
    async with run_app(size=size) as driver:
        driver.app.post_message(events.AppBlur())
        write_game_log(DAY, MOVES)
        await driver.wait_for_text("The day's scores")
        driver.app.post_message(events.AppFocus())
        await driver.wait_for_idle()
        await driver.press("enter")
        assert driver.screen_name == "ShareModal"
