"""The base class of the screens that edit cells of the analysis board."""

from typing import override

from textual.geometry import Offset

from daily2048.engine import Board, Direction
from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key
from daily2048.ui.screens.base.board_screen import BoardScreen

CURSOR_BINDINGS = [
    bind_configurable_key(
        direction.name.lower(), f"move_cursor('{direction}')", group="Cell" * (direction in "LRUD")
    )
    for direction in map(Direction, "LUDRIO")
]


class CellPickerScreen(BoardScreen):
    """A board with a cursor. Closing it applies the changes, which the analysis board can undo."""

    RESERVED_MESSAGE_LENGTH = 156
    """Shared with the analysis board, so that the grid does not move when an editor opens."""
    BINDINGS = [
        bind_key("escape", "back"),
        bind_configurable_key("help", "app.help", "Help"),
    ]

    def __init__(self, board: Board, cursor: int) -> None:
        super().__init__()
        self.board, self.cursor = board, cursor

    def handle_cell_click(self, cell: int) -> None:
        """Handle a click on the cell at index `cell`."""
        raise NotImplementedError

    @override
    def handle_drag(self, start: Offset, end: Offset, is_released: bool) -> None:
        if is_released and (cell := self.get_clicked_cell_unless_swipe(start, end)) is not None:
            self.handle_cell_click(cell)
            self.refresh_view()

    def action_move_cursor(self, letter: str) -> None:
        if letter in self.board.size.directions:
            lines = self.board.size.get_lines(Direction(letter))
            (line,) = (cells for cells in lines if self.cursor in cells)
            self.cursor = line[line.index(self.cursor) - 1]  # Wraps at the edge.
            self.refresh_view()
