"""Plays whole games with the AI through the real engine, in this process or in a process pool."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from itertools import islice
from typing import Any, NamedTuple

from daily2048.ai.analysis import analyse, prepare
from daily2048.engine import CLASSIC, Direction, Position, Size
from daily2048.engine.notation import MAX_MOVES
from daily2048.errors import Daily2048Error

_MOVES_PER_REPORT = 50
_POLL_SECONDS = 0.1
_QUEUED_GAMES_PER_JOB = 8
"""Games differ in length and are yielded in order, so a short queue would leave processes idle."""


class PlayedGame(NamedTuple):
    position: Position
    moves: list[Direction]
    seconds: float
    """Processor time spent choosing the moves."""


def play_game(
    seed: str,
    size: Size = CLASSIC,
    level: str = "normal",
    max_moves: int = MAX_MOVES,
    on_moves: Callable[[int], None] = lambda move_count: None,
) -> PlayedGame:
    """Play the game of `seed` until it ends or has `max_moves` moves.

    `on_moves` receives the number of moves made since its previous call.
    """
    prepare(size, level)
    position = Position.start(seed, size)
    moves: list[Direction] = []
    seconds = 0.0
    while len(moves) < max_moves:
        start_time = time.thread_time()
        best = analyse(position.board, level).best
        seconds += time.thread_time() - start_time
        if not best or not (next_position := position.push(best)):
            break
        position = next_position
        moves.append(best)
        if len(moves) % _MOVES_PER_REPORT == 0:
            on_moves(_MOVES_PER_REPORT)
    on_moves(len(moves) % _MOVES_PER_REPORT)
    return PlayedGame(position, moves, seconds)


def play_games(
    seeds: Iterable[str],
    size: Size,
    level: str,
    max_moves: int,
    job_count: int,
    on_moves: Callable[[int], None],
) -> Generator[PlayedGame]:
    """Yield `play_game` for each of `seeds`, in order, using `job_count` processes.

    Raises `Daily2048Error` if a child process is killed.
    """
    if job_count == 1:
        yield from (play_game(seed, size, level, max_moves, on_moves) for seed in seeds)
        return
    prepare(size, level)  # Fills the kernel cache once, instead of compiling in every process.
    context = multiprocessing.get_context("spawn")
    move_counter, stop_flag = context.Value("q", 0), context.RawValue("b", False)
    with ProcessPoolExecutor(job_count, context, _init_child, (move_counter, stop_flag)) as pool:
        futures = (pool.submit(_play_child_game, seed, size, level, max_moves) for seed in seeds)
        try:
            queue: deque[Future[PlayedGame]] = deque(
                islice(futures, _QUEUED_GAMES_PER_JOB * job_count)
            )
            reported_count = 0
            while queue:
                finished = wait([queue[0]], _POLL_SECONDS).done
                move_count = move_counter.get_obj().value
                on_moves(move_count - reported_count)
                reported_count = move_count
                if finished:
                    queue.extend(islice(futures, 1))
                    yield queue.popleft().result()
        except BrokenExecutor:
            raise Daily2048Error("a process that was playing games was killed") from None
        finally:
            stop_flag.value = True
            pool.shutdown(cancel_futures=True)


_shared_values: dict[str, Any] = {}


def _init_child(move_counter: object, stop_flag: object) -> None:
    _shared_values.update(move_counter=move_counter, stop_flag=stop_flag)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl+C and sets `stop_flag`.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_child_game(seed: str, size: Size, level: str, max_moves: int) -> PlayedGame:
    return play_game(seed, size, level, max_moves, _add_move_count_or_raise_if_stopped)


def _add_move_count_or_raise_if_stopped(move_count: int) -> None:
    if _shared_values["stop_flag"].value:
        raise InterruptedError
    with _shared_values["move_counter"].get_lock():
        _shared_values["move_counter"].value += move_count
