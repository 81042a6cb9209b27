"""The client of the worker process. It starts the process on first use, and after it dies."""

import asyncio
import itertools
import json
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncGenerator
from contextlib import ExitStack, aclosing, suppress
from pathlib import Path
from typing import IO, Any, Self

from daily2048.errors import Daily2048Error, describe_os_error
from daily2048.storage.paths import get_cache_directory

_MAX_REPLY_BYTES = 1 << 24
_MAX_LOG_BYTES = 1 << 20


class WorkerDiedError(Daily2048Error):
    """The worker process exited before the job had finished."""


class WorkerClient:
    """Runs any number of concurrent jobs in one worker process."""

    def __init__(self) -> None:
        self._connection: _Connection | None = None
        self._connection_lock = asyncio.Lock()

    async def run_job(self, job: str, **arguments: object) -> AsyncGenerator[Any]:
        """Yield the results of `JOBS[job](**arguments)`. Closing the generator cancels the job.

        If the process dies before the first result, the job is retried once. Raises
        WorkerDiedError otherwise, and Daily2048Error if the job fails.
        """
        may_retry = True
        while True:
            connection = await self._get_or_start_worker_connection()
            try:
                async with aclosing(connection.run_job(job, arguments)) as results:
                    async for result in results:
                        may_retry = False
                        yield result
                return
            except WorkerDiedError:
                if not may_retry or self._connection is None:
                    raise
                may_retry = False

    async def stop(self) -> None:
        """Kill the worker process, if there is one, and wait for it to exit."""
        async with self._connection_lock:
            connection, self._connection = self._connection, None
        if connection:
            await connection.close()

    async def _get_or_start_worker_connection(self) -> _Connection:
        async with self._connection_lock:
            if self._connection is None or not self._connection.is_open:
                self._connection = await _Connection.open()
            return self._connection


class _Connection:
    """One worker process. A reader task routes each reply to the queue of its job id."""

    def __init__(self, process: Process, log_path: Path | None) -> None:
        self.is_open = True
        self._process = process
        self._error_suffix = f"; see {log_path}" if log_path else ""
        self._job_ids = itertools.count()
        self._reply_queues: dict[int, asyncio.Queue[dict[str, Any] | None]] = {}
        self._reader_task = asyncio.create_task(self._route_replies_to_job_queues())

    @classmethod
    async def open(cls) -> Self:
        with ExitStack() as stack:
            log_file = None
            with suppress(OSError):  # The worker also runs without a log.
                log_file = stack.enter_context(_open_log_and_truncate_if_large())
            try:
                # -P keeps the working directory off the import path.
                process = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", "daily2048.worker"),
                    stdin=PIPE,
                    stdout=PIPE,
                    stderr=log_file or DEVNULL,
                    limit=_MAX_REPLY_BYTES,
                )
            except OSError as error:
                cause = describe_os_error(error)
                raise Daily2048Error(f"the background worker cannot start: {cause}") from None
        return cls(process, Path(log_file.name) if log_file else None)

    async def run_job(self, job: str, arguments: dict[str, object]) -> AsyncGenerator[Any]:
        job_id = next(self._job_ids)
        replies = self._reply_queues[job_id] = asyncio.Queue()
        self._send_request(id=job_id, job=job, arguments=arguments)
        try:
            while (reply := await replies.get()) and "result" in reply:
                yield reply["result"]
        except asyncio.CancelledError, GeneratorExit:
            self._send_request(id=job_id)
            raise
        finally:
            del self._reply_queues[job_id]
        if reply is None:
            raise WorkerDiedError(f"the background worker stopped unexpectedly{self._error_suffix}")
        if "crash" in reply:
            raise Daily2048Error(f"the {job} failed ({reply['crash']}){self._error_suffix}")
        if "error" in reply:
            raise Daily2048Error(reply["error"])

    async def close(self) -> None:
        self._kill_process()
        await self._reader_task

    def _send_request(self, **request: object) -> None:
        assert self._process.stdin
        if self.is_open:
            self._process.stdin.write(json.dumps(request).encode() + b"\n")

    async def _route_replies_to_job_queues(self) -> None:
        assert self._process.stdout
        try:
            with suppress(ValueError):  # A process that dies can leave a truncated line.
                async for line in self._process.stdout:
                    reply = json.loads(line)
                    if replies := self._reply_queues.get(reply["id"]):
                        replies.put_nowait(reply)
        finally:
            self._kill_process()
            for replies in self._reply_queues.values():
                replies.put_nowait(None)
            await self._process.communicate()

    def _kill_process(self) -> None:
        self.is_open = False
        with suppress(ProcessLookupError):
            self._process.kill()


def _open_log_and_truncate_if_large() -> IO[bytes]:
    """Open worker.log for appending, and truncate it if it exceeds `_MAX_LOG_BYTES`."""
    path = get_cache_directory() / "worker.log"
    path.parent.mkdir(parents=True, exist_ok=True)
    log_file = path.open("ab")
    if log_file.tell() > _MAX_LOG_BYTES:
        log_file.truncate(0)
    return log_file
