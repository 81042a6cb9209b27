"""Drawing bar charts and progress bars."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, clamp

from daily2048.ui.rendering.cell_buffer import CellBuffer, make_solid_cell
from daily2048.ui.rendering.tiles import abbreviate_number
from daily2048.ui.theme.cell_style import CellStyle
from daily2048.ui.theme.palette import Palette

_EIGHTH_BLOCKS = " ▁▂▃▄▅▆▇█"
_MIN_BAR_WIDTH, _MAX_BAR_WIDTH = 2, 4
_MAX_BAR_COUNT = 30


class Bar(NamedTuple):
    """One column of a bar chart. `label` has at most two characters."""

    label: str
    value: int
    colour: str


class TileBar(NamedTuple):
    """One row of a horizontal chart, in the colour of `tile`, with `note` after the bar."""

    label: str
    tile: int
    fraction: float
    note: str


def draw_vertical_level_bars(
    buffer: CellBuffer, region: Region, columns: Sequence[tuple[float, CellStyle]]
) -> None:
    """Draw one cell column for each (level from 0 to 1, style), from the left of `region`."""
    for x, (level, style) in enumerate(columns, region.x):
        full_count, remainder = divmod(max(1, round(level * region.height * 8)), 8)
        top = region.bottom - full_count
        # Block glyphs leave hairlines in many fonts, so full cells use the background colour.
        buffer.blit(x, top, [[make_solid_cell(style.foreground)]] * full_count)
        if remainder:
            buffer.write(x, top - 1, _EIGHTH_BLOCKS[remainder], style)


def compute_max_bar_count(width: int) -> int:
    """Return how many bars `draw_bar_chart` can draw in `width` columns."""
    return clamp((width + 1) // (_MIN_BAR_WIDTH + 1), 1, _MAX_BAR_COUNT)


def draw_bar_chart(
    buffer: CellBuffer, palette: Palette, region: Region, bars: Sequence[Bar], maximum: int
) -> None:
    """Draw `bars` of equal width, with labels in the last row. `maximum` is a full bar's value.

    A value is written above its bar if the bar is wide enough.
    """
    bar_width = clamp((region.width + 1) // len(bars) - 1, _MIN_BAR_WIDTH, _MAX_BAR_WIDTH)
    has_values = region.height > 4 and bar_width >= min(3, len(str(maximum - 1)))
    plot_height = region.height - 1 - has_values
    muted = palette.make_style(palette.colours.muted)
    for index, bar in enumerate(bars):
        x, level = region.x + index * (bar_width + 1), bar.value / max(1, maximum)
        plot = Region(x, region.y + has_values, bar_width, plot_height)
        draw_vertical_level_bars(
            buffer, plot, [(level, palette.make_style(bar.colour))] * bar_width
        )
        buffer.write_centred(x, bar_width, plot.bottom, bar.label, muted)
        if has_values:
            row_count = -(-max(1, round(level * plot_height * 8)) // 8)
            value = abbreviate_number(bar.value, max(3, bar_width))
            y = plot.bottom - row_count - 1
            buffer.write(x + max(0, bar_width - len(value)) // 2, y, value, palette.make_style())


def draw_horizontal_tile_bar_chart(
    buffer: CellBuffer, palette: Palette, region: Region, bars: Sequence[TileBar]
) -> None:
    """Draw as many of `bars` as fit in `region`, double-spaced if they all fit that way."""
    spacing = 2 if 2 * len(bars) <= region.height else 1
    label_width = 1 + max(len(bar.label) for bar in bars)
    note_width = 1 + max(len(bar.note) for bar in bars)
    for index, bar in enumerate(bars[: max(0, region.height)]):
        y = region.y + spacing * index + spacing - 1
        length = max(1, round(bar.fraction * (region.width - label_width - note_width)))
        x = buffer.write(region.x, y, f"{bar.label} ".rjust(label_width), palette.make_style())
        x = buffer.write(x, y, "▇" * length, palette.make_style(palette.get_tile_colour(bar.tile)))
        buffer.write(x + 1, y, bar.note, palette.make_style(palette.colours.muted))


def draw_progress_bar(
    buffer: CellBuffer, palette: Palette, x: int, y: int, width: int, fraction: float
) -> None:
    """Draw a line of `width` cells, of which `fraction` (0 to 1) is highlighted."""
    filled_width = round(width * fraction)
    buffer.write(x, y, "─" * width, palette.make_style(palette.outline))
    buffer.write(x, y, "━" * filled_width, palette.make_style(palette.colours.good))
