"""Rendering one tile."""

from functools import lru_cache

from daily2048.ui.rendering.cell_buffer import Cell, CellBuffer, Row, make_solid_cell
from daily2048.ui.rendering.grid import TileShape
from daily2048.ui.rendering.numerals import render_large_text
from daily2048.ui.theme.cell_style import CellStyle
from daily2048.ui.theme.palette import Palette


@lru_cache(maxsize=512)
def render_tile(palette: Palette, shape: TileShape, value: int, opacity: float = 1) -> list[Row]:
    """Return the tile `value`, or an empty cell for 0. `opacity` is from 0 to 1."""
    empty = palette.colours.empty
    background = palette.blend(empty, palette.get_tile_colour(value), opacity) if value else empty
    buffer = CellBuffer(shape.width, shape.height, background)
    buffer.rows[-1] = [_make_gutter_or_shadow_cell(palette, shape, background)] * shape.width
    if background != empty:
        style = palette.make_contrasting_style(palette.get_tile_colour(value))
        foreground = palette.blend(empty, style.foreground, opacity)
        _draw_label(buffer, palette, value, CellStyle(foreground, background, style.bold))
    elif palette.is_monochrome:
        buffer.write_centred(0, shape.width, (shape.height - 1) // 2, "·", palette.make_style())
    return buffer.rows


def abbreviate_number(value: int, width: int) -> str:
    """Return `value` in at most `width` characters, with an SI suffix if it needs one."""
    for suffix in ("", *"kMGTPE"):
        if len(text := f"{value}{suffix}") <= width:
            break
        value //= 1000
    return text


def _make_gutter_or_shadow_cell(palette: Palette, shape: TileShape, background: str) -> Cell:
    """A compact tile ends in its gutter, and any other in a shadow."""
    if shape.is_compact:
        glyph, edge = "▃" if shape.height == 3 else "▄", palette.colours.board
    else:
        glyph = "▃" if shape.height < 6 else "▄"
        is_empty = background == palette.colours.empty
        edge = background if is_empty else palette.get_shadow_colour(background)
    return make_solid_cell(edge) if edge == background else (glyph, CellStyle(edge, background))


def _draw_label(buffer: CellBuffer, palette: Palette, value: int, style: CellStyle) -> None:
    width, height = buffer.width, buffer.height
    middle_row, number = (height - 1) // 2, abbreviate_number(value, width)
    if label := palette.tile_set.labels.get(value):
        buffer.write_centred(0, width, middle_row, label, style)
        if middle_row + 1 < height - 1:
            buffer.write_centred(0, width, middle_row + 1, number, style._replace(bold=False))
    elif not palette.has_large_numerals:
        buffer.write_centred(0, width, middle_row, number, style)
    elif rows := render_large_text(str(value), width, height, style):
        buffer.blit(0, 0, rows[:-1])
    elif rows := render_large_text(abbreviate_number(value, 4), width, height, style):
        # For example, a large "16k" above a small "16384".
        buffer.blit(0, 0, rows)
        buffer.write_centred(0, width, height - 1, number, style._replace(bold=False))
    else:
        buffer.write_centred(0, width, middle_row, number, style)
