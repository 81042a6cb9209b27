"""Drawing a month of dailies."""

from calendar import Calendar
from collections.abc import Mapping
from datetime import date

from textual.geometry import Region

from daily2048.game.summary import GameSummary
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.theme.palette import Palette

CALENDAR_WIDTH = 36
WIDE_CALENDAR_WIDTH = 57

_WEEKDAY_NAMES = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_WON_MARK, _PLAYED_MARK = "★", "•"


def draw_calendar(
    buffer: CellBuffer,
    palette: Palette,
    region: Region,
    dailies: Mapping[str, GameSummary],
    selected_day: date,
    today: date,
) -> None:
    """Draw the month of `selected_day`, each played day in the colour of its highest tile.

    `dailies` is keyed by ISO date. Clicks run `turn_month(step)` and `open_day(iso_date)`.
    """
    colours, make_style = palette.colours, palette.make_style
    weeks = Calendar().monthdatescalendar(selected_day.year, selected_day.month)
    column_pitch = (region.width - 1) // 7
    row_pitch = max(1, min(3, (region.height - 2) // 6))
    day_width, width = column_pitch - 1, 7 * column_pitch + 1
    title = f"{selected_day:%B %Y}"
    buffer.write_centred(region.x, width, region.y, title, make_style(bold=True))
    button_style = make_style(background=colours.panel, bold=True)
    buffer.write(region.x + 1, region.y, " ‹ ", button_style, "turn_month(-1)")
    buffer.write(region.x + width - 4, region.y, " › ", button_style, "turn_month(1)")
    for weekday, name in enumerate(_WEEKDAY_NAMES):
        x = region.x + 1 + weekday * column_pitch
        buffer.write_centred(x, day_width, region.y + 1, name, make_style(colours.muted))
    for week_index, week in enumerate(weeks):
        for day in (day for day in week if day.month == selected_day.month):
            cell = Region(
                region.x + 1 + day.weekday() * column_pitch,
                region.y + 2 + week_index * row_pitch,
                day_width,
                max(1, row_pitch - 1),
            )
            _draw_day(buffer, palette, cell, day, dailies.get(day.isoformat()), today)
            if day == selected_day:
                cursor_style = make_style(colours.accent, bold=True)
                buffer.write(cell.x - 1, cell.y, "[", cursor_style)
                buffer.write(cell.right, cell.y, "]", cursor_style)


def _draw_day(
    buffer: CellBuffer,
    palette: Palette,
    cell: Region,
    day: date,
    daily: GameSummary | None,
    today: date,
) -> None:
    """Draw the day's number, and in a second row, if `cell` has one, its highest tile."""
    colours, mark = palette.colours, " "
    if daily and daily.highest_tile:
        style = palette.make_contrasting_style(palette.get_tile_colour(daily.highest_tile))
        mark = _WON_MARK if daily.won else _PLAYED_MARK if palette.is_monochrome else " "
    else:
        background = colours.panel if day <= today or cell.height > 1 else ""
        style = palette.make_style(colours.muted if day > today else "", background)
    buffer.fill(cell, style.background)
    label = f"{day.day:>2}{mark}"
    x = cell.x + (cell.width - 2) // 2
    buffer.write(x, cell.y, label, style._replace(underline=day == today))
    if cell.height > 1 and daily and daily.highest_tile:
        tile = str(daily.highest_tile)
        buffer.write_centred(cell.x, cell.width, cell.y + 1, tile, style._replace(bold=False))
    buffer.add_click_target(*cell, f"open_day('{day}')")
