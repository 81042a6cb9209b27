"""The viewer, with and without grades."""

import asyncio
import json

import pytest
from support.ai_extra import hide_ai_extra
from support.app_driver import run_app
from support.games import (
    LOST_GAME,
    WON_GAME,
    generate_random_moves,
    get_position_after,
    write_game_log,
)

from daily2048.config.settings import save_setting
from daily2048.game import clock
from daily2048.repository.stored_games import load_log
from daily2048.review.explanations import (
    describe_played_move_quality,
    format_chances_if_visibly_different,
)
from daily2048.review.grades import Grade
from daily2048.review.verdict import VERDICT_MOVE_COUNT
from daily2048.training.accuracies import load_accuracies
from daily2048.training.drills import load_active_drills
from daily2048.ui.screens.viewer.viewer_screen import ViewerScreen
from daily2048.worker.client import WorkerClient
from daily2048.worker.jobs import JOBS

SEED, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]
MAX_BUTTON_COUNT = 6


@pytest.fixture(autouse=True)
def write_lost_game(set_clock):
    set_clock("2030-01-01")
    write_game_log(SEED, MOVES)


@pytest.fixture
def grade_in_process(monkeypatch):
    """Run review jobs in this process, which saves the start-up time of a worker."""

    async def run_job(self, job, **arguments):
        for result in filter(None, JOBS[job](**arguments)):
            yield json.loads(json.dumps(result))

    monkeypatch.setattr(WorkerClient, "run_job", run_job)


async def open_viewer(driver, game_id=SEED):
    await driver.open_screen(lambda: ViewerScreen(game_id, load_log(game_id).game))
    return driver.app.screen


async def wait_for_grades(driver, viewer):
    await driver.wait_until(lambda: viewer.grading.new_drill_count is not None)
    await driver.wait_for_idle()


def count_buttons(viewer):
    return sum(map(len, viewer.sidebar.content.buttons))


async def test_playback_keys_and_clicks_work_without_the_ai(monkeypatch):
    hide_ai_extra(monkeypatch)
    async with run_app() as driver:
        viewer = await open_viewer(driver)
        assert f"Move {len(MOVES)} of" in driver.flat_text
        assert count_buttons(viewer) <= MAX_BUTTON_COUNT
        await driver.press("home", "right", "right", "left")
        assert "Move 1 of" in driver.flat_text
        await driver.press("down", "down")
        assert "first 16" in driver.flat_text
        await driver.click("64")
        assert "first 64" in driver.flat_text
        await driver.drag(*driver.find_text("━", 0))
        assert "Move 0 of" in driver.flat_text
        await driver.press("pagedown")
        assert viewer.move_index == 50

        await driver.click("Watch")
        assert count_buttons(viewer) <= MAX_BUTTON_COUNT
        await driver.click("Faster")
        await driver.wait_for_text("8 a second")
        await driver.press("p", "+", "+", "+", "space")
        await driver.wait_until(lambda: not viewer.is_playing)
        assert viewer.move_index == len(MOVES)

        await driver.press("v")
        assert 'pip install ".[ai]"' in driver.flat_text
        await driver.press("c")
        assert driver.screen_name == "ShareModal"
        await driver.press("escape", "e")
        await driver.wait_for_text("What is your name?")


async def test_play_from_here_returns_to_the_same_move(monkeypatch):
    hide_ai_extra(monkeypatch)
    async with run_app() as driver:
        await open_viewer(driver)
        await driver.press("o")
        assert "No move is left here" in driver.flat_text
        await driver.press("pageup")
        await driver.click("Play from here")
        assert driver.screen_name == "GameScreen"
        assert not driver.game.is_daily
        assert driver.game.position == get_position_after(SEED, MOVES[:-50])
        await driver.play_moves("LDRU")
        await driver.press("escape")
        assert driver.app.screen.move_index == len(MOVES) - 50


async def test_end_of_own_practice_game_is_resumed_without_a_copy(monkeypatch):
    hide_ai_extra(monkeypatch)
    write_game_log("s", generate_random_moves("s", 10), "p00000001")
    async with run_app() as driver:
        await open_viewer(driver, "p00000001")
        await driver.press("o")
        assert driver.app.games.current.id == "p00000001"


async def test_own_open_daily_is_replayed_but_not_graded():
    today = clock.today().isoformat()
    write_game_log(today, generate_random_moves(today, 10))
    async with run_app() as driver:
        viewer = await open_viewer(driver, today)
        await driver.press("left", "v")
        assert viewer.grading is None
        assert "still open" in driver.flat_text


@pytest.mark.parametrize("size", [(80, 24), (40, 15)])
async def test_graded_game_opens_on_its_verdict(grade_in_process, size):
    async with run_app(size=size) as driver:
        viewer = await open_viewer(driver)
        await wait_for_grades(driver, viewer)
        verdict, summary = viewer.grading.verdict, viewer.grading.summary
        assert verdict.cause.text in driver.flat_text
        assert verdict.text in driver.flat_text
        assert viewer.move_index == verdict.mentioned_move_indexes[0]
        assert count_buttons(viewer) <= MAX_BUTTON_COUNT
        assert load_accuracies() == {SEED: summary.accuracy}
        assert len(load_active_drills()) == viewer.grading.new_drill_count > 0

        await driver.press("home")
        for move_index in verdict.mentioned_move_indexes:
            await driver.press("v")
            assert viewer.move_index == move_index
        await driver.press("home")
        for move_index in sorted({*verdict.mentioned_move_indexes, *summary.turning_points}):
            await driver.press("enter")
            assert viewer.move_index == move_index
            move = viewer.grading.graded_moves[move_index]
            assert viewer.grid.overlay[:2] == (move.hint.best_directions, move.played)


async def test_moves_are_explained_and_retries_return_to_the_same_move(grade_in_process):
    async with run_app() as driver:
        viewer = await open_viewer(driver)
        await wait_for_grades(driver, viewer)
        moves = viewer.grading.graded_moves
        good_index = [move.grade for move in moves].index(Grade.GOOD)
        viewer.pause_and_seek_to_move(good_index)
        await driver.wait_for_text(
            describe_played_move_quality(
                viewer.game.get_position(good_index).board,
                moves[good_index].played,
                moves[good_index].hint,
            )
        )
        assert viewer.grid.overlay.played_colour == "muted"

        await driver.click("Key moments")
        move_index, board = viewer.move_index, viewer.grid.board
        for chance in format_chances_if_visibly_different(moves[move_index].hint).values():
            assert chance in driver.flat_text
        await driver.click("Analyse")
        assert driver.screen_name == "AnalysisScreen"
        await driver.press("u", "escape")
        assert viewer.move_index == move_index

        await driver.click("Try again")
        assert driver.game.position.board == board
        await driver.press("escape")
        assert driver.app.screen.move_index == move_index
        assert driver.app.screen.grading is viewer.grading
        await driver.click("Play new tiles")
        assert driver.game.position.board == board
        assert driver.game.header.seed != SEED

        await driver.press("escape", "?")
        assert "every move is graded" in driver.flat_text


async def test_verdict_of_a_long_game_precedes_its_earlier_grades(monkeypatch, grade_in_process):
    run_job, may_continue = WorkerClient.run_job, asyncio.Event()

    async def run_ending_first(self, job, ranges, **arguments):
        for index_range in ranges:
            async for batch in run_job(self, job, ranges=[index_range], **arguments):
                yield batch
            await may_continue.wait()

    monkeypatch.setattr(WorkerClient, "run_job", run_ending_first)
    write_game_log(WON_GAME["seed"], WON_GAME["moves"][: VERDICT_MOVE_COUNT + 20], "p00000001")
    async with run_app() as driver:
        viewer = await open_viewer(driver, "p00000001")
        await driver.wait_until(lambda: viewer.grading.verdict)
        await driver.wait_for_text(viewer.grading.verdict.text)
        await driver.press("home")
        assert f"Grading {VERDICT_MOVE_COUNT} of" in driver.flat_text
        may_continue.set()
        await wait_for_grades(driver, viewer)
        assert viewer.move_index == 0


async def test_concurrent_viewers_grade_their_own_moves():
    games = {
        "p00000001": (WON_GAME["seed"], WON_GAME["moves"][:60]),
        "p00000002": ("s", generate_random_moves("s", 40)),
    }
    async with run_app() as driver:
        with driver.app._context():
            for game_id, (seed, moves) in games.items():
                write_game_log(seed, moves, game_id)
                await driver.app.push_screen(ViewerScreen(game_id, load_log(game_id).game))
        for viewer, (_, moves) in zip(driver.app.screen_stack[1:], games.values(), strict=True):
            await wait_for_grades(driver, viewer)
            assert "".join(move.played for move in viewer.grading.graded_moves) == moves


async def test_fixed_key_taken_by_the_player_moves_to_a_function_key(grade_in_process):
    save_setting("keys", {"up": ("e",), "down": ("v",)})
    async with run_app(size=(140, 30)) as driver:
        viewer = await open_viewer(driver)
        await wait_for_grades(driver, viewer)
        await driver.press("home", "v")
        assert 0 < viewer.move_index <= min(viewer.timeline.milestones)
        assert "F2 Verdict" in driver.flat_text
        assert "F3 Challenge" in driver.flat_text
        await driver.press("f3")
        await driver.wait_for_text("What is your name?")
