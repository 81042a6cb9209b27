"""A game's result without its moves, for the history, statistics and leaderboards."""

from collections.abc import Sequence
from typing import NamedTuple

from daily2048.engine import CLASSIC, Board, parse_size
from daily2048.game.game import Game


class GameSummary(NamedTuple):
    """Every field is a JSON value, so `GameSummary(*json.loads(json.dumps(summary)))` works."""

    id: str
    daily: bool
    size: str
    seed: str
    started: str
    name: str
    """The friend or bot who played the game; empty for the player's own."""
    marks: str
    """The game's assist flags, sorted and separated by commas."""
    score: int
    highest_tile: int
    move_count: int
    won: bool
    over: bool
    finished: bool = False
    """Whether the player ended the game while it still had legal moves."""
    damaged: bool = False
    """Whether the log is damaged. The other fields then describe the recovered moves."""
    program: str = ""
    """The program in which an imported game was played."""
    bot: bool = False
    time_ms: int | None = None
    tile_ms: dict[str, int] | None = None
    """The elapsed milliseconds when each highest tile was made."""
    cells: Sequence[int] | None = None
    """The tiles of the final board, if it is known."""
    original_name: str = ""
    """The name under which a friend's game arrived, if `name` differs from it."""

    @classmethod
    def from_game(cls, game_id: str, game: Game, damaged: bool = False) -> GameSummary:
        header, position, timing = game.header, game.position, game.timing
        return cls(
            id=game_id,
            daily=game.is_daily,
            size=str(header.size),
            seed=header.seed,
            started=header.started,
            name=header.name,
            marks=", ".join(sorted(game.assist_flags)),
            score=position.score,
            highest_tile=position.board.highest_tile,
            move_count=position.move_count,
            won=game.won,
            over=position.over,
            finished=game.finished,
            damaged=damaged,
            program=header.program,
            time_ms=timing.total_ms if timing.has_times else None,
            tile_ms={str(tile): ms for tile, ms in timing.tile_ms.items()} or None,
            cells=list(position.board.cells),
            original_name=header.original_name,
        )

    @classmethod
    def from_unreadable_daily(cls, day: str) -> GameSummary:
        """Return a damaged summary with no moves for the daily of `day` (YYYY-MM-DD)."""
        return cls(day, True, str(CLASSIC), day, "", "", "", 0, 0, 0, False, False, damaged=True)

    @property
    def board(self) -> Board | None:
        """The final board, or None if it is unknown."""
        return Board(parse_size(self.size), tuple(self.cells)) if self.cells else None

    @property
    def was_played(self) -> bool:
        return bool(self.move_count) or self.damaged

    @property
    def ended(self) -> bool:
        return self.over or self.finished

    @property
    def is_own_daily(self) -> bool:
        return self.daily and self.id == self.seed

    @property
    def day(self) -> str:
        """The date (YYYY-MM-DD) of a daily's puzzle, or on which another game was started."""
        return self.seed if self.daily else self.started[:10]

    @property
    def outcome(self) -> str:
        if self.damaged:
            return "damaged"
        if self.won:
            return "won"
        return "lost" if self.over else "finished" if self.finished else "unfinished"

    @property
    def player_label(self) -> str:
        """The player's name, followed by the program or the assist flags in parentheses."""
        qualifier = self.program or self.marks
        return (self.name or "You") + (f" ({qualifier})" if qualifier else "")

    @property
    def category(self) -> str:
        """The leaderboard that the game belongs to: 'Daily', or its board size."""
        return "Daily" if self.daily else self.size
