"""The regions of a board screen's widgets, for a window of any size."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from daily2048 import engine
from daily2048.ui.rendering.grid import find_largest_grid, find_least_overflowing_grid

MIN_WINDOW_SIZE = Size(40, 15)

_MIN_WIDTH_TO_PREFER_WIDE = 72
_MIN_WIDTH_FOR_BROAD_SIDEBAR = 110
_MIN_HEIGHT_FOR_OPTIONAL_FOOTER = 17
_MIN_HEIGHT_FOR_EXTRA_MESSAGE_ROW = 41
_MIN_SIDEBAR_HEIGHT = 12
_PREFERRED_SIDEBAR_HEIGHT = 21
_MAX_SIDEBAR_HEIGHT = 37
_PREFERRED_BAR_WIDTH = 44
MAX_BAR_HEIGHT = 3


class LayoutConstraints(NamedTuple):
    board_size: engine.Size
    message_rows: int
    timeline_rows: int = 0
    is_footer_required: bool = True
    """False if the sidebar has enough buttons to do without the footer."""


class LayoutRegions(NamedTuple):
    """An empty region hides its widget."""

    board: Region = Region()
    sidebar: Region = Region()
    timeline: Region = Region()
    message: Region = Region()
    footer: Region = Region()

    @property
    def is_wide(self) -> bool:
        """Whether the sidebar is beside the board rather than above it."""
        return self.sidebar.x >= self.board.right


@lru_cache(maxsize=16)
def compute_layout(window: Size, constraints: LayoutConstraints) -> LayoutRegions | None:
    """Return the regions for `window`, or None if the board cannot fit."""
    if window.width < MIN_WINDOW_SIZE.width or window.height < MIN_WINDOW_SIZE.height:
        return None
    wide = _compute_wide_layout(window, constraints)
    narrow = _compute_narrow_layout(window, constraints)
    is_cramped = window.width < _MIN_WIDTH_TO_PREFER_WIDE
    if wide and narrow and is_cramped and narrow.board.area > wide.board.area:
        return narrow
    if wide or narrow or constraints.message_rows == 1:
        return wide or narrow
    # A long message is truncated if the board would otherwise not fit.
    return compute_layout(window, constraints._replace(message_rows=constraints.message_rows - 1))


def compute_min_window_size(window: Size, constraints: LayoutConstraints) -> Size:
    """Return the size nearest to `window` in which the board fits."""
    other_rows = 1 + constraints.timeline_rows + constraints.message_rows + 1
    grid = find_least_overflowing_grid(
        constraints.board_size, window.width, window.height - other_rows
    )
    return Size(
        max(grid.width, MIN_WINDOW_SIZE.width),
        max(grid.height + other_rows, MIN_WINDOW_SIZE.height),
    )


def _compute_wide_layout(window: Size, constraints: LayoutConstraints) -> LayoutRegions | None:
    width, height = window
    sidebar_width, gap = (35, 5) if width >= _MIN_WIDTH_FOR_BROAD_SIDEBAR else (30, 2)
    board_size, message_rows, timeline_rows, is_footer_required = constraints
    reserved_rows = 2 if height >= _MIN_HEIGHT_FOR_EXTRA_MESSAGE_ROW else 1
    message_rows = max(reserved_rows, message_rows)
    free_width = width - sidebar_width - gap - 2
    # Row 0 is a margin, and the last row is the footer.
    free_rows, footer_rows = height - 2 - timeline_rows - message_rows, 1
    grid = find_largest_grid(board_size, free_width, free_rows)
    if message_rows > reserved_rows and not is_footer_required:
        # A long message replaces the footer if it would otherwise shrink the board.
        larger_grid = find_largest_grid(board_size, free_width, free_rows + 1)
        if larger_grid != grid:
            grid, free_rows, footer_rows = larger_grid, free_rows + 1, 0
    if grid is None or free_rows < _MIN_SIDEBAR_HEIGHT - 1:
        return None
    content_height = max(grid.height, min(free_rows, _PREFERRED_SIDEBAR_HEIGHT))
    content_width = grid.width + gap + sidebar_width
    gap_rows = int(timeline_rows > 0 and free_rows > content_height)
    left, top = (width - content_width) // 2, 1 + (free_rows - content_height - gap_rows) // 2
    bottom = top + content_height + gap_rows
    # In a low window, the sidebar's title may use the margin.
    sidebar_top = 0 if content_height < _PREFERRED_SIDEBAR_HEIGHT - 1 else top
    sidebar_height = min(top + content_height - sidebar_top, _MAX_SIDEBAR_HEIGHT)
    return LayoutRegions(
        board=Region(left, top + (content_height - grid.height) // 2, grid.width, grid.height),
        sidebar=Region(left + grid.width + gap, sidebar_top, sidebar_width, sidebar_height),
        timeline=Region(left, bottom, content_width, timeline_rows),
        message=Region(0, bottom + timeline_rows, width, message_rows),
        footer=Region(0, height - 1, width, footer_rows),
    )


def _compute_narrow_layout(window: Size, constraints: LayoutConstraints) -> LayoutRegions | None:
    width, height = window
    board_size, message_rows, timeline_rows, is_footer_required = constraints
    footer_rows = int(is_footer_required or height >= _MIN_HEIGHT_FOR_OPTIONAL_FOOTER)
    free_rows = height - footer_rows - timeline_rows - message_rows
    grid = find_largest_grid(board_size, width, free_rows - 1)
    if grid is None:
        return None
    bar_height = min(MAX_BAR_HEIGHT, free_rows - grid.height)
    bar_width = min(width, max(grid.width, _PREFERRED_BAR_WIDTH))
    left, top = (width - bar_width) // 2, (free_rows - grid.height - bar_height) // 2
    bottom = top + bar_height + grid.height
    return LayoutRegions(
        board=Region((width - grid.width) // 2, top + bar_height, grid.width, grid.height),
        sidebar=Region(left, top, bar_width, bar_height),
        timeline=Region(left, bottom, bar_width, timeline_rows),
        message=Region(0, bottom + timeline_rows, width, message_rows),
        footer=Region(0, height - 1, width, footer_rows),
    )


class RegionLayout(Layout):
    """A Textual layout that takes every widget's region from one callback, in a single pass."""

    name = "regions"

    def __init__(self, compute_regions: Callable[[Size], dict[Widget, Region]]) -> None:
        self._compute_regions = compute_regions

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        return [
            WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, widget)
            for widget, region in self._compute_regions(size).items()
            if region and widget in children
        ]
