"""The Textual messages that screens and the app exchange."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from textual.message import Message
from textual.screen import Screen

from daily2048.session.session import Session

type ScreenFactory = Callable[[], Screen[Any]]
"""Creates a screen. It raises Daily2048Error or OSError if the screen cannot be opened."""


@dataclass
class StartGame(Message):
    """Asks the app to show the session that `create_session` returns on the game screen.

    `return_to` creates the screen that the game's Back action reopens.
    """

    create_session: Callable[[], Session]
    return_to: ScreenFactory | None = None


@dataclass
class ErrorRaised(Message):
    """Asks the app to show `error` in a dialog."""

    error: Exception


class StateChanged(Message, bubble=False):
    """Notifies a screen that the history, the settings, the game or the time has changed."""
