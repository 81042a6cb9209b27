"""Playing endgames, with the real worker process."""

from support.app_driver import run_app
from support.terminal import Terminal, encode_moves

from daily2048.ai import analyse
from daily2048.engine import Direction, parse_board
from daily2048.review.explanations import describe_played_move_quality
from daily2048.review.grader import compute_hint
from daily2048.training.endgame_store import (
    load_endgames_and_damaged_line_count,
    save_or_keep_more_advanced_endgame,
)
from daily2048.training.endgames import Endgame, Outcome
from daily2048.ui.screens.learn.learn_screen import LearnScreen

ENDGAME = Endgame(
    "0000000a", 2048, parse_board("0,0,0,0/0,0,0,0/128,128,2,2/1024,512,256,8"), Outcome.MADE
)


async def test_endgame_is_graded_saved_resumed_counted_and_analysed():
    save_or_keep_more_advanced_endgame(ENDGAME)
    async with run_app() as driver:
        await driver.open_screen(lambda: LearnScreen("endgames"))
        assert "65536" in driver.flat_text
        await driver.press("enter")
        await driver.play_moves("R")
        assert load_endgames_and_damaged_line_count() == ([ENDGAME._replace(moves="R")], 0)
        hint = compute_hint(ENDGAME.board, Direction.RIGHT)
        await driver.wait_for_text(
            describe_played_move_quality(ENDGAME.board, Direction.RIGHT, hint)
        )
        await driver.press("escape")
        await driver.click("Resume")
        screen = driver.app.screen
        assert screen.game.moves == ["R"]
        while screen.is_in_progress:
            await driver.play_moves(analyse(screen.game.position.board).best)
        assert "You made 2048! So did the AI." in driver.flat_text

        await driver.click("Analyse")
        await driver.press("home")
        best_directions = compute_hint(ENDGAME.board).best_directions
        await driver.wait_until(lambda: driver.app.screen.grid.overlay.best == best_directions)
        await driver.press("escape", "enter")
        await driver.wait_until(lambda: screen.is_in_progress)
        assert screen.game.position.board != ENDGAME.board
        await driver.click("Give up")
        await driver.wait_for_text("It counts as a miss.")
        await driver.click("Give up")
        await driver.press("escape")
        ai_made_count = sum(
            endgame.ai_outcome is Outcome.MADE
            for endgame in load_endgames_and_damaged_line_count()[0]
        )
        await driver.wait_for_text(f"2048 2 50% {ai_made_count / 2:.0%}")


async def test_stale_window_adopts_the_win_of_another():
    save_or_keep_more_advanced_endgame(ENDGAME)
    async with run_app() as driver:
        await driver.open_screen(lambda: LearnScreen("endgames"))
        await driver.press("enter")
        won_endgame = save_or_keep_more_advanced_endgame(
            ENDGAME._replace(moves="LRDL", outcome=Outcome.MADE)
        )
        await driver.play_moves("U")
        assert "Another window played this position further" in driver.flat_text
        assert driver.app.screen.endgame == won_endgame
        await driver.press("escape")
    assert load_endgames_and_damaged_line_count() == ([won_endgame], 0)


def test_sigkill_loses_no_endgame_move():
    save_or_keep_more_advanced_endgame(ENDGAME)
    with Terminal() as terminal:
        terminal.wait_for_text("Menu")
        terminal.send("m")
        terminal.wait_for_text("Learn")
        terminal.wait_for_idle()
        terminal.click("Learn")
        terminal.wait_for_text("half played")
        terminal.send("\r")
        terminal.wait_for_text("Make 2048")
        terminal.send(encode_moves("LRLR"))
        terminal.wait_for_text("Moves +4")
        terminal.process.kill()
    assert load_endgames_and_damaged_line_count() == ([ENDGAME._replace(moves="LRLR")], 0)
