"""The screen that chooses the spawn after a move on the analysis board."""

from collections.abc import Callable
from typing import override

from daily2048.engine import Spawn, Turn
from daily2048.ui.input.key_bindings import bind_key
from daily2048.ui.rendering.overlay import BoardOverlay
from daily2048.ui.rendering.sidebar import SidebarContent, StyledLine
from daily2048.ui.screens.base.board_screen import BoardViewModel
from daily2048.ui.screens.study.cell_picker import CURSOR_BINDINGS, CellPickerScreen
from daily2048.ui.screens.study.help import SPAWN_PICKER_HELP_TOPIC


class SpawnPickerScreen(CellPickerScreen):
    """Edits the spawn of `turn`, and passes the result to `on_done` when it closes."""

    HELP_TOPIC = SPAWN_PICKER_HELP_TOPIC
    BINDINGS = [
        *CURSOR_BINDINGS,
        bind_key("2", "set_spawn(2)", "Put a 2"),
        bind_key("4", "set_spawn(4)", "Put a 4"),
        bind_key("enter", "back", "Done"),
    ]

    def __init__(self, turn: Turn, on_done: Callable[[Spawn], None]) -> None:
        self._spawn, self._on_done = turn.spawn, on_done
        super().__init__(turn.before.board.slide(turn.direction)[0], self._spawn.cell)

    @override
    def build_view_model(self) -> BoardViewModel:
        sidebar = SidebarContent(
            "Choose the new tile",
            lines=(
                StyledLine(
                    "Choose an empty cell for the tile that appears after your last move.", "muted"
                ),
            ),
            buttons=(
                tuple(map(self.get_button, ("set_spawn(2)", "set_spawn(4)"))),
                (self.get_button("back"),),
            ),
        )
        message = (
            "That cell is taken."
            if self._is_cell_occupied
            else "Click the new tile to swap 2 and 4."
        )
        board = self.board.with_tile(*self._spawn)
        return BoardViewModel(
            board, sidebar, StyledLine(message, "muted"), overlay=BoardOverlay(cursor=self.cursor)
        )

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return None if action == "set_spawn" and self._is_cell_occupied else True

    @override
    def handle_cell_click(self, cell: int) -> None:
        if cell == self.cursor == self._spawn.cell:
            self._spawn = Spawn(cell, 4 if self._spawn.value == 2 else 2)
        self.cursor = cell
        self._move_spawn_to_cursor_if_empty()

    @override
    def action_move_cursor(self, letter: str) -> None:
        super().action_move_cursor(letter)
        self._move_spawn_to_cursor_if_empty()

    def action_set_spawn(self, value: int) -> None:
        self._spawn = Spawn(self.cursor, value)
        self.action_back()

    @override
    def action_back(self) -> None:
        self._on_done(self._spawn)
        self.close()

    @property
    def _is_cell_occupied(self) -> bool:
        return bool(self.board.cells[self.cursor])

    def _move_spawn_to_cursor_if_empty(self) -> None:
        if not self._is_cell_occupied:
            self._spawn = self._spawn._replace(cell=self.cursor)
