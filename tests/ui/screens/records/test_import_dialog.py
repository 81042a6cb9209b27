"""Importing pasted games and positions."""

from support.app_driver import run_app
from support.games import LOST_GAME, build_game, generate_random_moves, write_game_log

from daily2048.engine import Puzzle
from daily2048.formats.challenge import format_challenge_message
from daily2048.formats.export import format_export
from daily2048.formats.external.verse import encode_verse
from daily2048.formats.share import format_share_text
from daily2048.game.header import Header, Mode

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]
GAME = build_game(Header(Mode.DAILY, Puzzle(DAY)), MOVES)
VERSE_TEXT = encode_verse(GAME.puzzle, GAME.moves).decode("latin-1")


async def test_a_friends_game_is_checked_then_listed_under_a_name_that_is_not_markup(set_clock):
    set_clock(DAY)
    text = format_export(build_game(GAME.header, generate_random_moves(DAY, 50)))
    async with run_app() as driver:
        await driver.press("t")
        await driver.paste("hello")
        assert driver.screen_name == "RecordsScreen"
        await driver.paste(text.replace("moves:\n", "moves:\n?"))
        await driver.wait_until(
            lambda: driver.app.screen.query_one("#import-status").has_class("bad")
        )
        await driver.paste(text)
        await driver.wait_for_text("Highest tile")
        await driver.press(*"[/x]")
        await driver.click("Import", -1)
        await driver.wait_for_text("1 [/x]")
        await driver.press("enter")
        assert "still open" in driver.flat_text
        await driver.press("escape", "escape")
        assert driver.screen_name == "GameScreen"


async def test_a_challenge_is_imported_by_mouse_alone(fake_clipboard):
    async with run_app() as driver:
        await driver.choose_menu_item("Records")
        await driver.click("Import", 0)
        await driver.click("Paste", -1)
        await driver.wait_for_text("cannot be read from here")
        fake_clipboard.exists, fake_clipboard.text = True, format_challenge_message(GAME, "Ann")
        await driver.click("Paste", -1)
        await driver.wait_for_text("Score 924")
        await driver.click("Import", -1)
        await driver.wait_for_text("1 Ann 924")


async def test_a_pasted_share_text_says_what_to_ask_for():
    async with run_app() as driver:
        await driver.paste(format_share_text(GAME))
        await driver.wait_for_text("ask your friend for")


async def test_another_programs_game_is_pasted_and_played_on_from():
    async with run_app() as driver:
        await driver.paste(VERSE_TEXT)
        await driver.wait_for_text("Imported 2048 · 4x4")
        await driver.press("enter")
        await driver.wait_for_text("You (2048verse)")
        await driver.press("enter", "pageup", "o")
        await driver.play_moves(MOVES[-50:-1])
        assert driver.game.position.board == GAME.get_position(len(MOVES) - 1).board


async def test_an_open_daily_stays_hidden_in_another_programs_format(set_clock):
    set_clock(f"{DAY}T12:00")
    write_game_log(DAY, MOVES[:3])
    async with run_app() as driver:
        await driver.paste(VERSE_TEXT)
        await driver.wait_for_text("Imported 2048")
        await driver.press("enter")
        await driver.wait_for_text("You (2048verse)")
        await driver.press("enter")
        await driver.wait_for_text("is still open")


async def test_a_pasted_position_opens_the_analysis_board_unless_a_field_has_focus():
    async with run_app() as driver:
        await driver.press("n")
        await driver.paste("1200000000000034")
        assert driver.screen_name == "NewGameDialog"
        await driver.press("escape")
        await driver.paste("2,4,0/0,0,0/0,8,8")
        await driver.wait_until(lambda: driver.screen_name == "AnalysisScreen")
