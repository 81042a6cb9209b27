"""The game screen with unsaved, damaged, locked and externally changed games."""

import pytest
from support.app_driver import run_app
from support.games import (
    LOST_GAME,
    WON_GAME,
    generate_random_moves,
    read_logged_events,
    write_game_log,
)

from daily2048.session.session import Session
from daily2048.storage.paths import get_games_directory

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]


@pytest.fixture(autouse=True)
def set_clock_to_noon(set_clock):
    set_clock(f"{DAY}T12:00")


def block_games_directory():
    get_games_directory().parent.mkdir(parents=True, exist_ok=True)
    get_games_directory().write_text("a file in place of the directory")


@pytest.mark.parametrize("keys", [["left"], []])
async def test_an_ended_daily_that_arrives_on_disk_shows_its_result(keys):
    write_game_log(DAY, MOVES[:3])
    async with run_app() as driver:
        write_game_log(DAY, MOVES)
        await driver.press(*keys)
        await driver.wait_for_text("1 You 924 64")
        assert read_logged_events(DAY) == MOVES
        assert "Nothing slides" not in driver.flat_text


async def test_the_status_says_not_saved_until_a_write_succeeds():
    block_games_directory()
    async with run_app() as driver:
        await driver.play_moves(MOVES[:3])
        assert "not saved" in driver.flat_text
        assert driver.game.position.move_count == 3
        get_games_directory().unlink()
        await driver.wait_for_text("Playing · saved")
        assert read_logged_events(DAY) == MOVES[:3]


async def test_an_unsaved_game_is_reported_in_the_menu_and_can_be_reviewed():
    block_games_directory()
    async with run_app() as driver:
        await driver.play_moves(MOVES)
        await driver.press("m")
        assert "Not saved: prints the game" in driver.flat_text
        assert "already saved" not in driver.flat_text
        await driver.press("escape")
        await driver.click("Review")
        assert driver.screen_name == "ViewerScreen"


async def test_a_damaged_log_shows_a_notice_that_escape_dismisses():
    write_game_log(DAY, MOVES[:3] + "#")
    async with run_app() as driver:
        await driver.wait_for_text("damaged; 3 moves recovered")
        await driver.press("escape")
        assert "damaged" not in driver.flat_text


async def test_a_game_locked_by_another_window_accepts_moves_only_after_its_release():
    first_session = Session(DAY)
    first_session.apply_and_save_event(MOVES[0])
    async with run_app() as driver:
        await driver.play_moves(MOVES[1])
        assert "open in another window" in driver.flat_text
        assert read_logged_events(DAY) == MOVES[0]
        first_session.close()
        await driver.wait_for_text("Playing · saved")
        await driver.play_moves(MOVES[1])
        assert read_logged_events(DAY) == MOVES[:2]


async def test_no_action_runs_while_the_window_is_too_small():
    async with run_app() as driver:
        await driver.pilot.resize_terminal(30, 10)
        await driver.wait_for_text("too small")
        await driver.play_moves("LRUD")
        await driver.press("c", "ctrl+p", "escape")
        assert driver.screen_name == "GameScreen"
        assert read_logged_events(DAY) == ""
        await driver.pilot.resize_terminal(80, 24)
        await driver.wait_for_text("Playing")
        await driver.play_moves(MOVES[:2])
        assert read_logged_events(DAY) == MOVES[:2]


async def test_moves_are_played_while_the_history_index_is_rebuilt():
    for index in range(30):
        write_game_log(WON_GAME["seed"], WON_GAME["moves"], f"p{index:08}")
    async with run_app() as driver:
        assert driver.app.history.progress
        await driver.play_moves(moves := generate_random_moves(DAY, 3))
        assert read_logged_events(DAY) == moves
        await driver.wait_until(lambda: len(driver.app.history.summaries) == 31)
