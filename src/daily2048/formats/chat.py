"""Removal of what chat and mail programs add to a pasted game."""

import re

# Quote markers, soft hyphens, zero-width characters and bidirectional controls.
_MARKUP_CHARACTERS = re.compile("[>\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_TIME = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]{1,9})?)?(?:\s?[ap]\.?m\b\.?)?"
_DATE = r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}(?:T|,?\s{1,3})"
_ZONE = r"Z\b|[+-][0-9]{2}:[0-9]{2}"
# Exports and codes contain no brackets and no colon between digits, so neither form matches one.
_TIMESTAMP = re.compile(
    r"[\[(][^\n\[\]()]{0,30}[0-9][:.][0-9]{2}[^\n\[\]()]{0,30}[\])]"
    rf"|(?<![\w:+-])(?:{_DATE})?{_TIME}(?:{_ZONE})?(?: -(?= ))?",
    re.IGNORECASE,
)
# Group 1 is the text between the start of a line and the start of an export or a challenge code.
_FIRST_GAME_LINE = re.compile(r"^(.{0,100}?)(?:(?i:daily2048\s+game)|D2048c)", re.MULTILINE)


def strip_chat_quotes_times_and_senders(text: str) -> str:
    """Return `text` without quote markers, timestamps, message headings and sender prefixes."""
    text = _TIMESTAMP.sub("", _remove_repeated_message_headings(_MARKUP_CHARACTERS.sub("", text)))
    lines = [line.lstrip() for line in text.splitlines()]
    first_line = _FIRST_GAME_LINE.search("\n".join(lines))
    sender_prefix = first_line[1] if first_line else ""
    return "\n".join(line.removeprefix(sender_prefix) for line in lines)


def remove_timestamped_non_game_lines(text: str) -> str:
    """Return `text` without the lines that have a timestamp, unless a game starts on them."""
    lines = text.splitlines()
    return "\n".join(
        line for line in lines if not _TIMESTAMP.search(line) or _FIRST_GAME_LINE.match(line)
    )


def _remove_repeated_message_headings(text: str) -> str:
    """Remove the lines that repeat, with another timestamp, a heading above the game.

    Chat programs split a long message into parts, and put the sender and the time above each.
    """
    first_line = _FIRST_GAME_LINE.search(text)
    preceding_lines = text[: first_line.start()].splitlines() if first_line else []
    headings = set(map(_extract_heading_if_timestamped, preceding_lines)) - {""}
    if not headings:
        return text
    return "\n".join(
        line for line in text.splitlines() if _extract_heading_if_timestamped(line) not in headings
    )


def _extract_heading_if_timestamped(line: str) -> str:
    """Return `line` without its timestamp, or "" if it has none."""
    heading, timestamp_count = _TIMESTAMP.subn("", line)
    return heading.strip() if timestamp_count else ""
