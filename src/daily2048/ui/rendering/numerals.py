"""Large numerals, drawn with quadrant characters: each cell holds 2x2 pixels.

In xterm and macOS Terminal, a block glyph can stop one pixel short of the top of its cell, where
the background shows as a seam. So each cell's background is the colour of its top edge, and the
glyph draws the other colour. Only a half-cell stem that crosses between two rows has no such
colour; among the nearly centred positions, the one with the fewest of these is used.
"""

from functools import lru_cache
from typing import NamedTuple

from daily2048.ui.rendering.cell_buffer import Cell, Row, make_solid_cell
from daily2048.ui.theme.cell_style import CellStyle

_GLYPHS = {
    "0": "### #.# #.# #.# ###",
    "1": "##. .#. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "k": "#.. #.# ##. #.# #.#",
}
# In thin fonts, 1 has no foot and a whole-cell stem. Its flag may overhang the gap before it.
_THIN_ONE = ("###", ".##", ".##", ".##", ".##")
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"

# Tile height in rows: the pixels between a digit's horizontal bars, in a whole-cell font.
_COUNTER_HEIGHTS = {4: 1, 5: 1, 6: 2, 7: 2, 8: 2, 9: 3, 10: 4, 11: 4, 12: 4}

type _Bitmap = list[str]
"""Rows of pixels: "#" is set and "." is clear."""


class _Font(NamedTuple):
    """Horizontal metrics, in pixels."""

    stem: int
    counter: int
    """The space between a digit's two stems."""
    gap: int
    margin: float

    def render_line(self, text: str, glyph_row: int) -> str:
        line = ""
        for character in text:
            gap = self.gap if line else 0
            if character == "1" and self.stem == 1:
                line += "." * min(gap, 1) + _THIN_ONE[glyph_row]
                continue
            left, middle, right = list(_GLYPHS[character].split()[glyph_row])
            middle_width = self.stem if character == "1" else self.counter
            line += "." * gap + left * self.stem + middle * middle_width + right * self.stem
        return line


_FONTS = (
    _Font(2, 4, 2, margin=6),
    _Font(2, 2, 2, margin=2),
    _Font(1, 2, 2, margin=1.5),
    _Font(1, 2, 1, margin=1),
    _Font(1, 1, 1, margin=1),
)


def render_large_text(text: str, width: int, height: int, style: CellStyle) -> list[Row] | None:
    """Return `text` centred in `width` by `height` cells, or None if no font fits."""
    bitmap = _render_bitmap(text, width, height)
    if bitmap is None:
        return None
    return [
        [
            _make_quadrant_cell(pixels, style)
            for pixels in _get_cell_pixels_with_row_above(bitmap, y)
        ]
        for y in range(height)
    ]


@lru_cache(maxsize=128)
def _render_bitmap(text: str, width: int, height: int) -> _Bitmap | None:
    if height not in _COUNTER_HEIGHTS or not set(text) <= _GLYPHS.keys():
        return None
    pixel_width, pixel_height = 2 * width, 2 * height
    fitting = (f for f in _FONTS if len(f.render_line(text, 0)) + 2 * f.margin <= pixel_width)
    if (font := next(fitting, None)) is None:
        return None
    counter_height = _COUNTER_HEIGHTS[height] if font.stem == 2 else 1
    lines = [
        font.render_line(text, glyph_row)
        for glyph_row, repeat_count in enumerate((1, counter_height, 1, counter_height, 1))
        for _ in range(repeat_count)
    ]
    left, top = (pixel_width - len(lines[0])) // 2, (pixel_height - len(lines)) // 2
    offsets = [x for x in (left, left + 1, left - 1) if 0 < x < pixel_width - len(lines[0])]

    def position_lines(x: int) -> _Bitmap:
        rows = [""] * top + ["." * x + line for line in lines] + [""] * pixel_height
        return [row.ljust(pixel_width, ".") for row in rows[:pixel_height]]

    return min(map(position_lines, offsets), key=_count_half_cell_vertical_stems)


def _count_half_cell_vertical_stems(bitmap: _Bitmap) -> int:
    return sum(
        pixels[:4] in ("#.#.", ".#.#")
        for y in range(len(bitmap) // 2)
        for pixels in _get_cell_pixels_with_row_above(bitmap, y)
    )


def _get_cell_pixels_with_row_above(bitmap: _Bitmap, y: int) -> list[str]:
    """Return six pixels for each cell of row `y`: the two above it, then its own four."""
    above, upper, lower = bitmap[2 * y - 1], bitmap[2 * y], bitmap[2 * y + 1]
    return [above[x : x + 2] + upper[x : x + 2] + lower[x : x + 2] for x in range(0, len(upper), 2)]


@lru_cache(maxsize=256)
def _make_quadrant_cell(pixels: str, style: CellStyle) -> Cell:
    above, own = pixels[:2], pixels[2:]
    # Below a bar, a background in the text colour only makes that bar one pixel thicker.
    is_inverted = own[:2] == "##" or (above == "##" and "#" in own[:2])
    foreground, background = style.foreground, style.background
    if is_inverted:
        foreground, background = background, foreground
    index = sum(1 << bit for bit, pixel in enumerate(own) if (pixel == "#") != is_inverted)
    return (
        (_QUADRANTS[index], CellStyle(foreground, background))
        if index
        else make_solid_cell(background)
    )
