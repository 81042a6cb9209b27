"""Helpers for tests that inspect cell buffers without running the app."""

from daily2048.config.tile_sets import load_tile_set
from daily2048.ui.theme.palette import ColourDepth, Palette


def make_palette(theme="classic", tiles="numbers", depth=ColourDepth.TRUECOLOR):
    return Palette(theme, load_tile_set(tiles), depth)


def convert_rows_to_text(rows):
    return "\n".join("".join(character for character, _ in row) for row in rows)
