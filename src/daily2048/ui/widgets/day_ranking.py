"""An excerpt of one day's leaderboard that always includes the leader and the player."""

from typing import override

from textual.geometry import clamp

from daily2048.game.summary import GameSummary
from daily2048.stats.rankings import Ranking
from daily2048.text import sanitize_text
from daily2048.ui.rendering.cell_buffer import CellBuffer, truncate_text
from daily2048.ui.rendering.tiles import abbreviate_number
from daily2048.ui.widgets.canvas import Canvas

_RANK_WIDTH, _SCORE_WIDTH, _TILE_WIDTH = 3, 9, 6


class DayRanking(Canvas):
    def __init__(self, own_game_id: str, click_action: str) -> None:
        super().__init__()
        self._own_game_id, self._click_action = own_game_id, click_action
        self._ranking: Ranking = []
        self._are_bots_playing = True

    def set_ranking(self, ranking: Ranking, are_bots_playing: bool) -> None:
        self._ranking, self._are_bots_playing = ranking, are_bots_playing
        self.repaint_if_changed()

    @override
    def get_render_key(self) -> object:
        return self._ranking, self._are_bots_playing

    @override
    def draw(self, buffer: CellBuffer) -> None:
        palette, ranking = self.palette, self._ranking
        muted = palette.make_style(palette.colours.muted)
        buffer.add_click_target(0, 0, buffer.width, buffer.height, self._click_action)
        buffer.write(
            0, 0, "The day's scores", palette.make_style(palette.colours.accent, bold=True)
        )
        row_count = buffer.height - 1
        game_ids = [summary.id for _, summary in ranking]
        own_index = game_ids.index(self._own_game_id) if self._own_game_id in game_ids else 0
        start_index = clamp(own_index - row_count // 2, 0, max(0, len(ranking) - row_count))
        rows = ranking[start_index : start_index + row_count]
        if rows and start_index < own_index:
            rows[0] = ranking[0]
        for y, (rank, summary) in enumerate(rows, 1):
            self._draw_row(buffer, y, rank, summary)
        if hidden_count := len(ranking[row_count:]):
            label = f"{hidden_count} more ›"
            buffer.write(buffer.width - len(label), 0, label, muted)
        elif self._are_bots_playing:
            buffer.write(_RANK_WIDTH, len(ranking) + 1, "The bots are playing…", muted)

    def _draw_row(self, buffer: CellBuffer, y: int, rank: int | None, summary: GameSummary) -> None:
        palette, colours = self.palette, self.palette.colours
        if summary.id == self._own_game_id:
            style = palette.make_style(colours.accent, colours.panel, bold=True)
        else:
            style = palette.make_style(colours.muted if summary.bot else "")
        tile_x = buffer.width - _TILE_WIDTH
        name = truncate_text(
            sanitize_text(summary.player_label), tile_x - _SCORE_WIDTH - _RANK_WIDTH
        )
        buffer.write(0, y, f"{rank or '-':>2}".ljust(tile_x), style)
        buffer.write(_RANK_WIDTH, y, name, style)
        buffer.write(tile_x - _SCORE_WIDTH, y, f"{summary.score:,} ".rjust(_SCORE_WIDTH), style)
        tile_text = abbreviate_number(summary.highest_tile, _TILE_WIDTH - 1).rjust(_TILE_WIDTH - 1)
        tile_style = palette.make_contrasting_style(palette.get_tile_colour(summary.highest_tile))
        buffer.write(tile_x, y, f"{tile_text} ", tile_style)
