"""Drawing the scores and buttons: a column beside the board, or a bar above it."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from daily2048.engine import Direction
from daily2048.ui.input.controls import Control, make_move_control
from daily2048.ui.rendering.buttons import (
    compute_min_button_row_width,
    draw_button,
    draw_button_row,
    draw_card,
)
from daily2048.ui.rendering.cell_buffer import CellBuffer, Row, truncate_text
from daily2048.ui.rendering.numerals import render_large_text
from daily2048.ui.rendering.text import wrap_text
from daily2048.ui.theme.palette import Palette

RISE_SECONDS = 0.5
"""The duration of the animation of the points gained, at the normal animation speed."""

_MIN_HEIGHT_FOR_LOGO = 30
_MIN_HEIGHT_FOR_BLANK_ROW = 18
_LOGO_HEIGHT = 5
_CARD_HEIGHT = 4
_PAD_HEIGHT = 6
_PAD_BUTTON_WIDTH = 7
_PAD_POSITIONS = dict(zip(Direction, ((0, 1), (2, 1), (1, 0), (1, 1), (0, 0), (2, 0)), strict=True))
_MIN_LABEL_WIDTH = 5


class StyledLine(NamedTuple):
    text: str
    tone: str = "text"
    """The name of a `ThemeColours` field."""
    bold: bool = False


class SidebarContent(NamedTuple):
    title: str = ""
    subtitle: str = ""
    cards: tuple[tuple[str, str], ...] = ()
    """Up to two (label, value) pairs, shown prominently."""
    points_gained: int = 0
    """The last move's addition to the first card."""
    details: tuple[tuple[str, str], ...] = ()
    """(label, value) pairs, shown as a table."""
    lines: tuple[StyledLine, ...] = ()
    pad_directions: tuple[Direction, ...] = ()
    buttons: tuple[tuple[Control, ...], ...] = ()
    """Rows of buttons, for the column."""
    bar_buttons: tuple[Control, ...] = ()
    """The buttons that fit in the bar."""


def draw_full_sidebar(
    buffer: CellBuffer, palette: Palette, content: SidebarContent, rise_seconds: float | None
) -> None:
    """`rise_seconds` is the elapsed time of the points' animation, or None if it is not running."""
    width, is_tall = buffer.width, buffer.height >= _MIN_HEIGHT_FOR_LOGO
    muted, bold = palette.make_style(palette.colours.muted), palette.make_style(bold=True)
    y = 0
    if is_tall:
        buffer.blit(0, 0, _render_logo(palette))
        y = _LOGO_HEIGHT
    free_width = width - buffer.write(0, y, truncate_text(content.title, width), bold)
    subtitle = truncate_text(content.subtitle, free_width - 1) if free_width > 4 else ""
    buffer.write(width - cell_len(subtitle), y, subtitle, muted)
    y += 1 + is_tall
    if content.cards:
        _draw_cards_and_points_gained(buffer, palette, content, y, rise_seconds)
        y += _CARD_HEIGHT
    y += is_tall
    column_count = 1 if is_tall else 2
    column_width = width if is_tall else (width - 2) // 2
    for index, (label, value) in enumerate(content.details):
        row, column = divmod(index, column_count)
        x = (width - column_width) * column
        buffer.write(x, y + row, label, muted)
        buffer.write(x + column_width - len(value) - 1, y + row, f" {value}", bold)
    y += -(-len(content.details) // column_count) + (buffer.height >= _MIN_HEIGHT_FOR_BLANK_ROW)
    for text, tone, is_bold in content.lines:
        style = palette.make_style(getattr(palette.colours, tone), bold=is_bold)
        for line in wrap_text(text, width) or [""]:
            buffer.write(0, y, line, style)
            y += 1
    controls = _render_buttons_and_direction_pad(
        palette, width, buffer.height, y, content.pad_directions, content.buttons
    )
    top = min((target.rows.start for target in controls.click_targets), default=buffer.height)
    buffer.blit(0, top, controls.rows[top:])
    buffer.click_targets += controls.click_targets


def draw_compact_sidebar(buffer: CellBuffer, palette: Palette, content: SidebarContent) -> None:
    """One row holds the first card and the buttons. More rows add the details, then the title."""
    muted, bold = palette.make_style(palette.colours.muted), palette.make_style(bold=True)
    controls = (*map(make_move_control, content.pad_directions), *content.bar_buttons)
    y = int(buffer.height >= 3)
    label, value = content.cards[0] if content.cards else ("", "")
    label_style = muted
    if y:
        x = buffer.write(0, 0, content.title, bold) + 2
        buffer.write(x, 0, truncate_text(content.subtitle, buffer.width - x), muted)
    else:
        # Without a title row, the title's first word replaces the card's label.
        label = content.title.partition(" ")[0] if content.cards else content.title
        label_style = palette.make_style(palette.colours.accent, bold=True)
    widths = [len(control.label) + 2 for control in controls]
    gap = int(buffer.width - compute_min_button_row_width(controls) > len(label) + 1 + len(value))
    text_width = buffer.width - sum(widths) - gap * (len(widths) - 1) - 1
    label = truncate_text(label, max(_MIN_LABEL_WIDTH, text_width - len(value) - 1))
    x = buffer.write(0, y, label + " " * bool(label), label_style)
    x = buffer.write(x, y, truncate_text(value, text_width - x), bold)
    if content.points_gained and x + len(points := f" +{content.points_gained}") <= text_width:
        buffer.write(x, y, points, palette.make_style(palette.colours.accent))
    x = text_width + 1
    for control, width in zip(controls, widths, strict=True):
        draw_button(buffer, palette, x, y, width, control)
        x += width + gap
    x = 0
    for label, value in (*content.cards[1:], *content.details):
        if x + len(label) + 1 + len(value) <= buffer.width:
            x = buffer.write(x, y + 1, f"{label} ", muted)
            x = buffer.write(x, y + 1, value, bold) + 2


@lru_cache(maxsize=2)
def _render_logo(palette: Palette) -> list[Row]:
    """Return "2048" in large numerals, without their margins."""
    rows = render_large_text("2048", 17, 8, palette.make_style(palette.colours.accent))
    return [row[1:] for row in rows[2:6]] if rows and palette.has_large_numerals else []


def _draw_cards_and_points_gained(
    buffer: CellBuffer,
    palette: Palette,
    content: SidebarContent,
    y: int,
    rise_seconds: float | None,
) -> None:
    width = (buffer.width - 1) // 2
    for index, (label, value) in enumerate(content.cards):
        draw_card(buffer, palette, (buffer.width - width) * index, y, width, label, value)
    if not content.points_gained:
        return
    # The points start beside the score and end beside its label, or on the border above it.
    points = f"+{content.points_gained}"
    label, score = content.cards[0]
    free_width = width - len(points) - 5
    row = y + 1 if len(label) <= free_width else y
    colour = palette.colours.accent
    if rise_seconds is not None:
        progress = rise_seconds / RISE_SECONDS
        colour = palette.blend(palette.colours.good, colour, round(progress * 4) / 4)
        if progress < 1 / 3 and len(score) <= free_width:
            row = y + 2
    buffer.write(width - 2 - len(points), row, points, palette.make_style(colour, bold=True))


@lru_cache(maxsize=4)
def _render_buttons_and_direction_pad(
    palette: Palette,
    width: int,
    height: int,
    top: int,
    pad_directions: tuple[Direction, ...],
    buttons: tuple[tuple[Control, ...], ...],
) -> CellBuffer:
    """Render the buttons and the direction pad upward from the bottom, in the rows from `top`."""
    buffer = CellBuffer(width, height, palette.colours.background)
    rows = list(buttons)
    free_rows = height - top
    has_pad = bool(pad_directions) and free_rows >= _PAD_HEIGHT + 2 * len(rows) - 1
    if pad_directions and not has_pad:
        rows.insert(0, tuple(map(make_move_control, pad_directions)))
    free_rows -= _PAD_HEIGHT * has_pad
    is_tall = height >= _MIN_HEIGHT_FOR_LOGO and free_rows >= 3 * len(rows)
    pitch = 3 if is_tall else 2 if free_rows >= 2 * len(rows) - 1 else 1
    # A short sidebar never has a blank last row, so its buttons stay put as its text changes.
    has_blank_last_row = height >= _MIN_HEIGHT_FOR_BLANK_ROW and free_rows >= 2 * len(rows)
    y = height + (pitch == 2 and not has_blank_last_row)
    for controls in reversed(rows):
        y -= pitch
        draw_button_row(buffer, palette, 0, y, width, controls, is_tall)
    if has_pad:
        y -= _PAD_HEIGHT + (y - top > _PAD_HEIGHT)
        left = (width - 3 * _PAD_BUTTON_WIDTH - 4) // 2
        for direction in pad_directions:
            column, row = _PAD_POSITIONS[direction]
            x, control = left + column * (_PAD_BUTTON_WIDTH + 2), make_move_control(direction)
            draw_button(buffer, palette, x, y + 3 * row, _PAD_BUTTON_WIDTH, control, tall=True)
    return buffer
