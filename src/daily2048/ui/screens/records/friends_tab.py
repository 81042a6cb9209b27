"""The friends tab: the player's head-to-head record against each friend and each bot."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import override

from textual import work
from textual.geometry import Region

from daily2048.game import clock
from daily2048.repository.friends import rename_friend_and_list_game_ids
from daily2048.stats.aggregates import list_played_own_dailies_oldest_first
from daily2048.stats.head_to_head import HeadToHead, compute_head_to_head
from daily2048.text import sanitize_text
from daily2048.ui.background import run_in_thread
from daily2048.ui.input.key_bindings import bind_key
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.stats_charts import draw_head_to_head_score_chart
from daily2048.ui.rendering.table import (
    ColouredText,
    Column,
    TableCell,
    draw_table_header,
    draw_table_row,
)
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.screens.base.list_tab import ListTab
from daily2048.ui.screens.records.records_tab import RecordsTab
lazy from daily2048.ui.screens.dialogs.name import NameDialog

# The bots need about a second for each day that is not cached.
_BOT_DAY_COUNT = 30
_MIN_WIDTH_FOR_MATCHES = 76
_MIN_CHART_HEIGHT, _MAX_CHART_HEIGHT = 7, 22
_COLUMNS = (
    Column("Opponent", 0),
    Column("You won", 7, is_right_aligned=True),
    Column("They won", 8, is_right_aligned=True),
    Column("Drawn", 5, is_right_aligned=True, min_table_width=52),
    Column("Games", 5, is_right_aligned=True, min_table_width=60),
    Column("Latest", 10, is_right_aligned=True, min_table_width=70),
)
_MATCH_COLUMNS = (
    Column("Day", 0),
    Column("You", 7, is_right_aligned=True),
    Column("They", 7, is_right_aligned=True),
)
_INVITATION = "To play a friend, choose Challenge in your day's result. Paste their reply here."


class FriendsTab(ListTab[HeadToHead], RecordsTab):
    NAME, TITLE = "friends", "Friends"
    BINDINGS = [
        bind_key("enter", "open_row", "Games"),
        bind_key("r", "rename", "Rename"),
    ]
    HELP_TOPIC = HelpTopic(
        "Records: Friends",
        f"Your record against each opponent, over the dailies that you both played. {_INVITATION}",
        {
            "You won": "Days on which your score was the higher. A day counts once you finish it.",
            "bot": f"A computer player. Its record covers your last {_BOT_DAY_COUNT} dailies.",
        },
        {"open_row": "List this opponent's games", "rename": "Rename a friend, or join two"},
    )

    def __init__(self, show_games: Callable[[str], None]) -> None:
        """`show_games` lists the games of the opponent with the given name."""
        super().__init__()
        self._show_games = show_games
        self._bot_days: list[date] = []

    @override
    def load_data(self) -> None:
        super().load_data()
        today = clock.today()
        dailies = list_played_own_dailies_oldest_first(self.summaries)[-_BOT_DAY_COUNT:]
        days = [day for daily in dailies if (day := date.fromisoformat(daily.seed)) <= today]
        if days != self._bot_days:
            self._bot_days = days
            self._load_missing_bot_summaries(days)
        bot_games = self.app.history.list_bot_summaries(days)
        self.rows = compute_head_to_head((*self.summaries, *bot_games), today)

    @override
    def draw_content(self, buffer: CellBuffer, region: Region) -> None:
        if all(record.is_bot for record in self.rows):
            region, footer = region.split_horizontal(-4 if self.rows else 0)
            self.draw_empty_state(buffer, footer, _INVITATION)
        if not self.rows:
            return
        table_height = 2 * len(self.rows) + 2
        if region.height - table_height >= _MIN_CHART_HEIGHT and self.selected_row.matches:
            region, chart = region.split_horizontal(table_height)
            chart = chart.split_horizontal(min(chart.height, _MAX_CHART_HEIGHT))[0]
            draw_head_to_head_score_chart(buffer, self.palette, chart, self.selected_row)
        if region.width >= _MIN_WIDTH_FOR_MATCHES:
            region, matches = region.split_vertical(-(max(28, region.width // 4)))
            self._draw_recent_match_score_table(buffer, matches.split_vertical(2)[1])
        self.draw_visible_table_page(buffer, region, _COLUMNS, self._get_cells)

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "rename":
            return bool(self.rows) and not self.selected_row.is_bot
        return super().check_action(action, parameters)

    @override
    def action_open_row(self) -> None:
        self._show_games(self.selected_row.name)

    def action_rename(self) -> None:
        old_name = self.selected_row.name
        prompt = f"A new name for {sanitize_text(old_name)}. Another friend's name joins the two."

        def start_rename(new_name: str | None) -> None:
            if new_name:
                self.app.run_worker(self._rename_friend(old_name, new_name))

        self.tabbed_screen.open_screen(lambda: NameDialog("Rename", prompt, old_name), start_rename)

    async def _rename_friend(self, old_name: str, new_name: str) -> None:
        """Runs as a worker of the app, so that closing the screen does not interrupt it."""
        app = self.app
        with self.tabbed_screen.report_errors():
            await run_in_thread(
                rename_friend_and_list_game_ids, app.history.summaries, old_name, new_name
            )
        app.start_history_reload()

    @work(exclusive=True)
    async def _load_missing_bot_summaries(self, days: list[date]) -> None:
        history = self.app.history
        for day in reversed(days):
            if day not in history.bot_summaries:
                await history.load_bot_summaries(day)

    def _get_cells(self, index: int) -> Sequence[TableCell]:
        record, colours = self.rows[index], self.palette.colours
        return (
            ColouredText(record.name, colours.muted if record.is_bot else ""),
            ColouredText(f"{record.wins:,}", colours.good if record.wins else colours.muted),
            ColouredText(f"{record.losses:,}", colours.bad if record.losses else colours.muted),
            f"{record.draws:,}",
            f"{record.game_count:,}",
            record.last_day,
        )

    def _draw_recent_match_score_table(self, buffer: CellBuffer, region: Region) -> None:
        """List the latest days against the selected opponent, with the winner's score coloured."""
        colours = self.palette.colours
        draw_table_header(buffer, self.palette, region, _MATCH_COLUMNS)
        latest = self.selected_row.matches[::-1][: region.height - 1]
        for y, (iso_day, own_score, opponent_score) in enumerate(latest, region.y + 1):
            day, lead = date.fromisoformat(iso_day), own_score - opponent_score
            cells = (
                f"{day.day:>2} {day:%b}",
                ColouredText(f"{own_score:,}", colours.good if lead > 0 else colours.muted),
                ColouredText(f"{opponent_score:,}", colours.bad if lead < 0 else colours.muted),
            )
            line = Region(region.x, y, region.width, 1)
            draw_table_row(buffer, self.palette, line, _MATCH_COLUMNS, cells)
