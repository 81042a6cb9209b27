"""The dialog that starts a practice game with a chosen size and seed."""

from collections.abc import Iterable
from contextlib import suppress
from typing import override

from textual.containers import Horizontal
from textual.widget import Widget

from daily2048.engine import parse_seed, parse_size
from daily2048.errors import InputError
from daily2048.game import clock
from daily2048.session.practice import start_practice
from daily2048.ui.input.controls import Control
from daily2048.ui.screens.base.dialog import ActionButton
from daily2048.ui.screens.base.form_dialog import FormDialog
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.widgets.paragraph import Paragraph
from daily2048.ui.widgets.text_field import TextField

_COMMON_SIZES = ("3x3", "4x4", "5x5", "6x6", "3x3x3")


def create_size_buttons() -> Horizontal:
    """Return a row of buttons that run their dialog's `choose_size` action."""
    controls = (Control(size, f"choose_size('{size}')") for size in _COMMON_SIZES)
    return Horizontal(*map(ActionButton, controls), classes="size-buttons")


class NewGameDialog(FormDialog[None]):
    heading = "New practice game"
    SUBMIT_LABEL = "Start"
    HELP_TOPIC = HelpTopic(
        "New practice game",
        "Practice has undo and hints, and never touches your daily or your streak. The game that "
        "you were playing stays in Records.",
        {
            "Size": "Rows by columns, such as 4x4. Three numbers make a 3D board.",
            "Seed": "Decides where the new tiles come. The same seed gives the same puzzle, and a "
            "past date gives that day's daily. Leave it empty for a random one.",
        },
    )

    def __init__(self) -> None:
        super().__init__()
        self._size_field = TextField(str(self.app.games.current.game.header.size))
        self._seed_field = TextField(placeholder="random")

    @override
    def compose_fields(self) -> Iterable[Widget]:
        yield Paragraph("Size: 2x2 to 8x8, or 3D up to 4x4x4", classes="muted")
        yield self._size_field
        yield create_size_buttons()
        yield Paragraph("Seed: any text, or a past YYYY-MM-DD", classes="muted")
        yield self._seed_field

    @override
    def submit_form(self) -> None:
        seed_text = self._seed_field.value
        with suppress(InputError):
            seed_text = clock.parse_date(seed_text).isoformat()
        size = parse_size(self._size_field.value)
        session = start_practice(size, parse_seed(seed_text) if seed_text.strip() else None)
        self.start_game(lambda: session)

    def action_choose_size(self, size: str) -> None:
        self._size_field.value = size
        self._seed_field.focus()
