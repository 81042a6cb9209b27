"""The corner and the edge that a player builds along, in each of the eight orientations."""

from functools import cache
from typing import NamedTuple

from daily2048.engine import Board, Direction, Size

_OPPOSITE_DIRECTIONS = {
    Direction.LEFT: Direction.RIGHT,
    Direction.RIGHT: Direction.LEFT,
    Direction.UP: Direction.DOWN,
    Direction.DOWN: Direction.UP,
}


class Anchor(NamedTuple):
    edge_direction: Direction
    """The move toward the anchor row."""
    corner_direction: Direction
    """The move along the anchor row, toward the corner."""
    rows: tuple[tuple[int, ...], ...]
    """The cell indexes of the anchor row and of the rows behind it, from the corner's side."""

    @property
    def corner_cell(self) -> int:
        return self.rows[0][0]

    @property
    def row_cells(self) -> tuple[int, ...]:
        return self.rows[0]

    @property
    def lift_direction(self) -> Direction:
        """The move away from the anchor row."""
        return _OPPOSITE_DIRECTIONS[self.edge_direction]

    @property
    def snake_cells(self) -> tuple[int, ...]:
        """The anchor row from the corner, followed by the second row in reverse."""
        return self.rows[0] + self.rows[1][::-1]

    @property
    def block_cells(self) -> tuple[int, ...]:
        """The 2x3 cells at the corner: three of the anchor row and three of the second row."""
        return self.rows[0][:3] + self.rows[1][:3]

    @property
    def row_or_column_label(self) -> str:
        """What the anchor row is on screen: "row" or "column"."""
        return "row" if self.edge_direction in (Direction.UP, Direction.DOWN) else "column"

    def sum_row_tiles(self, board: Board) -> int:
        """Return the sum of the tile values in the anchor row of `board`."""
        return sum(board.cells[cell] for cell in self.row_cells)

    def has_highest_tile_in_corner(self, board: Board) -> bool:
        """Return whether the highest tile of `board` is in this corner."""
        return board.cells[self.corner_cell] == board.highest_tile

    def is_row_full(self, board: Board) -> bool:
        """Return whether the anchor row of `board` has no empty cell."""
        return all(board.cells[cell] for cell in self.row_cells)


@cache
def list_anchors(size: Size) -> tuple[Anchor, ...]:
    """Return the eight anchors of a 2D `size`. A 3D size has none."""
    if size.is_3d:
        return ()
    anchors = []
    for to_edge in reversed(size.directions):
        for to_corner in size.directions:
            if to_corner not in (to_edge, _OPPOSITE_DIRECTIONS[to_edge]):
                is_descending = size.get_lines(to_corner)[0][0] != 0
                columns = sorted(size.get_lines(to_edge), reverse=is_descending)
                anchors.append(Anchor(to_edge, to_corner, tuple(zip(*columns, strict=True))))
    return tuple(anchors)


def find_anchor(board: Board) -> Anchor | None:
    """Return the anchor with the highest tile in its corner and the largest row sum, if any."""
    candidates = [
        anchor for anchor in list_anchors(board.size) if anchor.has_highest_tile_in_corner(board)
    ]
    return max(candidates, key=lambda anchor: anchor.sum_row_tiles(board), default=None)
