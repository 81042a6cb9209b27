"""The friends tab: head-to-head records against friends and bots."""

from support.app_driver import run_app
from support.games import LOST_GAME, read_logged_events, write_game_log

from daily2048.game.header import Mode
from daily2048.repository.trash import is_in_trash

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]


async def test_a_friend_has_a_record_and_can_be_renamed_and_deleted():
    write_game_log(DAY, MOVES)
    write_game_log(DAY, MOVES[:30], "f00000001", mode=Mode.DAILY, name="Ann")
    async with run_app(size=(140, 44)) as driver:
        await driver.press("t", "4")
        await driver.wait_for_text(f"Ann 1 0 0 1 {DAY}")
        await driver.press("r", "backspace", "enter")
        await driver.wait_for_text("The name is empty.")
        await driver.press("B", "o", "enter")
        await driver.wait_for_text("Bo 1 0 0 1")
        await driver.press("enter", "x")
        await driver.click("Delete", -1)
        await driver.wait_for_text("No games are left.")
        assert is_in_trash("f00000001")
        await driver.click("Undo")
        await driver.wait_for_text(f"{DAY} Daily")
        assert read_logged_events("f00000001") == MOVES[:30]
        await driver.press("escape")
        await driver.wait_for_text("Bo 1 0 0 1")


async def test_the_bots_have_records_and_their_boards_are_hidden_on_an_open_day(enable_bots):
    enable_bots()
    write_game_log(DAY, MOVES)
    async with run_app() as driver:
        await driver.press("t", "4")
        await driver.wait_for_text("Planner bot 0 1")
        assert "Rename" not in driver.flat_text
        await driver.press("3")
        await driver.click("Random bot")
        assert "The board is hidden" in driver.flat_text
        await driver.press("enter")
        await driver.wait_for_text("is still open")
        await driver.press("escape", "4", "enter", "end")
        assert "The board is hidden" not in driver.flat_text
        await driver.press("enter")
        assert driver.screen_name == "ViewerScreen"
