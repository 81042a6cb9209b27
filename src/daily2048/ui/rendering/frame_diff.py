"""Converting cell buffers to terminal output.

Textual repaints whole lines on a timer, which at 120x40 costs several times the bytes and the
latency of writing only the changed cells at once. Textual's own repaints read the same buffers
through `convert_row_to_strip`, so both paths produce the same screen.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import compress, groupby
from operator import itemgetter, ne
from typing import Any

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset
from textual.screen import Screen
from textual.strip import Strip

from daily2048.ui.rendering.cell_buffer import CellBuffer, Row
from daily2048.ui.textual_compat.private_api import can_write_frame, write_frame
from daily2048.ui.theme.cell_style import CellStyle
from daily2048.ui.theme.colours import DEFAULT_BACKGROUND, DEFAULT_FOREGROUND

# Box-drawing and block characters. Fonts draw them slightly wider than a cell so that they join,
# and xterm does not erase that overhang when the character is replaced.
_OVERHANGING_GLYPHS = frozenset(map(chr, range(0x2500, 0x25A0)))
_BLANK_OR_OVERHANGING = _OVERHANGING_GLYPHS | {" "}

_get_character, _get_style = itemgetter(0), itemgetter(1)


def convert_row_to_strip(row: Row) -> Strip:
    segments = [
        Segment("".join(map(_get_character, cells)), convert_to_rich_style(style))
        for style, cells in groupby(row, _get_style)
    ]
    return Strip(segments, len(row))


@lru_cache(maxsize=2048)
def convert_to_rich_style(style: CellStyle) -> Style:
    attributes = Style(bold=style.bold or None, underline=style.underline or None)
    if style.background in (DEFAULT_FOREGROUND, DEFAULT_BACKGROUND):
        return attributes + Style(reverse=style.background == DEFAULT_FOREGROUND or None)
    return attributes + Style(color=style.foreground or None, bgcolor=style.background)


class _EscapeRun:
    """The output for the changed cells of one background, and the terminal's state after it."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.x = self.y = 0
        self._style: CellStyle | None = None

    def append_cursor_move_and_style(self, x: int, y: int, style: CellStyle) -> None:
        """Move the cursor to column `x` and row `y`, counted from 1, and select `style`."""
        if y != self.y or x < self.x:
            self.parts.append(f"\x1b[{y};{x}H")
            self.y = y
        elif x != self.x:
            self.parts.append("\x1b[C" if x == self.x + 1 else f"\x1b[{x - self.x}C")
        # Blank cells can keep any style with this background, unless it underlines.
        current = self._style
        if current is None or ((style.foreground or current.underline) and style != current):
            self.parts.append(_format_style_change(current, style))
            self._style = style


_NO_RUN = _EscapeRun()


class FrameDiff:
    """One frame's changed cells, grouped by background so that each colour is sent once."""

    def __init__(self, screen: Screen[Any]) -> None:
        self._screen = screen
        self._runs: defaultdict[str, _EscapeRun] = defaultdict(_EscapeRun)
        self.is_possible = can_write_frame(screen)

    def add_changed_cells(self, old: CellBuffer, new: CellBuffer, origin: Offset) -> None:
        """Add the differences between two equally sized buffers at screen offset `origin`."""
        for y, (old_row, row) in enumerate(zip(old.rows, new.rows, strict=True), origin.y + 1):
            if old_row == row:
                continue
            dirty = _compute_dirty_cell_mask(old_row, row)
            style, run = None, _NO_RUN
            for x, (character, cell_style) in compress(enumerate(row, origin.x + 1), dirty):
                if x != run.x or cell_style is not style:
                    style = cell_style
                    run = self._runs[style.background]
                    run.append_cursor_move_and_style(x, y, style)
                run.parts.append(character)
                run.x = x + 1

    def write_to_terminal(self) -> None:
        if self._runs:
            output = "".join("".join(run.parts) for run in self._runs.values())
            write_frame(self._screen, output + "\x1b[0m")


def _compute_dirty_cell_mask(old_row: Row, row: Row) -> bytearray:
    """Return a flag for each cell: whether it changed, or a replaced glyph overhung it."""
    dirty = bytearray(map(ne, old_row, row, strict=True))
    start = dirty.find(1)
    while start >= 0:
        end = dirty.find(0, start)
        if start and old_row[start][0] in _OVERHANGING_GLYPHS:
            dirty[start - 1] |= row[start - 1][0] in _BLANK_OR_OVERHANGING
        if end < 0:
            break
        # An empty string is the second half of a wide character, which moves the cursor too.
        character = row[end][0]
        dirty[end] = not character or (
            old_row[end - 1][0] in _OVERHANGING_GLYPHS and character in _BLANK_OR_OVERHANGING
        )
        start = dirty.find(1, end + 1)
    return dirty


@lru_cache(maxsize=2048)
def _format_style_change(old: CellStyle | None, new: CellStyle) -> str:
    """Return the SGR sequence from `old`, which has the same background or is None, to `new`."""
    style = convert_to_rich_style(new)
    if old and style.color and (old.bold, old.underline) == (new.bold, new.underline):
        return f"\x1b[{';'.join(style.color.get_ansi_codes())}m"
    codes = style.render(" ").partition("m")[0].removeprefix("\x1b[").strip()
    return f"\x1b[0;{codes}m" if codes else "\x1b[0m"
