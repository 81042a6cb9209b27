"""A game's metadata: everything that is known about it before its first event."""

from enum import StrEnum
from typing import NamedTuple

from daily2048.engine import Puzzle, Size
from daily2048.errors import InputError

MAX_NAME_LENGTH = 60


class Mode(StrEnum):
    DAILY = "daily"
    PRACTICE = "practice"
    IMPORTED = "imported"
    """Played in another program."""


class AssistFlag(StrEnum):
    """Assistance that excludes a game from the player's bests."""

    UNDO = "undo"
    AI = "ai"
    SET_UP = "set-up"
    """Derived from the puzzle, and never stored."""


class Header(NamedTuple):
    mode: Mode
    puzzle: Puzzle
    started: str = ""
    """An ISO 8601 time with its UTC offset."""
    name: str = ""
    """The friend who played the game; empty for the player's own."""
    assist_flags: frozenset[AssistFlag] = frozenset()
    program: str = ""
    """The program in which an imported game was played."""
    verse_opening: str = ""
    """A 2048verse file's bytes before its first move, in hex, for an exact re-export."""
    unsaved_id: str = ""
    """In a recovery export, the id of the player's own game that could not be saved."""
    original_name: str = ""
    """The name under which a friend's game arrived, if `name` differs from it."""

    @property
    def size(self) -> Size:
        return self.puzzle.size

    @property
    def seed(self) -> str:
        return self.puzzle.seed


def parse_name(text: str) -> str:
    """Normalize the white space in a name. Raises InputError if it is empty or too long."""
    name = " ".join(text.encode(errors="replace").decode().split())
    if not name:
        raise InputError("the name is empty")
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"the name is longer than {MAX_NAME_LENGTH} characters")
    return name
