"""Legibility and distinctness of each theme at each colour depth."""

from itertools import pairwise

import pytest
from rich.color import Color, ColorSystem
from support.rendering import make_palette

from daily2048.config.settings import THEMES
from daily2048.ui.rendering.grid import TileShape
from daily2048.ui.rendering.tiles import render_tile
from daily2048.ui.theme.colours import compute_contrast_ratio, parse_rgb
from daily2048.ui.theme.palette import ColourDepth
from daily2048.ui.theme.textual_theme import build_textual_theme

VALUES = [2**power for power in range(1, 18)]
COLOUR_DEPTHS = [ColourDepth.TRUECOLOR, ColourDepth.EIGHT_BIT, ColourDepth.SIXTEEN]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("tiles", ["numbers", "garden", "cosmos"])
@pytest.mark.parametrize("depth", COLOUR_DEPTHS)
def test_tiles_are_legible_and_distinct(theme, tiles, depth):
    palette = make_palette(theme, tiles, depth)
    for value in VALUES:
        row = render_tile(palette, TileShape(9, 4), value)[1]
        styles = {style for character, style in row if character != " "}
        assert styles
        for foreground, background, _, _ in styles:
            assert palette.get_tile_colour(value) in (foreground, background)
            assert compute_contrast_ratio(foreground, background) >= 4.5, value
    backgrounds = [parse_rgb(palette.get_tile_colour(value)) for value in VALUES]
    empty, board = parse_rgb(palette.colours.empty), parse_rgb(palette.colours.board)
    assert not set(backgrounds) & {empty, board}
    assert all(first != second for first, second in pairwise(backgrounds))
    assert len(set(backgrounds)) == (11 if depth is ColourDepth.SIXTEEN else len(VALUES))
    assert empty != board


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("depth", COLOUR_DEPTHS)
def test_text_is_legible(theme, depth):
    colours = make_palette(theme, depth=depth).colours
    for name in ("text", "muted", "accent", "good", "warning", "bad"):
        assert compute_contrast_ratio(getattr(colours, name), colours.background) >= 4.5, name
    for name in ("text", "muted", "accent"):
        assert compute_contrast_ratio(getattr(colours, name), colours.panel) >= 4.5, name


@pytest.mark.parametrize("depth", COLOUR_DEPTHS[:2])
def test_consecutive_high_contrast_tiles_differ_in_luminance(depth):
    colours = map(make_palette("contrast", depth=depth).get_tile_colour, VALUES)
    assert min(compute_contrast_ratio(*pair) for pair in pairwise(colours)) >= 3


def test_the_classic_board_is_warm_in_256_colours():
    theme = make_palette(depth=ColourDepth.EIGHT_BIT).theme
    for colour in (theme.colours.board, theme.colours.empty, *theme.glow, *theme.tiles[:11]):
        red, _, blue = parse_rgb(colour)
        assert red - blue >= 40, colour


@pytest.mark.parametrize("theme", THEMES)
def test_textual_shows_the_same_256_colours_as_the_drawn_widgets(theme):
    palette = make_palette(theme, depth=ColourDepth.EIGHT_BIT)
    css, colours = build_textual_theme(palette), palette.colours
    for css_colour, expected in [
        (css.background, colours.background),
        (css.panel, colours.panel),
        (css.foreground, colours.text),
        (css.accent, colours.accent),
        (css.variables["text-muted"], colours.muted),
    ]:
        assert (
            f"color({Color.parse(css_colour).downgrade(ColorSystem.EIGHT_BIT).number})" == expected
        )
