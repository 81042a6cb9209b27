"""The history index: cached summaries, so that a log is replayed only after it has changed."""

import os
from zlib import crc32

from daily2048.game.summary import GameSummary
from daily2048.repository.move_log import get_log_path, scan_games_directory
from daily2048.storage.cache import Cache
from daily2048.storage.files import FileSignature
from daily2048.storage.paths import get_games_directory

# One entry for each games directory: a single JSON document parses faster than a row for each game.
_CACHE = Cache("history-3", max_entries=4)


class HistoryIndex:
    """A scan of the games directory, with the cached results that are still valid for it."""

    def __init__(self) -> None:
        self.log_signatures, self.untracked_signatures = scan_games_directory()
        game_rows, untracked_rows = _CACHE.get_json(_get_cache_key()) or ([], [])
        self.summaries: dict[str, GameSummary] = {
            fields[0]: GameSummary._make(fields)
            for signature, fields in game_rows
            if self.log_signatures.get(fields[0]) == tuple(signature)
        }
        self.merged_files: dict[str, str] = {
            file_name: game_id
            for signature, file_name, game_id in untracked_rows
            if self.untracked_signatures.get(file_name) == tuple(signature)
            and (not game_id or game_id in self.summaries)
        }
        """For each merged untracked file, the id of the game with its moves, or an empty string."""

    def drop_summary_and_refresh_signature(self, game_id: str) -> None:
        """Record that the log of `game_id` has just been written. Raises OSError."""
        self.summaries.pop(game_id, None)
        self.log_signatures[game_id] = FileSignature.from_stat(get_log_path(game_id).stat())

    def save(self) -> None:
        """Write the index to the cache. Errors are ignored."""
        game_rows = [
            [self.log_signatures[game_id], summary] for game_id, summary in self.summaries.items()
        ]
        untracked_rows = [
            [self.untracked_signatures[file_name], file_name, game_id]
            for file_name, game_id in self.merged_files.items()
        ]
        _CACHE.put_json(_get_cache_key(), [game_rows, untracked_rows])


def _get_cache_key() -> str:
    return f"{crc32(os.fsencode(get_games_directory())):08x}"
