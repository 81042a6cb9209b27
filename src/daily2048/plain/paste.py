"""Collecting a pasted challenge or export, whose lines must never be played as moves."""

import re

from daily2048.errors import InputError
from daily2048.game.game import Game
from daily2048.storage.files import MAX_EXPORT_BYTES
lazy from daily2048.formats.challenge import (
    TruncatedChallengeError,
    contains_challenge_code,
    decode_challenges,
)
lazy from daily2048.formats.chat import strip_chat_quotes_times_and_senders
lazy from daily2048.formats.recognition import parse_games

# A challenge's invitation, a code, an export's signature or, if that is missing, a later field.
_PASTE_START = re.compile(
    r"can\s+you\s+beat|d2048c|daily2048\s*(game|$)|\b(mode|size|seed|score|moves):", re.IGNORECASE
)
_EXPORT_END = re.compile(r";end\.", re.IGNORECASE)
_EXPORT_END_LINE_COUNT = 3  # The end marker may be wrapped.
_MAX_CODE_LINE_COUNT = 500  # Each line of a code repeats the decoding, so the count is bounded.


def is_paste_start(line: str) -> bool:
    """Return whether `line` belongs to a challenge or an export. No command or move does."""
    return bool(_PASTE_START.search(line))


class PasteBuffer:
    """The lines of one pasted game, from the line for which `is_paste_start` is true."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._length = 0

    def add_line(self, line: str) -> None:
        """Store `line`. Lines past the size limit are dropped, and `parse_games` then fails."""
        if self._length <= MAX_EXPORT_BYTES:
            self._lines.append(line)
            self._length += len(line) + 1

    @property
    def is_complete(self) -> bool:
        """Whether the end of an export, or a whole valid code, has arrived."""
        tail = strip_chat_quotes_times_and_senders("\n".join(self._lines[-_EXPORT_END_LINE_COUNT:]))
        if _EXPORT_END.search("".join(tail.split())) or re.search(r"(?i)\bend\.", tail):
            return True
        if len(self._lines) > _MAX_CODE_LINE_COUNT:
            return False
        text = "\n".join(self._lines)
        if not contains_challenge_code(text):
            return False
        try:
            decode_challenges(text)
        except InputError as error:
            return not isinstance(error, TruncatedChallengeError)
        return True

    def parse_games(self) -> list[Game]:
        """Return the pasted games. Raises InputError if the text is incomplete or damaged."""
        return parse_games("\n".join(self._lines))
