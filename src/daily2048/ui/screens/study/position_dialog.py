"""The dialog for typing or pasting a position or a board size."""

from collections.abc import Iterable
from contextlib import suppress
from typing import override

from textual.widget import Widget

from daily2048.engine import Board, parse_board, parse_size
from daily2048.errors import InputError
from daily2048.ui.screens.base.form_dialog import FormDialog
from daily2048.ui.screens.dialogs.new_game import create_size_buttons
from daily2048.ui.widgets.paragraph import Paragraph
from daily2048.ui.widgets.text_field import TextField

_ACCEPTED_FORMATS = (
    "Type the rows, such as 2,0,0/0,4,0/0,0,8. Hex digits, a 2048verse link "
    "or a size such as 5x5 work too."
)


class PositionDialog(FormDialog[Board]):
    heading = "Type a position"
    SUBMIT_LABEL = "Set up"

    def __init__(self, text: str) -> None:
        super().__init__()
        self._field = TextField(" ".join(text.split()))

    @override
    def compose_fields(self) -> Iterable[Widget]:
        return Paragraph(_ACCEPTED_FORMATS, classes="muted"), self._field, create_size_buttons()

    @override
    def submit_form(self) -> None:
        self.close(_parse_board_or_size(self._field.value))

    def action_choose_size(self, size: str) -> None:
        self.close(_parse_board_or_size(size))


def _parse_board_or_size(text: str) -> Board:
    with suppress(InputError):
        return Board.create_empty(parse_size(text))
    if not text.strip():
        raise InputError("type a board or a size first")
    return parse_board(text)
