"""The analysis board: any position, with the AI's evaluation of each move."""

from contextlib import suppress
from functools import partial
from typing import override

from textual import events
from textual.geometry import Offset, Region, Size
from textual.widget import Widget

from daily2048.engine import Board, Direction, Spawn, format_board
from daily2048.errors import InputError
from daily2048.formats.recognition import parse_game
from daily2048.game.game import Game
from daily2048.review.explanations import describe_hint
from daily2048.session.practice import start_practice_from_board
from daily2048.study.access import convert_to_game_rejecting_spoilers, get_open_daily_board
from daily2048.study.variation import Variation
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key, bind_move_keys
from daily2048.ui.rendering.hints import build_hint_message, build_hint_overlay, format_hint_table
from daily2048.ui.rendering.layout import LayoutConstraints, compute_layout
from daily2048.ui.rendering.overlay import NO_OVERLAY
from daily2048.ui.rendering.sidebar import SidebarContent, StyledLine
from daily2048.ui.screens.base.board_screen import BoardScreen, BoardViewModel
from daily2048.ui.screens.dialogs.copy import CopyDialog
from daily2048.ui.screens.study.board_editor import BoardEditorScreen
from daily2048.ui.screens.study.cell_picker import CellPickerScreen
from daily2048.ui.screens.study.help import ANALYSIS_HELP_TOPIC
from daily2048.ui.screens.study.spawn_picker import SpawnPickerScreen
from daily2048.ui.services.live_hint import LiveHint
from daily2048.ui.widgets.key_bar import KeyBar

_STEP_ACTIONS = ("step(-1)", "step(1)")
_SPAWN_ACTIONS = ("reroll_spawn", "choose_spawn")
_MESSAGE_ROW_COUNT = 2
_MAX_PASTED_POSITION_LENGTH = 10_000


class AnalysisScreen(BoardScreen):
    """Shows `subject`: a game after `move_count` moves or at its end, a board, or a new game.

    Raises InputError if `subject` would spoil an open daily.
    """

    RESERVED_MESSAGE_LENGTH = CellPickerScreen.RESERVED_MESSAGE_LENGTH
    HELP_TOPIC = ANALYSIS_HELP_TOPIC
    BINDINGS = [
        *bind_move_keys("Move"),
        bind_configurable_key("undo", "step(-1)", "Undo"),
        bind_configurable_key("redo", "step(1)", "Redo"),
        bind_configurable_key("new", "reroll_spawn", "Random tile", show=False),
        bind_key("x", "choose_spawn", "Choose tile", show=False),
        bind_key("e", "edit", "Edit"),
        bind_configurable_key("share", "copy", "Copy", show=False),
        bind_key("o", "play_from_here", "Play from here", show=False),
        bind_key("g", "return_to_game", "Drop my moves"),
        bind_configurable_key("help", "app.help", "Help"),
        bind_key("backspace", "step(-1)"),
        bind_key("pageup", "step(-50)"),
        bind_key("pagedown", "step(50)"),
        bind_key("home", "go_to_start"),
        bind_key("end", "go_to_end"),
    ]

    def __init__(self, subject: Game | Board | None = None, move_count: int | None = None) -> None:
        game = convert_to_game_rejecting_spoilers(subject)
        super().__init__()
        self.variation = Variation(
            game, game.position.move_count if move_count is None else move_count
        )
        self.timeline = self._button_bar = KeyBar()
        self._live_hint = LiveHint(self, get_open_daily_board())

    @property
    def board(self) -> Board:
        return self.variation.node.position.board

    def on_mount(self) -> None:
        self._live_hint.request_hint_if_position_changed(self.board, self.variation.game_move)

    @override
    def get_timeline_height(self, window: Size) -> int:
        """Reserve a row for the button bar if the buttons do not fit in the sidebar."""
        regions = compute_layout(
            window, LayoutConstraints(self.board.size, _MESSAGE_ROW_COUNT, 0, True)
        )
        return int(regions is not None and not regions.is_wide)

    @override
    def update_layout_and_get_widget_regions(self, window: Size) -> dict[Widget, Region]:
        """The button bar takes the timeline's row, and is moved to just above the footer."""
        regions = super().update_layout_and_get_widget_regions(window)
        if regions.get(self._button_bar):
            regions[self.message_line] = regions[self.message_line].translate((0, -1))
            regions[self._button_bar] = regions[self.key_bar].translate((0, -1))
        return regions

    @override
    def copy_view_model_to_widgets(self) -> None:
        super().copy_view_model_to_widgets()
        buttons = self._get_buttons(*_SPAWN_ACTIONS, "play_from_here", "copy")
        self._button_bar.controls = tuple(button._replace(key="") for button in buttons)

    @override
    def build_view_model(self) -> BoardViewModel:
        position, played = self.variation.node.position, self.variation.game_move
        hint, size = self._live_hint.hint, self.board.size
        table = format_hint_table(hint, played) if hint else ()
        padding = (StyledLine(""),) * (1 + len(size.directions) - len(table))
        metrics = ("Score", f"{position.score:,}"), ("Move", f"{position.move_count:,}")
        sidebar = SidebarContent(
            "Analysis",
            f"{size} · solved exactly" if hint and hint.is_exact else str(size),
            cards=() if self.has_short_sidebar else metrics,
            details=metrics if self.has_short_sidebar else (),
            lines=(*table, *padding),
            pad_directions=size.directions,
            buttons=(
                self._get_buttons(*_STEP_ACTIONS, "edit"),
                self._get_buttons(*_SPAWN_ACTIONS),
                self._get_buttons("play_from_here", "copy"),
            ),
        )
        is_current = self._live_hint.is_current
        overlay = build_hint_overlay(hint, played) if hint and is_current else NO_OVERLAY
        return BoardViewModel(
            self.board, sidebar, self._build_hint_or_instruction_line(), overlay=overlay
        )

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        variation = self.variation
        match action, parameters:
            case "play_move", (letter,):
                return letter in self.board.size.directions
            case "step", (int(step_count),):
                return variation.index != (0 if step_count < 0 else variation.last_index) or None
            case (("reroll_spawn" | "choose_spawn"), _):
                return variation.node.turn is not None or None
            case "play_from_here", _:
                return not self.board.is_terminal or None
            case "return_to_game", _:
                return variation.has_left_game
        return True

    @override
    def consume_event(self, event: events.Event) -> bool:
        if isinstance(event, events.Paste) and len(event.text) < _MAX_PASTED_POSITION_LENGTH:
            with suppress(InputError):  # The app handles pasted games, and reports invalid text.
                if (game := parse_game(event.text)).is_bare_position:
                    self._set_board(game.position.board)
                    return True
        return super().consume_event(event)

    @override
    def handle_drag(self, start: Offset, end: Offset, is_released: bool) -> None:
        if is_released and (cell := self.get_clicked_cell_unless_swipe(start, end)) is not None:
            self.app.queue_action(self, f"edit({cell})")
        super().handle_drag(start, end, is_released)

    def action_play_move(self, letter: str) -> None:
        direction = Direction(letter)
        if self.variation.play_move(direction):
            self._request_hint_and_show_position(is_animated=True)
        else:
            self.queue_board_change_and_repaint(direction)

    def action_step(self, step_count: int) -> None:
        self.variation.go_to_index(self.variation.index + step_count)
        self._request_hint_and_show_position(is_animated=step_count == 1)

    def action_go_to_start(self) -> None:
        self.action_step(-self.variation.index)

    def action_go_to_end(self) -> None:
        self.action_step(self.variation.last_index - self.variation.index)

    def action_return_to_game(self) -> None:
        self.variation.discard_branch_and_return_to_game()
        self._request_hint_and_show_position()

    def action_reroll_spawn(self) -> None:
        self.variation.reroll_spawn()
        self._request_hint_and_show_position(is_animated=True)

    def action_choose_spawn(self) -> None:
        if turn := self.variation.node.turn:
            self.open_screen(partial(SpawnPickerScreen, turn, self._set_spawn))

    def action_edit(self, cell: int = 0) -> None:
        self.open_screen(partial(BoardEditorScreen, self.board, cell, self._set_board))

    def action_copy(self) -> None:
        self.open_screen(partial(CopyDialog, "Copy this position", format_board(self.board)))

    def action_play_from_here(self) -> None:
        board, score = self.board, self.variation.node.position.score
        # `convert_to_game_rejecting_spoilers` rejects the board of an open daily.
        self.start_game(
            lambda: start_practice_from_board(
                convert_to_game_rejecting_spoilers(board).position.board, score
            )
        )

    def _get_buttons(self, *actions: str) -> tuple[Control, ...]:
        return tuple(map(self.get_button, actions))

    def _set_board(self, board: Board) -> None:
        self.variation.branch_to_board_if_different(board)
        self._request_hint_and_show_position()

    def _set_spawn(self, spawn: Spawn) -> None:
        self.variation.replace_last_spawn(spawn)
        self._request_hint_and_show_position()

    def _request_hint_and_show_position(self, is_animated: bool = False) -> None:
        self._live_hint.request_hint_if_position_changed(self.board, self.variation.game_move)
        self.queue_board_change_and_repaint(self.variation.node.turn if is_animated else None)

    def _build_hint_or_instruction_line(self) -> StyledLine:
        if not self.board.highest_tile:
            return StyledLine("The board is empty. Choose Edit to put tiles on it.", "muted")
        if status_line := self._live_hint.status_line:
            return status_line
        hint, hint_board = self._live_hint.hint, self._live_hint.hint_board
        if not (hint and hint_board):
            return StyledLine(
                "Try any move. Click a cell to edit it, or paste a position.", "muted"
            )
        if self.is_wide and hint.evaluations:  # The chances are in the sidebar.
            return StyledLine(describe_hint(hint_board, hint), "accent", bold=True)
        return build_hint_message(hint_board, hint)
