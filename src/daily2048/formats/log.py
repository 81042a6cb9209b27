"""The move log codec: a header, then the game's event text.

The header's checksum covers the events that the log had when it was last written whole. Events
appended since then follow without a checksum, so that saving a move takes constant time.
"""

import re
from typing import NamedTuple

from daily2048.engine import Puzzle
from daily2048.errors import InputError
from daily2048.formats.header import (
    FORMAT_VERSION,
    Checksum,
    NewerFormatError,
    format_header,
    parse_checksum,
    parse_format_version,
    parse_header,
    split_header,
    wrap_lines,
)
from daily2048.game import clock
from daily2048.game.events import FINISH, strip_times
from daily2048.game.game import Game
from daily2048.game.header import Header, Mode
from daily2048.storage.files import decode_text
from daily2048.text import format_count

REPAIR_INSTRUCTIONS = "To repair from a backup, run 'daily2048 restore FILE'."

_INVALID_IN_FORMAT_1_PATTERN = re.compile(f"[0-9{FINISH}]")


class ParsedLog(NamedTuple):
    id: str
    game: Game
    events: str
    """The event text up to the first illegal event."""
    damaged: bool = False
    unparsed_events: str = ""
    """The text that follows `events`."""
    checksum: Checksum | None = None
    """The checksum that the header states. Formats 1 and 2 have none."""
    is_newest_format: bool = True

    @property
    def normalized_events(self) -> str:
        """`events` in the form in which two logs are compared."""
        return strip_times_and_finish_event(self.events)

    @property
    def event_count(self) -> int:
        return len(strip_times(self.events))

    @property
    def stated_event_count(self) -> int:
        """The number of events that the checksum covers."""
        return self.checksum.event_count if self.checksum else 0

    @property
    def failed_checksum(self) -> Checksum | None:
        """The stated checksum, if the header and `events` do not match it."""
        if (
            self.damaged
            and self.checksum
            and not self.checksum.matches_event_prefix(self.game.header, self.events)
        ):
            return self.checksum
        return None

    @property
    def damage_message(self) -> str:
        move_count = format_count(self.game.position.move_count, "move")
        return f"The saved game {self.id} is damaged; {move_count} recovered."


def create_daily_header(seed: str) -> Header:
    """Return the header of an attempt at the daily `seed` that starts now."""
    return Header(Mode.DAILY, Puzzle(seed), clock.get_timestamp())


def strip_times_and_finish_event(events: str) -> str:
    """Return an event text without its times and its final FINISH."""
    return strip_times(events).removesuffix(FINISH)


def format_log(header: Header, events: str, failed_checksum: Checksum | None = None) -> bytes:
    """Encode a log whose checksum covers all of `events`.

    A `failed_checksum` is written instead, so that the log parses as damaged until an intact copy
    replaces it.
    """
    checksum = failed_checksum or Checksum.from_events(header, events)
    return (format_header(header, checksum) + wrap_lines(events)).encode()


def split_log_header_and_body(content: bytes) -> tuple[str, str | None]:
    """Decode a log, and split it as `split_header` does."""
    return split_header(decode_text(content))


def parse_log_header(content: bytes) -> Header:
    """Parse a log's header without replaying it. Raises InputError or NewerFormatError."""
    return parse_header(split_log_header_and_body(content)[0])


def parse_event_text(content: bytes) -> str:
    """Return a log's event text without replaying or verifying it."""
    return _strip_commas_and_uppercase(split_log_header_and_body(content)[1] or "")


def parse_events_if_checksum_covers_all(content: bytes) -> str | None:
    """Return a log's event text if a valid checksum covers all of it. Nothing is replayed.

    Raises InputError or NewerFormatError if the header is unreadable.
    """
    header_text, body = split_log_header_and_body(content)
    events = _strip_commas_and_uppercase(body or "")
    checksum = Checksum.from_events(parse_header(header_text), events)
    return events if checksum == parse_checksum(header_text) else None


def parse_and_replay_log(
    game_id: str, content: bytes, known_header: Header | None = None
) -> ParsedLog:
    """Replay the log `content` of `game_id` as far as it is legal, and verify its checksum.

    `known_header`, from another copy of the game, replaces the log's own header. Raises
    NewerFormatError, or InputError if the header is unreadable and the game is not a daily.
    """
    header_text, body = split_log_header_and_body(content)
    events = _strip_commas_and_uppercase(body or "")
    is_own_daily = clock.parse_daily_seed_date(game_id) is not None
    try:
        header, damaged = known_header or parse_header(header_text), body is None
    except NewerFormatError as error:
        raise NewerFormatError(f"the saved game {game_id} was left untouched: {error}") from None
    except InputError as error:
        if not is_own_daily:
            raise InputError(f"{game_id}.txt is damaged: {error}") from None
        # A daily's id determines its mode and puzzle.
        header, damaged = create_daily_header(game_id), bool(header_text or events)
    checksum, version = parse_checksum(header_text), parse_format_version(header_text)
    if is_own_daily and (header.mode, header.puzzle) != (Mode.DAILY, Puzzle(game_id)):
        header, events, checksum, damaged = create_daily_header(game_id), "", None, True
    game = Game(header)
    consumed_length = game.apply_events_until_illegal(
        _INVALID_IN_FORMAT_1_PATTERN.split(events, maxsplit=1)[0] if version == 1 else events
    )
    events, unparsed_events = events[:consumed_length], events[consumed_length:]
    if unparsed_events or (checksum and not checksum.matches_event_prefix(header, events)):
        damaged = True
    is_newest_format = version == FORMAT_VERSION
    return ParsedLog(game_id, game, events, damaged, unparsed_events, checksum, is_newest_format)


def _strip_commas_and_uppercase(body: str) -> str:
    # bytes.upper changes only ASCII letters, so no other character can become a move.
    return body.replace(",", "").encode().upper().decode()
