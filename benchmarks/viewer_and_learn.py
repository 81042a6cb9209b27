"""Latency of the viewer on long games, and of the Learn screen on ten years of training data.

Run it as `PYTHONPATH=tests python benchmarks/viewer_and_learn.py [GAME_FILE]`. With GAME_FILE it
also times that game's first verdict. The app runs headless at 80x24, so each measurement includes
drawing but no terminal. CPU time is that of the interface's thread.
"""

import asyncio
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from itertools import islice
from pathlib import Path
from random import Random

from measure import use_temporary_home
from support import app_driver
from support.app_driver import run_app
from support.external_formats import play_random_game
from support.games import build_game, generate_random_moves, write_game_log

from daily2048.engine import CLASSIC, Board, Direction, Size, parse_board
from daily2048.formats.recognition import parse_game
from daily2048.game import clock
from daily2048.game.header import Header, Mode
from daily2048.review.habits import Habit
from daily2048.training.drills import Drill, count_drills, store_drills_and_count_added
from daily2048.training.endgame_store import ENDGAME_STORE
from daily2048.training.endgames import Endgame, Outcome
from daily2048.ui.screens.learn.learn_screen import LearnScreen
from daily2048.ui.screens.viewer.viewer_screen import ViewerScreen

LONG_GAME_MOVE_COUNT = 120_000
DAY_COUNT = 3650
DRILLS_PER_DAY = 8
ENDGAME_COUNT = 1000
KEY_COUNT = 50
ENDGAME_BOARD = parse_board("0,0,0,0/0,0,0,0/128,128,2,2/1024,512,256,8")


async def time_step(driver, start_step, is_done):
    """Return the elapsed and CPU milliseconds from `start_step()` until `is_done()`."""
    start_time, start_cpu_time = time.perf_counter(), time.thread_time()
    start_step()
    while not is_done():
        assert time.perf_counter() - start_time < app_driver.TIMEOUT_SECONDS, driver.text
        assert driver.app.is_running, "the app has exited"
        await asyncio.sleep(0.001)
    times = time.perf_counter() - start_time, time.thread_time() - start_cpu_time
    await driver.wait_for_idle()
    return tuple(1000 * seconds for seconds in times)


def print_row(label, *samples):
    elapsed, cpu = (statistics.median(column) for column in zip(*samples, strict=True))
    print(f"| {label} | {elapsed:,.0f} ms | {cpu:,.0f} ms |", flush=True)


async def time_opening(driver, create_screen, is_done):
    app, previous = driver.app, driver.app.screen
    return await time_step(
        driver,
        lambda: app.call_later(app.close_screens_and_show_target, create_screen),
        lambda: app.screen is not previous and app.screen.is_mounted and is_done(app.screen),
    )


async def time_viewer_keys(driver, label):
    viewer, samples = driver.app.screen, []
    for _ in range(KEY_COUNT):
        board = viewer.grid.board
        samples.append(
            await time_step(
                driver, lambda: driver.send_keys("left"), lambda b=board: viewer.grid.board != b
            )
        )
    print_row(f"a step {label}, median of {KEY_COUNT}", *samples)
    print_row(f"a step {label}, slowest", max(samples))


async def measure_first_verdict(path):
    game = parse_game(path.read_bytes(), path.name)
    async with run_app() as driver:
        sample = await time_opening(
            driver, lambda: ViewerScreen(None, game), lambda s: s.grading.verdict
        )
        print_row(f"first verdict of {len(game.moves):,} moves, with the worker's start", sample)
        await time_viewer_keys(driver, "while it is graded")


async def measure_long_game():
    puzzle, moves = play_random_game(Size(8, 8), LONG_GAME_MOVE_COUNT, "long")
    game = build_game(Header(Mode.PRACTICE, puzzle), "".join(moves))
    async with run_app() as driver:
        sample = await time_opening(
            driver, lambda: ViewerScreen(None, game), lambda s: s.grid.region
        )
        print_row(f"opening {len(moves):,} moves", sample)
        await driver.wait_until(lambda: driver.app.screen.grading.verdict)
        await time_viewer_keys(driver, "while they are graded")


def write_training_data():
    random, habits = Random(0), list(Habit)
    for age in range(1, DAY_COUNT + 1):
        day = (clock.today() - timedelta(days=age)).isoformat()
        write_game_log(day, generate_random_moves(day, 200 if age <= 10 else 20))
    boards = iter(lambda: Board(CLASSIC, (0, *(2 << random.randrange(8) for _ in range(15)))), None)
    store_drills_and_count_added(
        Drill(board, Direction.LEFT, Direction.UP, (Direction.UP,), habit=random.choice(habits))
        for board in islice(boards, DAY_COUNT * DRILLS_PER_DAY)
    )
    count_drills()
    ENDGAME_STORE.merge(
        Endgame(
            f"{n:08x}",
            2048,
            ENDGAME_BOARD,
            Outcome.MADE,
            Outcome.MISSED if n else Outcome.OPEN,
            "LR" * 25 * bool(n),
        )
        for n in range(ENDGAME_COUNT)
    )


async def measure_learn_screen():
    async with run_app() as driver:
        await driver.wait_until(lambda: len(driver.app.history.summaries) > DAY_COUNT)
        sample = await time_opening(driver, LearnScreen, lambda s: s.active_tab.region)
        print_row("opening Learn", sample)
        learn = driver.app.screen
        await driver.wait_until(lambda: not learn.model.insights_service.is_refreshing)
        for tab in list(learn.tabs.values())[1:]:
            sample = await time_step(
                driver, lambda: driver.send_keys("tab"), lambda t=tab: t.region
            )
            print_row(f"its {tab.TITLE} tab", sample)
        app = driver.app
        await driver.press("enter")
        samples = []
        for key in ("left", "right") * 3:
            board = app.screen.grid.board
            samples.append(
                await time_step(
                    driver,
                    lambda k=key: driver.send_keys(k),
                    lambda b=board: app.screen.grid.board != b,
                )
            )
        print_row("an endgame move, saved", *samples)
        await driver.press("escape", "4")
        sample = await time_step(
            driver, lambda: driver.send_keys("enter"), lambda: getattr(app.screen, "drill", None)
        )
        print_row("the first drill", sample)
        answer = app_driver.KEY_NAMES[app.screen.drill.board.legal_moves[0]]
        sample = await time_step(
            driver, lambda: driver.send_keys(answer), lambda: app.screen.grid.overlay.best
        )
        print_row("an answer, saved", sample)
        sample = await time_step(
            driver,
            lambda: driver.send_keys("escape"),
            lambda: app.screen is learn and not learn.model.is_stale,
        )
        print_row("back to Learn", sample)


def main():
    app_driver.TIMEOUT_SECONDS = 600
    print("| Step | Elapsed | CPU time |\n| --- | --- | --- |")
    with use_temporary_home():
        for name in sys.argv[1:]:
            asyncio.run(measure_first_verdict(Path(name)))
        asyncio.run(measure_long_game())
        with ProcessPoolExecutor(1) as executor:  # This process must not memoize the records.
            executor.submit(write_training_data).result()
        asyncio.run(measure_learn_screen())


if __name__ == "__main__":
    main()
