"""A board of tiles, and the afterstate of a move: the board before the new tile spawns."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from daily2048.engine.geometry import Direction, Size
from daily2048.engine.line import get_slide_targets, slide_line
from daily2048.errors import InputError

type Cells = tuple[int, ...]
type _CellGetter = Callable[[Sequence[int]], Cells]


class Slide(NamedTuple):
    """One tile's source and target cell in a move. Two slides with the same target are a merge."""

    source: int
    target: int
    value: int


class Board(NamedTuple):
    size: Size
    cells: Cells
    """Tile values by layer, then row, then column; 0 for an empty cell."""

    @classmethod
    def create_empty(cls, size: Size) -> Board:
        return cls(size, (0,) * size.cell_count)

    @property
    def highest_tile(self) -> int:
        return max(self.cells)

    @property
    def empty_cells(self) -> list[int]:
        return [cell for cell, value in enumerate(self.cells) if not value]

    @property
    def legal_moves(self) -> list[Direction]:
        return [direction for direction in self.size.directions if self.can_slide(direction)]

    @property
    def is_terminal(self) -> bool:
        """Whether there is no legal move."""
        if 0 in self.cells:
            return not any(self.cells)
        return not any(map(self.can_slide, self.size.directions))

    @property
    def layers(self) -> list[list[list[int]]]:
        """The tile values as layers of rows."""
        rows = [[self.cells[cell] for cell in line] for line in self.size.get_lines(Direction.LEFT)]
        return [rows[top : top + self.size.rows] for top in range(0, len(rows), self.size.rows)]

    def can_slide(self, direction: Direction) -> bool:
        """Return whether a move in `direction` changes the board."""
        return slide_cells(self.size, self.cells, direction)[0] != self.cells

    def slide(self, direction: Direction) -> tuple[Board, int]:
        """Return the afterstate of a move in `direction`, and the points that its merges score."""
        cells, points = slide_cells(self.size, self.cells, direction)
        return Board(self.size, cells), points

    def get_slides(self, direction: Direction) -> tuple[Slide, ...]:
        """Return each tile's slide in `direction`, including tiles that do not move."""
        return tuple(
            Slide(line[source], line[target], self.cells[line[source]])
            for line in self.size.get_lines(direction)
            for source, target in get_slide_targets(tuple(self.cells[cell] for cell in line))
        )

    def with_tile(self, cell: int, value: int) -> Board:
        """Return a copy of the board with `value` at index `cell`."""
        cells = list(self.cells)
        cells[cell] = value
        return Board(self.size, tuple(cells))


def slide_cells(size: Size, cells: Cells, direction: Direction) -> tuple[Cells, int]:
    """`Board.slide` without building a Board, which would be half of the cost of a replay."""
    line_getters, restore_order = _build_line_getters_and_inverse(size, direction)
    afterstate: Cells = ()
    points = 0
    for get_line in line_getters:
        tiles, line_points = slide_line(get_line(cells))
        afterstate += tiles
        points += line_points
    return restore_order(afterstate), points


@cache
def _build_line_getters_and_inverse(
    size: Size, direction: Direction
) -> tuple[tuple[_CellGetter, ...], _CellGetter]:
    """Return a getter for each line, and one that puts the concatenated lines in cell order."""
    if direction not in size.directions:
        raise InputError(f"{direction} is not a move on a {size} board")
    # An itemgetter gathers cells in C, several times as fast as a comprehension.
    lines = size.get_lines(direction)
    permutation = [cell for line in lines for cell in line]
    inverse_permutation = [permutation.index(cell) for cell in range(size.cell_count)]
    return tuple(itemgetter(*line) for line in lines), itemgetter(*inverse_permutation)
