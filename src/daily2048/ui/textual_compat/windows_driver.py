"""Textual's Windows driver, with the same parser and keyboard protocol as the POSIX driver."""

from functools import partial
from typing import Any, cast

from textual.app import App
from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver

from daily2048.ui.textual_compat.paste_detection import KeymapOwner, PasteDetectingParser
from daily2048.ui.textual_compat.protocols import rewrite_kitty_request_as_disabled


class ConsoleDriver(WindowsDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        # The input thread creates its parser through this module global.
        vars(win32)["XTermParser"] = partial(
            PasteDetectingParser, lambda: cast(KeymapOwner, app).keymap
        )

    def write(self, data: str) -> None:
        super().write(rewrite_kitty_request_as_disabled(data))
