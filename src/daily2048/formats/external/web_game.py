"""The `gameState` that the original web game keeps in the browser's local storage."""

import re

from daily2048.engine import parse_board
from daily2048.errors import InputError
from daily2048.formats.external.common import MAX_SCORE, build_position_game
from daily2048.formats.external.json_stream import iterate_json_values
from daily2048.game.game import Game

SIGNATURE = re.compile(r'\{.*?"grid"', re.DOTALL)


def parse_game_state(text: str) -> Game:
    """Return the position and score in `text`. Raises InputError if they are invalid."""
    match list(iterate_json_values(text)):
        case [{"grid": {"cells": list(columns)}, "score": int(score)}]:
            if not 0 <= score < MAX_SCORE:
                raise InputError("its score is out of range")
            if not all(isinstance(cells, list) and len(cells) == len(columns) for cells in columns):
                raise InputError("its grid is not square")
            rows = [",".join(map(_format_cell, row)) for row in zip(*columns, strict=True)]
            return build_position_game(parse_board("/".join(rows)), int(score))
    raise InputError("it should be one object, with a grid of cells and a score")


def _format_cell(cell: object) -> str:
    match cell:
        case None:
            return "0"
        case {"value": int(value)}:
            return str(value)
    raise InputError("a cell of its grid is neither null nor a tile with a value")
