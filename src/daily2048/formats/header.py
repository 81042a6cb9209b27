"""The text header that move logs and exports share, and its checksum. White space is ignored."""

import re
from enum import StrEnum
from typing import NamedTuple
from zlib import crc32
lazy from urllib.parse import quote, unquote

from daily2048.engine import Puzzle, parse_seed
from daily2048.errors import Daily2048Error, InputError, quote_input
from daily2048.game.events import get_first_events, strip_times
from daily2048.game.header import AssistFlag, Header, Mode, parse_name

FORMAT_VERSION = 3
LINE_LENGTH = 60
SIGNATURE_PATTERN = re.compile(r"daily2048game([0-9]{1,6});", re.IGNORECASE)

_FIRST_VERSION_WITH_CHECKSUM = 3
_MOVES_LABEL_PATTERN = re.compile("moves:", re.IGNORECASE)


class NewerFormatError(Daily2048Error):
    """The text was written by a later release, and must not be modified."""


class Checksum(NamedTuple):
    """The CRC-32 of a game's header and its first `event_count` events."""

    event_count: int
    crc: int

    @classmethod
    def from_events(cls, header: Header, events: str) -> Checksum:
        """Compute the checksum of `header` and the whole event text `events`."""
        # Canonical field values are hashed, so letter case and line wrapping make no difference.
        values = (
            _format_header_fields(header) | _format_setup_and_spawn_fields(header.puzzle)
        ).values()
        text = ";".join([*map(_percent_decode, filter(None, values)), events]).casefold()
        return cls(len(strip_times(events)), crc32(f"{header.seed};{text}".encode()))

    def matches_event_prefix(self, header: Header, events: str) -> bool:
        """Return whether `events` starts with the events that this checksum covers."""
        return self == Checksum.from_events(header, get_first_events(events, self.event_count))


_INVALID_CHECKSUM = Checksum(0, -1)


def format_header(header: Header, checksum: Checksum, **extra_fields: object) -> str:
    """Format `header` in the newest format, up to the `moves:` line. Empty fields are omitted."""
    fields = {
        **_format_header_fields(header),
        **extra_fields,
        "events": checksum.event_count,
        "checksum": f"{checksum.crc:08x}",
        **{
            key: wrap_lines(value)
            for key, value in _format_setup_and_spawn_fields(header.puzzle).items()
        },
    }
    lines = [f"{key}: {value};" for key, value in fields.items() if value != ""]
    return "\n".join([f"daily2048 game {FORMAT_VERSION};", *lines, "moves:\n"])


def wrap_lines(text: str) -> str:
    """Break `text` into lines of `LINE_LENGTH` characters."""
    starts = range(0, len(text), LINE_LENGTH)
    return "\n".join(text[start : start + LINE_LENGTH] for start in starts)


def split_header(text: str) -> tuple[str, str | None]:
    """Return the header text and the body, without white space. The body is None if missing."""
    compact_text = "".join(text.split())
    signature = SIGNATURE_PATTERN.search(compact_text)
    start = signature.start() if signature else 0
    header_text, *body = _MOVES_LABEL_PATTERN.split(compact_text[start:], maxsplit=1)
    return header_text, body[0] if body else None


def parse_format_version(header_text: str) -> int | None:
    """Return the format number in the signature, or None if there is no signature."""
    signature = SIGNATURE_PATTERN.match(header_text)
    return int(signature[1]) if signature else None


def parse_fields(header_text: str) -> dict[str, str]:
    """Return the raw field values by key, with keys in lower case and '_' for '-'."""
    pairs = (field.partition(":") for field in header_text.split(";")[1:])
    return {key.lower().replace("-", "_"): value for key, _, value in pairs}


def parse_checksum(header_text: str) -> Checksum | None:
    """Return the stated checksum, or None for an older format, which has none.

    A checksum that is malformed, or required and missing, matches no game.
    """
    fields = parse_fields(header_text)
    event_count, crc = fields.get("events", ""), fields.get("checksum", "")
    if re.fullmatch("[0-9]{1,9}", event_count) and re.fullmatch("[0-9a-fA-F]{8}", crc):
        return Checksum(int(event_count), int(crc, 16))
    is_required = (parse_format_version(header_text) or 0) >= _FIRST_VERSION_WITH_CHECKSUM
    return _INVALID_CHECKSUM if is_required else None


def parse_header(header_text: str) -> Header:
    """Parse a header text from `split_header`. Raises InputError or NewerFormatError."""
    version = parse_format_version(header_text)
    if version is None:
        raise InputError(
            f"this is not a Daily 2048 game: it lacks the line 'daily2048 game {FORMAT_VERSION};'"
        )
    if version > FORMAT_VERSION:
        raise NewerFormatError(
            f"the game is in format {version}, from a newer Daily 2048; upgrade to open it"
        )
    fields = parse_fields(header_text)
    for required_key in ("mode", "size", "seed"):
        if required_key not in fields:
            raise InputError(f"the game's header has no {required_key}")
    started = fields.get("started", "").upper()
    if not re.fullmatch(r"([0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:+\-Z]{8,17})?", started):
        raise InputError(f"the game's start time {quote_input(started)} is not an ISO 8601 time")
    # Format 1 does not define these fields, and unknown fields are ignored.
    newer_fields = fields if version > 1 else {}
    seed = parse_seed(_percent_decode(fields["seed"]))
    opening = newer_fields.get("opening", "")
    if not re.fullmatch("[0-9a-fA-F]{0,1000}", opening):
        raise InputError(f"the game's opening {quote_input(opening)} is not hex digits")
    flag_names = filter(None, fields.get("marks", "").split(","))
    return Header(
        mode=_parse_enum(Mode, "mode", fields["mode"]),
        puzzle=Puzzle.from_json({**newer_fields, "size": fields["size"], "seed": seed}),
        started=started,
        name=_parse_optional_name(fields.get("name")),
        assist_flags=frozenset(_parse_enum(AssistFlag, "mark", name) for name in flag_names),
        program=_parse_optional_name(newer_fields.get("program")),
        verse_opening=opening,
        unsaved_id=fields.get("unsaved", "").lower(),
        original_name=_parse_optional_name(newer_fields.get("original_name")),
    )


def _format_header_fields(header: Header) -> dict[str, str]:
    return {
        "mode": header.mode,
        "size": str(header.size),
        "seed": _percent_encode(header.seed),
        "started": header.started,
        "name": _percent_encode(header.name),
        "original-name": _percent_encode(header.original_name),
        "marks": ", ".join(sorted(header.assist_flags - {AssistFlag.SET_UP})),
        "program": _percent_encode(header.program),
        "opening": header.verse_opening,
        "unsaved": header.unsaved_id,
    }


def _format_setup_and_spawn_fields(puzzle: Puzzle) -> dict[str, str]:
    """Return the fields of a set-up board and recorded spawns, which can be long."""
    fields = puzzle.to_json().items()
    return {key.replace("_", "-"): value for key, value in fields if key not in ("seed", "size")}


def _parse_optional_name(value: str | None) -> str:
    return "" if value is None else parse_name(_percent_decode(value))


def _parse_enum[Member: StrEnum](enum_class: type[Member], field_name: str, value: str) -> Member:
    try:
        return enum_class(value.lower())
    except ValueError:
        raise InputError(
            f"the game's {field_name} is {quote_input(value)}, not {' or '.join(enum_class)}"
        ) from None


def _percent_decode(text: str) -> str:
    return unquote(text) if "%" in text else text


def _percent_encode(text: str) -> str:
    if re.fullmatch("[0-9A-Za-z-]*", text):  # Importing urllib would add 3 ms to every command.
        return text
    # Chat programs treat _ and ~ as formatting, although URLs allow them.
    return quote(text, safe="").replace("_", "%5F").replace("~", "%7E")
