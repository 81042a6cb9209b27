"""Answering drills."""

from support.ai_extra import hide_ai_extra
from support.app_driver import run_app
from support.reviews import RISKY_BOARD, store_sample_drill

from daily2048.engine import format_board
from daily2048.review.explanations import CHANCE_LABEL
from daily2048.training.drill_store import get_drills_path
from daily2048.training.drills import load_active_drills
from daily2048.ui.screens.learn.drill import DrillScreen


async def test_stale_drills_are_regraded_and_the_only_drill_is_not_repeated():
    sound_move_line = "2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0 R D D 0 0 0"
    get_drills_path().parent.mkdir(parents=True)
    lines = ["daily2048 drills 1", sound_move_line, f"{format_board(RISKY_BOARD)} L D D 2 1 7", ""]
    get_drills_path().write_text("\n".join(lines), "utf-8")
    async with run_app() as driver:
        await driver.open_screen(DrillScreen)
        await driver.wait_for_text("Find the best move")
        await driver.play_moves("R")
        assert "Correct! In the game you moved left. Right is best: it" in driver.flat_text
        assert CHANCE_LABEL in driver.flat_text
        assert [drill[:7] for drill in load_active_drills()] == [
            (RISKY_BOARD, "L", "R", ("R",), 3, 1, 8)
        ]

        await driver.click("Try again")
        await driver.play_moves("L")
        assert "Not quite. Left ends the game" in driver.flat_text
        assert load_active_drills()[0].streak == 3
        await driver.click("Next")
        await driver.wait_for_text("your only drill")
        await driver.click("Analyse")
        assert driver.screen_name == "AnalysisScreen"
    assert sound_move_line in get_drills_path().read_text("utf-8")


async def test_drills_work_without_the_ai_but_not_behind_the_size_warning(monkeypatch):
    hide_ai_extra(monkeypatch)
    store_sample_drill()
    async with run_app() as driver:
        await driver.open_screen(DrillScreen)
        await driver.wait_for_text("Find the best move")
        initial_drills = load_active_drills()
        await driver.pilot.resize_terminal(30, 10)
        await driver.wait_for_text("too small")
        await driver.play_moves("LRUD")
        await driver.pilot.resize_terminal(80, 24)
        await driver.wait_for_text("Find the best move")
        assert load_active_drills() == initial_drills

        await driver.play_moves("L")
        assert "Not quite. The best move is right." in driver.flat_text
        assert load_active_drills()[0].misses == 1
