"""RPL1, the binary replay format of 2048-next and of 2048EndgameTablebase's site.

The layout is a magic number, the size, flags, the starting tiles, variable-length records and a
CRC-32. A file holds either these bytes or a text prefix and their Base64.
"""

import binascii
import re
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from enum import IntEnum

from daily2048.engine import Board, Direction, Size, Spawn, parse_size
from daily2048.errors import InputError, quote_input
from daily2048.formats.byte_reader import ByteReader
from daily2048.formats.external.common import (
    RecordedMove,
    build_imported_game,
    build_start_board,
    ensure_move_count_within_limit,
)
from daily2048.game.game import Game
from daily2048.game.header import AssistFlag

PROGRAM = "RPL1"
MAGIC = b"RPL1"
SIGNATURE = re.compile("REPLAY_v1RPL_B64_")

_CHECKSUM_BYTES = 4
_START_TIME_FLAG, _WIDE_START_TILES_FLAG = 1 << 0, 1 << 3
_DIRECTIONS = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)
_UNKNOWN_TIME_MS = 2**32 - 1
_BITS_PER_CELL = 5
_VARIANT_NAMES = {
    "fib": "Fibonacci tiles",
    "capped": "capped tiles",
    "obstacle": "obstacles",
    "item": "items",
    "diag": "diagonal moves",
}
"""By the word that marks them in a mode's name."""


class _RecordType(IntEnum):
    """A first byte below these is a move."""

    UNDO_ONE = 0x80
    UNDO_SEVERAL = 0x81
    CHECKPOINT = 0x82
    EXTENSION = 0x83
    END = 0x84
    WIDE_MOVE = 0x85


class _ExtensionType(IntEnum):
    """Other types, the player's id and nickname among them, are skipped."""

    MODE = 1
    RULES = 2
    LARGE_SPAWN = 8
    AI_USED = 102


def parse_rpl1_text(text: str) -> Game:
    """Return the game in the Base64 form, which may be wrapped. Raises InputError if invalid."""
    digits = "".join(SIGNATURE.sub("", text, count=1).split()).rstrip("=")
    try:
        content = binascii.a2b_base64(digits + "=" * (-len(digits) % 4), strict_mode=True)
    except ValueError:
        raise InputError("it is cut short, or holds a character that is not Base64") from None
    return parse_rpl1(content)


def parse_rpl1(content: bytes) -> Game:
    """Return the game's final line of play, without the moves that were undone.

    Raises InputError for a wrong checksum, an illegal move, or rules other than 2048's.
    """
    body, checksum = content[:-_CHECKSUM_BYTES], content[-_CHECKSUM_BYTES:]
    if not body.startswith(MAGIC) or zlib.crc32(body) != int.from_bytes(checksum, "little"):
        raise InputError("it is cut short or changed: its checksum does not match")
    return _ReplayParser(ByteReader(body[len(MAGIC) :])).parse_game()


class _ReplayParser:
    def __init__(self, reader: ByteReader) -> None:
        self._reader = reader
        self._moves: list[RecordedMove] = []
        self._checkpoints: list[tuple[int, Board]] = []  # Each with the move count before it.
        self._assist_flags: set[AssistFlag] = set()
        self._undo_time_ms = 0  # The time spent on undos, which is added to the next move's.

    def parse_game(self) -> Game:
        reader = self._reader
        size_byte, flags, tile_count = reader.read_bytes(3)
        size = parse_size(f"{size_byte >> 4}x{size_byte & 15}")
        started = (
            _convert_unix_ms_to_local_time(reader.read_varint())
            if flags & _START_TIME_FLAG
            else None
        )
        tiles = [
            self._read_start_tile(bool(flags & _WIDE_START_TILES_FLAG)) for _ in range(tile_count)
        ]
        while reader.remaining_count and (first_byte := reader.read_byte()) != _RecordType.END:
            self._read_and_apply_record(first_byte, size)
        if reader.remaining_count:
            raise InputError("it goes on after its end record")
        boards = {0: build_start_board(size, tiles)} | dict(self._checkpoints)
        game = build_imported_game(
            PROGRAM,
            boards.pop(0),
            self._moves,
            started=started,
            assist_flags=frozenset(self._assist_flags),
        )
        for move_count, board in boards.items():
            if game.get_position(move_count).board != board:
                raise InputError(f"its board was replaced after move {move_count:,}")
        return game

    def _read_start_tile(self, is_wide: bool) -> Spawn:
        if is_wide:
            cell, is_four = divmod(self._reader.read_varint(), 2)
        else:
            is_four, cell = divmod(self._reader.read_byte() & 0x1F, 16)
        return Spawn(cell, 2 << is_four)

    def _read_and_apply_record(self, first_byte: int, size: Size) -> None:
        reader = self._reader
        match first_byte:
            case _ if first_byte < _RecordType.UNDO_ONE:
                self._read_time_and_append_move(
                    first_byte & 3, Spawn(first_byte >> 2 & 15, 2 << (first_byte >> 6))
                )
            case _RecordType.WIDE_MOVE:
                direction_index, cell = reader.read_byte(), reader.read_varint()
                self._read_time_and_append_move(
                    direction_index, Spawn(cell, 2 << reader.read_byte())
                )
            case _RecordType.UNDO_ONE:
                self._read_time_and_undo_moves(1)
            case _RecordType.UNDO_SEVERAL:
                self._read_time_and_undo_moves(reader.read_varint())
            case _RecordType.CHECKPOINT:
                self._checkpoints.append((len(self._moves), self._read_board(size)))
            case _RecordType.EXTENSION:
                self._reject_variant_or_flag_ai_use(
                    reader.read_varint(), reader.read_length_prefixed_bytes()
                )
            case _:
                raise InputError(f"it has a record of the unknown type {first_byte:#x}")

    def _read_time_and_append_move(self, direction_index: int, spawn: Spawn) -> None:
        if direction_index >= len(_DIRECTIONS):
            raise _create_unsupported_variant_error(_VARIANT_NAMES["diag"])
        time_ms = self._reader.read_varint()
        total_ms = time_ms + self._undo_time_ms
        known_ms = total_ms if total_ms < _UNKNOWN_TIME_MS else None
        self._moves.append(RecordedMove(_DIRECTIONS[direction_index], spawn, known_ms))
        self._undo_time_ms = 0
        ensure_move_count_within_limit(len(self._moves))

    def _read_time_and_undo_moves(self, count: int) -> None:
        if count > len(self._moves):
            raise InputError(f"it undoes {count:,} of only {len(self._moves):,} moves")
        self._undo_time_ms += self._reader.read_varint()
        for _ in range(count):
            self._undo_time_ms += self._moves.pop().time_ms or 0
        while self._checkpoints and self._checkpoints[-1][0] > len(self._moves):
            self._checkpoints.pop()
        self._assist_flags.add(AssistFlag.UNDO)

    def _read_board(self, size: Size) -> Board:
        bit_count = _BITS_PER_CELL * size.cell_count
        bits = int.from_bytes(self._reader.read_bytes(-(-bit_count // 8)), "little")
        exponents = (bits >> shift & 31 for shift in range(0, bit_count, _BITS_PER_CELL))
        return Board(size, tuple(1 << exponent if exponent else 0 for exponent in exponents))

    def _reject_variant_or_flag_ai_use(self, extension_type: int, content: bytes) -> None:
        text = content.decode(errors="replace")
        match extension_type:
            case _ExtensionType.MODE:
                for keyword, variant_name in _VARIANT_NAMES.items():
                    if keyword in text.lower():
                        raise _create_unsupported_variant_error(
                            f"{variant_name}, in mode {quote_input(text)}"
                        )
            case _ExtensionType.RULES if text != "pow2":
                raise _create_unsupported_variant_error(f"the rules {quote_input(text)}")
            case _ExtensionType.LARGE_SPAWN:
                raise _create_unsupported_variant_error("new tiles above 4")
            case _ExtensionType.AI_USED:
                self._assist_flags.add(AssistFlag.AI)


def _create_unsupported_variant_error(variant_name: str) -> InputError:
    return InputError(f"it was played with {variant_name}, and Daily 2048 has only the usual rules")


def _convert_unix_ms_to_local_time(time_ms: int) -> datetime | None:
    """Return the local time of `time_ms`, or None if it is out of range."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(time_ms // 1000, UTC).astimezone()
    return None
