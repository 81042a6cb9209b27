"""The halo around large tiles.

A halo covers only the nearer half of the gutters around its tile, so empty cells and the grid
between them are never drawn over.
"""

from functools import lru_cache

from textual.geometry import Region

from daily2048.ui.rendering.cell_buffer import (
    Cell,
    CellBuffer,
    make_half_block_cell,
    make_solid_cell,
)
from daily2048.ui.rendering.grid import BoardGrid
from daily2048.ui.theme.cell_style import CellStyle
from daily2048.ui.theme.palette import Palette

MIN_GLOWING_TILE = 128

_DOUBLINGS_TO_FULL_GLOW = 5


def draw_glow(
    buffer: CellBuffer, palette: Palette, grid: BoardGrid, region: Region, value: int
) -> None:
    """Draw the halo of the tile `value` (at least `MIN_GLOWING_TILE`) around `region`."""
    draw_tile_border(buffer, grid, region, _get_halo_colour(palette, value))


def draw_tile_border(buffer: CellBuffer, grid: BoardGrid, region: Region, colour: str) -> None:
    """Colour one column on each side of `region`, and half a row above and below it."""
    left, right = region.x - 1, region.right
    side = make_solid_cell(colour)
    for row in buffer.rows[region.y : region.bottom]:
        row[left] = row[right] = side
    if region.y:
        fill_lower_half_of_row(buffer, range(left, right + 1), region.y - 1, colour)
    if grid.tile.is_compact:
        fill_lower_half_of_row(buffer, region.column_range, region.bottom - 1, colour)
    else:
        row = buffer.rows[region.bottom]
        row[left : right + 1] = [
            _recolour_upper_half(cell, colour) for cell in row[left : right + 1]
        ]


def fill_lower_half_of_row(buffer: CellBuffer, columns: range, y: int, colour: str) -> None:
    """Colour the lower part of `columns` in row `y`, except for cells that hold text."""
    row, span = buffer.rows[y], slice(columns.start, columns.stop)
    # The first column may be a gutter, so the second tells how high the tiles' lower edge is.
    glyph = "▃" if row[columns.start + 1][0] == "▃" else "▄"
    row[span] = [_recolour_lower_part(cell, glyph, colour) for cell in row[span]]


@lru_cache(maxsize=64)
def _get_halo_colour(palette: Palette, value: int) -> str:
    doubling_count = (value // MIN_GLOWING_TILE).bit_length() - 1
    return palette.get_glow_colour(min(1, doubling_count / _DOUBLINGS_TO_FULL_GLOW))


@lru_cache(maxsize=256)
def _recolour_lower_part(cell: Cell, glyph: str, colour: str) -> Cell:
    character, style = cell
    if character not in (" ", "▃", "▄"):
        return cell
    if colour == style.background:
        return make_solid_cell(colour)
    return glyph, CellStyle(colour, style.background)


@lru_cache(maxsize=256)
def _recolour_upper_half(cell: Cell, colour: str) -> Cell:
    _, style = cell
    return make_half_block_cell(colour, style.foreground or style.background)
