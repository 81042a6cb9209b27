"""The dialog that imports a pasted game, or opens a pasted position."""

from collections.abc import Iterable

from textual import events, work
from textual.widget import Widget
from textual.widgets import TextArea

from daily2048.errors import Daily2048Error, format_error
from daily2048.formats.recognition import looks_like_game_or_position, parse_game
from daily2048.formats.share import format_share_text
from daily2048.game import clock
from daily2048.game.game import Game
from daily2048.repository.friends import DEFAULT_FRIEND_NAME
from daily2048.repository.imports import import_game
from daily2048.text import format_sentence, sanitize_text
from daily2048.ui.background import run_in_thread
from daily2048.ui.input.clipboard import read_clipboard
from daily2048.ui.input.controls import Control
from daily2048.ui.screens.base.base_screen import BaseScreen
from daily2048.ui.screens.base.dialog import CANCEL, Dialog
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.widgets.paragraph import Paragraph
from daily2048.ui.widgets.text_field import TextField
lazy from daily2048.ui.screens.records.records_screen import RecordsScreen
lazy from daily2048.ui.screens.study.analysis_board import AnalysisScreen

_MAX_DISPLAYED_LENGTH = 20_000  # A TextArea lays out all of its text at once.
_PLACEHOLDER = "Paste a friend's challenge, a game from 2048verse or andstatus, or a position."
_NO_CLIPBOARD_MESSAGE = "The clipboard cannot be read from here. Use your terminal's own Paste."


class ImportDialog(Dialog[None]):
    heading = "Import a game"
    AUTO_FOCUS = "TextArea"
    HELP_TOPIC = HelpTopic(
        "Import",
        "Paste a friend's challenge to add their game to that day's leaderboard. Games from other "
        "2048 programs join your own, and a position opens on the analysis board.",
    )

    def __init__(self, initial_text: str = "") -> None:
        super().__init__()
        self._initial_text = initial_text
        self._game: Game | None = None
        self._text_area = TextArea(placeholder=_PLACEHOLDER, compact=True)
        self._status = Paragraph(id="import-status")
        self._name_field = TextField(placeholder=DEFAULT_FRIEND_NAME)

    def compose_body(self) -> Iterable[Widget]:
        yield self._text_area
        yield self._status
        yield Paragraph("Who played it?", classes="heading")
        yield self._name_field

    def get_buttons(self) -> Iterable[Control]:
        return Control("Paste", "paste"), Control("Import", "import_game"), CANCEL

    def consume_event(self, event: events.Event) -> bool:
        if not isinstance(event, events.Paste):
            return super().consume_event(event)
        if self._name_field.has_focus and _is_possible_player_name(event.text):
            return False
        self._show_and_parse_pasted_text(event.text)
        return True

    def on_mount(self) -> None:
        if self._initial_text:
            self._show_and_parse_pasted_text(self._initial_text)

    def on_text_area_changed(self) -> None:
        self._start_parsing(self._text_area.text, was_pasted=False)

    def on_input_submitted(self) -> None:
        self.app.queue_action(self, "import_game")

    def action_paste(self) -> None:
        self._paste_clipboard()

    def action_import_game(self) -> None:
        if (game := self._game) is None:
            if not self._text_area.text:
                self._show_status("Paste a game first.", "bad")
            return
        try:
            next_screen = (
                AnalysisScreen(game)
                if game.is_bare_position
                else self._import_and_create_records_screen(game)
            )
        except (Daily2048Error, OSError) as error:
            self._show_status(format_sentence(format_error(error)), "bad")
            return
        self.close()
        if isinstance(self.app.screen, RecordsScreen) and isinstance(next_screen, RecordsScreen):
            self.app.screen.close()
        self.open_screen(lambda: next_screen)

    def _import_and_create_records_screen(self, game: Game) -> BaseScreen[None]:
        """Import `game`, and return the Records screen with the cursor on it."""
        game_id = import_game(game, self._name_field.value.strip() or None).id
        self.app.start_history_reload()
        header = game.header
        if header.program:
            return RecordsScreen("games", selected_id=game_id)
        day = clock.parse_daily_seed_date(header.seed) if game.is_daily else None
        return RecordsScreen("leaderboards", day, "" if day else str(header.size), game_id)

    @work(group="paste", exclusive=True)
    async def _paste_clipboard(self) -> None:
        text = await run_in_thread(read_clipboard)
        if text:
            self._show_and_parse_pasted_text(text)
        else:
            self._show_status(
                _NO_CLIPBOARD_MESSAGE if text is None else "The clipboard is empty.", "bad"
            )

    def _show_and_parse_pasted_text(self, text: str) -> None:
        with self._text_area.prevent(TextArea.Changed):
            self._text_area.text = "\n".join(
                map(sanitize_text, text[:_MAX_DISPLAYED_LENGTH].splitlines())
            )
        self._name_field.focus()
        self._start_parsing(text, was_pasted=True)

    def _start_parsing(self, text: str, was_pasted: bool) -> None:
        self._game = None
        self._show_status("Replaying the game…", "muted")
        self._parse_game_and_preview_or_open(text, was_pasted)

    @work(exclusive=True, description="parse")  # The default description would copy `text`.
    async def _parse_game_and_preview_or_open(self, text: str, was_pasted: bool) -> None:
        try:
            self._game = game = await run_in_thread(parse_game, text)
        except Daily2048Error as error:
            self._show_status(format_sentence(format_error(error)) if text else "", "bad")
            return
        if not game.is_bare_position:
            self._show_status("\n".join(format_share_text(game).splitlines()[:2]), "strong")
            header = game.header
            is_own = header.program or header.unsaved_id
            self._name_field.placeholder = sanitize_text(header.name) or (
                "You" if is_own else DEFAULT_FRIEND_NAME
            )
        elif was_pasted:
            self.app.queue_action(self, "import_game")
        else:  # Typed text may still be incomplete.
            self._show_status("A position. Import opens it on the analysis board.", "strong")

    def _show_status(self, text: str, css_class: str) -> None:
        self._status.update(text)
        self._status.set_classes(css_class)


def _is_possible_player_name(text: str) -> bool:
    is_one_line = len(text.strip().splitlines()) < 2
    return is_one_line and not looks_like_game_or_position(text)
