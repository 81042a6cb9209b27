"""The worker process: reads one JSON request a line, and writes JSON replies.

`{"id": 1, "job": "hint", "arguments": {...}}` starts a job, and `{"id": 1}` cancels it. Each reply
has that `id`, with a `result`, an `error`, a `crash`, or no other key when the job has ended.
"""

import faulthandler
import json
import os
import sys
import traceback
from collections import OrderedDict
from collections.abc import Iterator
from datetime import datetime
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any

from daily2048.errors import Daily2048Error, format_error
from daily2048.worker.jobs import BACKGROUND_JOBS, JOBS

type Message = dict[str, Any]
type _JobQueue = OrderedDict[int, Iterator[Message | None]]


def serve_requests() -> None:
    """Run jobs round-robin, one step each, until standard input closes.

    A new job goes first, because it is often a hint. `BACKGROUND_JOBS` run when no other does.
    """
    faulthandler.enable()
    requests: SimpleQueue[Message] = SimpleQueue()
    Thread(
        target=_enqueue_requests_and_exit_at_eof,
        args=(_move_stdin_to_new_descriptor(), requests),
        daemon=True,
    ).start()
    foreground: _JobQueue = OrderedDict()
    background: _JobQueue = OrderedDict()
    while True:
        while not (foreground or background) or not requests.empty():
            request = requests.get()
            job_id = request["id"]
            if "job" in request:
                queue = background if request["job"] in BACKGROUND_JOBS else foreground
                queue[job_id] = _run_job_and_yield_replies(request["job"], request["arguments"])
                queue.move_to_end(job_id, last=False)
            else:
                foreground.pop(job_id, None)
                background.pop(job_id, None)
        _step_next_job(foreground or background)


def _step_next_job(queue: _JobQueue) -> None:
    """Advance the first job of `queue`, and move it to the end unless it has finished."""
    job_id, replies = queue.popitem(last=False)
    reply = next(replies)
    if reply is not None:
        print(json.dumps({"id": job_id, **reply}), flush=True)
    if reply is None or "result" in reply:
        queue[job_id] = replies


def _run_job_and_yield_replies(job: str, arguments: Message) -> Iterator[Message | None]:
    """Run `job`, yielding a reply for each result, None for any other step, and a final reply."""
    try:
        for result in JOBS[job](**arguments):
            yield None if result is None else {"result": result}
    except (Daily2048Error, OSError) as error:
        yield {"error": format_error(error)}
    except Exception as error:
        print(f"{datetime.now():%Y-%m-%d %H:%M:%S} {job} failed", file=sys.stderr)
        traceback.print_exc()
        yield {"crash": type(error).__name__}
    else:
        yield {}


def _move_stdin_to_new_descriptor() -> IO[bytes]:
    """Return standard input on a new descriptor, and point descriptor 0 at the null device.

    On Windows, importing NumPy hangs while a thread is reading descriptor 0 (numpy#24290).
    """
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return pipe


def _enqueue_requests_and_exit_at_eof(pipe: IO[bytes], requests: SimpleQueue[Message]) -> None:
    try:
        for line in pipe:
            requests.put(json.loads(line))
    finally:
        # The parent process has exited. `_exit` also stops a compilation that is in progress.
        os._exit(0)
