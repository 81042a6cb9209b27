"""The widget that shows the board and animates its moves."""

from time import monotonic

from textual.geometry import Offset

from daily2048.engine import CLASSIC, Board, Direction, Turn
from daily2048.ui.rendering.board import (
    BUMP_SECONDS,
    MOVE_SECONDS,
    draw_blocked_move_highlight,
    render_board,
    render_move,
)
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.grid import BoardGrid, find_largest_grid
from daily2048.ui.rendering.overlay import NO_OVERLAY
from daily2048.ui.widgets.canvas import Canvas

FRAME_SECONDS = 1 / 60


class GridWidget(Canvas):
    def __init__(self, board: Board | None = None) -> None:
        super().__init__()
        self.board = board or Board.create_empty(CLASSIC)
        self.overlay = NO_OVERLAY
        self._animation: Turn | Direction | None = None
        self._start_time = 0.0
        self._animation_seconds = 0.0

    @property
    def is_animating(self) -> bool:
        return self._animation is not None

    def start_or_stop_animation(self, animation: Turn | Direction | None) -> None:
        """Replace any running animation with a move's, a blocked direction's, or none."""
        self._animation = animation
        # The first frame is painted at once, and must already show movement.
        self._start_time = monotonic() - FRAME_SECONDS

    def get_render_key(self) -> object:
        if self._animation is not None:
            elapsed_seconds = monotonic() - self._start_time
            self._animation_seconds = elapsed_seconds / self.app.settings.animation_time_scale
            duration = MOVE_SECONDS if isinstance(self._animation, Turn) else BUMP_SECONDS
            if self._animation_seconds >= duration:
                self._animation = None
        return self.board, self.overlay, self._animation and self._animation_seconds

    def draw(self, buffer: CellBuffer) -> None:
        grid = find_largest_grid(self.board.size, buffer.width, buffer.height)
        if grid is None:
            return
        if isinstance(self._animation, Turn):
            frame = render_move(self.palette, grid, self._animation, self._animation_seconds)
        else:
            frame = render_board(self.palette, grid, self.board, self.overlay)
            if self._animation:
                draw_blocked_move_highlight(
                    frame, self.palette, grid, self._animation, self._animation_seconds
                )
        buffer.blit(*self._get_grid_offset(grid), frame.rows)

    def get_cell_at(self, screen_offset: Offset) -> int | None:
        """Return the index of the board cell at `screen_offset`, or None on a gutter or outside."""
        grid = find_largest_grid(self.board.size, *self.region.size)
        if grid is None:
            return None
        return grid.get_cell_at(*(screen_offset - self.region.offset - self._get_grid_offset(grid)))

    def _get_grid_offset(self, grid: BoardGrid) -> Offset:
        width, height = self.region.size
        return Offset((width - grid.width) // 2, (height - grid.height) // 2)
