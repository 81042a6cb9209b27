"""The Records screen, which joins the overview, games, leaderboards and friends tabs."""

from datetime import date
from typing import override

from daily2048.game import clock
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key
from daily2048.ui.screens.base.tabbed_screen import TabbedScreen
from daily2048.ui.screens.records.friends_tab import FriendsTab
from daily2048.ui.screens.records.games_tab import GamesTab
from daily2048.ui.screens.records.leaderboards_tab import LeaderboardsTab
from daily2048.ui.screens.records.overview_tab import OverviewTab

# Scanning for new files competes with the first paint for the interpreter.
_RELOAD_DELAY_SECONDS = 0.25


class RecordsScreen(TabbedScreen):
    BINDINGS = [
        bind_key("i", "app.import_game", "Import"),
        bind_configurable_key("stats", "back"),
    ]

    def __init__(
        self, tab: str = "overview", day: date | None = None, size: str = "", selected_id: str = ""
    ) -> None:
        """Open on `tab`, with the cursor on the game `selected_id` as soon as that is listed.

        The leaderboards tab starts on the board `size` if given, and otherwise on `day` or today.
        """
        self._games = GamesTab(selected_id)
        self._leaderboards = LeaderboardsTab(day or clock.today(), size, selected_id)
        tabs = (
            OverviewTab(self._show_day_leaderboard),
            self._games,
            self._leaderboards,
            FriendsTab(self._show_opponent_games),
        )
        super().__init__("Records", tabs, tab)

    @override
    def get_header_button(self) -> Control:
        return Control("Import", "app.import_game")

    @override
    def show_tab(self, name: str, can_return: bool = False) -> None:
        if not can_return:
            self._games.set_opponent_filter("")
        super().show_tab(name, can_return)

    def on_mount(self) -> None:
        self.set_timer(_RELOAD_DELAY_SECONDS, self.app.start_history_reload)

    def _show_day_leaderboard(self, day: date) -> None:
        self._leaderboards.select_day(day)
        self.show_tab(LeaderboardsTab.NAME, can_return=True)

    def _show_opponent_games(self, name: str) -> None:
        self._games.set_opponent_filter(name)
        self.show_tab(GamesTab.NAME, can_return=True)
