"""The entry point for files and pasted text: selects a parser by content, never by extension."""

import re
import string
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from daily2048.engine import parse_board
from daily2048.errors import InputError
from daily2048.formats.challenge import CODE_PREFIX, contains_challenge_code, decode_challenges
from daily2048.formats.export import contains_export, parse_exports
from daily2048.formats.external import andstatus, gnome, old_verse, rpl1, verse, web_game
from daily2048.formats.external.common import build_position_game
from daily2048.formats.external.json_stream import iterate_json_values
from daily2048.formats.share import is_share_text
from daily2048.game.game import Game
from daily2048.storage.files import MAX_EXPORT_BYTES, MEGABYTE, decode_text

MAX_IMPORT_BYTES = 256 * MEGABYTE
"""The limit for andstatus files, which take about 550 bytes a move. Others get MAX_EXPORT_BYTES."""

_ENCLOSING_CHARACTERS = string.whitespace + "`'\"\ufeff\u00a0"
"""What chat programs, a browser's console and editors put around a text."""

_CODE_FENCE = re.compile(r"```[a-z]*\r?\n(.*)\n```", re.DOTALL)
_TYPED_BOARD = re.compile(
    r"[0-9][0-9\s]*[,/][0-9,/\s]*"  # Rows of values.
    r"|(\[\s*)?[0-9]+([\s,]+[0-9]+){8,63}[\s,]*\]?"  # A flat list of values.
    r"|(0x)?[0-9][0-9a-h]{3,64}|[0-9a-h]{8,64}"  # Hex digits, but not a short word such as "face".
    r"|(https?://)?(www\.)?2048verse\.com/p/\S*",
    re.IGNORECASE,
)
_UNSUPPORTED_FORMATS = {
    "REPLAY_v(?!1RPL_B64_)|replay_fib_": (
        "this is a 2048-next replay in another format than RPL1, the one that Daily 2048 reads"
    ),
    "PK\x03\x04": "this is a zip file; unpack it first or, if it is a backup, restore it",
    "\x1f\ufffd|\ufffd7zXZ|7z\ufffd|BZh[1-9]1AY": "this is a packed file; unpack it first",
    r"https?://(?!\S*2048verse\.com/p/)": "this is a link; download the game's file from it",
    r"(?i)<!doctype|<html": "this is a web page; download the game's file from it",
}


def parse_games(content: bytes | str, file_name: str = "") -> list[Game]:
    """Return the games in `content`, with every move checked.

    `content` holds challenge codes, text exports, another program's game, or a position, for which
    `Game.is_bare_position` is true. `file_name` gives a 2048verse game its date and expected score.
    Raises InputError, naming the cause, for anything else.
    """
    if len(content) > MAX_EXPORT_BYTES:
        return [_parse_large_andstatus_file(content)]
    if isinstance(content, bytes) and content.startswith(rpl1.MAGIC):
        with _add_error_context(f"{rpl1.PROGRAM} game"):
            return [rpl1.parse_rpl1(content)]
    text = content if isinstance(content, str) else decode_text(content)
    if contains_export(text):
        return parse_exports(text)
    if contains_challenge_code(text):
        return decode_challenges(text)
    if isinstance(content, bytes) and "\ufffd" in text:
        text = verse.decode_latin1_if_verse_file(content) or text
    return [_parse_external_game_or_board(_strip_code_fence_and_leading_quotes(text), file_name)]


def parse_game(content: bytes | str, file_name: str = "") -> Game:
    """Return the one game in `content`. Raises InputError as `parse_games` does, or for several."""
    game, *other_games = parse_games(content, file_name)
    if other_games:
        raise InputError("the text holds more than one game; take them one at a time")
    return game


def looks_like_game_or_position(text: str) -> bool:
    """Return whether pasted `text` is meant as a game or a position. It may still be invalid."""
    text = text[:MAX_EXPORT_BYTES]
    if contains_export(text) or contains_challenge_code(text):
        return True
    text = _strip_code_fence_and_leading_quotes(text)
    formats = (old_verse, verse, rpl1, andstatus, web_game, gnome)
    return any(module.SIGNATURE.match(text) for module in formats) or bool(
        _TYPED_BOARD.fullmatch(text.rstrip(_ENCLOSING_CHARACTERS))
    )


def _parse_large_andstatus_file(content: bytes | str) -> Game:
    """Parse an andstatus file without the copies that the clean-up of pasted text makes."""
    head = content[:MAX_EXPORT_BYTES]
    head_text = head if isinstance(head, str) else decode_text(head)
    is_andstatus = andstatus.SIGNATURE.match(head_text.lstrip())
    limit = MAX_IMPORT_BYTES if is_andstatus else MAX_EXPORT_BYTES
    if len(content) > limit:
        raise InputError(f"the text is longer than the limit of {limit // MEGABYTE} MB")
    with _add_error_context(f"{andstatus.PROGRAM} game"):
        return andstatus.parse_andstatus(
            content if isinstance(content, str) else decode_text(content)
        )


def _strip_code_fence_and_leading_quotes(text: str) -> str:
    if fenced := _CODE_FENCE.fullmatch(text.strip()):
        text = fenced[1]
    # Some systems paste an accented letter as a letter and a combining accent.
    return unicodedata.normalize("NFC", text).lstrip(_ENCLOSING_CHARACTERS)


def _parse_external_game_or_board(text: str, file_name: str) -> Game:
    for signature, message in _UNSUPPORTED_FORMATS.items():
        if re.match(signature, text):
            raise InputError(message)
    if old_verse.SIGNATURE.match(text):
        with _add_error_context(f"old {verse.PROGRAM} game"):
            return old_verse.parse_old_verse(text)  # Trailing quotes and spaces are moves here.
    text = text.rstrip(_ENCLOSING_CHARACTERS)
    if verse.SIGNATURE.match(text):
        with _add_error_context(f"{verse.PROGRAM} game"):
            return verse.parse_verse(text, file_name)
    if rpl1.SIGNATURE.match(text):
        with _add_error_context(f"{rpl1.PROGRAM} game"):
            return rpl1.parse_rpl1_text(text)
    if andstatus.SIGNATURE.match(text):
        with _add_error_context(f"{andstatus.PROGRAM} game"):
            return andstatus.parse_andstatus(text)
    if web_game.SIGNATURE.match(text):
        with _add_error_context("gameState"):
            return web_game.parse_game_state(text)
    if gnome.SIGNATURE.match(text):
        with _add_error_context("gnome-2048 save"):
            return gnome.parse_gnome_save(text)
    if _TYPED_BOARD.fullmatch(text):
        return build_position_game(parse_board(text))
    raise InputError(_describe_unrecognized_text(text))


def _describe_unrecognized_text(text: str) -> str:
    if not text:
        return "there is no game here: the text is empty"
    if is_share_text(text):
        return "this is a share text, which holds no moves; ask your friend for their Challenge"
    if CODE_PREFIX.lower() in text.lower():
        return "the challenge code is cut short, or the case of its letters was changed"
    if text.startswith(rpl1.MAGIC.decode()):
        return "this RPL1 file was opened as text, which damages it; import the file itself"
    if text.startswith("{"):
        with _add_error_context("file"):
            next(iterate_json_values(text))
        return "this is JSON, but neither an andstatus game nor a web 2048 gameState"
    return (
        "this is not a game from Daily 2048 or another program that it knows, nor a board; "
        "if it should be, it was cut short or its beginning is missing"
    )


@contextmanager
def _add_error_context(format_name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"this {format_name} cannot be read: {error}") from None
