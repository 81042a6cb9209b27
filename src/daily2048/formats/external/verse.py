"""2048verse replay files (.vrs): `ROWSxCOLUMNS-MODE_`, then three characters a move."""

import re
import string
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, time
from itertools import batched, chain, repeat, starmap

from daily2048.engine import Board, Direction, Puzzle, Size, Spawn, parse_size
from daily2048.errors import InputError
from daily2048.formats.external.common import (
    RecordedMove,
    build_imported_game,
    build_start_board,
    decode_verse_alphabet_indices,
    get_cell_index,
)
from daily2048.game import clock
from daily2048.game.game import Game

PROGRAM = "2048verse"
SIGNATURE = re.compile(r"([0-9]x[0-9])-[^_]{0,100}_")

_ENCODING = "latin-1"
_NATIVE_FILE_START = re.compile(rb"[\s`'\"]*(?:[a-z]*\r?\n)?(?:[0-9]x[0-9]-|replay[_:])")
_ALPHABET = (
    string.digits + string.ascii_letters + bytes(range(0xC0, 0x100)).decode(_ENCODING) + "¤¾"
)
_DIGITS_PER_RECORD = 3
_DIRECTIONS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
# PLAYER_SIZE_DATE_SCORE, whatever a browser or an editor has appended, as in " (1).vrs.txt".
_FILE_NAME = re.compile(r"_[0-9]x[0-9]_([0-9-]{10})_([0-9]{1,20})(?![0-9])")

# A time is a band and a count of that band's steps. The last two bases follow no pattern.
_BAND_BASES_MS = (0, 256, 1_024, 4_096, 16_384, 65_536, 266_734, 1_053_166)
_BAND_STEPS_MS = (1, 3, 12, 48, 192, 768, 3_072, 12_288)
_UNKNOWN_TIME = (7, 255)


def decode_latin1_if_verse_file(content: bytes) -> str | None:
    """Return `content` in the site's own encoding, Latin-1, or None if it is no 2048verse file."""
    return content.decode(_ENCODING) if _NATIVE_FILE_START.match(content) else None


def parse_verse(text: str, file_name: str = "") -> Game:
    """Return the game in `text`. Raises InputError if it is invalid.

    The format has no end marker, so only the score in the site's `file_name` can reveal a cut
    between two moves. The date in `file_name` becomes the game's.
    """
    signature = SIGNATURE.match(text)
    if not signature:
        raise InputError("it does not begin with a size, such as 4x4-1_")
    size = parse_size(signature[1])
    body = "".join(text[signature.end() :].split())  # Mail and chat programs wrap long lines.
    digits = decode_verse_alphabet_indices(body, _ALPHABET, _DIGITS_PER_RECORD)
    record_count, extra_digit_count = divmod(len(digits), _DIGITS_PER_RECORD)
    if extra_digit_count:
        raise InputError(f"it is cut short, in the middle of move {record_count - 1:,}")
    records = [_unpack_record(r, size) for r in batched(digits, _DIGITS_PER_RECORD, strict=True)]
    start_board = build_start_board(size, [record.spawn for record in records[:2]])
    if start_board.highest_tile > 4:
        raise InputError("a starting tile is neither a 2 nor a 4")
    name_fields = _FILE_NAME.search(file_name)
    day = clock.parse_daily_seed_date(name_fields[1]) if name_fields else None
    opening = signature[0] + body[: 2 * _DIGITS_PER_RECORD]
    game = build_imported_game(
        PROGRAM,
        start_board,
        records[2:],
        started=datetime.combine(day, time()) if day else None,
        verse_opening=opening.encode(_ENCODING, "replace").hex(),
    )
    if name_fields and game.position.score < (expected_score := int(name_fields[2])):
        raise InputError(
            f"it is cut short: its moves score {game.position.score:,} of the {expected_score:,} "
            "in its name; remove the score from the name to take it as it is"
        )
    return game


def encode_verse(
    puzzle: Puzzle,
    moves: Sequence[Direction],
    times_ms: Sequence[int | None] = (),
    opening: str = "",
) -> bytes:
    """Return a .vrs file. Raises InputError for a 3D game, or one that starts from a position.

    `opening` is `Header.verse_opening`. With it and `times_ms`, a game that was parsed from a .vrs
    file is written back byte for byte.
    """
    start_board = puzzle.start_position.board
    if puzzle.size.is_3d:
        raise InputError(f"{PROGRAM} has no 3D boards")
    if puzzle.score or sorted(filter(None, start_board.cells)) not in ([2, 2], [2, 4], [4, 4]):
        raise InputError(f"a {PROGRAM} game starts from two small tiles, and this one does not")
    padded_times = chain(times_ms, repeat(None))
    records = map(RecordedMove, moves, _list_spawns(puzzle, moves), padded_times, strict=False)
    body = "".join(_pack_record(record, puzzle.size) for record in records)
    return (_format_signature_and_start_tiles(start_board, opening) + body).encode(_ENCODING)


def _list_spawns(puzzle: Puzzle, moves: Sequence[Direction]) -> list[Spawn]:
    """Return the spawn after each move, without a replay if `puzzle` has recorded them all."""
    if (record := puzzle.record) and record.moves.startswith("".join(moves)):
        return [Spawn(*spawn) for spawn in starmap(record.get_spawn, enumerate(moves)) if spawn]
    return [turn.spawn for turn in puzzle.iter_turns(moves)]


def _format_signature_and_start_tiles(start_board: Board, stored_opening: str) -> str:
    """Return the signature and starting tiles: as stored if they are valid, or else new ones."""
    with suppress(ValueError):
        opening = bytes.fromhex(stored_opening).decode(_ENCODING)
        if (game := parse_verse(opening)).puzzle.board == start_board and not game.moves:
            return opening
    tiles = [Spawn(cell, value) for cell, value in enumerate(start_board.cells) if value]
    records = (_pack_record(RecordedMove(_DIRECTIONS[0], tile), start_board.size) for tile in tiles)
    return f"{start_board.size}-1_{''.join(records)}"


def _unpack_record(digits: Sequence[int], size: Size) -> RecordedMove:
    """From the lowest bit: direction (2 bits), tile (2), x (3), y (3), time band (3), count (8)."""
    high, middle, low = digits
    bits = high << 14 | middle << 7 | low
    spawn = Spawn(get_cell_index(size, x=bits >> 4 & 7, y=bits >> 7 & 7), 2 << (bits >> 2 & 3))
    band, count = bits >> 10 & 7, bits >> 13
    is_known = (band, count) != _UNKNOWN_TIME
    time_ms = _BAND_BASES_MS[band] + _BAND_STEPS_MS[band] * count if is_known else None
    return RecordedMove(_DIRECTIONS[bits & 3], spawn, time_ms)


def _pack_record(move: RecordedMove, size: Size) -> str:
    y, x = divmod(move.spawn.cell, size.columns)
    band, count = _UNKNOWN_TIME if move.time_ms is None else _quantize_time(move.time_ms)
    bits = count << 13 | band << 10 | y << 7 | x << 4
    bits |= (move.spawn.value == 4) << 2 | _DIRECTIONS.index(move.direction)
    return _ALPHABET[bits >> 14] + _ALPHABET[bits >> 7 & 127] + _ALPHABET[bits & 127]


def _quantize_time(time_ms: int) -> tuple[int, int]:
    """Return the band and count of `time_ms`, rounded down."""
    band = bisect_right(_BAND_BASES_MS, time_ms) - 1
    max_count = 254 if band == _UNKNOWN_TIME[0] else 255
    return band, min((time_ms - _BAND_BASES_MS[band]) // _BAND_STEPS_MS[band], max_count)
