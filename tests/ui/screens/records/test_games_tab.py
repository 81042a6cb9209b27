"""The games tab: results, the board preview, paging, sharing and deleting."""

import pytest
from support.app_driver import run_app
from support.games import LOST_GAME, generate_random_moves, read_logged_events, write_game_log

from daily2048.config.settings import save_setting
from daily2048.formats.share import format_share_text
from daily2048.game.game import OTHER_COMPUTER_NAME
from daily2048.game.header import Mode
from daily2048.repository.move_log import get_log_path
from daily2048.repository.stored_games import load_log
from daily2048.repository.trash import is_in_trash
from daily2048.review.grades import GRADER_VERSION
from daily2048.session.practice import start_practice
from daily2048.training.accuracies import GameAccuracy, save_accuracy

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]


@pytest.fixture(autouse=True)
def write_lost_daily():
    write_game_log(DAY, MOVES)


async def test_a_best_is_listed_with_its_tile_accuracy_and_board_and_is_not_called_lost():
    save_accuracy(GameAccuracy(DAY, 61.2, GRADER_VERSION, len(MOVES)))
    board = load_log(DAY).game.position.board
    async with run_app() as driver:
        await driver.press("t", "tab")
        assert f"{DAY} Daily 924 {board.highest_tile} 61 ★ best" in driver.flat_text
        assert "lost" not in driver.flat_text
        assert " ".join(map(str, board.cells[-4:])) in driver.flat_text
        tile_colour = driver.app.palette.get_tile_colour(board.highest_tile)
        row = driver.strips[driver.find_text(DAY)[1]]
        badge = next(s for s in row if s.text.strip() == str(board.highest_tile))
        assert badge.style.bgcolor.name == tile_colour


async def test_a_long_history_turns_pages():
    for number in range(44):
        write_game_log("s", generate_random_moves("s", 1), f"p{number:08}")
    async with run_app() as driver:
        await driver.press("t", "2")
        await driver.wait_for_text("1-19 of 45")
        await driver.press("end")
        await driver.wait_for_text("39-45 of 45")
        await driver.click("‹")
        await driver.wait_for_text("20-38 of 45")


@pytest.mark.parametrize("name", ["", OTHER_COMPUTER_NAME])
async def test_an_own_past_game_is_shared(name):
    write_game_log(DAY, MOVES[:20], "f00000001", mode=Mode.DAILY, name=OTHER_COMPUTER_NAME)
    async with run_app() as driver:
        await driver.press("t", "2")
        if bool(driver.app.screen.active_tab.selected_row.name) != bool(name):
            await driver.press("down")
        await driver.press("c")
        expected = format_share_text(load_log("f00000001" if name else DAY).game)
        await driver.wait_until(lambda: driver.app.clipboard == expected)


async def test_the_open_practice_game_can_be_deleted_but_never_a_daily():
    session = start_practice()
    async with run_app(session) as driver:
        await driver.play_moves("LRUD")
        await driver.press("t", "2", "end", "x")
        assert driver.screen_name == "RecordsScreen"
        assert "Delete" not in driver.flat_text
        await driver.press("home", "x", "right", "enter", "escape")
        await driver.wait_until(lambda: driver.game.is_daily)
    assert is_in_trash(session.id)
    assert not read_logged_events(session.id)


async def test_any_row_can_be_deleted_by_mouse_without_opening_it():
    write_game_log(DAY, MOVES[:30], "f00000001", mode=Mode.DAILY, name="Ann")
    write_game_log(DAY, MOVES[:20], "f00000000", mode=Mode.DAILY, name="Cyd")
    async with run_app() as driver:
        await driver.choose_menu_item("Records")
        await driver.click("Games")
        await driver.wait_for_text("Cyd")
        assert driver.app.screen.active_tab.selected_row.name != "Cyd"
        await driver.click("Cyd")
        await driver.click("x Delete")
        await driver.click("Delete", -1)
        await driver.wait_until(lambda: is_in_trash("f00000000"))
        assert read_logged_events("f00000001") == MOVES[:30]


@pytest.mark.parametrize("tab_key", "1234")
async def test_every_tab_names_a_damaged_game_and_the_remedy(tab_key):
    get_log_path(DAY).write_bytes(bytes(200))
    async with run_app() as driver:
        await driver.press("t", tab_key)
        await driver.wait_for_text(f"{DAY} is damaged")
        assert "restore" in driver.flat_text


async def test_a_fixed_key_that_the_player_took_moves_to_a_function_key():
    write_game_log("s", generate_random_moves("s", 5), "p00000001")
    save_setting("keys", {"down": ("x",)})
    async with run_app() as driver:
        await driver.press("t", "2", "x")
        assert "F2 Delete" in driver.flat_text
        await driver.press("f2")
        await driver.wait_for_text("Delete this game?")
