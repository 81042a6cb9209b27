"""Tests of the real worker process, through its client."""

import asyncio
import os
from contextlib import aclosing
from itertools import chain

import pytest
from support.games import (
    LOST_GAME,
    generate_random_moves,
    get_position_after,
    load_summaries,
    write_game_log,
)

from daily2048.engine import CLASSIC, Puzzle, format_board, parse_moves
from daily2048.errors import Daily2048Error
from daily2048.review.game_review import GameReview
from daily2048.review.hints import Hint
from daily2048.storage.paths import get_cache_directory
from daily2048.training.insights import load_insights
from daily2048.worker.client import WorkerClient, WorkerDiedError

# The worker imports this as sitecustomize. The jobs need no AI, and `count` can be endless.
EXTRA_JOBS = """
import itertools, os, time
from daily2048.worker import jobs

latest_steps = {}

def count_steps(name, limit=None):
    for latest_steps[name] in itertools.islice(itertools.count(), limit):
        time.sleep(0.001)
        yield f"{name}{latest_steps[name]}"

def get_progress(name):
    yield latest_steps[name]

def exit_process():
    os.write(2, b"exit message")
    os._exit(1)

jobs.BACKGROUND_JOBS |= {"count_in_background"}
jobs.JOBS.update(count=count_steps, count_in_background=count_steps, progress=get_progress)
jobs.JOBS.update(die=exit_process, divide=lambda: [1 / 0])
"""


@pytest.fixture
async def worker(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(EXTRA_JOBS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    worker = WorkerClient()
    yield worker
    await worker.stop()


async def collect_results(worker, job, **arguments):
    async with asyncio.timeout(120):
        return [result async for result in worker.run_job(job, **arguments)]


async def test_concurrent_jobs_each_get_their_own_replies(worker):
    answers = await asyncio.gather(
        *(collect_results(worker, "count", name=name, limit=50) for name in "abc")
    )
    assert answers == [[f"{name}{step}" for step in range(50)] for name in "abc"]


async def test_a_short_job_is_answered_during_an_endless_job(worker):
    async with aclosing(worker.run_job("count", name="long")) as endless:
        assert await anext(endless) == "long0"
        (step_count,) = await collect_results(worker, "progress", name="long")
        for step in range(1, step_count + 20):
            assert await anext(endless) == f"long{step}"


@pytest.mark.parametrize("method", ["cancel", "break"])
async def test_a_cancelled_job_stops(worker, method):
    started = asyncio.Event()

    async def read_results():
        async for _ in worker.run_job("count", name="long"):
            started.set()
            if method == "break":
                break

    reader = asyncio.create_task(read_results())
    await started.wait()
    reader.cancel()
    await collect_results(worker, "count", name="other", limit=5)
    before = await collect_results(worker, "progress", name="long")
    await collect_results(worker, "count", name="other", limit=5)
    assert await collect_results(worker, "progress", name="long") == before


async def test_a_traceback_is_logged_where_the_error_says_and_other_jobs_continue(worker):
    other = asyncio.create_task(collect_results(worker, "count", name="a", limit=50))
    with pytest.raises(Daily2048Error, match="ZeroDivisionError") as caught:
        await collect_results(worker, "divide")
    log_path = get_cache_directory() / "worker.log"
    assert str(log_path) in str(caught.value)
    assert "Traceback" in log_path.read_text()
    assert len(await other) == 50


async def test_a_worker_that_dies_is_tried_twice_and_then_replaced(worker):
    with pytest.raises(WorkerDiedError, match=r"worker\.log"):
        await collect_results(worker, "die")
    assert (get_cache_directory() / "worker.log").read_text() == "exit message" * 2
    assert await collect_results(worker, "count", name="a", limit=1) == ["a0"]


async def test_without_a_log_jobs_run_and_errors_name_none(worker):
    get_cache_directory().parent.mkdir(parents=True, exist_ok=True)
    get_cache_directory().write_text("a file where the directory should be")
    with pytest.raises(Daily2048Error, match=r"\(ZeroDivisionError\)$"):
        await collect_results(worker, "divide")


async def test_a_background_job_waits_while_another_job_runs(worker):
    async with aclosing(worker.run_job("count_in_background", name="idle")) as background:
        assert await anext(background) == "idle0"
        async with aclosing(worker.run_job("count", name="long")) as foreground:
            await anext(foreground)
            before = await collect_results(worker, "progress", name="idle")
            await collect_results(worker, "count", name="other", limit=5)
            assert await collect_results(worker, "progress", name="idle") == before
        for step in range(1, before[0] + 5):
            assert await anext(background) == f"idle{step}"


async def test_two_reviews_a_hint_and_insights_run_concurrently(worker):
    seed, moves = LOST_GAME["seed"], LOST_GAME["moves"][:40]
    write_game_log("2020-01-01", generate_random_moves("2020-01-01", 40))
    board = get_position_after(seed, moves).board
    review = GameReview(Puzzle(seed), parse_moves(moves, CLASSIC), is_lost=False)
    prepared, whole, half, (hint,), progress = await asyncio.gather(
        collect_results(worker, "prepare", size="4x4"),
        collect_results(worker, "review", **review.job_arguments),
        collect_results(worker, "review", **review.job_arguments | {"ranges": [(20, 40)]}),
        collect_results(worker, "hint", board=format_board(board)),
        collect_results(worker, "insights"),
    )
    whole, half = (list(chain.from_iterable(batches)) for batches in (whole, half))
    review.add_graded_batch(whole)
    assert review.is_complete
    assert whole[20:] == half
    assert prepared == []
    assert Hint.from_json(hint).best_directions[0] in board.legal_moves
    assert progress[-1] == [40, 40]
    assert load_insights(load_summaries()).game_count == 1
