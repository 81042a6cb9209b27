"""The strategy ideas and the formatting that tips, lessons and reviews share."""

from enum import Enum, auto
from typing import NamedTuple

from daily2048.engine import Direction


class TipTopic(Enum):
    OPENING = auto()
    ANCHOR_CORNER = auto()
    GUARD_ROW = auto()
    SNAKE = auto()
    BIG_TOGETHER = auto()
    BUILD_MIDDLE = auto()
    EMPTY_CELLS = auto()
    LOOK_AHEAD = auto()
    FORCED_OUT = auto()
    STRANDED = auto()
    WEDGED = auto()
    LAST_EMPTY = auto()
    FULL_NOT_OVER = auto()
    BLOCKED_IS_FREE = auto()
    TAKE_YOUR_TIME = auto()
    CORNER_BLOCK = auto()
    LIFT_OUT = auto()
    FEW_EMPTY_CELLS = auto()


class Tip(NamedTuple):
    idea: TipTopic
    text: str
    """One line of plain text, at most 76 characters long."""
    cells: tuple[int, ...] = ()
    """The indexes of the cells to highlight."""


def format_direction(direction: Direction) -> str:
    return direction.name.lower()


def format_tile(value: int) -> str:
    """Format `value` as a noun to follow "your" or "the", in at most six characters."""
    return str(value) if value < 1_000_000 else "giant"
