"""Files in the games directory that are not named as logs, such as conflict copies.

Their moves are merged into the stored games. The files themselves are never modified.
"""

from daily2048.engine import Puzzle
from daily2048.errors import InputError
from daily2048.formats.header import parse_header
from daily2048.formats.log import ParsedLog, parse_and_replay_log, split_log_header_and_body
from daily2048.formats.recognition import parse_game
from daily2048.game import clock
from daily2048.game.header import Mode
from daily2048.repository.imports import convert_import_to_parsed_log
from daily2048.repository.move_log import GAME_ID_PATTERN, MAX_LOG_BYTES, PRACTICE_PREFIX
from daily2048.repository.repository import (
    GameRepository,
    MergeResult,
    generate_content_derived_game_ids,
)
from daily2048.repository.trash import is_in_trash
from daily2048.storage.files import read_optional_file
from daily2048.storage.paths import get_games_directory


def merge_untracked_file(repository: GameRepository, file_name: str) -> MergeResult | None:
    """Merge a file of the games directory. Return None if it holds no game, or a deleted one.

    An unsigned export or another program's file counts as the player's own. Raises OSError or
    NewerFormatError.
    """
    path = get_games_directory() / file_name
    try:
        content = read_optional_file(path, MAX_LOG_BYTES)
        log = _try_parse_as_move_log(file_name, content) or convert_import_to_parsed_log(
            parse_game(content, file_name)
        )
    except InputError:
        return None
    was_deleted = is_in_trash(log.id) or is_in_trash(next(generate_content_derived_game_ids(log)))
    if was_deleted or not log.game.position.move_count:
        return None
    result = repository.add_or_merge_game(log)
    result.set_mtime(path.stat().st_mtime_ns)
    return result


def _try_parse_as_move_log(file_name: str, content: bytes) -> ParsedLog | None:
    header_text, body = split_log_header_and_body(content)
    if not body or ";end" in body.lower():
        return None
    id_match = GAME_ID_PATTERN.search(file_name)
    game_id = id_match[0] if id_match else ""
    try:
        header = parse_header(header_text)
    except InputError:
        # A daily's id determines its mode and puzzle.
        return (
            parse_and_replay_log(game_id, content) if clock.parse_daily_seed_date(game_id) else None
        )
    if header.mode is Mode.DAILY and not header.name:
        # Either the file name or the header may have the wrong date: use the one that replays.
        days = filter(clock.parse_daily_seed_date, (header.seed, game_id))
        logs = [
            parse_and_replay_log(day, content, header._replace(puzzle=Puzzle(day))) for day in days
        ]
        return max(logs, key=lambda log: (not log.damaged, len(log.events)), default=None)
    is_own_practice = header.mode is Mode.PRACTICE and not header.name
    if (
        clock.parse_daily_seed_date(game_id)
        or game_id.startswith(PRACTICE_PREFIX) != is_own_practice
    ):
        game_id = ""
    return parse_and_replay_log(game_id, content, known_header=header)
