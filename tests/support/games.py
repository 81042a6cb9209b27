"""Known games, and functions that write and read logs in the data directory."""

import json
from pathlib import Path
from random import Random

from daily2048.engine import CLASSIC, Position, Puzzle, parse_moves, parse_size, replay_moves
from daily2048.formats.log import format_log
from daily2048.game.game import Game
from daily2048.game.header import Header, Mode
from daily2048.repository.history import History
from daily2048.repository.move_log import get_log_path

_GOLDEN_GAMES_PATH = Path(__file__).parents[1] / "engine/golden-games.json"
GOLDEN_GAMES = json.loads(_GOLDEN_GAMES_PATH.read_text("utf-8"))
WON_GAME, WON_THEN_LOST_GAME, LOST_GAME = GOLDEN_GAMES[1:4]


def get_position_after(seed, moves, size=CLASSIC):
    return replay_moves(seed, size, parse_moves(moves, size))[0]


def generate_random_moves(seed, count, size=CLASSIC, salt=0):
    """Return `count` legal moves, or fewer if the game ends first."""
    random, position, moves = Random(f"{seed}{salt}"), Position.start(seed, size), []
    while len(moves) < count and not position.over:
        direction = random.choice(size.directions)
        if after := position.push(direction):
            position = after
            moves.append(direction)
    return "".join(moves)


def build_game(header, events):
    """Return the game after `events`, all of which must be legal."""
    game = Game(header)
    assert game.apply_events_until_illegal(events) == len(events)
    return game


def write_game_log(seed, events, game_id=None, size="4x4", mode=None, **fields):
    """Write a closed log and return its path. Without `game_id` the game is the daily `seed`."""
    mode = mode or (Mode.PRACTICE if game_id else Mode.DAILY)
    header = Header(mode, Puzzle(seed, parse_size(size)), "2027-01-01T12:00:00+00:00", **fields)
    path = get_log_path(game_id or seed)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(format_log(header, events))
    return path


def read_logged_events(game_id):
    """Return the event text in a game's file, without using the product's parser."""
    path = get_log_path(game_id)
    return "".join(path.read_text().partition("moves:")[2].split()) if path.exists() else ""


def load_summaries():
    history = History()
    list(history.iter_refreshed_summaries_and_errors())
    return list(history.summaries.values())
