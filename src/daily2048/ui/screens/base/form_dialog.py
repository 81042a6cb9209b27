"""The base class of dialogs with text fields and a validation message."""

from collections.abc import Iterable
from typing import override

from textual.widget import Widget

from daily2048.errors import Daily2048Error, format_error
from daily2048.text import format_sentence
from daily2048.ui.input.controls import Control
from daily2048.ui.screens.base.dialog import CANCEL, Dialog
from daily2048.ui.widgets.paragraph import Paragraph


class FormDialog[Result](Dialog[Result]):
    AUTO_FOCUS = "Input"
    SUBMIT_LABEL = "OK"

    def compose_fields(self) -> Iterable[Widget]:
        """Return the fields and their labels."""
        raise NotImplementedError

    def submit_form(self) -> None:
        """Act on the field values. A Daily2048Error or OSError is shown below the fields."""
        raise NotImplementedError

    @override
    def compose_body(self) -> Iterable[Widget]:
        yield from self.compose_fields()
        yield Paragraph(id="error-message")

    @override
    def get_buttons(self) -> Iterable[Control]:
        return Control(self.SUBMIT_LABEL, "submit"), CANCEL

    def on_input_submitted(self) -> None:
        self.app.queue_action(self, "submit")

    def action_submit(self) -> None:
        try:
            self.submit_form()
        except (Daily2048Error, OSError) as error:
            self.query_one("#error-message", Paragraph).update(format_sentence(format_error(error)))
