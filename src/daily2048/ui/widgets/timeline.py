"""A whole game from left to right: a seek bar, or a chart of its risk once it is graded."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, override

from textual.geometry import Offset, Region, clamp

from daily2048.review.risk import RiskSeries, describe_risk
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.charts import draw_vertical_level_bars
from daily2048.ui.theme.cell_style import CellStyle
from daily2048.ui.widgets.canvas import Canvas

_COLUMNS_PER_MARKER = 4
_MIN_HEIGHT_FOR_MILESTONE_ROW = 4
_MIN_WIDTH_FOR_PADDED_LABELS = 90
_RISK_COLOURS = {"safe": "good", "tight": "warning", "dangerous": "bad"}
_AXIS_WIDTH = len("danger ")


class TimelineMarker(NamedTuple):
    move_index: int
    label: str
    colour_name: str


class Timeline(Canvas):
    """Shows `move_count` moves. `milestones` maps a move index to its new highest tile."""

    def __init__(self, move_count: int, milestones: Mapping[int, int]) -> None:
        super().__init__()
        self.move_count = move_count
        self.milestones = milestones
        self.move_index = 0
        self.markers: Sequence[TimelineMarker] = ()
        """In order of priority, which decides between markers that overlap."""
        self.has_chart = False
        self.risk_series: RiskSeries | None = None
        self._resampled_series: RiskSeries | None = None
        self._column_levels: list[float | None] = []
        self._move_index_by_offset: dict[Offset, int] = {}

    @override
    def get_render_key(self) -> object:
        cursor_x = self._get_column_for_move(self.move_index)
        return cursor_x, self.has_chart, self.markers, self._get_risk_level_per_column()

    @override
    def draw(self, buffer: CellBuffer) -> None:
        self._move_index_by_offset = {}
        if self.has_chart:
            self._draw_risk_chart(buffer)
            return
        colours, make_style = self.palette.colours, self.palette.make_style
        buffer.write(0, 0, "─" * buffer.width, make_style(colours.muted))
        buffer.write(
            0, 0, "━" * self._get_column_for_move(self.move_index) + "●", make_style(colours.accent)
        )
        self._draw_milestones(buffer, 1)

    def get_move_index_at(self, screen_offset: Offset, is_click: bool) -> int:
        """Return the move under `screen_offset`. A click on a label selects that label's move."""
        offset = screen_offset - self.region.offset
        if is_click and offset in self._move_index_by_offset:
            return self._move_index_by_offset[offset]
        left, width = self._get_plot_left_and_width()
        column = offset.x - left
        return self.move_count if column >= width - 1 else column * self.move_count // max(1, width)

    def _draw_risk_chart(self, buffer: CellBuffer) -> None:
        """Draw the plot, with milestones on the top row and markers on the bottom row."""
        palette, colours = self.palette, self.palette.colours
        left, width = self._get_plot_left_and_width()
        cursor_x, last_y = self._get_column_for_move(self.move_index), buffer.height - 1
        top = int(buffer.height >= _MIN_HEIGHT_FOR_MILESTONE_ROW)
        plot = Region(left, top, width, max(1, last_y - top))
        muted = palette.make_style(colours.muted)
        buffer.write(left, plot.bottom - 1, "·" * width, muted)
        for x, level in enumerate(self._get_risk_level_per_column(), left):
            if level is not None:
                colour = getattr(colours, _RISK_COLOURS[describe_risk(level)])
                style = palette.make_style(colour, colours.panel if x == cursor_x else "")
                draw_vertical_level_bars(
                    buffer, Region(x, plot.y, 1, plot.height), [(level, style)]
                )
        labels = (
            {plot.y: "danger", plot.bottom - 1: "safe"} if plot.height > 1 else {plot.y: "risk"}
        )
        for y, label in labels.items():
            buffer.write(left - 1 - len(label), y, label, muted)
        markers = self.markers[: width // _COLUMNS_PER_MARKER]
        self._draw_markers(buffer, last_y, [m for m in markers if m.colour_name != "warning"])
        if last_y:  # On a single row, more labels would hide the plot.
            self._draw_milestones(buffer, 0 if top else last_y)
            self._draw_markers(buffer, last_y, [m for m in markers if m.colour_name == "warning"])
            if Offset(cursor_x, last_y) not in self._move_index_by_offset:
                buffer.write(cursor_x, last_y, "^", palette.make_style(bold=True))

    def _draw_markers(self, buffer: CellBuffer, y: int, markers: Sequence[TimelineMarker]) -> None:
        """Draw `markers` on row `y`. One in the cursor's column is inverted, in place of "^"."""
        palette, cursor_x = self.palette, self._get_column_for_move(self.move_index)
        for move_index, label, colour_name in markers:
            colour = getattr(palette.colours, colour_name)
            style = palette.make_style(colour)
            if self._get_column_for_move(move_index) == cursor_x:
                style = palette.make_contrasting_style(colour)._replace(bold=False)
            self._draw_clickable_label_unless_overlap(buffer, move_index, y, label, style)

    def _draw_milestones(self, buffer: CellBuffer, y: int) -> None:
        is_padded = buffer.width >= _MIN_WIDTH_FOR_PADDED_LABELS
        for move_index, tile in sorted(self.milestones.items(), reverse=True):
            style = self.palette.make_contrasting_style(self.palette.get_tile_colour(tile))
            self._draw_clickable_label_unless_overlap(
                buffer, move_index, y, f" {tile} " if is_padded else str(tile), style
            )

    def _draw_clickable_label_unless_overlap(
        self, buffer: CellBuffer, move_index: int, y: int, label: str, style: CellStyle
    ) -> None:
        """Centre `label` on the column of `move_index`, unless it would touch an earlier label."""
        x = clamp(
            self._get_column_for_move(move_index) - len(label) // 2, 0, buffer.width - len(label)
        )
        margin = label.strip().isdigit()
        columns = range(x - margin, x + len(label) + margin)
        if not any(Offset(column, y) in self._move_index_by_offset for column in columns):
            buffer.write(x, y, label, style)
            for column in range(x, x + len(label)):
                self._move_index_by_offset[Offset(column, y)] = move_index

    def _get_risk_level_per_column(self) -> list[float | None]:
        """Return the risk for each plot column. Resampling is linear, so the result is cached."""
        series, (_, width) = self.risk_series, self._get_plot_left_and_width()
        if series is not self._resampled_series or len(self._column_levels) != width:
            self._resampled_series = series
            self._column_levels = (
                series.resample_to_column_maxima(width) if series and width else [None] * width
            )
        return self._column_levels

    def _get_plot_left_and_width(self) -> tuple[int, int]:
        """Return the first column and the width of the move axis."""
        left = _AXIS_WIDTH * self.has_chart
        return left, max(0, self.region.width - left)

    def _get_column_for_move(self, move_index: int) -> int:
        """Return the last column in which `RiskSeries.resample` puts `move_index`."""
        left, width = self._get_plot_left_and_width()
        return left + min(width - 1, ((move_index + 1) * width - 1) // max(1, self.move_count))
