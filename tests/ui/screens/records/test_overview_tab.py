"""The overview tab: metrics and charts for dailies, and statistics by board size."""

import pytest
from support.app_driver import run_app
from support.games import (
    LOST_GAME,
    WON_GAME,
    generate_random_moves,
    get_position_after,
    write_game_log,
)

from daily2048.engine import Size


async def test_the_dailies_have_metrics_dated_bars_and_a_weekly_comparison():
    for day in (*range(1, 4), *range(26, 29)):
        seed = f"2028-02-{day:02}"
        write_game_log(seed, generate_random_moves(seed, 10 if day < 4 else 60))
    async with run_app() as driver:
        await driver.press("t")
        assert "1 Feb – 28 Feb" in driver.flat_text
        assert " 1 2 3 26 27 28 " in driver.flat_text
        assert "above earlier weeks" in driver.flat_text


@pytest.mark.parametrize("size", [(80, 24), (40, 15)])
async def test_each_size_has_its_rates_and_times(size):
    timed_moves = "".join(f"1000{move}" for move in WON_GAME["moves"])
    write_game_log(WON_GAME["seed"], timed_moves, "p00000001")
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"], "p00000002")
    small_moves = generate_random_moves("s", 500, Size(3, 3))
    write_game_log("s", small_moves, "p00000003", "3x3")
    minutes, seconds = divmod(len(WON_GAME["moves"]), 60)
    async with run_app(size=size) as driver:
        await driver.press("t", "p")
        await driver.wait_for_text(f"50% · {minutes}:{seconds:02}")
        await driver.click("3x3 practice")
        tile = get_position_after("s", small_moves, Size(3, 3)).board.highest_tile
        assert f"{tile} 100%" in driver.flat_text.replace("▇", "").replace("  ", " ")
        assert "best time" not in driver.flat_text


async def test_a_small_window_splits_the_dailies_into_pages():
    async with run_app(size=(40, 15)) as driver:
        await driver.press("t", "space")
        assert "Mo Tu We" in driver.flat_text
        await driver.click("Trends")
        assert "Accuracy" in driver.flat_text


async def test_with_no_practice_games_it_says_how_to_get_some():
    async with run_app() as driver:
        await driver.press("t", "p")
        assert "Play a practice game" in driver.flat_text
        await driver.press("t")
        assert driver.screen_name == "GameScreen"
