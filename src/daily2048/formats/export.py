"""The text export codec: a game in a form that survives a chat or mail program."""

import re

from daily2048.engine import IllegalMoveError, Puzzle, parse_moves
from daily2048.errors import InputError, quote_input
from daily2048.formats.chat import strip_chat_quotes_times_and_senders
from daily2048.formats.header import (
    SIGNATURE_PATTERN,
    Checksum,
    format_header,
    parse_checksum,
    parse_fields,
    parse_format_version,
    parse_header,
    split_header,
    wrap_lines,
)
from daily2048.game import clock
from daily2048.game.events import FINISH, format_timed_events, strip_times
from daily2048.game.game import Game
from daily2048.game.header import Header, Mode
from daily2048.storage.files import MAX_EXPORT_BYTES, MEGABYTE

UNKNOWN_ID = "yes"
"""The `Header.unsaved_id` of a game that is the player's own, but whose id is not known."""

_RESEND_ADVICE = "ask for it again, or for a file"


def format_export(game: Game, own_name: str = "") -> str:
    """Return the export of `game`. The player's own game is signed with `own_name`."""
    name = game.header.name if game.is_friend_game else own_name
    return _format_export_with_header(game, game.header._replace(name=name))


def format_recovery_export(game_id: str, game: Game) -> str:
    """Return the export of a game that could not be saved. It imports as the player's own."""
    return _format_export_with_header(game, game.header._replace(unsaved_id=game_id))


def contains_export(text: str) -> bool:
    """Return whether `text` contains an export's signature line."""
    return bool(
        SIGNATURE_PATTERN.search(_strip_chat_additions_and_white_space(text[:MAX_EXPORT_BYTES]))
    )


def parse_export(text: str) -> Game:
    """Parse the only export in `text`. Raises as `parse_exports` does, and if there are several."""
    game, *other_games = parse_exports(text)
    if other_games:
        raise InputError("the text holds more than one game; take them one at a time")
    return game


def parse_exports(text: str) -> list[Game]:
    """Replay and verify every export in `text`, ignoring the text around them.

    Raises NewerFormatError, or InputError if there is no export or any of them is damaged.
    """
    if len(text) > MAX_EXPORT_BYTES:
        raise InputError(f"the text is longer than the limit of {MAX_EXPORT_BYTES // MEGABYTE} MB")
    text = _strip_chat_additions_and_white_space(text)
    starts = [signature.start() for signature in SIGNATURE_PATTERN.finditer(text)] or [0]
    ends = [*starts[1:], len(text)]
    return [_parse_one_export(text[start:end]) for start, end in zip(starts, ends, strict=True)]


def _strip_chat_additions_and_white_space(text: str) -> str:
    return "".join(strip_chat_quotes_times_and_senders(text).split())


def _format_export_with_header(game: Game, header: Header) -> str:
    header = header._replace(
        started="", original_name="", assist_flags=frozenset(game.assist_flags)
    )
    # Only an imported game keeps its times, so that it can be written back in its own format.
    is_timed = header.mode is Mode.IMPORTED
    events = (
        format_timed_events(game.moves, game.move_times_ms) if is_timed else "".join(game.moves)
    )
    header_text = format_header(
        header,
        Checksum.from_events(header, events + FINISH * game.finished),
        score=game.position.score,
        finished="yes" if game.finished else "",
    )
    return f"{header_text}{wrap_lines(events)};\nend."


def _parse_one_export(text: str) -> Game:
    header_text, body = split_header(text)
    fields = parse_fields(header_text)
    events, *trailer = re.split(";end", body or "", maxsplit=1, flags=re.IGNORECASE)
    if not trailer and "started" in fields:
        raise InputError("this is a saved game's own file; 'daily2048 export' makes one to pass on")
    header = parse_header(re.sub("(?i);started:[^;]*", "", header_text))
    if not trailer:
        raise InputError("the game is cut short: it should finish with 'end.'")
    _validate_mode_specific_fields(header)
    is_timed = header.mode is Mode.IMPORTED and parse_format_version(header_text) != 1
    moves = parse_moves(strip_times(events) if is_timed else events, header.size)
    events = events.replace(",", "").upper()
    is_finished = fields.get("finished", "").lower() == "yes"
    if checksum := parse_checksum(header_text):
        _verify_checksum(checksum, Checksum.from_events(header, events + FINISH * is_finished))
    game = Game(header)
    game.apply_events_until_illegal(events)
    if (move_count := game.position.move_count) < len(moves):
        raise IllegalMoveError(move_count + 1, moves[move_count])
    if "score" in fields:
        _verify_score(fields["score"], game.position.score)
    if is_finished:
        game.apply(FINISH)
    return game


def _validate_mode_specific_fields(header: Header) -> None:
    is_daily_puzzle = clock.parse_daily_seed_date(header.seed) and header.puzzle == Puzzle(
        header.seed
    )
    if header.mode is Mode.DAILY and not is_daily_puzzle:
        raise InputError("a daily is played on a 4x4 board and has a date for its seed")
    if header.mode is Mode.IMPORTED and not header.program:
        raise InputError("the game's header has no program")


def _verify_checksum(stated: Checksum, computed: Checksum) -> None:
    if stated.event_count > computed.event_count:
        raise InputError(
            f"part of the game is missing: it has {computed.event_count:,} of its "
            f"{stated.event_count:,} moves; {_RESEND_ADVICE}"
        )
    if stated != computed:
        raise InputError(
            f"the game does not match its checksum, so its text was changed; {_RESEND_ADVICE}"
        )


def _verify_score(stated_score: str, score: int) -> None:
    if stated_score.replace(",", "") != str(score):
        raise InputError(
            f"the game states a score of {quote_input(stated_score)} but its moves make {score}, "
            f"so its text was changed; {_RESEND_ADVICE}"
        )
