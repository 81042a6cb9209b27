"""The dialogs for a win, for the end of a practice game, and for finishing a daily early."""

from collections.abc import Iterable
from typing import override

from textual.widget import Widget

from daily2048.game.game import Game
from daily2048.game.timing import format_duration
from daily2048.session.practice import start_practice, start_practice_from_board
from daily2048.session.session import Session
from daily2048.text import format_count
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import (
    bind_configurable_key,
    bind_key,
    convert_binding_to_control,
)
from daily2048.ui.screens.base.dialog import CLOSE, Dialog
from daily2048.ui.screens.dialogs.confirm import ConfirmDialog
from daily2048.ui.screens.game.help_text import RESULT_HELP_TOPIC
from daily2048.ui.widgets.paragraph import Paragraph
from daily2048.ui.widgets.trophy import Trophy
lazy from daily2048.ui.screens.dialogs.share import ShareModal
lazy from daily2048.ui.screens.viewer.viewer_screen import ViewerScreen

FINISH = Control("Finish for today", "finish")
SHARE = Control("Share", "share")
REVIEW = Control("Review", "review")

_MIN_HEIGHT_FOR_TROPHY = 20


def create_finish_confirmation_dialog(game: Game) -> ConfirmDialog:
    """Return the dialog that confirms ending the daily `game` before it is lost."""
    message = f"Your score will stand at {game.position.score:,}, for good."
    return ConfirmDialog(f"{FINISH.label}?", message, "Finish")


class ResultDialog(Dialog[str]):
    """Closes with the game screen action to run next, or with None."""

    HELP_TOPIC = RESULT_HELP_TOPIC
    DEFAULT_CLASSES = "medium"
    BINDINGS = [
        bind_configurable_key("share", "share", "Share"),
        bind_key("v", "review", "Review"),
        bind_configurable_key("undo", "undo", "Undo"),
        bind_configurable_key("new", "play_more", "Play more"),
        bind_configurable_key("menu", "app.menu", "Menu"),
        bind_configurable_key("stats", "app.records", "Records"),
    ]

    def __init__(self, session: Session, *, is_new_win: bool, is_unsolicited: bool) -> None:
        super().__init__(is_unsolicited)
        self.session, self.game = session, session.game
        self.is_new_win = is_new_win
        if self.game.ended and not (self.game.won and self.game.finished):
            self.heading = "Finished" if self.game.finished else "Game over"
        else:
            self.heading = "You win!"

    @property
    def outcome_text(self) -> str:
        """A sentence on how the game was won or ended."""
        position = self.game.position
        winning_tile = position.board.size.winning_tile
        if self.game.finished:
            prefix = "You won, and stopped" if self.game.won else "You stopped"
            return f"{prefix} at move {position.move_count:,}."
        if not position.over:
            return f"You made {winning_tile} in {format_count(position.move_count, 'move')}."
        if self.is_new_win:
            return f"You win! The very last move made {winning_tile}."
        return "You won, and now no move is left." if self.game.won else "No move is left."

    @property
    def score_text(self) -> str:
        position = self.game.position
        return f"Score {position.score:,} · Highest tile {position.board.highest_tile}"

    def get_play_more_button(self) -> Control:
        """Return the Play more button, which shows its key if it fits."""
        button = convert_binding_to_control(self.labelled_bindings["play_more"])
        return button._replace(key="") if self.is_narrow else button

    @override
    def compose_body(self) -> Iterable[Widget]:
        if self.app.size.height >= _MIN_HEIGHT_FOR_TROPHY:
            yield Trophy(self.game.position.board.highest_tile, self.is_new_win)
        yield Paragraph(self.outcome_text, classes="centred")
        yield Paragraph(self.score_text, classes="centred strong")
        if self.session.stopwatch:
            duration = format_duration(self.game.timing.total_ms)
            yield Paragraph(f"Time {duration}", classes="centred muted")

    @override
    def get_buttons(self) -> Iterable[Control]:
        if self.game.ended:
            share = [] if self.is_narrow else [SHARE]
            return self.get_play_more_button(), Control("Undo", "undo"), *share, REVIEW, CLOSE
        finish = [FINISH._replace(label="Finish") if self.is_narrow else FINISH]
        return Control("Keep playing", "back"), *(finish if self.game.is_daily else []), SHARE

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "undo":
            return self.game.can_undo
        return action != "review" or self.game.ended

    def action_undo(self) -> None:
        self.close("undo")

    def action_finish(self) -> None:
        self.close("finish")

    def action_share(self) -> None:
        self.open_screen(lambda: ShareModal(self.game))

    def action_review(self) -> None:
        self.open_screen(lambda: ViewerScreen(self.session.id, self.game))

    def action_play_more(self) -> None:
        """Start a practice game with a random seed, from the same size or set-up board."""
        puzzle = self.game.puzzle
        if not self.game.ended:  # The win dialog: the key keeps its meaning from the game screen.
            self.close("new_game")
        elif (board := puzzle.board) and not puzzle.record:
            self.start_game(lambda: start_practice_from_board(board, puzzle.score))
        else:
            self.start_game(lambda: start_practice(puzzle.size))
