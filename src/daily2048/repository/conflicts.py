"""Conflict resolution between two versions of one game's log.

`resolve_conflict` is the only merge policy. Sync tools, other windows, backups and imports differ
only in the tie-break that they pass to it.
"""

from collections.abc import Callable
from typing import NamedTuple

from daily2048.errors import InputError
from daily2048.formats.header import Checksum
from daily2048.formats.log import ParsedLog, format_log, parse_and_replay_log
from daily2048.game.events import FINISH, get_first_events

# A corrupted log matches the intact log again shortly after the first mismatch; a different game
# does not. Skip `_RESYNC_OFFSET` characters, then require up to `_MATCH_LENGTH` to match.
_RESYNC_OFFSET = 4
_MATCH_LENGTH = 20

type TieBreak = Callable[[ParsedLog, ParsedLog], bool]
"""Given a local and an incoming log that diverge, returns whether the local one keeps the id."""


class Resolution(NamedTuple):
    winner: ParsedLog
    """The version whose header, and at least whose events, the game keeps."""
    events: str
    """The merged event text."""
    is_diverged: bool = False
    """Whether the other version has moves of its own, and must be kept as a conflict copy."""
    failed_checksum: Checksum | None = None
    """The checksum of a damaged version, if `events` is known not to be the complete game."""


class FileResolution(NamedTuple):
    content: bytes
    """What the log file should contain."""
    disk_content: bytes
    conflict_copy: bytes = b""
    """A version to store beside the log file before that is overwritten."""
    was_damaged: bool = False
    """Whether `disk_content` is damaged, and has been replaced in `content`."""

    @property
    def copy_suffix(self) -> str:
        """The suffix for the file name of `conflict_copy`."""
        return "original" if self.was_damaged else "other"


def choose_local_always(local: ParsedLog, incoming: ParsedLog) -> bool:
    """The tie-break for imports and backups: the stored game keeps its id."""
    return True


def is_incoming_damaged(local: ParsedLog, incoming: ParsedLog) -> bool:
    """The tie-break for a process that does not hold the lock: an intact file keeps the id."""
    return incoming.damaged


def is_local_further_along(local: ParsedLog, incoming: ParsedLog) -> bool:
    """The tie-break for sync tools. It is symmetric, so computers that share a directory agree."""
    return _get_tie_break_sort_key(local) > _get_tie_break_sort_key(incoming)


def resolve_conflict(local: ParsedLog, incoming: ParsedLog, tie_break: TieBreak) -> Resolution:
    """Merge two versions of a game without losing a move.

    1. If one version fails its checksum and the other's events satisfy it, the other wins.
    2. If one version's events are a prefix of the other's, the longer wins. Between equal
       lengths, prefer an intact log, then a finished one, then the one with more events under its
       checksum, then `incoming`. A FINISH in either version ends the merged game.
    3. Otherwise, if one resembles a corrupted copy of the other, the intact one wins.
    4. Otherwise they have diverged, and `tie_break` chooses the winner.
    """
    for copy, original in ((incoming, local), (local, incoming)):
        if _does_copy_checksum_match_original(copy, original):
            return Resolution(original, original.events)
    loser, winner = sorted((local, incoming), key=_get_completeness_sort_key)
    if local.game.puzzle == incoming.game.puzzle and winner.normalized_events.startswith(
        loser.normalized_events
    ):
        needs_finish = loser.game.finished and not winner.game.ended
        events = winner.events + FINISH * needs_finish
        return Resolution(winner, events, failed_checksum=_find_failed_checksum(loser, winner))
    for copy, original in ((incoming, local), (local, incoming)):
        if _is_corrupted_copy(copy, original):
            checksum = _find_failed_checksum(copy, original)
            return Resolution(original, original.events, failed_checksum=checksum)
    winner = local if tie_break(local, incoming) else incoming
    return Resolution(winner, winner.events, is_diverged=True)


def resolve_file_conflict(
    game_id: str,
    local_content: bytes,
    disk_content: bytes,
    tie_break: TieBreak = is_local_further_along,
) -> FileResolution:
    """Merge the log that this computer last knew, `local_content`, with the one on disk.

    Raises NewerFormatError if a later release wrote the file.
    """
    if disk_content.startswith(local_content):
        return FileResolution(disk_content, disk_content)
    try:
        local = parse_and_replay_log(game_id, local_content)
    except InputError:
        local = None
    if local is None or local.damaged:  # Only a snapshot can be damaged, and it is a cache.
        return FileResolution(disk_content, disk_content)
    if local_content.startswith(disk_content):
        return FileResolution(local_content, disk_content)
    try:
        incoming = parse_and_replay_log(game_id, disk_content)
    except InputError:
        return FileResolution(local_content, disk_content, disk_content, was_damaged=True)
    winner, events, is_diverged, failed_checksum = resolve_conflict(local, incoming, tie_break)
    if winner is incoming and events == incoming.events:
        return FileResolution(disk_content, disk_content, local_content if is_diverged else b"")
    content = local_content
    if events != local.events or failed_checksum:
        content = format_log(winner.game.header, events, failed_checksum)
    conflict_copy = disk_content if is_diverged or incoming.damaged else b""
    return FileResolution(content, disk_content, conflict_copy, incoming.damaged)


def _get_tie_break_sort_key(log: ParsedLog) -> tuple[bool, bool, int]:
    """An ended daily outranks an open one, so that a date cannot be played twice."""
    return not log.damaged, log.game.is_daily and log.game.ended, len(log.normalized_events)


def _get_completeness_sort_key(log: ParsedLog) -> tuple[int, bool, bool, int]:
    return len(log.normalized_events), not log.damaged, log.game.finished, log.stated_event_count


def _find_failed_checksum(loser: ParsedLog, winner: ParsedLog) -> Checksum | None:
    """Return the checksum that shows `winner` to be damaged, or shorter than `loser` was."""
    if checksum := winner.failed_checksum:
        return checksum
    is_complete = winner.game.is_daily and winner.game.ended
    has_same_crc = loser.checksum and winner.checksum and loser.checksum.crc == winner.checksum.crc
    if is_complete or has_same_crc or loser.stated_event_count <= winner.event_count:
        return None
    return loser.checksum


def _does_copy_checksum_match_original(copy: ParsedLog, original: ParsedLog) -> bool:
    """Return whether the checksum in `copy` covers the events of `original`, and not its own."""
    checksum = copy.failed_checksum
    if not checksum or original.damaged:
        return False
    covered_events = get_first_events(original.events, checksum.event_count)
    is_altered = not copy.events.startswith(covered_events)
    return is_altered and checksum.matches_event_prefix(original.game.header, covered_events)


def _is_corrupted_copy(copy: ParsedLog, original: ParsedLog) -> bool:
    """Return whether `copy` differs from `original` only because it is damaged."""
    if not copy.damaged or original.damaged:
        return False
    text = copy.events + copy.unparsed_events
    pairs = enumerate(zip(text, original.events, strict=False))
    mismatch_index = next((index for index, (a, b) in pairs if a != b), len(text))
    remaining_length = len(original.events) - mismatch_index - 2 * _RESYNC_OFFSET
    sample = text[mismatch_index + _RESYNC_OFFSET :][: min(_MATCH_LENGTH, max(0, remaining_length))]
    return sample in original.events[mismatch_index:][: 2 * _RESYNC_OFFSET + _MATCH_LENGTH]
