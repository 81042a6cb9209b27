"""Drawing the header and the rows of a table whose columns adapt to its width."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from daily2048.text import sanitize_text
from daily2048.ui.rendering.cell_buffer import CellBuffer, truncate_text
from daily2048.ui.rendering.tiles import abbreviate_number
from daily2048.ui.theme.cell_style import CellStyle
from daily2048.ui.theme.palette import Palette

_CURSOR_WIDTH = 2
_MIN_WIDTH_FOR_WIDE_GAPS = 48


class Column(NamedTuple):
    title: str
    width: int
    """The one column with width 0 takes the remaining width."""
    is_right_aligned: bool = False
    min_table_width: int = 0
    """The column is omitted from narrower tables."""


class ColouredText(NamedTuple):
    text: str
    colour: str


class TileBadge(NamedTuple):
    """A tile's value, on the tile's colour."""

    value: int


type TableCell = str | ColouredText | TileBadge


def draw_table_header(
    buffer: CellBuffer, palette: Palette, region: Region, columns: Sequence[Column]
) -> None:
    """Draw the titles of `columns` in the first row of `region`."""
    style = palette.make_style(palette.colours.muted)
    for _, x, column in _lay_out_columns(region, columns):
        _write_aligned(buffer, x, region.y, column, column.title, style)


def draw_table_row(
    buffer: CellBuffer,
    palette: Palette,
    region: Region,
    columns: Sequence[Column],
    cells: Sequence[TableCell],
    is_selected: bool = False,
) -> None:
    """Draw `cells`, one for each of `columns`, in the first row of `region`."""
    background = palette.colours.panel if is_selected else ""
    if is_selected:
        cursor_style = palette.make_style(palette.colours.accent, background, bold=True)
        buffer.write(*region.offset, "›".ljust(region.width), cursor_style)
    for index, x, column in _lay_out_columns(region, columns):
        match cell := cells[index]:
            case TileBadge(0):
                continue
            case TileBadge(value):
                text = f"{abbreviate_number(value, column.width - 1)} ".rjust(column.width)
                style = palette.make_contrasting_style(palette.get_tile_colour(value))
            case ColouredText(text, colour):
                style = palette.make_style(colour, background, is_selected)
            case str():
                text, style = cell, palette.make_style("", background, is_selected)
        _write_aligned(buffer, x, region.y, column, text, style)


def _lay_out_columns(
    region: Region, columns: Sequence[Column]
) -> Iterator[tuple[int, int, Column]]:
    """Yield (index, x, column with its final width) for each column that fits `region`."""
    gap = 2 if region.width >= _MIN_WIDTH_FOR_WIDE_GAPS else 1
    visible = {i: c for i, c in enumerate(columns) if region.width >= c.min_table_width}
    fixed_width = _CURSOR_WIDTH + sum(column.width + gap for column in visible.values()) - gap + 1
    x = region.x + _CURSOR_WIDTH
    for index, column in visible.items():
        width = column.width or max(1, region.width - fixed_width)
        yield index, x, column._replace(width=width)
        x += width + gap


def _write_aligned(
    buffer: CellBuffer, x: int, y: int, column: Column, text: str, style: CellStyle
) -> None:
    text = truncate_text(sanitize_text(text), column.width)
    buffer.write(x + (column.width - cell_len(text)) * column.is_right_aligned, y, text, style)
