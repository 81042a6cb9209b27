"""Wrappers for the private attributes of Textual's App and Screen."""

from collections.abc import Iterable
from typing import Any

from rich.console import Console
from textual._compositor import CompositorUpdate
from textual._time import get_time
from textual.app import App
from textual.binding import Binding, BindingsMap
from textual.screen import Screen


def get_current_event_clock_time() -> float:
    """Return the clock that stamps `Event.time`, in seconds. On Windows it is not `monotonic`."""
    return get_time()


def replace_bindings(screen: Screen[Any], bindings: Iterable[Binding]) -> None:
    """Replace all bindings of `screen`. Textual's keymap cannot unbind a default key."""
    screen._bindings = BindingsMap(bindings)


def can_write_frame(screen: Screen[Any]) -> bool:
    """Return False while `screen` is covered, or while a batch update suppresses all output."""
    app = screen.app
    return app.screen is screen and not app._batch_count


class _RawUpdate(CompositorUpdate):
    def __init__(self, output: str) -> None:
        self._output = output

    def render_segments(self, console: Console) -> str:
        return self._output


def write_frame(screen: Screen[Any], output: str) -> None:
    """Write `output`, text and escape sequences, as one frame, without Textual's repaint timer."""
    screen.app._display(screen, _RawUpdate(output))  # type: ignore[arg-type]


def write_escape_sequence(app: App[Any], sequence: str) -> None:
    """Send `sequence` to the terminal, in order with the app's other output."""
    if app._driver is not None:
        app._driver.write(sequence)


def set_in_app_clipboard(app: App[Any], text: str) -> None:
    """Set what Ctrl+V pastes in the app's own fields, without sending OSC 52."""
    app._clipboard = text
