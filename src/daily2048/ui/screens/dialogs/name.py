"""The dialog that asks for a player's name."""

from collections.abc import Iterable
from typing import override

from textual.widget import Widget

from daily2048.game.header import parse_name
from daily2048.ui.screens.base.form_dialog import FormDialog
from daily2048.ui.widgets.paragraph import Paragraph
from daily2048.ui.widgets.text_field import TextField


class NameDialog(FormDialog[str]):
    """Closes with a valid name, or with "" for an empty field if `is_optional`."""

    def __init__(
        self, heading: str, prompt: str, name: str = "", is_optional: bool = False
    ) -> None:
        super().__init__()
        self.heading, self._prompt = heading, prompt
        self._is_optional = is_optional
        self._field = TextField(name)

    @override
    def compose_fields(self) -> Iterable[Widget]:
        return Paragraph(self._prompt, classes="spaced"), self._field

    @override
    def submit_form(self) -> None:
        text = self._field.value.strip()
        self.close(parse_name(text) if text or not self._is_optional else "")
