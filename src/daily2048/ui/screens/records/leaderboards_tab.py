"""The leaderboards tab: one day with friends and bots, all dailies, and each board size."""

from collections.abc import Sequence
from datetime import date
from typing import override

from textual.geometry import Region

from daily2048.engine import parse_size
from daily2048.game import clock
from daily2048.game.summary import GameSummary
from daily2048.session.practice import resume_or_start_practice
from daily2048.session.session import Session
from daily2048.stats.rankings import Ranking, build_category_leaderboard
from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.table import ColouredText, Column, TableCell
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.screens.records.game_list_tab import (
    GAME_ACTIONS,
    RESULT_COLUMNS,
    RESULT_TERMS,
    GameListTab,
)

_RANK_COLUMN = Column("#", 4, is_right_aligned=True)
_ONE_DAY, _ALL_DAILIES = "Day", "Daily"


class LeaderboardsTab(GameListTab):
    NAME, TITLE = "leaderboards", "Leaderboards"
    BINDINGS = [
        bind_configurable_key("left", "cycle_page(-1)", group="Switch"),
        bind_configurable_key("right", "cycle_page(1)", group="Switch"),
        bind_key("o", "play_day", "Play"),
    ]
    HELP_TOPIC = HelpTopic(
        "Records: Leaderboards",
        "Scores in order: everyone's on one day, all your dailies, or the practice games on one "
        "board size. To see another day, open it in the Overview's calendar.",
        {"bot": "One of five computer players, which play every daily.", **RESULT_TERMS},
        {
            **GAME_ACTIONS,
            "cycle_page(1)": "Change leaderboard",
            "play_day": "Play this day's puzzle. A past day is practice",
        },
    )

    def __init__(self, day: date, size: str, selected_id: str) -> None:
        """Start on the leaderboard of the board `size`, or of `day` if `size` is empty."""
        super().__init__(selected_id)
        self._day, self._category = day, size or _ONE_DAY
        self._categories: list[str] = []
        self._ranking: Ranking = []

    def select_day(self, day: date) -> None:
        """Show the leaderboard of `day` at the next `load_data`."""
        self._day, self._category = day, _ONE_DAY
        self.clear_rows_and_reset_cursor()

    @override
    def list_games(self) -> Sequence[GameSummary]:
        sizes = {s.size for s in self.summaries if s.move_count and not (s.daily or s.program)}
        sizes |= {self._category} - {_ONE_DAY, _ALL_DAILIES}
        flat_sizes_first = sorted(sizes, key=lambda size: (len(size), parse_size(size)))
        self._categories = [_ONE_DAY, _ALL_DAILIES, *flat_sizes_first]
        if self._category == _ONE_DAY:
            self._ranking = self.app.build_day_ranking_and_request_bots(self._day)
        else:
            self._ranking = build_category_leaderboard(self.summaries, self._category)
        return [game for _, game in self._ranking]

    @override
    def draw_content(self, buffer: CellBuffer, region: Region) -> None:
        titles = [clock.format_date(self._day), "All dailies", *self._categories[2:]]
        index = self._categories.index(self._category)
        region = self.draw_page_selector_and_get_free_region(buffer, region, titles, index)
        if not self.rows:
            self.draw_empty_state(buffer, region, "No games here yet.")
            return
        label_column = Column("Player" if self._category == _ONE_DAY else "Date", 0)
        columns = (_RANK_COLUMN, label_column, *RESULT_COLUMNS)
        self.draw_visible_table_page(
            buffer, self.draw_preview_and_get_table_region(buffer, region), columns, self._get_cells
        )

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "play_day":
            return self._category == _ONE_DAY and self._day <= clock.today()
        return super().check_action(action, parameters)

    def action_select_page(self, index: int) -> None:
        self._category = self._categories[index % len(self._categories)]
        self.clear_rows_and_reset_cursor()
        self.load_data()

    def action_cycle_page(self, step: int) -> None:
        self.action_select_page(self._categories.index(self._category) + step)

    def action_play_day(self) -> None:
        seed, is_today = self._day.isoformat(), self._day == clock.today()
        self.tabbed_screen.start_game(
            lambda: Session(seed) if is_today else resume_or_start_practice(seed=seed)
        )

    def _get_cells(self, index: int) -> Sequence[TableCell]:
        (rank, game), colours = self._ranking[index], self.palette.colours
        if self._category == _ONE_DAY:
            colour = colours.muted if game.bot else "" if game.name else colours.accent
            label = ColouredText(game.player_label, colour)
        else:
            label = ColouredText(f"{game.day} {game.name or 'with help' * bool(game.marks)}", "")
        return str(rank or "-"), label, *self.get_result_cells(game)
