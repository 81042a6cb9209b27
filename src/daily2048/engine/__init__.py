"""The rules of 2048 for any board size. Every type is immutable, and nothing here does I/O."""

from daily2048.engine.board import Board, Slide
from daily2048.engine.geometry import CLASSIC, Direction, Size
from daily2048.engine.line import get_slide_targets, slide_line
from daily2048.engine.notation import (
    MalformedMoveError,
    format_board,
    parse_board,
    parse_moves,
    parse_seed,
    parse_size,
)
from daily2048.engine.position import IllegalMoveError, Position, Turn, replay_moves
from daily2048.engine.puzzle import Puzzle
from daily2048.engine.spawns import FOUR_PROBABILITY, Spawn, SpawnSequence

__all__ = [
    "CLASSIC",
    "FOUR_PROBABILITY",
    "Board",
    "Direction",
    "IllegalMoveError",
    "MalformedMoveError",
    "Position",
    "Puzzle",
    "Size",
    "Slide",
    "Spawn",
    "SpawnSequence",
    "Turn",
    "format_board",
    "get_slide_targets",
    "parse_board",
    "parse_moves",
    "parse_seed",
    "parse_size",
    "replay_moves",
    "slide_line",
]
