"""2048verse's earlier replay text: `replay_`, an optional size, then one character a move."""

import re

from daily2048.engine import CLASSIC, Direction, Size, Spawn, parse_size
from daily2048.errors import InputError
from daily2048.formats.external.common import (
    RecordedMove,
    build_imported_game,
    build_start_board,
    decode_verse_alphabet_indices,
    get_cell_index,
)
from daily2048.formats.external.verse import PROGRAM
from daily2048.game.game import Game

# A size is never read as starting tiles: their direction bits are 0, unlike those of "x".
SIGNATURE = re.compile(r"replay[_:](2x4|3x3|3x4)?")

_ALPHABET = bytes([*range(0x20, 0x7F), *range(0x80, 0xA1)]).decode("cp850")
_DIRECTIONS = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)


def parse_old_verse(text: str) -> Game:
    """Return the game in `text`, which starts with SIGNATURE. Raises InputError if invalid."""
    signature = SIGNATURE.match(text)
    if not signature:
        raise InputError("it does not begin with replay_")
    size = parse_size(signature[1]) if signature[1] else CLASSIC
    body = re.sub("[\r\n]", "", text[signature.end() :])
    try:
        return _parse_body(body, size)
    except InputError:
        # A space encodes a move, so trailing spaces are dropped only if they cannot be played.
        if not body[-1:].isspace():
            raise
        return _parse_body(body.rstrip(), size)


def _parse_body(body: str, size: Size) -> Game:
    records = [
        _unpack_record(bits, size) for bits in decode_verse_alphabet_indices(body, _ALPHABET, 1)
    ]
    if any(record.direction != _DIRECTIONS[0] for record in records[:2]):
        raise InputError("it does not begin with two starting tiles")
    start_board = build_start_board(size, [record.spawn for record in records[:2]])
    return build_imported_game(PROGRAM, start_board, records[2:])


def _unpack_record(bits: int, size: Size) -> RecordedMove:
    """From the lowest bit: y (2 bits), x (2), tile (1) and direction (2)."""
    spawn = Spawn(get_cell_index(size, x=bits >> 2 & 3, y=bits & 3), value=2 << (bits >> 4 & 1))
    return RecordedMove(_DIRECTIONS[bits >> 5], spawn)
