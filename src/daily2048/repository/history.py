"""The history: a summary of each stored game, rebuilt from the logs that have changed."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

from daily2048.errors import Daily2048Error, InputError, format_error
from daily2048.formats.log import REPAIR_INSTRUCTIONS, parse_and_replay_log
from daily2048.game import clock
from daily2048.game.summary import GameSummary
from daily2048.repository.index import HistoryIndex
from daily2048.repository.move_log import get_log_path, read_log_bytes
from daily2048.repository.snapshots import list_snapshot_ids, read_log_merged_with_snapshot
from daily2048.repository.stored_games import load_log
from daily2048.storage.files import FileSignature, write_atomically, write_backup_copy
lazy from daily2048.repository.repository import GameRepository, MergeStatus
lazy from daily2048.repository.untracked_files import merge_untracked_file

_INDEX_SAVE_INTERVAL_SECONDS = 2
_MAX_LISTED_DAMAGED_IDS = 5


class History:
    def __init__(self) -> None:
        """Load the index and list the files that it does not match. Nothing is replayed."""
        index = self._index = HistoryIndex()
        self.summaries = index.summaries
        self.stale_ids = sorted(index.log_signatures.keys() - self.summaries.keys(), reverse=True)
        self.repaired_ids: list[str] = []
        """The damaged games that `rebuild` repaired from another copy."""
        self._unreadable_ids: set[str] = set()
        self._unmerged_files = sorted(index.untracked_signatures.keys() - index.merged_files.keys())

    @property
    def stale_byte_count(self) -> int:
        """The size of the files that `rebuild` must replay: about one byte for each move."""
        signatures = [self._index.log_signatures[game_id] for game_id in self.stale_ids]
        signatures += [self._index.untracked_signatures[name] for name in self._unmerged_files]
        return sum(signature.size for signature in signatures)

    def iter_refreshed_summaries_and_errors(self) -> Iterator[GameSummary | str]:
        """Bring `summaries` up to date, yielding each new summary and each error message.

        1. Resolve conflicts between the stale logs and their snapshots.
        2. Merge the untracked files, including the conflict copies from step 1.
        3. Replay the stale logs. One that does not match its file name is merged as untracked.
        """
        for game_id in list_snapshot_ids().intersection(self.stale_ids):
            # `load_log` resolves the conflict in memory if the file cannot be written.
            with suppress(Daily2048Error, OSError):
                self._reconcile_log_file_with_snapshot(game_id)
        has_changes = bool(self.stale_ids or self._unmerged_files)
        yield from self._merge_untracked_files_yielding_errors(self._unmerged_files)
        yield from self._summarize_stale_logs()
        mismatched_logs = [
            get_log_path(summary.id).name
            for summary in map(self.summaries.get, self.stale_ids)
            if summary and summary.damaged and not summary.move_count
        ]
        if mismatched_logs:
            yield from self._merge_untracked_files_yielding_errors(mismatched_logs)
            yield from self._summarize_stale_logs()
        if has_changes:
            self._index.save()
        # These are not cached, because the error may go away without a change to the file.
        for day in filter(clock.parse_daily_seed_date, self._unreadable_ids):
            self.summaries[day] = GameSummary.from_unreadable_daily(day)
            yield self.summaries[day]
        damaged_ids = {summary.id for summary in self.summaries.values() if summary.damaged}
        self.repaired_ids = [game_id for game_id in self.repaired_ids if game_id not in damaged_ids]
        self.stale_ids, self._unmerged_files = [], []

    def _reconcile_log_file_with_snapshot(self, game_id: str) -> None:
        resolution, path = read_log_merged_with_snapshot(game_id), get_log_path(game_id)
        if resolution.conflict_copy:
            copy_path = write_backup_copy(path, resolution.conflict_copy, resolution.copy_suffix)
            signature = FileSignature.from_stat(copy_path.stat())
            self._index.untracked_signatures[copy_path.name] = signature
            self._unmerged_files.append(copy_path.name)
        if resolution.content != resolution.disk_content:
            write_atomically(path, resolution.content)
            self._index.drop_summary_and_refresh_signature(game_id)
        if resolution.was_damaged:
            self.repaired_ids.append(game_id)

    def _summarize_stale_logs(self) -> Iterator[GameSummary | str]:
        last_save_time, snapshot_ids = time.monotonic(), list_snapshot_ids()
        for game_id in self.stale_ids:
            if game_id in self.summaries or game_id in self._unreadable_ids:
                continue
            if not self._index.log_signatures[game_id].size:  # Left by a full disk or a crash.
                self._unreadable_ids.add(game_id)
                continue
            try:
                if game_id in snapshot_ids:
                    log = load_log(game_id)
                else:
                    log = parse_and_replay_log(game_id, read_log_bytes(game_id))
            except (Daily2048Error, OSError) as error:
                self._unreadable_ids.add(game_id)
                yield _format_file_error(game_id, error)
                continue
            self.summaries[game_id] = GameSummary.from_game(game_id, log.game, log.damaged)
            yield self.summaries[game_id]
            if time.monotonic() - last_save_time > _INDEX_SAVE_INTERVAL_SECONDS:
                self._index.save()
                last_save_time = time.monotonic()

    def _merge_untracked_files_yielding_errors(self, file_names: list[str]) -> Iterator[str]:
        if not file_names:
            return
        repository = GameRepository()
        for file_name in file_names:
            try:
                result = merge_untracked_file(repository, file_name)
            except (Daily2048Error, OSError) as error:
                yield _format_file_error(file_name, error)
                continue
            if file_name in self._index.untracked_signatures:
                self._index.merged_files[file_name] = result.id if result else ""
            if result and result.has_changed:
                self._index.drop_summary_and_refresh_signature(result.id)
                self.stale_ids.append(result.id)
                if result.status is MergeStatus.REPAIRED:
                    self.repaired_ids.append(result.id)


def list_played_games_newest_first(summaries: Iterable[GameSummary]) -> list[GameSummary]:
    """Return the games that have moves or are damaged, by date and start time, newest first."""
    played_games = (summary for summary in summaries if summary.was_played)
    return sorted(played_games, key=lambda summary: (summary.day, summary.started), reverse=True)


def format_damage_notice(summaries: Iterable[GameSummary]) -> str:
    """Return which games are damaged and how to repair them, or an empty string if none is."""
    damaged_ids = sorted((summary.id for summary in summaries if summary.damaged), reverse=True)
    if not damaged_ids:
        return ""
    id_list = ", ".join(damaged_ids[:_MAX_LISTED_DAMAGED_IDS])
    if len(damaged_ids) > _MAX_LISTED_DAMAGED_IDS:
        id_list += f" and {len(damaged_ids) - _MAX_LISTED_DAMAGED_IDS:,} more"
    verb = "is" if len(damaged_ids) == 1 else "are"
    return f"{id_list} {verb} damaged, so moves may be missing. {REPAIR_INSTRUCTIONS}"


def _format_file_error(name: str, error: Exception) -> str:
    if isinstance(error, InputError):
        return f"{error}. {REPAIR_INSTRUCTIONS}"
    return format_error(error, name)
