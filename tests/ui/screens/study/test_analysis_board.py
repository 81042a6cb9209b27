"""The analysis board, by keys and by mouse."""

import pytest
from support.app_driver import run_app
from support.games import LOST_GAME, WON_GAME, generate_random_moves, write_game_log
from support.reviews import RISKY_BOARD

from daily2048.cli import main
from daily2048.engine import Puzzle, format_board, parse_board
from daily2048.errors import InputError
from daily2048.formats import export
from daily2048.formats.external.verse import encode_verse
from daily2048.game.game import Game
from daily2048.game.header import AssistFlag, Header, Mode
from daily2048.repository.stored_games import load_log
from daily2048.study.access import convert_to_game_rejecting_spoilers
from daily2048.ui.rendering.grid import find_largest_grid, get_tile_regions
from daily2048.ui.screens.study.analysis_board import AnalysisScreen
from daily2048.ui.services import live_hint

TODAY = "2030-01-01"
PAIR = "0,0,0,0/0,0,0,0/0,0,0,0/64,64,0,8"


@pytest.fixture
def disable_ai(monkeypatch):
    monkeypatch.setattr(live_hint, "has_ai", lambda: False)


async def open_analysis(driver, subject):
    await driver.open_screen(lambda: AnalysisScreen(subject))
    return driver.app.screen


async def click_cell(driver, cell):
    grid = driver.app.screen.grid
    tile = get_tile_regions(find_largest_grid(grid.board.size, *grid.region.size))[cell]
    await driver.drag(*(grid.region.offset + tile.offset))


async def test_a_variation_branches_from_a_game_and_returns(disable_ai):
    write_game_log(WON_GAME["seed"], WON_GAME["moves"], "p00000001")
    game = load_log("p00000001").game
    async with run_app() as driver:
        screen = await open_analysis(driver, game)
        await driver.press("home", "pagedown")
        assert screen.board == game.get_position(50).board
        await driver.play_moves(game.moves[50])
        assert screen.board == game.get_position(51).board
        other = next(move for move in screen.board.legal_moves if move != game.moves[51])
        await driver.play_moves(other)
        own = screen.board
        await driver.press("u", "u", "end")
        assert screen.board == own != game.get_position(52).board
        await driver.click("Drop my moves")
        await driver.press("r")
        assert screen.board == game.get_position(52).board
        assert "Drop my moves" not in driver.flat_text


async def test_the_spawn_is_rerolled_or_chosen(disable_ai):
    async with run_app() as driver:
        screen = await open_analysis(driver, parse_board(PAIR))
        await driver.play_moves("L")
        boards = set()
        for _ in range(12):
            await driver.press("n")
            boards.add(screen.board)
        assert len(boards) > 2
        assert {board.cells[12:14] for board in boards} == {(128, 8)}
        await driver.press("x")
        await click_cell(driver, 12)
        await driver.press("4")
        assert "That cell is taken" in driver.flat_text
        await driver.press("up", "4")
        assert format_board(screen.board) == "0,0,0,0/0,0,0,0/4,0,0,0/128,8,0,0"
        await driver.press("u")
        assert format_board(screen.board) == PAIR


async def test_a_board_is_typed_copied_and_played(disable_ai, fake_clipboard):
    fake_clipboard.exists = True
    async with run_app() as driver:
        await driver.choose_menu_item("Analysis")
        await driver.press("e", "t")
        driver.send_keys(*"2x")
        await driver.wait_for_idle()
        await driver.press("enter")
        await driver.wait_for_text("is not a board")
        await driver.press("3", "enter")
        driver.send_keys(*"16384", "space", *"10", "space", *"2", "+", "down", *"25", "left", *"80")
        await driver.press("enter", "c")
        await driver.wait_for_text("Copied")
        assert fake_clipboard.text == "16384,1024,4/0,0,256"
        await driver.press("escape", "o")
        assert format_board(driver.game.position.board) == fake_clipboard.text
        assert AssistFlag.SET_UP in driver.game.assist_flags
        assert driver.screen_name == "GameScreen"


@pytest.mark.parametrize("size", [(80, 24), (40, 15)])
async def test_every_action_is_available_by_mouse(disable_ai, size):
    async with run_app(size=size) as driver:
        screen = await open_analysis(driver, parse_board(PAIR))
        await click_cell(driver, 0)
        await driver.click("Clear")
        for _ in range(3):
            await click_cell(driver, 15)
        await driver.click("Done")
        await driver.click("←", 0)
        await driver.click("Random tile")
        await driver.click("Choose tile")
        await click_cell(driver, 12)
        await click_cell(driver, 3)
        await driver.click("Put a 2")
        assert format_board(screen.board) == "0,0,0,2/0,0,0,0/0,0,0,0/4,0,0,0"
        await driver.click("Undo")
        await driver.click("Undo")
        assert format_board(screen.board) == PAIR
        await driver.click("Redo")
        await driver.click("Play from here")
        assert driver.game.position.board.cells == (0,) * 15 + (4,)


async def test_a_pasted_position_replaces_the_board(disable_ai):
    async with run_app() as driver:
        screen = await open_analysis(driver, None)
        await driver.paste(" https://2048verse.com/p/0000000000016603\r\n")
        assert format_board(screen.board) == "0,0,0,0/0,0,0,0/0,0,0,2/64,64,0,8"


async def test_an_open_daily_gets_no_chances_from_the_menu_a_paste_or_an_edit(set_clock):
    set_clock(TODAY)
    write_game_log(TODAY, generate_random_moves(TODAY, 30))
    async with run_app() as driver:
        daily = driver.game.position.board
        await driver.paste(format_board(daily))
        assert driver.screen_name != "AnalysisScreen"
        await driver.press("escape")
        screen = await open_analysis(driver, None)
        assert screen.variation.game.header.seed != TODAY
        assert sum(screen.board.cells) <= 8
        await driver.paste(format_board(daily))
        assert "where your daily stands" in driver.flat_text
        assert "%" not in driver.flat_text
        await driver.press("o")
        assert driver.game.is_daily
        assert driver.screen_name == "MessageDialog"


def test_no_game_of_an_open_day_can_be_analysed(set_clock, home, capsys):
    set_clock(TODAY)
    write_game_log(TODAY, generate_random_moves(TODAY, 30))
    write_game_log(
        TODAY, generate_random_moves(TODAY, 40, salt=1), "f00000001", mode=Mode.DAILY, name="Ann"
    )
    write_game_log("2030-01-02", "", "p00000001")
    own = load_log(TODAY).game
    (home / "own.txt").write_text(export.format_export(own), "utf-8")
    for name, game in (("own.vrs", own), ("ann.vrs", load_log("f00000001").game)):
        (home / name).write_bytes(encode_verse(game.puzzle, game.moves, game.move_times_ms, ""))
    files = [str(home / name) for name in ("own.txt", "own.vrs", "ann.vrs")]
    typed = f"--board={format_board(own.position.board)}"
    for subject in ("today", TODAY, "f00000001", "p00000001", typed, *files):
        assert main(["analyse", subject]) == 2
        assert "daily" in capsys.readouterr().err.removeprefix("daily2048"), subject
    bots_game = Game(Header(Mode.DAILY, Puzzle(TODAY), name="Greedy bot"))
    with pytest.raises(InputError, match="still open"):
        convert_to_game_rejecting_spoilers(bots_game)
    set_clock(LOST_GAME["seed"])
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"])
    assert convert_to_game_rejecting_spoilers(load_log(LOST_GAME["seed"]).game).ended
    with pytest.raises(InputError, match="empty"):
        convert_to_game_rejecting_spoilers(parse_board("0,0/0,0"))


async def test_each_screen_has_its_own_help(disable_ai):
    async with run_app() as driver:
        await open_analysis(driver, parse_board(PAIR))
        await driver.play_moves("L")
        for keys, expected in (("?", "Try any move"), ("x?", "a new 2 or 4"), ("e?", "5 is 512,")):
            await driver.press(*keys)
            assert driver.screen_name == "HelpDialog"
            assert expected in driver.flat_text
            await driver.press(*["escape"] * len(keys))


async def test_the_best_move_is_given_in_words():
    async with run_app() as driver:
        await open_analysis(driver, RISKY_BOARD)
        await driver.wait_for_text("Move right")
        assert "blunder" in driver.flat_text
