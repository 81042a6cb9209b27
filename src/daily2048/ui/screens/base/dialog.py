"""The base class of every dialog."""

from collections.abc import Iterable
from math import inf
from typing import override

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button

from daily2048.ui.input.controls import Control
from daily2048.ui.screens.base.base_screen import (
    HEIGHT_CLASSES,
    WIDTH_CLASSES,
    BaseScreen,
    get_style_sheet_path,
)
from daily2048.ui.textual_compat.private_api import get_current_event_clock_time

_UNSOLICITED_INPUT_DELAY_SECONDS = 0.4
_MIN_WIDTH_FOR_LONG_LABELS = 76

CLOSE = Control("Close", "back")
CANCEL = Control("Cancel", "back")


class ActionButton(Button):
    """A button that runs `control.action` on its dialog, and shows `control.key` if it has one."""

    def __init__(self, control: Control, id: str | None = None) -> None:
        suffix = f" ({control.key})" if control.key else ""
        super().__init__(Content(control.label + suffix), compact=True, id=id)
        self.command = control.action
        self.active_effect_duration = 0


class Dialog[Result](BaseScreen[Result], ModalScreen[Result]):
    """A bordered modal with a heading, the widgets of `compose_body` and a row of buttons."""

    AUTO_FOCUS = "*"
    CSS_PATH = [get_style_sheet_path("widgets"), get_style_sheet_path("dialog")]
    HORIZONTAL_BREAKPOINTS = WIDTH_CLASSES
    VERTICAL_BREAKPOINTS = HEIGHT_CLASSES
    BINDINGS = [
        ("left,up", "app.focus_previous", "Previous"),
        ("right,down", "app.focus_next", "Next"),
    ]

    heading = ""

    def __init__(self, is_unsolicited: bool = False) -> None:
        """With `is_unsolicited`, input is ignored until the player has had time to react."""
        super().__init__()
        self._input_start_time = inf if is_unsolicited else get_current_event_clock_time()
        self._focus_before_suspend: Widget | None = None
        self._buttons: list[Control] = []

    @property
    def is_narrow(self) -> bool:
        """Whether the window is only wide enough for short button labels."""
        return self.app.size.width < _MIN_WIDTH_FOR_LONG_LABELS

    def compose_body(self) -> Iterable[Widget]:
        """Return the widgets above the buttons."""
        raise NotImplementedError

    def get_buttons(self) -> Iterable[Control]:
        """Return the buttons, left to right. After a change, call `rebuild_buttons_if_changed`."""
        return [CLOSE]

    @override
    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as dialog:
            dialog.border_title = Content(self.heading)
            yield from self.compose_body()
            self._buttons = list(self.get_buttons())
            yield Horizontal(*map(ActionButton, self._buttons), id="buttons")

    @override
    def get_command_palette_controls(self) -> Iterable[Control]:
        return self._buttons

    def rebuild_buttons_if_changed(self) -> None:
        """Rebuild the button row, and focus its first button, if `get_buttons` has changed."""
        if self._buttons != (buttons := list(self.get_buttons())):
            self._buttons, row = buttons, self.query_one("#buttons")
            row.remove_children()
            row.mount(first_button := ActionButton(buttons[0]), *map(ActionButton, buttons[1:]))
            self._focus_before_suspend = first_button
            first_button.focus()

    @override
    def consume_event(self, event: events.Event) -> bool:
        # Input that was sent before the dialog appeared was meant for the screen below.
        return event.time < self._input_start_time

    def on_resize(self) -> None:
        self.rebuild_buttons_if_changed()

    def on_mount(self) -> None:
        if self._input_start_time == inf:
            self.call_after_refresh(self._accept_input_after_delay)

    def on_screen_suspend(self) -> None:
        # Hide this dialog while another is open over it.
        if self in self.app.screen_stack:
            self._focus_before_suspend = self.focused
            self.add_class("-covered")

    def on_screen_resume(self) -> None:
        if self.has_class("-covered"):
            self.remove_class("-covered")
            self.set_focus(self._focus_before_suspend)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        assert isinstance(event.button, ActionButton)
        self.app.queue_action(self, event.button.command)

    def _accept_input_after_delay(self) -> None:
        self._input_start_time = get_current_event_clock_time() + _UNSOLICITED_INPUT_DELAY_SECONDS
