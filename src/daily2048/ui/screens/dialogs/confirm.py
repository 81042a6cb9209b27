"""The confirmation dialog for actions that cannot be undone."""

from collections.abc import Iterable
from typing import override

from textual.widget import Widget

from daily2048.ui.input.controls import Control
from daily2048.ui.screens.base.dialog import CANCEL, Dialog
from daily2048.ui.widgets.paragraph import Paragraph


class ConfirmDialog(Dialog[bool]):
    """Closes with True if the player chooses the button labelled `confirm_label`."""

    def __init__(self, heading: str, message: str, confirm_label: str) -> None:
        super().__init__()
        self.heading, self._message, self._confirm_label = heading, message, confirm_label

    @override
    def compose_body(self) -> Iterable[Widget]:
        yield Paragraph(self._message, classes="centred")

    @override
    def get_buttons(self) -> Iterable[Control]:
        # Cancel has the focus, so a repeated Enter does not confirm.
        return CANCEL, Control(self._confirm_label, "confirm")

    def action_confirm(self) -> None:
        self.close(True)
