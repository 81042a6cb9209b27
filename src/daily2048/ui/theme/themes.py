"""The colours of each theme, chosen separately for each colour depth."""

from collections.abc import Sequence
from typing import NamedTuple

from daily2048.ui.theme.colours import DEFAULT_BACKGROUND, DEFAULT_FOREGROUND


class ThemeColours(NamedTuple):
    background: str
    panel: str
    """The background of buttons, fields and the footer."""
    text: str
    muted: str
    accent: str
    good: str
    warning: str
    bad: str
    board: str
    """The frame and the gutters between tiles."""
    empty: str
    """A cell with no tile."""


class Theme(NamedTuple):
    is_dark: bool
    colours: ThemeColours
    tiles: list[str]
    """The backgrounds of the tiles 2, 4, 8 and so on."""
    tile_foregrounds: list[str]
    """A tile's number uses the first of these that has enough contrast."""
    glow: Sequence[str] = ()
    """The halo of large tiles, faintest first. Truecolor interpolates; 256 colours do not."""


def _parse_ansi_colour_indices(indices: str) -> list[str]:
    return [f"color({index})" for index in indices.split()]


def _parse_hex_codes(codes: str) -> list[str]:
    return [f"#{code}" for code in codes.split()]


TRUECOLOR_THEMES = {
    "classic": Theme(
        False,
        ThemeColours(
            *_parse_hex_codes(
                "faf8ef e9e1d3 4a4036 6b6054 9c4a12 2a6b30 805a00 b3261e bbada0 cdc1b4"
            )
        ),
        _parse_hex_codes(
            "f3ebe1 eedcb3 f2b179 f58f56 f4705a d43716 f6e38e f3cb4a ecad25 d4860b ffd21f"
            " 3c3a32 6d3fa0 1f5fa8 0b7566 a31d5c 16140f"
        ),
        _parse_hex_codes("725d45 3d2a18 fffdf8 000000 ffffff"),
        _parse_hex_codes("d6c09c ecd29c fbe6ac"),
    ),
    "dark": Theme(
        True,
        ThemeColours(
            *_parse_hex_codes(
                "17161d 2c2a37 ece8f4 a9a3ba ffb454 8fd694 f2d05e ff8a80 262430 34313f"
            )
        ),
        _parse_hex_codes(
            "5a5670 4a6796 2b7f85 3aa675 e88d4f e5584f f3dd8c f0c344 e59a1a f77fb0 ffd91f"
            " b79cff 6a45d8 4fc3f7 146b57 c2185b ffffff"
        ),
        _parse_hex_codes("f7f4fc 1b1608 000000 ffffff"),
        _parse_hex_codes("41335c 5c3a82 8a47a3"),
    ),
    # Consecutive tiles alternate between light and dark, so no two differ by hue alone.
    "contrast": Theme(
        True,
        ThemeColours(
            *_parse_hex_codes(
                "000000 303030 ffffff d7d7d7 ffd700 5fd7ff ffd700 ff9f5f 3a3a3a 000000"
            )
        ),
        _parse_hex_codes(
            "ffffff 0064b4 f0e442 a84400 9fdcff 00735a ffc04d 7a3fc4 b8f5d8 b0246c ffff00"
            " 2f4fe0 ffc9e6 5f6b00 d0d0ff 8c5a00 00ffff"
        ),
        _parse_hex_codes("000000 ffffff"),
        _parse_hex_codes("505050 808080"),
    ),
}

# The entries nearest to the classic board's beiges are greys, so these are not conversions.
EIGHT_BIT_THEMES = {
    "classic": Theme(
        False,
        ThemeColours(*_parse_ansi_colour_indices("231 255 236 239 94 22 94 160 137 180")),
        _parse_ansi_colour_indices(
            "230 223 215 209 203 160 228 221 214 172 220 236 55 25 23 125 233"
        ),
        _parse_ansi_colour_indices("94 236 231 16"),
        _parse_ansi_colour_indices("178 222"),
    ),
    "dark": Theme(
        True,
        ThemeColours(*_parse_ansi_colour_indices("233 236 255 146 215 114 221 210 235 237")),
        _parse_ansi_colour_indices("240 61 24 72 209 167 229 221 214 211 220 147 56 81 23 125 231"),
        _parse_ansi_colour_indices("231 233 16"),
        _parse_ansi_colour_indices("60"),
    ),
    "contrast": Theme(
        True,
        ThemeColours(*_parse_ansi_colour_indices("16 236 231 252 220 81 220 215 237 16")),
        _parse_ansi_colour_indices("231 25 227 124 153 23 215 55 158 125 226 27 218 58 189 94 51"),
        _parse_ansi_colour_indices("16 231"),
        _parse_ansi_colour_indices("240 244"),
    ),
}

# Keyed by `Theme.is_dark`. Colours 2, 3 and 6 are light in some terminals and dark in others, so
# no foreground is safe on them.
SIXTEEN_COLOUR_THEMES = {
    True: Theme(
        True,
        ThemeColours(*_parse_ansi_colour_indices("0 4 15 7 11 10 11 9 8 0")),
        _parse_ansi_colour_indices("7 15 14 12 13 9 4 5 1 10 11"),
        _parse_ansi_colour_indices("0 15"),
    ),
    False: Theme(
        False,
        ThemeColours(*_parse_ansi_colour_indices("15 7 0 0 4 4 5 1 8 7")),
        _parse_ansi_colour_indices("15 14 12 13 9 1 4 5 0 10 11"),
        _parse_ansi_colour_indices("0 15"),
    ),
}

MONOCHROME_THEME = Theme(
    True,
    ThemeColours._make(
        DEFAULT_BACKGROUND
        if name in ("background", "panel", "board", "empty")
        else DEFAULT_FOREGROUND
        for name in ThemeColours._fields
    ),
    [DEFAULT_FOREGROUND],
    [DEFAULT_BACKGROUND],
)
