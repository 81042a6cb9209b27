"""Game records of andstatus/game2048: a JSON header, then one object for each move and spawn.

The app calls both kinds of object plies. They are parsed one at a time and not kept.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial
from itertools import chain
from math import isqrt

from daily2048.engine import CLASSIC, Board, Direction, Position, Size, Spawn
from daily2048.errors import InputError
from daily2048.formats.external.common import (
    MAX_SCORE,
    RecordedMove,
    build_imported_game,
    build_start_board,
    ensure_move_count_within_limit,
    get_cell_index,
)
from daily2048.formats.external.json_stream import iterate_json_values
from daily2048.game.game import Game

PROGRAM = "andstatus"
SIGNATURE = re.compile(r'\{.*?"(?:finalBoard|playersMoves)"', re.DOTALL)

_DIRECTIONS = {direction.name.lower(): direction for direction in CLASSIC.directions}
_EXPONENTS = range(64)
_MAX_SECONDS = 10**9


def parse_andstatus(text: str) -> Game:
    """Return the game in `text`. Raises InputError unless it ends on the header's final board."""
    plies = iterate_json_values(text)
    header = next(plies)
    if not isinstance(header, dict):
        raise InputError("it has no header")
    if isinstance(embedded_plies := header.get("playersMoves"), list):  # The app's early layout.
        plies = chain(embedded_plies, plies)
    final = _parse_position(header.get("finalBoard"))
    start, plies = _split_start_position_from_plies(plies, final.board.size)
    # The clock of a loaded game did not start at 0.
    moves = _parse_moves(plies, final.board.size, None if start.score else 0)

    started = _parse_start_time(header.get("start"))
    build_game = partial(build_imported_game, PROGRAM, start.board, moves, started=started)
    game = build_game(start_score=start.score)
    if game.position.board != final.board:
        raise InputError(
            f"it is cut short or changed: it stops at move {len(moves):,}, "
            "on another board than the final one in its header"
        )
    # The app used to count half the usual points, also in the score of a board that it loaded.
    is_halved = game.position.score - start.score == 2 * (final.score - start.score) > 0
    return build_game(start_score=2 * start.score) if is_halved and start.score else game


def _parse_position(fields: object) -> Position:
    match fields:
        case {"pieces": list(pieces), "score": int(score)} if 0 <= score < MAX_SCORE:
            side = isqrt(len(pieces))
            are_tiles = all(type(piece) is int and piece in _EXPONENTS for piece in pieces)
            if are_tiles and side * side == len(pieces) and 3 <= side <= 8:
                cells = tuple(2**piece if piece else 0 for piece in pieces)
                return Position("", Board(Size(side, side), cells), int(score))
    raise InputError("a board in it is not a square of 3 to 8 tiles a side, with a score")


def _split_start_position_from_plies(
    plies: Iterator[object], size: Size
) -> tuple[Position, Iterator[object]]:
    """Consume the plies that place tiles or load a board. Return the start and the other plies."""
    tiles: list[Spawn] = []
    score = 0
    for ply in plies:
        if _get_direction(ply):
            plies = chain([ply], plies)
            break
        match ply:
            case {
                "moves": [{"move": "load", "board": fields} | {"moveName": "load", "board": fields}]
            }:
                loaded = _parse_position(fields)
                if loaded.board.size != size:
                    raise InputError("it starts and ends on boards of different sizes")
                tiles = [Spawn(*tile) for tile in enumerate(loaded.board.cells) if tile[1]]
                score = loaded.score
            case _:
                spawn = _get_spawn(ply, size)
                if spawn is None:
                    raise InputError("the start lacks its new tile, a 2 or a 4 with its square")
                tiles.append(spawn)
    if not tiles:
        raise InputError("it is cut short, before its starting tiles")
    return Position("", build_start_board(size, tiles), score), plies


def _parse_moves(
    plies: Iterable[object], size: Size, start_seconds: int | None
) -> list[RecordedMove]:
    """Pair each move ply with the spawn ply that follows it."""
    moves: list[RecordedMove] = []
    previous_seconds: object = start_seconds
    iterator = iter(plies)
    for number, ply in enumerate(iterator, 1):
        ensure_move_count_within_limit(number)
        direction = _get_direction(ply)
        if not direction or not isinstance(ply, dict):
            raise InputError(
                f"move {number:,} has no direction; a board set up in mid-game cannot be read"
            )
        if ply.get("moves") == []:
            raise InputError(
                f"move {number:,} moves nothing, which that app can allow but 2048 does not"
            )
        if (spawn_ply := next(iterator, None)) is None:
            raise InputError(f"it is cut short, in the middle of move {number:,}")
        if (spawn := _get_spawn(spawn_ply, size)) is None:
            raise InputError(f"move {number:,} lacks its new tile, a 2 or a 4 with its square")
        seconds = ply.get("seconds")
        moves.append(RecordedMove(direction, spawn, _compute_elapsed_ms(previous_seconds, seconds)))
        previous_seconds = seconds
    return moves


def _get_direction(ply: object) -> Direction | None:
    match ply:
        case {"ply": str(name)} | {"moveEnum": str(name)}:
            return _DIRECTIONS.get(name)
    return None


def _get_spawn(ply: object, size: Size) -> Spawn | None:
    match ply:
        case {"moves": [{"move": "place", "first": tile} | {"moveName": "place", "first": tile}]}:
            match tile:
                case {"piece": 1 | 2 as exponent, "square": {"x": int(x), "y": int(y)}}:
                    return Spawn(get_cell_index(size, x, y), 2 if exponent == 1 else 4)
    return None


def _compute_elapsed_ms(start_seconds: object, end_seconds: object) -> int | None:
    match start_seconds, end_seconds:
        case int(start), int(end) if 0 <= start <= end < _MAX_SECONDS:
            return 1000 * (end - start)
    return None


def _parse_start_time(value: object) -> datetime | None:
    try:
        return datetime.fromisoformat(str(value))
    except ValueError:
        return None
