"""The games tab: every stored game, or one opponent's, newest first."""

from collections.abc import Sequence
from typing import override

from textual.geometry import Region

from daily2048.game.summary import GameSummary
from daily2048.repository.history import list_played_games_newest_first
from daily2048.text import sanitize_text
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.table import ColouredText, Column, TableCell
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.screens.records.game_list_tab import (
    GAME_ACTIONS,
    RESULT_COLUMNS,
    RESULT_TERMS,
    GameListTab,
)

_COLUMNS = (Column("Date", 10), Column("Game", 5), *RESULT_COLUMNS, Column("", 0))


class GamesTab(GameListTab):
    NAME, TITLE = "games", "Games"
    HELP_TOPIC = HelpTopic(
        "Records: Games",
        "Every game that you have played or imported, newest first, beside its last board. "
        "Click a game to select it, and again to review it.",
        {"Game": "Daily, or the board size of a practice game.", **RESULT_TERMS},
        GAME_ACTIONS,
    )

    _opponent_name = ""

    def set_opponent_filter(self, name: str) -> None:
        """List only the games of the friend or bot `name`, or all stored games if it is empty."""
        if name != self._opponent_name:
            self._opponent_name = name
            self.clear_rows_and_reset_cursor()

    @override
    def list_games(self) -> Sequence[GameSummary]:
        if not self._opponent_name:
            return list_played_games_newest_first(self.summaries)
        name = self._opponent_name.casefold()
        games = (*self.summaries, *self.app.history.list_bot_summaries())
        return list_played_games_newest_first(
            game for game in games if game.name.casefold() == name
        )

    @override
    def draw_content(self, buffer: CellBuffer, region: Region) -> None:
        if self._opponent_name:
            heading = f"Games from {sanitize_text(self._opponent_name)}"
            buffer.write(*region.offset, heading, self.palette.make_style(bold=True))
            region = region.split_horizontal(1)[1]
        if self.rows:
            self.draw_visible_table_page(
                buffer,
                self.draw_preview_and_get_table_region(buffer, region),
                _COLUMNS,
                self._get_cells,
            )
        else:
            text = "No games are left." if self._opponent_name else "Your games will appear here."
            self.draw_empty_state(buffer, region, text)

    def _get_cells(self, index: int) -> Sequence[TableCell]:
        game = self.rows[index]
        note = self.get_outcome_label(game)
        if not game.damaged and (
            label := game.name or game.program or "with help" * bool(game.marks)
        ):
            note = ColouredText(label, self.palette.colours.muted)
        return game.day, game.category, *self.get_result_cells(game), note
