"""The screen that edits any tile of the analysis board."""

from collections.abc import Callable
from typing import override

from textual import events

from daily2048.engine import Board
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key
from daily2048.ui.rendering.overlay import BoardOverlay
from daily2048.ui.rendering.sidebar import SidebarContent, StyledLine
from daily2048.ui.screens.base.board_screen import BoardViewModel
from daily2048.ui.screens.study.cell_picker import CURSOR_BINDINGS, CellPickerScreen
from daily2048.ui.screens.study.help import BOARD_EDITOR_HELP_TOPIC
from daily2048.ui.screens.study.position_dialog import PositionDialog

_TILES = [2**exponent for exponent in range(1, 18)]
_TILE_ROWS = (_TILES[:4], _TILES[4:8], _TILES[8:12], [*_TILES[12:15], 0])
_INSTRUCTIONS = "Choose a cell, then type a tile or click one below."
_SHORTCUTS = (
    "The first digits are enough: 5 is 512, 10 is 1024. "
    "0 empties the cell, and Space goes to the next."
)


class BoardEditorScreen(CellPickerScreen):
    """Edits `board`, and passes the result to `on_done` when it closes."""

    HELP_TOPIC = BOARD_EDITOR_HELP_TOPIC
    BINDINGS = [
        *CURSOR_BINDINGS,
        *(bind_key(digit, f"type_digit('{digit}')") for digit in "0123456789"),
        bind_key("backspace", "set_tile(0)"),
        bind_key("delete", "set_tile(0)"),
        bind_key("space", "next_cell"),
        bind_configurable_key("slower", "halve", "Halve", show=False),
        bind_configurable_key("faster", "double", "Double", show=False),
        bind_key("x", "clear", "Clear"),
        bind_key("t", "type_board", "Type"),
        bind_key("enter", "back", "Done"),
    ]

    def __init__(self, board: Board, cursor: int, on_done: Callable[[Board], None]) -> None:
        super().__init__(board, cursor)
        self._on_done = on_done
        self._typed_digits = ""

    @override
    def build_view_model(self) -> BoardViewModel:
        tile_buttons = [
            tuple(Control(str(tile or "Empty").center(4), f"set_tile({tile})") for tile in row)
            for row in _TILE_ROWS
        ]
        scale_buttons = Control("÷2", "halve"), Control("×2", "double")
        sidebar = SidebarContent(
            "Edit the board",
            str(self.board.size),
            lines=(
                StyledLine(
                    _INSTRUCTIONS if self.has_short_sidebar else f"{_INSTRUCTIONS}\n\n{_SHORTCUTS}",
                    "muted",
                ),
            ),
            buttons=(*tile_buttons, tuple(map(self.get_button, ("clear", "type_board", "back")))),
            bar_buttons=scale_buttons,
        )
        message = (
            "Click a cell again to double it." if self.is_wide else "Choose a cell, type a tile."
        )
        return BoardViewModel(
            self.board,
            sidebar,
            StyledLine(message, "muted"),
            overlay=BoardOverlay(cursor=self.cursor),
        )

    @override
    def consume_event(self, event: events.Event) -> bool:
        if isinstance(event, events.Paste):
            self.action_type_board(event.text)
            return True
        return super().consume_event(event)

    @override
    def handle_cell_click(self, cell: int) -> None:
        if cell == self.cursor:
            self.action_double()
        self.cursor, self._typed_digits = cell, ""

    @override
    def action_move_cursor(self, letter: str) -> None:
        self._typed_digits = ""
        super().action_move_cursor(letter)

    def action_next_cell(self) -> None:
        self.cursor, self._typed_digits = (self.cursor + 1) % self.board.size.cell_count, ""
        self.refresh_view()

    def action_type_digit(self, digit: str) -> None:
        """Set the smallest tile whose digits start with those typed, or else with `digit`."""
        for prefix in (self._typed_digits + digit, digit):
            matches = [tile for tile in (0, *_TILES) if str(tile).startswith(prefix)]
            if matches:
                self.action_set_tile(matches[0])
                self._typed_digits = prefix
                return

    def action_set_tile(self, value: int) -> None:
        self.board, self._typed_digits = self.board.with_tile(self.cursor, value), ""
        self.refresh_view()

    def action_double(self) -> None:
        value = self.board.cells[self.cursor]
        self.action_set_tile(max(2, 2 * value) if value < _TILES[-1] else 0)

    def action_halve(self) -> None:
        value = self.board.cells[self.cursor]
        self.action_set_tile(value // 2 if value > 2 else 0)

    def action_clear(self) -> None:
        self._replace_board_unless_cancelled(Board.create_empty(self.board.size))

    def action_type_board(self, text: str = "") -> None:
        self.open_screen(lambda: PositionDialog(text), self._replace_board_unless_cancelled)

    @override
    def action_back(self) -> None:
        self._on_done(self.board)
        self.close()

    def _replace_board_unless_cancelled(self, board: Board | None) -> None:
        if board:
            self.board, self.cursor, self._typed_digits = board, 0, ""
            self.refresh_view()
