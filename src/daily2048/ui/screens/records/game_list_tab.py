"""The base class of tabs that list games, beside the final board of the selected one."""

from collections.abc import Mapping, Sequence
from typing import override

from textual.geometry import Region, clamp

from daily2048.bots.summaries import replay_bot_game
from daily2048.engine import Board
from daily2048.game import clock
from daily2048.game.game import OTHER_COMPUTER_NAME, Game
from daily2048.game.summary import GameSummary
from daily2048.repository.stored_games import trash_game_if_deletable
from daily2048.repository.trash import restore_from_trash_if_missing
from daily2048.session.session import Session
from daily2048.session.spoiler_policy import has_no_scored_attempt_left
from daily2048.stats.rankings import find_personal_best_id_per_category
from daily2048.storage.paths import get_trash_directory
from daily2048.text import format_count, sanitize_text
from daily2048.training.accuracies import load_accuracies
from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key
from daily2048.ui.rendering.board import draw_board_preview
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.grid import find_largest_grid
from daily2048.ui.rendering.table import ColouredText, Column, TableCell, TileBadge
from daily2048.ui.screens.base.list_tab import ListTab
from daily2048.ui.screens.records.records_tab import RecordsTab
lazy from daily2048.ui.screens.dialogs.confirm import ConfirmDialog
lazy from daily2048.ui.screens.dialogs.share import ShareModal
lazy from daily2048.ui.screens.viewer.viewer_screen import ViewerScreen

RESULT_COLUMNS = (
    Column("Score", 7, is_right_aligned=True),
    Column("Tile", 6, is_right_aligned=True),
    Column("Acc.", 4, is_right_aligned=True, min_table_width=50),
    Column("Moves", 7, is_right_aligned=True, min_table_width=70),
)
RESULT_TERMS = {
    "Tile": "The highest tile of the game.",
    "Acc.": "Accuracy: how close the moves were to the AI's, from 0 to 100. A review adds it.",
    "best": "Your highest score without help, among dailies or on that board size.",
    "with help": "Undo, the AI or a set-up board was used. Such a game has no rank.",
}
GAME_ACTIONS = {
    "open_row": "Step through the game, with each move graded",
    "share": "Copy the score and the highest tile",
    "delete": "Move the game to the trash. Your own dailies stay",
    "undo_delete": "Bring back the game that you deleted",
}

_MIN_WIDTH_FOR_PREVIEW = 76
_MIN_PREVIEW_WIDTH, _MAX_PREVIEW_WIDTH = 23, 48
_CAPTION_HEIGHT = 5


class GameListTab(ListTab[GameSummary], RecordsTab):
    BINDINGS = [
        bind_key("enter", "open_row", "Review"),
        bind_key("v", "open_row"),
        bind_configurable_key("undo", "undo_delete", "Undo"),
        bind_configurable_key("share", "share", "Share"),
        bind_key("x", "delete", "Delete"),
        bind_key("delete", "delete"),
    ]

    def __init__(self, selected_id: str) -> None:
        """The cursor moves to the game `selected_id` as soon as that is listed."""
        super().__init__()
        self._pending_id = selected_id
        self._deleted_ids: list[str] = []
        self._accuracies: Mapping[str, float] = {}
        self._best_ids: set[str] = set()

    def list_games(self) -> Sequence[GameSummary]:
        """Return the rows, from `summaries`."""
        raise NotImplementedError

    @override
    def load_data(self) -> None:
        """Reload the rows, keeping the cursor on its game."""
        super().load_data()
        game_id = self._pending_id or (self.selected_row.id if self.rows else "")
        self.rows, self._accuracies = self.list_games(), load_accuracies()
        self._best_ids = find_personal_best_id_per_category(self.summaries)
        game_ids = [game.id for game in self.rows]
        if game_id in game_ids:
            self.selected_index, self._pending_id = game_ids.index(game_id), ""

    def clear_rows_and_reset_cursor(self) -> None:
        """Put the cursor on the first row of the next `load_data`."""
        self.rows, self.selected_index = (), 0

    def get_result_cells(self, game: GameSummary) -> tuple[TableCell, ...]:
        """Return the cells of `game` for RESULT_COLUMNS."""
        accuracy = self._accuracies.get(game.id)
        return (
            f"{game.score:,}",
            TileBadge(game.highest_tile),
            "" if accuracy is None else f"{accuracy:.0f}",
            ColouredText(f"{game.move_count:,}", self.palette.colours.muted),
        )

    def get_outcome_label(self, game: GameSummary) -> ColouredText:
        """Return what is notable about the result. Every game ends, so an end is not notable."""
        colours = self.palette.colours
        if game.damaged:
            return ColouredText("damaged", colours.bad)
        if game.id in self._best_ids:
            return ColouredText("★ best", colours.accent)
        if game.won:
            return ColouredText("★ won", colours.good)
        return ColouredText("" if game.ended else "in play", colours.muted)

    def draw_preview_and_get_table_region(self, buffer: CellBuffer, region: Region) -> Region:
        """Draw the selected game at the right of `region` if it fits. Return the rest."""
        if region.width < _MIN_WIDTH_FOR_PREVIEW:
            return region
        width = clamp(region.width // 2 - 16, _MIN_PREVIEW_WIDTH, _MAX_PREVIEW_WIDTH)
        table, preview = region.split_vertical(region.width - width)
        game, palette = self.selected_row, self.palette
        board, y = _get_final_board_unless_spoiler(game), preview.y + 1
        max_height = preview.height - _CAPTION_HEIGHT - 1
        if board and (grid := find_largest_grid(board.size, width, max_height, is_preview=True)):
            draw_board_preview(buffer, palette, Region(preview.x, y, width, grid.height), board)
            buffer.add_click_target(preview.x, y, width, grid.height, "open_row")
            y += grid.height + 1
        muted, outcome = palette.make_style(palette.colours.muted), self.get_outcome_label(game)
        caption = [
            (sanitize_text(game.player_label), palette.make_style(bold=True)),
            (f"{game.score:,} in {format_count(game.move_count, 'move')}", muted),
            (outcome.text, palette.make_style(outcome.colour)),
        ]
        if board is None and not game.damaged:
            caption += [("The board is hidden", muted), ("until you finish", muted)]
        for row, (text, style) in enumerate(caption, y):
            buffer.write_centred(preview.x, width, row, text, style)
        return table.split_vertical(-1)[0]

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game = self.selected_row if self.rows else None
        match action:
            case "share":
                return bool(game and game.name in ("", OTHER_COMPUTER_NAME))
            case "delete":
                return bool(game and not (game.is_own_daily or game.bot))
            case "undo_delete":
                return bool(self._deleted_ids)
        return super().check_action(action, parameters)

    @override
    def action_open_row(self) -> None:
        game = self.selected_row
        game_id = None if game.bot else game.id
        self.tabbed_screen.open_screen(
            lambda: ViewerScreen(game_id, self._load_stored_or_replay_bot_game(game))
        )

    def action_share(self) -> None:
        self.tabbed_screen.open_screen(
            lambda: ShareModal(self._load_stored_or_replay_bot_game(self.selected_row))
        )

    def action_delete(self) -> None:
        game = self.selected_row
        details = (
            f"{sanitize_text(game.player_label)} · {game.day} · {game.score:,}\n\n"
            "Undo brings it back while this list is open. "
            f"Its file is kept in {sanitize_text(str(get_trash_directory()))}"
        )
        self.tabbed_screen.open_screen(
            lambda: ConfirmDialog("Delete this game?", details, "Delete"),
            lambda is_confirmed: self._move_game_to_trash(game.id) if is_confirmed else None,
        )

    def action_undo_delete(self) -> None:
        self._pending_id = self._deleted_ids.pop()
        with self.tabbed_screen.report_errors():
            restore_from_trash_if_missing(self._pending_id)
        self.app.start_history_reload()

    def _load_stored_or_replay_bot_game(self, summary: GameSummary) -> Game:
        return (
            replay_bot_game(summary)
            if summary.bot
            else self.app.history.get_or_load_game(summary.id)
        )

    def _move_game_to_trash(self, game_id: str) -> None:
        with self.tabbed_screen.report_errors():
            if self.app.games.current.id == game_id:
                self.app.games.switch_to(Session(clock.today().isoformat()))
            trash_game_if_deletable(game_id)
            self._deleted_ids.append(game_id)
            self.app.history.remove_summary(game_id)


def _get_final_board_unless_spoiler(game: GameSummary) -> Board | None:
    """Return the final board, or None if it is unknown or would spoil an open daily."""
    if game.daily and game.name and not has_no_scored_attempt_left(game.seed):
        return None
    return replay_bot_game(game).position.board if game.bot else game.board
