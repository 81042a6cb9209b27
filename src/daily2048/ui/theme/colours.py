"""Colour arithmetic. A colour is a Rich colour name: `#rrggbb` or `color(n)`."""

from collections.abc import Sequence
from functools import cache, lru_cache

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet

MIN_CONTRAST_RATIO = 4.5
"""WCAG 2's minimum for text, at level AA."""

# Placeholders for the terminal's own two colours, which are all that NO_COLOR allows.
DEFAULT_FOREGROUND, DEFAULT_BACKGROUND = "default foreground", "default background"


@lru_cache(maxsize=1024)
def parse_rgb(colour: str) -> ColorTriplet:
    return Color.parse(colour).get_truecolor()


def compute_luminance(colour: str) -> float:
    """Return the relative luminance of `colour`, from 0 to 1, as WCAG 2 defines it."""
    red, green, blue = (
        channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
        for channel in parse_rgb(colour).normalized
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def compute_contrast_ratio(first: str, second: str) -> float:
    """Return the WCAG 2 contrast ratio of two colours, from 1 to 21."""
    darker, lighter = sorted((compute_luminance(first), compute_luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def scale_channels(colour: str, factors: tuple[float, float, float]) -> str:
    """Multiply the red, green and blue channels of `colour` by `factors`, each 0 to 1."""
    channels = zip(parse_rgb(colour), factors, strict=True)
    return ColorTriplet(*(round(channel * factor) for channel, factor in channels)).hex


def sample_gradient(stops: Sequence[str], fraction: float) -> str:
    """Return the colour at `fraction` (0 to 1) of a gradient through evenly spaced `stops`."""
    position = fraction * (len(stops) - 1)
    index = min(int(position), len(stops) - 2)
    return blend_rgb(parse_rgb(stops[index]), parse_rgb(stops[index + 1]), position - index).hex


@lru_cache(maxsize=1024)
def quantize_to_256(colour: str, excluded: tuple[str, ...] = ()) -> str:
    """Return the 256-colour palette entry that is nearest to `colour` and not in `excluded`.

    Rich's own conversion cannot exclude entries, so it maps several tile colours to one.
    """
    if colour.startswith("color(") and colour not in excluded:
        return colour
    red, green, blue = parse_rgb(colour)

    def compute_distance(entry: tuple[str, ColorTriplet]) -> int:
        r, g, b = entry[1]
        # An error in hue is more visible than an error in brightness.
        hue_error = (r - g - red + green) ** 2 + (g - b - green + blue) ** 2
        return 2 * (r - red) ** 2 + 4 * (g - green) ** 2 + (b - blue) ** 2 + 3 * hue_error

    entries = (entry for entry in _list_ansi_colours_16_to_255() if entry[0] not in excluded)
    return min(entries, key=compute_distance)[0]


@cache
def _list_ansi_colours_16_to_255() -> list[tuple[str, ColorTriplet]]:
    """Return entries 16 to 255. Entries 0 to 15 differ between terminals."""
    return [(f"color({n})", Color.from_ansi(n).get_truecolor()) for n in range(16, 256)]
