from datetime import date
from hashlib import sha256

import pytest
from support.games import get_position_after

from daily2048.bots import BOTS, load_cached_bot_games, load_or_play_bot_games, results
from daily2048.storage.cache import get_cache_path
from daily2048.storage.paths import get_cache_directory

DAY = date(2027, 1, 2)


@pytest.fixture
def use_two_fast_bots(monkeypatch):
    monkeypatch.setattr(results, "BOTS", BOTS[:2])


def test_the_bots_play_the_same_games_everywhere():
    """After an intended change, also increment the version in the cache's namespace."""
    games = load_or_play_bot_games(DAY)
    assert [(*game[:3], sha256(game.moves.encode()).hexdigest()[:8]) for game in games] == [
        ("Random bot", 696, 64, "cff08803"),
        ("Corner bot", 476, 64, "a1fe6132"),
        ("Greedy bot", 12156, 1024, "956b44e8"),
        ("Smooth bot", 31252, 2048, "b1531de9"),
        ("Planner bot", 32176, 2048, "7aeaf8ff"),
    ]
    for game in games:
        final_position = get_position_after(DAY.isoformat(), game.moves)
        assert final_position.over
        assert list(final_position.board.cells) == game.cells
        assert (
            final_position.score,
            final_position.board.highest_tile,
            final_position.move_count,
        ) == (*game[1:3], len(game.moves))


def test_a_day_is_played_once_and_reading_the_cache_plays_nothing(use_two_fast_bots, monkeypatch):
    assert load_cached_bot_games(DAY) is None
    assert not get_cache_directory().exists()
    games = load_or_play_bot_games(DAY)
    monkeypatch.delattr(results, "play_bot_game")
    assert load_cached_bot_games(DAY) == load_or_play_bot_games(DAY) == games
    assert load_cached_bot_games(date(2027, 1, 3)) is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:5000],
        lambda content: content.replace(b'bot",696', b'bot",996'),
        lambda content: b"\xff" * 99,
    ],
)
def test_a_damaged_cache_is_rebuilt(use_two_fast_bots, damage):
    games = load_or_play_bot_games(DAY)
    path = get_cache_path()
    path.write_bytes(damage(path.read_bytes()))
    assert load_cached_bot_games(DAY) is None
    assert load_or_play_bot_games(DAY) == games == load_cached_bot_games(DAY)


def test_the_bots_play_even_if_nothing_can_be_cached(use_two_fast_bots):
    get_cache_directory().parent.mkdir(parents=True)
    get_cache_directory().write_text("a file instead of the directory")
    assert [game.name for game in load_or_play_bot_games(DAY)] == ["Random bot", "Corner bot"]
