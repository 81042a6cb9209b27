"""The interfaces that services need from the app and from a screen, so that they import neither."""

from collections.abc import Callable, Coroutine
from typing import Any, Protocol

from textual.timer import Timer
from textual.worker import Worker

lazy from daily2048.session.open_games import OpenGames
lazy from daily2048.ui.services.history_model import HistoryModel
lazy from daily2048.worker.client import WorkerClient


class TaskRunner(Protocol):
    def run_worker(self, work: Callable[[], Coroutine[Any, Any, None]], /) -> Worker[Any]:
        """Run `work` as a task that is cancelled when this screen or app closes."""


class ServiceApp(TaskRunner, Protocol):
    games: OpenGames
    history: HistoryModel

    @property
    def worker_process(self) -> WorkerClient: ...

    def refresh_screens(self) -> None: ...


class ServiceHost(TaskRunner, Protocol):
    """A screen that uses a service."""

    @property
    def app(self) -> ServiceApp: ...

    def refresh_view(self) -> None: ...

    def set_interval(self, interval: float, callback: Callable[[], None], /) -> Timer: ...
