"""Starting and playing practice games on the game screen."""

import pytest
from support.app_driver import run_app
from support.games import GOLDEN_GAMES, LOST_GAME, WON_GAME, read_logged_events, write_game_log

from daily2048.engine import Size, parse_board
from daily2048.repository.stored_games import load_log
from daily2048.session.practice import start_practice, start_practice_from_board
from daily2048.session.session import Session
from daily2048.ui.screens.dialogs.message import MessageDialog

DAY = "2028-03-01"


@pytest.fixture(autouse=True)
def set_clock_to_noon(set_clock):
    set_clock(f"{DAY}T12:00")


@pytest.mark.parametrize("size", [(80, 24), (40, 15)])
async def test_a_practice_game_can_be_played_by_mouse_alone(size):
    async with run_app(size=size) as driver:
        await driver.click("Menu", 0)
        await driver.click("New game")
        await driver.click("5x5")
        await driver.click("Start")
        for arrow in "←→↑↓":
            await driver.click(f" {arrow} ", 0)
        move_count = driver.game.position.move_count
        for label, expected in (("Undo", move_count - 1), ("Redo", move_count)):
            if size == (40, 15):
                await driver.click("Menu", 0)
            await driver.click(label, 0)
            assert driver.game.position.move_count == expected
        assert driver.game.header.size == Size(5, 5)
        assert read_logged_events(DAY) == ""


async def test_the_new_game_dialog_explains_invalid_input():
    async with run_app() as driver:
        await driver.press("n", "9", "enter")
        assert "'9' is not a board size" in driver.flat_text
        await driver.click("4x4")
        await driver.press(*DAY, "enter")
        assert "still open" in driver.flat_text
        await driver.click("Cancel")
        await driver.press("n", *["tab"] * 6, *"[/q]", "enter")
        await driver.wait_for_text("[/q]")
        assert driver.game.header.seed == "[/q]"


async def test_a_3d_board_has_in_and_out_buttons():
    game = GOLDEN_GAMES[-1]
    async with run_app(session := start_practice(Size(3, 3, 3), game["seed"])) as driver:
        await driver.play_moves(game["moves"][:3])
        await driver.click(" Out ", 0)
        await driver.click(" In ", 0)
        assert read_logged_events(session.id) == game["moves"][:3] + "OI"
        assert "1 · in" in driver.flat_text
        assert "3 · out" in driver.flat_text


async def test_the_result_offers_undo_and_play_more():
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"], "p00000001")
    async with run_app(Session("p00000001"), size=(40, 15)) as driver:
        await driver.click("Undo")
        assert not driver.game.position.over
        await driver.play_moves(LOST_GAME["moves"][-1])
        await driver.click("Play more")
        assert driver.game.position.move_count == 0
        assert load_log("p00000001").game.position.over


async def test_the_sidebar_says_that_undo_leaves_a_game_unranked():
    async with run_app(start_practice(seed=LOST_GAME["seed"])) as driver:
        await driver.play_moves(LOST_GAME["moves"][:2])
        assert "Not ranked" not in driver.flat_text
        await driver.press("u")
        assert "Not ranked: used a retry" in driver.flat_text


async def test_a_set_up_board_above_2048_has_a_goal_and_is_not_won():
    board = parse_board("16384,2,0,0/0,0,0,0/0,0,0,0/0,0,0,0")
    async with run_app(start_practice_from_board(board)) as driver:
        await driver.play_moves("D")
        assert "Goal 32768" in driver.flat_text
        assert "Playing · saved" in driver.flat_text
        await driver.press("c")
        assert "Highest tile 16384" in driver.flat_text
        assert "Won" not in driver.flat_text


async def test_back_reopens_the_screen_that_started_the_game_over_the_daily():
    async with run_app() as driver:
        assert "Back" not in driver.flat_text
        driver.app.screen.start_game(start_practice, lambda: MessageDialog("Origin", "Move 7"))
        await driver.wait_for_text("Practice 4x4")
        await driver.click("Back", 0)
        assert "Move 7" in driver.flat_text
        await driver.press("escape", "escape")
        assert driver.screen_name == "GameScreen"
        assert driver.game.is_daily


async def test_the_coach_shows_tips_until_it_is_turned_off():
    write_game_log(WON_GAME["seed"], WON_GAME["moves"][:400], "p00000001")
    async with run_app(Session("p00000001")) as driver:
        message_line = driver.app.game_screen.message_line
        for move in WON_GAME["moves"][400:500]:
            if message_line.line.text:
                break
            await driver.play_moves(move)
        assert message_line.line.text
        assert message_line.line.text in driver.flat_text
        driver.app.apply_settings_without_saving(driver.app.settings._replace(coach=False))
        await driver.wait_until(lambda: not message_line.line.text)


async def test_a_practice_game_preloads_the_ai_and_the_daily_does_not(enable_ai_preload):
    enable_ai_preload()
    async with run_app() as driver:
        assert "worker_process" not in vars(driver.app)
        await driver.choose_menu_item("Practice")
        await driver.wait_for_text("Getting hints ready")
        await driver.wait_until(lambda: "Getting hints ready" not in driver.flat_text)
        assert not driver.game.assist_flags
