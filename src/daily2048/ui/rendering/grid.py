"""The geometry of a board: the largest tile size that fits, and the region of each tile.

Where they fit, tiles and gutters are whole cells, coloured by their background. Many fonts'
block glyphs are a pixel shorter than their cell, which would draw a hairline through each tile.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from textual.geometry import Region

from daily2048.engine import CLASSIC, Size

_MAX_TILE_HEIGHT = 12
_LAYER_GAP_COLUMNS = 2


class TileShape(NamedTuple):
    width: int
    height: int
    is_compact: bool = False
    """Whether the gutter below the tile is only the lower part of the tile's own last row."""


class BoardGrid(NamedTuple):
    size: Size
    tile: TileShape
    frame_rows: int
    """The rows above the tiles, and again below them: 1, or 0 in the lowest windows."""
    layers_per_row: int

    @property
    def gutter_columns(self) -> int:
        return 1 if self.tile.is_compact else 2

    @property
    def gutter_rows(self) -> int:
        return 0 if self.tile.is_compact else 1

    @property
    def layer_width(self) -> int:
        return self.size.columns * (self.tile.width + self.gutter_columns) + self.gutter_columns

    @property
    def layer_height(self) -> int:
        inner_height = self.size.rows * (self.tile.height + self.gutter_rows) - self.gutter_rows
        return inner_height + 2 * self.frame_rows

    @property
    def width(self) -> int:
        return self.layers_per_row * (self.layer_width + _LAYER_GAP_COLUMNS) - _LAYER_GAP_COLUMNS

    @property
    def height(self) -> int:
        layer_row_count = -(-self.size.layers // self.layers_per_row)
        return layer_row_count * (self.layer_height + self.size.is_3d)

    def get_layer_region(self, layer: int) -> Region:
        """Return the region of `layer`. In 3D, its caption is on the row above."""
        row, column = divmod(layer, self.layers_per_row)
        return Region(
            column * (self.layer_width + _LAYER_GAP_COLUMNS),
            row * (self.layer_height + self.size.is_3d) + self.size.is_3d,
            self.layer_width,
            self.layer_height,
        )

    def get_cell_at(self, x: int, y: int) -> int | None:
        """Return the index of the board cell at (`x`, `y`), or None on a gutter or outside."""
        regions = enumerate(get_tile_regions(self))
        return next((cell for cell, region in regions if region.contains(x, y)), None)


@lru_cache(maxsize=8)
def get_tile_regions(grid: BoardGrid) -> list[Region]:
    """Return the region of each board cell, in the order of `Board.cells`."""
    width, height, _ = grid.tile
    regions = []
    for layer, row, column in map(grid.size.get_coordinates, range(grid.size.cell_count)):
        left, top = grid.get_layer_region(layer).offset
        x = left + grid.gutter_columns + column * (width + grid.gutter_columns)
        y = top + grid.frame_rows + row * (height + grid.gutter_rows)
        regions.append(Region(x, y, width, height))
    return regions


@lru_cache(maxsize=64)
def find_largest_grid(
    size: Size, width: int, height: int, is_preview: bool = False
) -> BoardGrid | None:
    """Return the best grid within `width` by `height` cells, or None if none fits.

    If `is_preview`, tiles may be so narrow that numbers are abbreviated to three characters.
    """
    grids = _generate_grids(size, is_preview)
    return next((grid for grid in grids if grid.width <= width and grid.height <= height), None)


def find_least_overflowing_grid(size: Size, width: int, height: int) -> BoardGrid:
    """Return the grid that exceeds `width` by `height` cells by the least."""
    return min(
        _generate_grids(size),
        key=lambda grid: max(0, grid.width - width) + 2 * max(0, grid.height - height),
    )


def _generate_grids(size: Size, is_preview: bool = False) -> Iterator[BoardGrid]:
    """Yield every grid for `size`, in order of preference."""
    # The daily's tiles must fit 131072. Other sizes may abbreviate long numbers.
    min_tile_width = 3 if is_preview else 6 if size == CLASSIC else 4
    layer_counts = dict.fromkeys((size.layers, -(-size.layers // 2), 1))
    for layers_per_row, tile in product(layer_counts, _generate_tile_shapes(min_tile_width)):
        yield BoardGrid(size, tile, 1, layers_per_row)
        if tile.is_compact:
            yield BoardGrid(size, tile, 0, layers_per_row)


def _generate_tile_shapes(min_width: int) -> Iterator[TileShape]:
    # Large numerals are an odd number of columns wide, so only odd widths centre them exactly.
    # 9x4 is the smallest tile that holds four of them.
    for height in range(_MAX_TILE_HEIGHT, 3, -1):
        yield TileShape(2 * height + 1, height)
    yield from (TileShape(9, 4, is_compact=True), TileShape(7, 3))
    for width in range(7, max(min_width, 5) - 1, -1):
        yield TileShape(width, 3, is_compact=True)
    for width in range(6, min_width - 1, -1):
        yield TileShape(width, 2, is_compact=True)
