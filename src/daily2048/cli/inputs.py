"""What commands read: stored games, files named on the command line, and the history."""

import sys
from collections.abc import Iterator
from pathlib import Path

from daily2048.cli.streams import print_warning
from daily2048.errors import InputError
from daily2048.formats.log import REPAIR_INSTRUCTIONS
from daily2048.game import clock
from daily2048.game.events import FINISH
from daily2048.game.game import Game
from daily2048.repository.move_log import GAME_ID_PATTERN
from daily2048.repository.stored_games import load_log, parse_game_id
from daily2048.storage.files import read_with_size_limit
lazy from daily2048.cli.tables import show_progress_bar_if_terminal
lazy from daily2048.formats.challenge import contains_challenge_code
lazy from daily2048.formats.recognition import MAX_IMPORT_BYTES, parse_game
lazy from daily2048.game.summary import GameSummary
lazy from daily2048.repository.history import History, format_damage_notice

_MIN_BYTES_FOR_PROGRESS = 50_000


def load_stored_game(name: str) -> Game:
    """Return the game for "today", a date or an id. Raises InputError if there is none."""
    log = load_log(parse_game_id(name))
    # A missed daily that was then practised has a log with only a finish event.
    if log.events == FINISH and log.id != clock.today().isoformat():
        raise InputError(f"there is no stored game {log.id}")
    if log.damaged:
        print_warning(f"{log.damage_message} {REPAIR_INSTRUCTIONS}")
    return log.game


def load_game_or_file(name: str) -> tuple[str | None, Game]:
    """Return the id and game for a stored game's name; or None and the game, for a file or code."""
    word = name.strip().lower()
    is_game_name = word == "today" or GAME_ID_PATTERN.fullmatch(word)
    is_file = name == "-" or Path(name).exists() or Path(name).suffix
    if not is_game_name and (is_file or contains_challenge_code(name)):
        return None, load_game_from_file_or_code(name)
    return parse_game_id(name), load_stored_game(name)


def load_game_from_file_or_code(name: str) -> Game:
    """Return the game or position in a file. See `read_file_or_pass_through_code` for `name`."""
    return parse_game(read_file_or_pass_through_code(name), Path(name).name)


def read_file_or_pass_through_code(name: str) -> bytes | str:
    """Return the bytes of the file `name`, or `name` itself if it is a pasted challenge code."""
    if not Path(name).exists() and contains_challenge_code(name):
        return name
    return read_file_or_stdin_bytes(name, MAX_IMPORT_BYTES)


def read_file_or_stdin_bytes(name: str, max_bytes: int) -> bytes:
    """Read the file `name`, or standard input for "-". Raises InputError on failure or overflow."""
    try:
        if name == "-":
            return read_with_size_limit(sys.stdin.buffer, max_bytes, "standard input")
        with Path(name).open("rb") as file:
            return read_with_size_limit(file, max_bytes, name)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None


def load_summaries_and_warn_of_damage() -> list[GameSummary]:
    """Return a summary of every stored game. Damage is reported on standard error."""
    history = History()
    results = history.iter_refreshed_summaries_and_errors()
    if history.stale_byte_count > _MIN_BYTES_FOR_PROGRESS:
        results = _iterate_with_progress_bar(results, len(history.stale_ids))
    for error_message in [result for result in results if isinstance(result, str)]:
        print_warning(f"left out: {error_message}")
    for game_id in history.repaired_ids:
        print_warning(f"{game_id} was damaged, and has been repaired from another copy")
    summaries = list(history.summaries.values())
    if notice := format_damage_notice(summaries):
        print_warning(notice)
    return summaries


def _iterate_with_progress_bar[Result](
    results: Iterator[Result], game_count: int
) -> Iterator[Result]:
    with show_progress_bar_if_terminal("Reading games") as report_progress:
        for count, result in enumerate(results, 1):
            report_progress(count / game_count, "")
            yield result
