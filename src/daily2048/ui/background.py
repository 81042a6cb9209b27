"""Running a blocking call outside the UI thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread


async def run_in_thread[*Arguments, Result](
    function: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Result:
    """Return `function(*arguments)`, computed in a daemon thread, or raise its exception.

    Unlike with `asyncio.to_thread`, process exit does not wait for the call to finish.
    """
    future: Future[Result] = Future()
    future.set_running_or_notify_cancel()

    def run_function() -> None:
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)

    Thread(target=run_function, daemon=True).start()
    return await asyncio.wrap_future(future)
