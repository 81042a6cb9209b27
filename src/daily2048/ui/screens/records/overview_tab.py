"""The overview tab: metrics, a calendar and trends for dailies, and a page for other games."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import override

from textual.geometry import Region

from daily2048.game import clock
from daily2048.game.summary import GameSummary
from daily2048.stats.aggregates import (
    SizeStats,
    compute_daily_stats,
    compute_non_daily_stats_by_size,
    list_played_own_dailies_oldest_first,
)
from daily2048.stats.trend import format_week_comparison
from daily2048.training.accuracies import load_accuracies
from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key
from daily2048.ui.rendering import stats_charts
from daily2048.ui.rendering.calendar import CALENDAR_WIDTH, WIDE_CALENDAR_WIDTH, draw_calendar
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.screens.records.records_tab import RecordsTab

_VALID_YEARS = range(1970, 9999)
_MIN_SIZE_FOR_ONE_PAGE = (76, 23)
_MIN_SIZE_FOR_WIDE_LAYOUT = (112, 32)
_MIN_CALENDAR_HEIGHT, _WIDE_CALENDAR_HEIGHT = 14, 20
_COLUMN_GAP = 3
_DAILY, _METRICS, _CALENDAR, _TRENDS, _PRACTICE = (
    "Daily",
    "Figures",
    "Calendar",
    "Trends",
    "Practice",
)
_NO_OTHER_GAMES = "Play a practice game, or import one, to see its figures here."


class OverviewTab(RecordsTab):
    NAME, TITLE = "overview", "Overview"
    BINDINGS = [
        bind_key("enter", "open_day", "Open day"),
        bind_key("space", "cycle_page", "More"),
        bind_key("p", "cycle_size", "Practice"),
        bind_configurable_key("left", "move_cursor(-1)"),
        bind_configurable_key("right", "move_cursor(1)"),
        bind_configurable_key("up", "move_cursor(-7)"),
        bind_configurable_key("down", "move_cursor(7)"),
        bind_key("pageup", "turn_month(-1)", "Previous month", show=False),
        bind_key("pagedown", "turn_month(1)", "Next month", show=False),
    ]
    HELP_TOPIC = HelpTopic(
        "Records: Overview",
        "How your dailies have gone. Each day and each score has the colour of its highest tile. "
        "The arrows move through the calendar.",
        {
            "Won, ★": "You made a 2048 tile.",
            "Streak": "Days played in a row. Longest is your record.",
            "This week": "Your middle score of the last 7 days, beside the 28 dailies before.",
            "Accuracy": "How close your moves were to the AI's, from 0 to 100.",
            "With help": "Practice games in which you used undo or the AI.",
        },
        {
            "open_day": "Everyone's scores on the selected day",
            "cycle_size": "Figures for practice and imported games",
        },
    )

    def __init__(self, show_day: Callable[[date], None]) -> None:
        """`show_day` opens a day's leaderboard."""
        super().__init__()
        self._show_day = show_day
        self._selected_day = clock.today()
        self._page_title = _DAILY
        self._size_stats: dict[str, SizeStats] = {}

    @override
    def load_data(self) -> None:
        super().load_data()
        today = clock.today()
        self._accuracies = load_accuracies()
        self._dailies = list_played_own_dailies_oldest_first(self.summaries)
        self._daily_stats = compute_daily_stats(self._dailies, today)
        self._week_comparison = format_week_comparison(self._dailies, today)
        self._size_stats = {
            f"{stats.size} {stats.category}": stats
            for stats in compute_non_daily_stats_by_size(self.summaries, self._accuracies)
        }

    @override
    def draw_content(self, buffer: CellBuffer, region: Region) -> None:
        titles, page = self._list_page_titles(), self._get_selected_page_title()
        region = self.draw_page_selector_and_get_free_region(
            buffer, region, titles, titles.index(page)
        )
        if stats := self._size_stats.get(page):
            self._draw_size_stats(buffer, region, stats)
        elif page == _PRACTICE:
            self.draw_empty_state(buffer, region, _NO_OTHER_GAMES)
        elif page == _CALENDAR:
            self._draw_calendar(buffer, Region(*region.offset, CALENDAR_WIDTH, region.height))
        elif page == _TRENDS:
            self._draw_score_and_accuracy_charts(buffer, region, self._dailies)
        else:
            region = self._draw_metrics_and_get_free_region(buffer, region)
            if page == _METRICS:
                self._draw_highest_tile_histogram(buffer, region)
            else:
                self._draw_daily_charts(buffer, region)

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("open_day", "turn_month"):
            return self._is_calendar_visible()
        return action != "cycle_page" or _DAILY not in self._list_page_titles()

    def action_select_page(self, index: int) -> None:
        titles = self._list_page_titles()
        self._page_title = titles[index % len(titles)]

    def action_cycle_page(self, step: int = 1) -> None:
        self.action_select_page(
            self._list_page_titles().index(self._get_selected_page_title()) + step
        )

    def action_cycle_size(self) -> None:
        size_titles = self._list_board_size_page_titles()
        if self._get_selected_page_title() in size_titles:
            self.action_cycle_page()
        else:
            self._page_title = size_titles[0]

    def action_move_cursor(self, day_count: int) -> None:
        """Move through the calendar. On a page without one, left and right change the page."""
        if self._is_calendar_visible():
            self._select_day_if_in_range(self._selected_day + timedelta(days=day_count))
        elif abs(day_count) == 1:
            self.action_cycle_page(day_count)

    def action_turn_month(self, step: int) -> None:
        mid_month = self._selected_day.replace(day=15)
        self._select_day_if_in_range((mid_month + timedelta(days=30 * step)).replace(day=1))

    def action_open_day(self, day: str = "") -> None:
        if day:
            self._select_day_if_in_range(date.fromisoformat(day))
        self._show_day(self._selected_day)

    def _select_day_if_in_range(self, day: date) -> None:
        if day.year in _VALID_YEARS:
            self._selected_day = day

    def _list_board_size_page_titles(self) -> list[str]:
        return list(self._size_stats) or [_PRACTICE]

    def _list_page_titles(self) -> list[str]:
        """Return the pages. A small window splits the dailies' page into three."""
        min_width, min_height = _MIN_SIZE_FOR_ONE_PAGE
        fits = self.app.size.width >= min_width and self.app.size.height >= min_height
        return (
            [_DAILY] if fits else [_METRICS, _CALENDAR, _TRENDS]
        ) + self._list_board_size_page_titles()

    def _get_selected_page_title(self) -> str:
        """Return the selected page, or its nearest equivalent if the pages have changed."""
        titles = self._list_page_titles()
        if self._page_title in titles:
            return self._page_title
        is_daily_page = self._page_title in (_DAILY, _METRICS, _CALENDAR, _TRENDS)
        return titles[0] if is_daily_page else self._list_board_size_page_titles()[0]

    def _is_calendar_visible(self) -> bool:
        return self._get_selected_page_title() in (_DAILY, _CALENDAR)

    def _draw_metrics_and_get_free_region(self, buffer: CellBuffer, region: Region) -> Region:
        """Draw the metrics and the weekly comparison. Return the rest of `region`."""
        metrics = self._daily_stats.key_metrics
        region = stats_charts.draw_metrics_and_get_free_region(
            buffer, self.palette, region, metrics
        )
        if len(self._week_comparison) <= region.width:
            style = self.palette.make_style(self.palette.colours.accent)
            buffer.write_centred(region.x, region.width, region.y, self._week_comparison, style)
        return region.split_horizontal(1 + (region.height > _MIN_CALENDAR_HEIGHT + 1))[1]

    def _draw_daily_charts(self, buffer: CellBuffer, region: Region) -> None:
        min_width, min_height = _MIN_SIZE_FOR_WIDE_LAYOUT
        if buffer.width >= min_width and buffer.height >= min_height:
            left, right = _split_columns(region, WIDE_CALENDAR_WIDTH)
            calendar, tile_counts = left.split_horizontal(_WIDE_CALENDAR_HEIGHT)
            self._draw_score_and_accuracy_charts(buffer, right, self._dailies)
        else:
            calendar, right = _split_columns(region, CALENDAR_WIDTH)
            scores, bottom = _split_into_top_and_bottom_halves(right)
            tile_counts, accuracies = _split_columns(bottom, bottom.width // 2 - 2)
            stats_charts.draw_score_chart(buffer, self.palette, scores, self._dailies)
            self._draw_accuracies(buffer, accuracies, self._dailies)
        self._draw_calendar(buffer, calendar)
        self._draw_highest_tile_histogram(buffer, tile_counts)

    def _draw_size_stats(self, buffer: CellBuffer, region: Region, stats: SizeStats) -> None:
        region = stats_charts.draw_metrics_and_get_free_region(
            buffer, self.palette, region, stats.key_metrics
        )
        if region.width >= 2 * CALENDAR_WIDTH:
            region, trends = _split_columns(region, region.width // 2 - _COLUMN_GAP)
            self._draw_score_and_accuracy_charts(buffer, trends, stats.games)
        stats_charts.draw_reach_rates(buffer, self.palette, region, stats)

    def _draw_calendar(self, buffer: CellBuffer, region: Region) -> None:
        by_date = {daily.seed: daily for daily in self._dailies}
        draw_calendar(buffer, self.palette, region, by_date, self._selected_day, clock.today())

    def _draw_highest_tile_histogram(self, buffer: CellBuffer, region: Region) -> None:
        stats_charts.draw_highest_tile_histogram(
            buffer, self.palette, region, self._daily_stats.highest_tiles
        )

    def _draw_score_and_accuracy_charts(
        self, buffer: CellBuffer, region: Region, games: Sequence[GameSummary]
    ) -> None:
        scores, accuracies = _split_into_top_and_bottom_halves(region)
        stats_charts.draw_score_chart(buffer, self.palette, scores, games)
        self._draw_accuracies(buffer, accuracies, games)

    def _draw_accuracies(
        self, buffer: CellBuffer, region: Region, games: Sequence[GameSummary]
    ) -> None:
        stats_charts.draw_accuracy_chart(buffer, self.palette, region, games, self._accuracies)


def _split_columns(region: Region, left_width: int) -> tuple[Region, Region]:
    left, right = region.split_vertical(left_width)
    return left, right.split_vertical(_COLUMN_GAP)[1]


def _split_into_top_and_bottom_halves(region: Region) -> tuple[Region, Region]:
    """Return the two halves of `region`, with a blank row between them."""
    top, bottom = region.split_horizontal(region.height // 2)
    return top, bottom.split_horizontal(1)[1]
