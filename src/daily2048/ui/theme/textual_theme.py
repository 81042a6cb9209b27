"""The palette as a Textual theme, so that Textual's widgets match the drawn ones."""

import os

from rich.color import ANSI_COLOR_NAMES, Color
from rich.color_triplet import ColorTriplet
from rich.console import Console
from textual import constants
from textual.theme import Theme

from daily2048.ui.theme.palette import ColourDepth, Palette
from daily2048.ui.theme.themes import ThemeColours

_ANSI_NAMES = {number: f"ansi_{name}" for name, number in ANSI_COLOR_NAMES.items() if number < 16}
_FOOTER_PARTS = ("footer", "footer-item", "footer-key", "footer-description")
_FIRST_GREY_INDEX = 232


def detect_colour_depth() -> ColourDepth:
    """Return the depth that Textual will use. The palette needs it before the app exists."""
    if os.environ.get("NO_COLOR"):
        return ColourDepth.NONE
    system = constants.COLOR_SYSTEM
    if system == "auto":
        system = Console(force_terminal=True, legacy_windows=False).color_system
    return ColourDepth(system) if system in ("truecolor", "256") else ColourDepth.SIXTEEN


def build_textual_theme(palette: Palette) -> Theme:
    colours = ThemeColours(*(_convert_to_css_colour(palette, colour) for colour in palette.colours))
    # With sixteen colours, bold black is drawn as grey.
    strong_style = "bold" if palette.can_blend or palette.is_monochrome else "none"
    cursor_style = {
        "foreground": colours.background,
        "background": colours.accent,
        "text-style": "bold reverse underline" if palette.is_monochrome else strong_style,
    }
    # Black would turn a warm light background grey.
    backdrop = "#000000 35%" if palette.theme.is_dark else f"{colours.muted} 45%"
    return Theme(
        name="daily2048",
        dark=palette.theme.is_dark,
        ansi=not palette.can_blend,
        primary=colours.accent,
        accent=colours.accent,
        foreground=colours.text,
        background=colours.background,
        surface=colours.background,
        panel=colours.panel,
        success=colours.good,
        warning=colours.warning,
        error=colours.bad,
        variables={
            **{
                f"{cursor}-{part}": value
                for cursor in ("block-cursor", "input-cursor")
                for part, value in cursor_style.items()
            },
            "block-cursor-blurred-foreground": colours.text,
            "block-cursor-blurred-background": colours.panel,
            "block-hover-background": colours.panel,
            "input-selection-background": colours.accent,
            "input-selection-foreground": colours.background,
            "ansi-background": colours.background,
            "ansi-foreground": colours.text,
            **{f"{part}-background": colours.panel for part in _FOOTER_PARTS},
            "strong-style": strong_style,
            "footer-key-foreground": colours.accent,
            "footer-description-foreground": colours.text,
            "outline": _convert_to_css_colour(palette, palette.outline),
            "panel": colours.panel,
            "surface": colours.background,
            "text": colours.text,
            "text-muted": colours.muted,
            "text-disabled": colours.muted,
            "foreground-muted": colours.muted,
            "scrollbar": colours.muted,
            "scrollbar-background": colours.panel,
            "backdrop": backdrop if palette.depth is ColourDepth.TRUECOLOR else "transparent",
            "button-style": "underline" if palette.is_monochrome else "none",
        },
    )


def _convert_to_css_colour(palette: Palette, colour: str) -> str:
    """Return the CSS colour that Textual will display as exactly `colour`."""
    if palette.is_monochrome:
        return "ansi_default"
    parsed = Color.parse(colour)
    index = parsed.number or 0
    if not palette.can_blend:
        return _ANSI_NAMES[index]
    if index >= _FIRST_GREY_INDEX:
        # Rich maps a grey to 25 even steps, so a grey entry's own RGB value selects another entry.
        level = round(255 * (index - _FIRST_GREY_INDEX + 1) / 25)
        return ColorTriplet(level, level, level).hex
    return parsed.get_truecolor().hex
