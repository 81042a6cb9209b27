"""A theme and a tile set, fitted to the terminal's colour depth."""

from enum import Enum

from daily2048.config.tile_sets import TileSet
from daily2048.ui.theme.cell_style import CellStyle
from daily2048.ui.theme.colours import (
    DEFAULT_BACKGROUND,
    MIN_CONTRAST_RATIO,
    compute_contrast_ratio,
    quantize_to_256,
    sample_gradient,
    scale_channels,
)
from daily2048.ui.theme.themes import (
    EIGHT_BIT_THEMES,
    MONOCHROME_THEME,
    SIXTEEN_COLOUR_THEMES,
    TRUECOLOR_THEMES,
)

# Blue is reduced most, because equal factors turn yellow to olive.
_SHADOW_FACTORS = (0.9, 0.86, 0.82)
# Where colours cannot be blended, a fade switches to its end colour past this fraction.
_FADE_THRESHOLD = 0.6


class ColourDepth(Enum):
    """The values are Rich's names for colour systems."""

    TRUECOLOR = "truecolor"
    EIGHT_BIT = "256"
    SIXTEEN = "standard"
    NONE = None


class Palette:
    def __init__(
        self, theme_name: str, tile_set: TileSet, depth: ColourDepth, large_numerals: bool = True
    ) -> None:
        self.has_large_numerals = large_numerals
        self.depth = depth
        self.can_blend = depth in (ColourDepth.TRUECOLOR, ColourDepth.EIGHT_BIT)
        self.is_monochrome = depth is ColourDepth.NONE
        self.theme = {
            ColourDepth.TRUECOLOR: TRUECOLOR_THEMES[theme_name],
            ColourDepth.EIGHT_BIT: EIGHT_BIT_THEMES[theme_name],
            ColourDepth.SIXTEEN: SIXTEEN_COLOUR_THEMES[TRUECOLOR_THEMES[theme_name].is_dark],
            ColourDepth.NONE: MONOCHROME_THEME,
        }[depth]
        self.tile_set = tile_set
        self.colours = self.theme.colours
        self._tile_colours: list[str] = []

    @property
    def outline(self) -> str:
        """The colour of the border of a card or a button."""
        return self.blend(self.colours.muted, self.colours.background, 0.55)

    def make_style(self, colour: str = "", background: str = "", bold: bool = False) -> CellStyle:
        """Return a text style. `colour` and `background` default to the theme's."""
        # Many sixteen-colour terminals draw bold black as grey.
        bold = bold and self.depth is not ColourDepth.SIXTEEN
        return CellStyle(colour or self.colours.text, background or self.colours.background, bold)

    def make_contrasting_style(self, background: str) -> CellStyle:
        """Return a bold style whose text is legible on `background`."""
        if self.is_monochrome:
            foreground = DEFAULT_BACKGROUND if background != DEFAULT_BACKGROUND else ""
        else:
            foreground = next(
                candidate
                for candidate in self.theme.tile_foregrounds
                if compute_contrast_ratio(candidate, background) >= MIN_CONTRAST_RATIO
            )
        return self.make_style(foreground, background, bold=True)

    def get_tile_colour(self, value: int) -> str:
        """Return the background of the tile `value`. Past the theme's last, colours repeat."""
        while len(self._tile_colours) < value.bit_length() - 1:
            index = len(self._tile_colours)
            colour = self.theme.tiles[index % len(self.theme.tiles)]
            if self.can_blend:
                colour = self.tile_set.colours.get(2 << index, colour)
            if self.depth is ColourDepth.EIGHT_BIT:
                used = (self.colours.board, self.colours.empty, *self._tile_colours)
                colour = quantize_to_256(colour, excluded=used)
            self._tile_colours.append(colour)
        return self._tile_colours[value.bit_length() - 2]

    def blend(self, start: str, end: str, fraction: float) -> str:
        """Return the displayable colour at `fraction` (0 to 1) of the way from `start` to `end`."""
        if not self.can_blend or not 0 < fraction < 1:
            return end if fraction > _FADE_THRESHOLD else start
        colour = sample_gradient((start, end), fraction)
        return quantize_to_256(colour) if self.depth is ColourDepth.EIGHT_BIT else colour

    def get_shadow_colour(self, colour: str) -> str:
        """Return a darker `colour`, or `colour` itself where no darker one has the same hue."""
        if self.depth is not ColourDepth.TRUECOLOR:
            return colour
        return scale_channels(colour, _SHADOW_FACTORS)

    def get_glow_colour(self, intensity: float) -> str:
        """Return the halo colour for `intensity`, from 0 to 1. The theme must have a glow."""
        stops = self.theme.glow
        if self.depth is ColourDepth.TRUECOLOR:
            return sample_gradient(stops, intensity)
        return stops[round(intensity * (len(stops) - 1))]
