"""A dialog with a heading, a message and a Close button."""

from collections.abc import Iterable
from typing import override

from textual.widget import Widget

from daily2048.ui.screens.base.dialog import Dialog
from daily2048.ui.widgets.paragraph import Paragraph


class MessageDialog(Dialog[None]):
    def __init__(self, heading: str, message: str) -> None:
        super().__init__()
        self.heading, self._message = heading, message

    @override
    def compose_body(self) -> Iterable[Widget]:
        yield Paragraph(self._message, classes="centred")
