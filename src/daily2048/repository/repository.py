"""Merging an incoming game (an import, a backup or an untracked file) into the stored games.

A stored game is replaced only by a continuation of itself, or by an intact copy if it is damaged.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from daily2048.errors import Daily2048Error, InputError
from daily2048.formats.header import NewerFormatError
from daily2048.formats.log import (
    ParsedLog,
    format_log,
    parse_and_replay_log,
    parse_events_if_checksum_covers_all,
    parse_log_header,
    strip_times_and_finish_event,
)
from daily2048.game import clock
from daily2048.game.game import OTHER_COMPUTER_NAME, Game
from daily2048.game.header import Header, Mode
from daily2048.game.summary import GameSummary
from daily2048.repository.conflicts import choose_local_always, resolve_conflict
from daily2048.repository.index import HistoryIndex
from daily2048.repository.move_log import (
    FRIEND_PREFIX,
    IMPORTED_PREFIX,
    PRACTICE_PREFIX,
    get_log_path,
    read_log_bytes,
)
from daily2048.repository.stored_games import read_header
from daily2048.storage.files import write_atomically, write_backup_copy
from daily2048.storage.locks import is_game_locked

# From this length, a replay takes longer than an update of the index of ten years of games.
_MIN_MOVES_TO_INDEX = 10_000

type _AttemptKey = tuple[Mode, str, str, str]


class MergeStatus(StrEnum):
    ADDED = "added"
    EXTENDED = "brought up to date"
    REPAIRED = "repaired"
    UNCHANGED = "already here"
    KEPT_BOTH = "different here, so both are kept"
    BUSY = "open in a window, so left out"


class MergeResult(NamedTuple):
    id: str
    status: MergeStatus

    @property
    def has_changed(self) -> bool:
        return self.status not in (MergeStatus.UNCHANGED, MergeStatus.BUSY)

    def set_mtime(self, modified_ns: int) -> None:
        """Set a written log's modification time, which decides the practice game that resumes."""
        if self.has_changed:
            with suppress(OSError, OverflowError):
                os.utime(get_log_path(self.id), ns=(modified_ns, modified_ns))


class GameRepository:
    """The stored games, as listed at construction. Reuse one instance for a batch of merges."""

    def __init__(self, skips_open_games: bool = False) -> None:
        """With `skips_open_games`, a game that a session has locked is reported as BUSY."""
        self._skips_open_games = skips_open_games
        self._ungrouped_ids_by_seed: dict[str, list[str]] = defaultdict(list)
        self._ids_by_attempt: dict[_AttemptKey, list[str]] = defaultdict(list)
        self._steps_by_id: dict[str, str] = {}
        self._names_by_sent_name: dict[str, set[str]] = defaultdict(set)
        """The friends' current names, by the case-folded name under which their games arrived."""
        index = self._index = HistoryIndex()
        for game_id in sorted(index.log_signatures):
            if clock.parse_daily_seed_date(game_id):
                self._ungrouped_ids_by_seed[game_id].append(game_id)
                continue
            with suppress(Daily2048Error, OSError):
                metadata = index.summaries.get(game_id) or read_header(game_id)
                self._ungrouped_ids_by_seed[metadata.seed].append(game_id)
                sent_name = metadata.original_name or metadata.name
                self._names_by_sent_name[sent_name.casefold()].add(metadata.name)

    def get_current_friend_name(self, sent_name: str) -> str:
        """Return the current name of the friend who signs their games with `sent_name`.

        If there is no such friend, or more than one, return `sent_name`.
        """
        names = self._names_by_sent_name.get(sent_name.casefold(), set())
        return next(iter(names)) if len(names) == 1 else sent_name

    def add_or_merge_game(self, incoming: ParsedLog) -> MergeResult:
        """Store `incoming`, or merge it into the stored game that it is a version of.

        It gets a derived id if its own is empty or belongs to a different game. Raises OSError,
        or NewerFormatError if a later release wrote the log with its id.
        """
        is_id_free = bool(incoming.id) and not read_log_bytes(incoming.id)
        if is_id_free and clock.parse_daily_seed_date(incoming.id):
            return self._add_game(incoming.id, incoming.game.header, incoming, MergeStatus.ADDED)
        header, derived_ids = (
            _make_unscored_attempt_header(incoming),
            generate_content_derived_game_ids(incoming),
        )
        new_id = next(derived_ids)
        candidate_ids = [incoming.id, *self._find_merge_candidate_ids(header, incoming), new_id]
        if result := self._merge_into_continued_game(
            list(filter(None, dict.fromkeys(candidate_ids))), incoming
        ):
            return result
        while read_log_bytes(new_id):
            new_id = next(derived_ids)
        new_id = incoming.id if is_id_free else new_id
        status = MergeStatus.ADDED if incoming.id in ("", new_id) else MergeStatus.KEPT_BOTH
        return self._add_game(new_id, header, incoming, status)

    def merge_backup_log(self, game_id: str, content: bytes) -> MergeResult:
        """Merge the log `content`, whose id was `game_id` in a backup. Raises OSError."""
        local_content = read_log_bytes(game_id)
        if content in (local_content, b""):
            return MergeResult(game_id, MergeStatus.UNCHANGED)
        if not local_content and not self._is_attempt_stored_under_other_id(game_id, content):
            # Nothing can be overwritten, and replaying and syncing thousands of files is slow.
            return self._write_log_unless_busy(game_id, content, MergeStatus.ADDED, sync=False)
        try:
            return self.add_or_merge_game(parse_and_replay_log(game_id, content))
        except Daily2048Error:
            write_backup_copy(get_log_path(game_id), content, "restored")
            return MergeResult(game_id, MergeStatus.KEPT_BOTH)

    def _is_attempt_stored_under_other_id(self, game_id: str, content: bytes) -> bool:
        """Return whether a log whose id is free may already be stored under another id."""
        if clock.parse_daily_seed_date(game_id) or not (
            self._ungrouped_ids_by_seed or self._steps_by_id
        ):
            return False
        try:
            return bool(self._find_ids_with_same_attempt_key(parse_log_header(content)))
        except Daily2048Error:
            return False

    def _find_ids_with_same_attempt_key(self, header: Header) -> list[str]:
        """Return the ids of the games that share an attempt key with `header`."""
        for game_id in self._ungrouped_ids_by_seed.get(header.seed, ()):
            with suppress(Daily2048Error, OSError):
                for key in _get_attempt_keys(read_header(game_id)):
                    self._ids_by_attempt[key].append(game_id)
        if header.seed in self._ungrouped_ids_by_seed:
            self._ungrouped_ids_by_seed[header.seed] = []
        return self._ids_by_attempt.get(_get_attempt_keys(header)[0], [])

    def _find_merge_candidate_ids(self, header: Header, incoming: ParsedLog) -> Iterator[str]:
        """Yield the games that may be versions of `incoming`, replaying each at most once."""
        incoming_steps = incoming.normalized_events
        for game_id in self._find_ids_with_same_attempt_key(header):
            with suppress(Daily2048Error, OSError):
                steps = self._get_normalized_events(game_id)
                is_prefix = steps.startswith(incoming_steps) or incoming_steps.startswith(steps)
                if is_prefix or incoming.damaged:
                    yield game_id

    def _get_normalized_events(self, game_id: str) -> str:
        if game_id not in self._steps_by_id:
            content = read_log_bytes(game_id)
            events = parse_events_if_checksum_covers_all(content)
            if events is None:
                log = parse_and_replay_log(game_id, content)
                # A damaged log may be a corrupted copy of any game, so it is always a candidate.
                events = "" if log.damaged else log.events
            self._steps_by_id[game_id] = strip_times_and_finish_event(events)
        return self._steps_by_id[game_id]

    def _merge_into_continued_game(
        self, candidate_ids: list[str], incoming: ParsedLog
    ) -> MergeResult | None:
        """Update the first candidate that `incoming` continues, unless any already contains it."""
        update: tuple[str, bytes, MergeStatus] | None = None
        for game_id in candidate_ids:
            if _has_identical_events(game_id, incoming):
                return MergeResult(game_id, MergeStatus.UNCHANGED)
            local, is_file_damaged = _load_local_log_and_damage_flag(game_id, incoming)
            if local is None:
                continue
            winner, events, is_diverged, checksum = resolve_conflict(
                local, incoming, choose_local_always
            )
            if is_diverged:
                continue
            is_repair = is_file_damaged and not winner.damaged
            if events == local.events and (checksum or not is_repair):
                return MergeResult(game_id, MergeStatus.UNCHANGED)
            status = MergeStatus.REPAIRED if is_file_damaged else MergeStatus.EXTENDED
            if is_file_damaged and game_id == incoming.id:
                header = incoming.game.header
            else:
                flags = local.game.header.assist_flags | incoming.game.header.assist_flags
                header = local.game.header._replace(assist_flags=flags)
            content = format_log(header, events, checksum)
            if is_repair and game_id == incoming.id:
                return self._write_log_unless_busy(game_id, content, status)
            update = update or (game_id, content, status)
        return self._write_log_unless_busy(*update) if update else None

    def _add_game(
        self, game_id: str, header: Header, log: ParsedLog, status: MergeStatus
    ) -> MergeResult:
        content = format_log(header, log.events, log.failed_checksum)
        result = self._write_log_unless_busy(game_id, content, status)
        if result.has_changed:
            self._steps_by_id[game_id] = log.normalized_events
            for key in _get_attempt_keys(header):
                self._ids_by_attempt[key].append(game_id)
            is_stored_unchanged = header == log.game.header and not log.damaged
            if is_stored_unchanged and log.game.position.move_count >= _MIN_MOVES_TO_INDEX:
                self._save_summary_to_history_index(game_id, log.game)
        return result

    def _save_summary_to_history_index(self, game_id: str, game: Game) -> None:
        self._index.drop_summary_and_refresh_signature(game_id)
        self._index.summaries[game_id] = GameSummary.from_game(game_id, game)
        self._index.save()

    def _write_log_unless_busy(
        self, game_id: str, content: bytes, status: MergeStatus, sync: bool = True
    ) -> MergeResult:
        if self._skips_open_games and is_game_locked(game_id):
            return MergeResult(game_id, MergeStatus.BUSY)
        if status is MergeStatus.REPAIRED:
            write_backup_copy(get_log_path(game_id), read_log_bytes(game_id), "original")
        write_atomically(get_log_path(game_id), content, sync)
        self._steps_by_id.pop(game_id, None)
        return MergeResult(game_id, status)


def generate_content_derived_game_ids(log: ParsedLog) -> Iterator[str]:
    """Yield ids derived from the game's content: the same on every computer, first choice first."""
    header = _make_unscored_attempt_header(log)
    if header.mode is Mode.IMPORTED:
        prefix = IMPORTED_PREFIX
    else:
        prefix = FRIEND_PREFIX if header.name else PRACTICE_PREFIX
    identity = f"{header.mode} {header.puzzle.fingerprint} {header.name.casefold()} {log.events}"
    for attempt in count():
        yield prefix + sha256(f"{attempt} {identity}".encode()).hexdigest()[:8]


def _make_unscored_attempt_header(log: ParsedLog) -> Header:
    """Return the header to store if the game is not its date's scored attempt."""
    header = log.game.header
    return header._replace(name=header.name or OTHER_COMPUTER_NAME) if log.game.is_daily else header


def _get_attempt_keys(header: Header) -> list[_AttemptKey]:
    """Return keys that versions of one attempt share: for the name, then the original name."""
    name = "" if header.name == OTHER_COMPUTER_NAME else header.name
    # A puzzle can be practised many times, so the start time tells those attempts apart.
    started = header.started if header.mode is Mode.PRACTICE and not name else ""
    names = [name, header.original_name] if header.original_name else [name]
    return [(header.mode, header.puzzle.fingerprint, name.casefold(), started) for name in names]


def _has_identical_events(game_id: str, incoming: ParsedLog) -> bool:
    """Return whether the checksum shows, without a replay, that `game_id` equals `incoming`."""
    content = read_log_bytes(game_id)
    try:
        is_same_text = (
            bool(content) and parse_events_if_checksum_covers_all(content) == incoming.events
        )
        return is_same_text and parse_log_header(content).puzzle == incoming.game.puzzle
    except Daily2048Error:
        return False


def _load_local_log_and_damage_flag(
    game_id: str, incoming: ParsedLog
) -> tuple[ParsedLog | None, bool]:
    """Return the stored game (None if missing or unreadable), and whether its file is damaged."""
    content = read_log_bytes(game_id)
    if not content:
        return None, False
    is_same_id = game_id == incoming.id
    try:
        local = parse_and_replay_log(game_id, content)
    except InputError:
        local = None
    except NewerFormatError:
        if is_same_id:
            raise
        return None, False
    is_file_damaged = local is None or local.damaged
    if is_file_damaged and is_same_id and not incoming.damaged:
        # The damage may be in the header, so replay the stored events under the incoming header.
        local = parse_and_replay_log(game_id, content, incoming.game.header)
    return local, is_file_damaged
