"""An attempt at an endgame, and the player's and the AI's success counts."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from daily2048.engine import Board, Position, Puzzle
from daily2048.game.game import Game
from daily2048.game.header import Header, Mode

GOALS = (2048, 4096, 8192, 16384, 32768, 65536)
CORNERS = {12: "bottom left", 0: "top left", 3: "top right", 15: "bottom right"}
"""The name of each corner, by cell index."""


class Outcome(StrEnum):
    """The values are stored in endgames.txt."""

    OPEN = "open"
    MADE = "made"
    MISSED = "missed"


class Endgame(NamedTuple):
    seed: str
    """Determines the spawns, for both the player and the AI."""
    goal: int
    """The tile value to reach."""
    board: Board
    """The starting board."""
    ai_outcome: Outcome = Outcome.OPEN
    outcome: Outcome = Outcome.OPEN
    moves: str = ""

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle.from_board(self.seed, self.board)

    @property
    def corner(self) -> int:
        """The index of the corner cell that has the highest tile."""
        return max(CORNERS, key=self.board.cells.__getitem__)

    def build_game_with_moves_applied(self) -> Game:
        """Return a practice game in which `moves` have been played."""
        game = Game(Header(Mode.PRACTICE, self.puzzle))
        game.apply_events_until_illegal(self.moves)
        return game

    def get_outcome_at(self, position: Position) -> Outcome:
        if position.board.highest_tile >= self.goal:
            return Outcome.MADE
        return Outcome.MISSED if position.over else Outcome.OPEN


class EndgameCounts(NamedTuple):
    finished_count: int
    made_count: int
    ai_made_count: int
    """Counted only over the endgames that the player has finished."""


def count_outcomes(endgames: Iterable[Endgame], goal: int | None = None) -> EndgameCounts:
    """Count the finished `endgames` that have `goal`, or those of every goal."""
    finished = [
        endgame
        for endgame in endgames
        if goal in (None, endgame.goal) and endgame.outcome is not Outcome.OPEN
    ]
    return EndgameCounts(
        len(finished),
        sum(endgame.outcome is Outcome.MADE for endgame in finished),
        sum(endgame.ai_outcome is Outcome.MADE for endgame in finished),
    )


def find_open_endgame(endgames: Sequence[Endgame], goal: int | None = None) -> Endgame | None:
    """Return the last unfinished one of `endgames` that has `goal`, or of any goal."""
    for endgame in reversed(endgames):
        if goal in (None, endgame.goal) and endgame.outcome is Outcome.OPEN:
            return endgame
    return None
