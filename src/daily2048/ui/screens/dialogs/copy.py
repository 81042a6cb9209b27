"""The dialog that shows a text, copies it to the clipboard and reports the outcome."""

from collections.abc import Iterable
from typing import override

from textual import work
from textual.containers import VerticalScroll
from textual.widget import Widget

from daily2048.ui.input.clipboard import CopyStatus, copy_text
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import bind_configurable_key
from daily2048.ui.screens.base.dialog import CLOSE, Dialog
from daily2048.ui.widgets.paragraph import Paragraph

_FALLBACK_ADVICE = "Select lets you copy it by hand. It is also printed when you quit."
_SELECTION_ADVICE = "Now hold Shift (Option or Fn on a Mac), drag over the text and copy it."
_MAX_DISPLAYED_LENGTH = 12_000


class CopyDialog(Dialog[None]):
    AUTO_FOCUS = "Button"
    DEFAULT_CLASSES = "medium"
    BINDINGS = [bind_configurable_key("share", "copy")]

    def __init__(self, heading: str, text: str) -> None:
        super().__init__()
        self.heading, self.text = heading, text
        self.status_label = Paragraph("Copying…", id="copy-status", classes="centred muted")

    @override
    def compose_body(self) -> Iterable[Widget]:
        text = self.text[:_MAX_DISPLAYED_LENGTH].rstrip()
        if len(self.text) > _MAX_DISPLAYED_LENGTH:
            text += "\n… (too long to show whole)"
        yield VerticalScroll(Paragraph(text, classes="strong"), id="copied-text", can_focus=False)
        yield self.status_label
        yield Paragraph(_SELECTION_ADVICE, id="selection-advice", classes="muted")

    @override
    def get_buttons(self) -> Iterable[Control]:
        copy_label = "Copy" if self.is_narrow else "Copy again"
        return CLOSE, Control(copy_label, "copy"), Control("Select", "toggle_selection_view")

    def on_mount(self) -> None:
        self.action_copy()

    def show_status(self, message: str, style_class: str) -> None:
        """Show `message` below the text, in the style "good", "bad" or "muted"."""
        self.status_label.update(message)
        self.status_label.set_classes(f"centred {style_class}")

    def action_copy(self) -> None:
        self.app.uncopied_text = self.text
        self._copy_to_clipboard_and_show_status()

    def action_toggle_selection_view(self) -> None:
        """Show the text without a border or padding, so that the terminal can select it alone."""
        self.toggle_class("-selecting")

    @work(exclusive=True)
    async def _copy_to_clipboard_and_show_status(self) -> None:
        result = await copy_text(self.app, self.text)
        if result.status is CopyStatus.COPIED:
            self.app.uncopied_text = ""
            self.show_status(result.message, "good")
        else:
            style_class = "bad" if result.status is CopyStatus.FAILED else "muted"
            self.show_status(f"{result.message} {_FALLBACK_ADVICE}", style_class)
