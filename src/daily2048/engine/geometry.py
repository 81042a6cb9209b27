"""Board sizes, directions, and the lines of cells along which tiles slide."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple


class Direction(StrEnum):
    LEFT = "L"
    RIGHT = "R"
    UP = "U"
    DOWN = "D"
    IN = "I"
    OUT = "O"


_ALL_DIRECTIONS = tuple(Direction)
_WINNING_TILE_BY_CELL_COUNT = {4: 16, 6: 64, 8: 256, 9: 512, 10: 512}


class Size(NamedTuple):
    """A 2D board has one layer. Cells are indexed by layer, then row, then column."""

    rows: int
    columns: int
    layers: int = 1

    def __str__(self) -> str:
        layer_size = f"{self.rows}x{self.columns}"
        return f"{self.layers}x{layer_size}" if self.is_3d else layer_size

    @property
    def is_3d(self) -> bool:
        return self.layers > 1

    @property
    def cell_count(self) -> int:
        return self.layers * self.rows * self.columns

    @property
    def directions(self) -> tuple[Direction, ...]:
        return _ALL_DIRECTIONS if self.is_3d else _ALL_DIRECTIONS[:4]

    @property
    def winning_tile(self) -> int:
        return _WINNING_TILE_BY_CELL_COUNT.get(self.cell_count, 2048)

    def get_coordinates(self, cell: int) -> tuple[int, int, int]:
        """Return the layer, row and column of the index `cell`."""
        layer, index_in_layer = divmod(cell, self.rows * self.columns)
        return layer, *divmod(index_in_layer, self.columns)

    def get_lines(self, direction: Direction) -> tuple[tuple[int, ...], ...]:
        """Return the cell indices of each line, starting from the edge that tiles slide toward."""
        return _compute_line_cell_indices(self, direction)


CLASSIC = Size(4, 4)


@cache
def _compute_line_cell_indices(size: Size, direction: Direction) -> tuple[tuple[int, ...], ...]:
    # Directions come in pairs, one pair per axis: toward its start, then toward its end.
    axis, is_reversed = divmod(_ALL_DIRECTIONS.index(direction), 2)
    length = (size.columns, size.rows, size.layers)[axis]
    stride = (1, size.columns, size.columns * size.rows)[axis]
    steps = range(length)[::-1] if is_reversed else range(length)
    # A line starts at each cell whose coordinate along the axis is 0.
    starts = [cell for cell in range(size.cell_count) if cell // stride % length == 0]
    return tuple(tuple(start + step * stride for step in steps) for start in starts)
