"""The challenge code: a whole game as one token of letters and digits.

A code is `D2048c`, a version digit, the length of the rest in 4 base-62 digits, and the payload in
base 62. docs/development/challenge-code.md specifies the payload, which ends in a CRC-32.
"""

import re
import string
import zlib
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import batched, product

from daily2048.engine import (
    CLASSIC,
    Direction,
    IllegalMoveError,
    Puzzle,
    Size,
    parse_seed,
    parse_size,
)
from daily2048.engine.notation import MAX_MOVES
from daily2048.errors import InputError
from daily2048.formats.byte_reader import ByteReader
from daily2048.formats.chat import (
    remove_timestamped_non_game_lines,
    strip_chat_quotes_times_and_senders,
)
from daily2048.game.events import FINISH
from daily2048.game.game import Game
from daily2048.game.header import AssistFlag, Header, Mode, parse_name

MAX_MESSAGE_LENGTH = 2_000
"""The longest message that Discord accepts. A longer challenge is better sent as a file."""

CODE_PREFIX = "D2048c"

_VERSION = 1
_LENGTH_DIGIT_COUNT = 4
_CODE_START = re.compile(f"{CODE_PREFIX}([1-9])(.{{0,{_LENGTH_DIGIT_COUNT}}})")
_NON_CODE_CHARACTERS = re.compile("[^0-9A-Za-z]+")

_ALPHABET = string.digits + string.ascii_uppercase + string.ascii_lowercase
_DIGIT_VALUES = {digit: value for value, digit in enumerate(_ALPHABET)}
# Converting in blocks keeps the time linear. 62**43 is just above 256**32, so little is wasted.
_BLOCK_BYTES, _BLOCK_DIGITS = 32, 43
_CHECKSUM_BYTES = 4

_MODES = (Mode.DAILY, Mode.PRACTICE, Mode.IMPORTED)
_MODE_MASK = 0b11
_FINISHED_BIT = 1 << 2
_ASSIST_BITS = {AssistFlag.UNDO: 1 << 3, AssistFlag.AI: 1 << 4}
_SETUP_BIT = 1 << 5
_PADDING_SHIFT = 6


class TruncatedChallengeError(InputError):
    """The text ends before the length that the code states."""


def encode_challenge(game: Game, own_name: str = "") -> str:
    """Return the code of `game`, signed with `own_name` unless it is a friend's game.

    Move times and undone moves are left out.
    """
    payload = _encode_payload(game, game.header.name if game.is_friend_game else own_name)
    digits = _encode_base62(payload + zlib.crc32(payload).to_bytes(_CHECKSUM_BYTES))
    return (
        f"{CODE_PREFIX}{_VERSION}{_encode_base62_integer(len(digits), _LENGTH_DIGIT_COUNT)}{digits}"
    )


def format_challenge_message(game: Game, own_name: str = "") -> str:
    """Return a line that invites a friend, and the code on a second line."""
    invitation = f"Can you beat {game.position.score:,}? Paste this message into Daily 2048."
    return f"{invitation}\n{encode_challenge(game, own_name)}"


def get_challenge_file_name(game: Game) -> str:
    """Return a file name for the challenge. It contains no text that a player chose."""
    header = game.header
    puzzle_name = header.seed if game.is_daily else f"{header.size}-{game.position.score}"
    return f"daily2048-{puzzle_name}.txt"


def contains_challenge_code(text: str) -> bool:
    """Return whether a code, intact or not, starts anywhere in `text`."""
    return bool(_CODE_START.search(_NON_CODE_CHARACTERS.sub("", text)))


def decode_challenges(text: str) -> list[Game]:
    """Return the game of each distinct code in `text`, which may be wrapped, quoted or split.

    Raises TruncatedChallengeError if a code is incomplete, and InputError if there is none or one
    is damaged.
    """
    errors = []
    # The checksum identifies the normalization for the chat program that the text came through.
    for clean_up in (str, strip_chat_quotes_times_and_senders, remove_timestamped_non_game_lines):
        try:
            payloads = _extract_verified_payloads(_NON_CODE_CHARACTERS.sub("", clean_up(text)))
        except InputError as error:
            errors.append(error)
            continue
        if payloads:
            return [_decode_payload(payload) for payload in dict.fromkeys(payloads)]
    errors.sort(key=lambda error: not isinstance(error, TruncatedChallengeError))
    raise errors[0] if errors else InputError("the text holds no challenge code")


def _extract_verified_payloads(characters: str) -> list[bytes]:
    """Return the checksum-verified payload of each code in a string of letters and digits."""
    payloads, offset = [], 0
    while start := _CODE_START.search(characters, offset):
        if int(start[1]) > _VERSION:
            raise InputError("the challenge code is from a newer Daily 2048; upgrade to open it")
        offset = start.end() + _decode_base62_integer(start[2])
        if offset > len(characters) or len(start[2]) < _LENGTH_DIGIT_COUNT:
            raise TruncatedChallengeError("the challenge code is cut short; copy all of it")
        content = _decode_base62(characters[start.end() : offset])
        payload, checksum = content[:-_CHECKSUM_BYTES], content[-_CHECKSUM_BYTES:]
        if zlib.crc32(payload).to_bytes(_CHECKSUM_BYTES) != checksum:
            raise InputError("the challenge code is damaged or cut short; copy all of it again")
        payloads.append(payload)
    return payloads


def _encode_payload(game: Game, name: str) -> bytes:
    header, puzzle, size = game.header, game.puzzle, game.header.size
    has_setup = bool(header.program) or not puzzle.is_seeded
    packed_moves, padding = _pack_moves(game.moves, size)
    flags = _MODES.index(header.mode) | padding << _PADDING_SHIFT
    flags |= _FINISHED_BIT * game.finished | _SETUP_BIT * has_setup
    flags |= sum(bit for flag, bit in _ASSIST_BITS.items() if flag in game.assist_flags)
    parts = [bytes([flags])]
    if game.is_daily:
        parts.append(_encode_varint(date.fromisoformat(header.seed).toordinal()))
    else:
        size_byte = (size.layers - 1) << 6 | (size.rows - 1) << 3 | (size.columns - 1)
        parts += [bytes([size_byte]), _encode_length_prefixed_bytes(header.seed.encode())]
    parts.append(_encode_length_prefixed_bytes(name.encode()))
    if has_setup:
        fields = puzzle.to_json()
        texts = (header.program, fields.get("board", ""), fields.get("start_score", ""))
        parts += [_encode_length_prefixed_bytes(text.encode()) for text in texts]
        parts.append(_encode_length_prefixed_bytes(bytes.fromhex(fields.get("spawns", ""))))
        parts.append(_encode_length_prefixed_bytes(_pack_moves(fields.get("pushes", ""), size)[0]))
    return b"".join([*parts, packed_moves])


def _decode_payload(payload: bytes) -> Game:
    reader = ByteReader(payload)
    try:
        flags = reader.read_byte()
        header = _decode_header(reader, flags)
        moves = _unpack_moves(reader.read_bytes(reader.remaining_count), header.size)
        moves = moves[: max(0, len(moves) - (flags >> _PADDING_SHIFT))]
        if len(moves) > MAX_MOVES:
            raise InputError(f"it has more than {MAX_MOVES:,} moves")
        game = Game(header)
        if (count := game.apply_events_until_illegal(moves)) < len(moves):
            raise IllegalMoveError(count + 1, Direction(moves[count]))
    except InputError as error:
        raise InputError(f"the challenge code is not valid: {error}") from None
    if flags & _FINISHED_BIT:
        game.apply(FINISH)
    return game


def _decode_header(reader: ByteReader, flags: int) -> Header:
    if (flags & _MODE_MASK) >= len(_MODES):
        raise InputError(f"its mode is {flags & _MODE_MASK}")
    mode = _MODES[flags & _MODE_MASK]
    if mode is Mode.DAILY:
        ordinal = reader.read_varint()
        if flags & _SETUP_BIT or not 1 <= ordinal <= date.max.toordinal():
            raise InputError("a daily has a date, and no board of its own")
        puzzle = Puzzle(date.fromordinal(ordinal).isoformat(), CLASSIC)
    else:
        size_byte = reader.read_byte()
        size = Size((size_byte >> 3 & 7) + 1, (size_byte & 7) + 1, (size_byte >> 6) + 1)
        puzzle = Puzzle(parse_seed(reader.read_length_prefixed_text()), parse_size(str(size)))
    name, program = reader.read_length_prefixed_text(), ""
    if flags & _SETUP_BIT:
        program = reader.read_length_prefixed_text()
        puzzle = _decode_start_position_and_spawns(reader, puzzle)
    if bool(program) != (mode is Mode.IMPORTED):
        raise InputError("an imported game, and no other, names its program")
    return Header(
        mode,
        puzzle,
        name=name and parse_name(name),
        assist_flags=frozenset(flag for flag, bit in _ASSIST_BITS.items() if flags & bit),
        program=program and parse_name(program),
    )


def _decode_start_position_and_spawns(reader: ByteReader, puzzle: Puzzle) -> Puzzle:
    """Return `puzzle` with the start board, start score and recorded spawns from `reader`."""
    fields = {
        "board": reader.read_length_prefixed_text(),
        "start_score": reader.read_length_prefixed_text(),
    }
    spawns = reader.read_length_prefixed_bytes()
    fields["spawns"] = spawns.hex()
    fields["pushes"] = _unpack_moves(reader.read_length_prefixed_bytes(), puzzle.size)[
        : len(spawns)
    ]
    return Puzzle.from_json(puzzle.to_json() | {key: text for key, text in fields.items() if text})


def _list_move_groups_by_byte_value(size: Size) -> list[str]:
    """Return the moves that each byte value stands for: 4 on a flat board, 3 in 3D."""
    return list(map("".join, product(size.directions, repeat=3 if size.is_3d else 4)))


def _pack_moves(moves: Iterable[str], size: Size) -> tuple[bytes, int]:
    """Return the packed moves, and the number of padding moves in the last byte."""
    groups = _list_move_groups_by_byte_value(size)
    byte_values = {group: value for value, group in enumerate(groups)}
    letters, group_length = "".join(moves), len(groups[0])
    padding = -len(letters) % group_length
    chunks = batched(letters + groups[0][:padding], group_length, strict=True)
    return bytes(byte_values["".join(chunk)] for chunk in chunks), padding


def _unpack_moves(content: bytes, size: Size) -> str:
    groups = _list_move_groups_by_byte_value(size)
    if max(content, default=0) >= len(groups):
        raise InputError(f"the byte {max(content)} stands for no moves")
    return "".join(groups[byte] for byte in content)


def _encode_length_prefixed_bytes(content: bytes) -> bytes:
    return _encode_varint(len(content)) + content


def _encode_varint(value: int) -> bytes:
    return (
        bytes([value])
        if value < 0x80
        else bytes([value & 0x7F | 0x80]) + _encode_varint(value >> 7)
    )


def _encode_base62(content: bytes) -> str:
    return "".join(
        _encode_base62_integer(
            int.from_bytes(block), -(-len(block) * _BLOCK_DIGITS // _BLOCK_BYTES)
        )
        for block in batched(content, _BLOCK_BYTES, strict=False)
    )


def _decode_base62(digits: str) -> bytes:
    """Return the bytes that `digits` encode, or no bytes if a block is out of range."""
    try:
        return b"".join(
            _decode_base62_integer(block).to_bytes(len(block) * _BLOCK_BYTES // _BLOCK_DIGITS)
            for block in batched(digits, _BLOCK_DIGITS, strict=False)
        )
    except OverflowError:
        return b""


def _encode_base62_integer(value: int, digit_count: int) -> str:
    digits = []
    for _ in range(digit_count):
        value, digit = divmod(value, len(_ALPHABET))
        digits.append(_ALPHABET[digit])
    return "".join(reversed(digits))


def _decode_base62_integer(digits: Sequence[str]) -> int:
    value = 0
    for digit in digits:
        value = value * len(_ALPHABET) + _DIGIT_VALUES[digit]
    return value
