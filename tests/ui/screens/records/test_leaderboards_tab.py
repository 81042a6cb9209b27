"""The leaderboards tab."""

from support.app_driver import run_app
from support.games import LOST_GAME, generate_random_moves, write_game_log

from daily2048.engine import Size

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]


async def test_a_game_with_help_is_listed_under_its_size_without_a_rank():
    write_game_log("s", generate_random_moves("s", 30, Size(5, 5)) + "<", "p00000001", "5x5")
    async with run_app() as driver:
        await driver.press("t", "3")
        await driver.click("5x5")
        assert "- 2027-01-01 with help" in driver.flat_text
        await driver.press("left")
        assert "No games here yet." in driver.flat_text


async def test_a_calendar_day_opens_its_leaderboard_and_back_returns_to_the_calendar():
    write_game_log(DAY, MOVES)
    async with run_app() as driver:
        await driver.press("t")
        await driver.click("‹")
        x, y = driver.find_text("28   29")
        await driver.drag(x + 5, y)
        assert "1 You 924" in driver.flat_text
        await driver.press("escape")
        assert "February 2028" in driver.flat_text
        await driver.press("enter", "o")
        await driver.wait_until(lambda: driver.screen_name == "GameScreen")
        assert driver.game.header.seed == DAY
        assert not driver.game.is_daily
