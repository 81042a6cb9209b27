"""Sharing a result (ShareModal), and sending a whole game as a challenge code."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any, override

from platformdirs import user_downloads_path
from textual.widget import Widget

from daily2048.errors import format_error
from daily2048.formats.challenge import (
    MAX_MESSAGE_LENGTH,
    format_challenge_message,
    get_challenge_file_name,
)
from daily2048.formats.share import format_share_text
from daily2048.game.game import Game
from daily2048.storage.files import write_atomically
from daily2048.text import format_sentence, sanitize_text
from daily2048.ui.input.controls import Control
from daily2048.ui.screens.base.base_screen import BaseScreen
from daily2048.ui.screens.base.dialog import CLOSE
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.screens.dialogs.copy import CopyDialog
from daily2048.ui.screens.dialogs.name import NameDialog
from daily2048.ui.widgets.paragraph import Paragraph

CHALLENGE = Control("Challenge", "challenge")

_CHALLENGE_HEADING = "Challenge a friend"
_NAME_PROMPT = (
    "What is your name? It is kept in Settings, and goes with the games that you send. "
    "Leave it empty to send this one unsigned."
)
_HELP_TOPIC = HelpTopic(
    "Sharing",
    "The text is copied as the dialog opens. Paste it into any chat.",
    {
        "Share": "Your score and highest tile. It gives nothing about the puzzle away.",
        "Challenge": "Your whole game as a code. A friend pastes it into Daily 2048 to have "
        "your score to beat, and sees your moves once they have played.",
        "Select": "Shows the text alone, so that you can drag over it and copy it by hand.",
        "Save as file": "For a game whose code is too long for one chat message.",
    },
)


class ShareModal(CopyDialog):
    """Copies the puzzle's name, the score and the highest tile of `game`."""

    HELP_TOPIC = _HELP_TOPIC

    def __init__(self, game: Game) -> None:
        super().__init__("Share your result", format_share_text(game))
        self._game = game

    @override
    def get_buttons(self) -> Iterable[Control]:
        yield from super().get_buttons()
        if self._game.position.move_count:
            yield CHALLENGE

    def action_challenge(self) -> None:
        self.close()
        if isinstance(screen := self.app.screen, BaseScreen):
            ask_name_if_unset_and_open_challenge(screen, self._game)


class ChallengeDialog(CopyDialog):
    """Copies the challenge code of `game`, and offers a file if it exceeds a chat's limit."""

    HELP_TOPIC = _HELP_TOPIC

    def __init__(self, game: Game, own_name: str) -> None:
        super().__init__(_CHALLENGE_HEADING, format_challenge_message(game, own_name))
        self._file_name = get_challenge_file_name(game)
        self._is_too_long = len(self.text) > MAX_MESSAGE_LENGTH

    @override
    def compose_body(self) -> Iterable[Widget]:
        if self._is_too_long:
            warning = f"At {len(self.text):,} characters, this is too long for some chats."
            yield Paragraph(f"{warning} Send it as a file.", id="length-warning", classes="centred")
        yield from super().compose_body()

    @override
    def get_buttons(self) -> Iterable[Control]:
        if not self._is_too_long:
            return super().get_buttons()
        _, copy, select = super().get_buttons()
        return Control("Save as file", "save_file"), copy, *[select] * (not self.is_narrow), CLOSE

    def action_save_file(self) -> None:
        downloads = user_downloads_path()
        directory = downloads if downloads.is_dir() else Path.home()
        try:
            path = _write_to_free_or_identical_path(
                directory / self._file_name, f"{self.text}\n".encode()
            )
        except OSError as error:
            self.show_status(format_sentence(f"not saved: {format_error(error)}"), "bad")
        else:
            self.app.uncopied_text = ""
            self.show_status(sanitize_text(f"Saved as {path}"), "good")


def ask_name_if_unset_and_open_challenge(screen: BaseScreen[Any], game: Game) -> None:
    """Open the challenge for `game` over `screen`, first asking for the player's name if unset."""
    app = screen.app

    def open_dialog(name: str | None) -> None:
        if name is None:
            return
        if name != app.settings.name:
            app.apply_and_save_setting_or_get_error(
                "name", name
            )  # If saving fails, the next launch asks again.
        screen.open_screen(lambda: ChallengeDialog(game, name))

    if app.settings.name or game.is_friend_game:
        open_dialog(app.settings.name)
    else:
        app.push_screen(NameDialog(_CHALLENGE_HEADING, _NAME_PROMPT, is_optional=True), open_dialog)


def _write_to_free_or_identical_path(path: Path, content: bytes) -> Path:
    """Write `content` to `path`, or to a numbered name if that holds other bytes; return it."""
    numbered_paths = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    free_path = next(p for p in numbered_paths if not p.exists() or p.read_bytes() == content)
    write_atomically(free_path, content)
    return free_path
