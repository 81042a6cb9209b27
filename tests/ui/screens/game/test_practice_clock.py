"""The practice clock and the time to beat."""

from types import SimpleNamespace

import pytest
from support.app_driver import run_app
from support.games import LOST_GAME

from daily2048.config.settings import save_setting
from daily2048.game import timing
from daily2048.session.practice import resume_practice, start_practice

SEED, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]


@pytest.fixture
def fake_time(monkeypatch, set_clock):
    """Enable the practice clock, and return a time source that advances through `.seconds`."""
    set_clock("2030-01-01")
    save_setting("clock", True)
    source = SimpleNamespace(seconds=0, monotonic=lambda: source.seconds)
    monkeypatch.setattr(timing, "time", source)
    return source


async def test_the_clock_pauses_while_the_game_is_covered_or_closed(fake_time):
    session = start_practice(seed=SEED)
    async with run_app(session) as driver:
        fake_time.seconds += 100
        await driver.play_moves(MOVES[0])
        fake_time.seconds += 5
        await driver.press("m")
        fake_time.seconds += 100
        await driver.press("escape")
        fake_time.seconds += 2
        await driver.play_moves(MOVES[1])
        assert "Time 0:07" in driver.flat_text
    fake_time.seconds += 100
    async with run_app(resume_practice(session.id)) as driver:
        assert "Time 0:07" in driver.flat_text


async def test_reaching_a_tile_faster_is_reported_as_a_new_best(fake_time):
    cases = ((9, "none yet", "16 in 0:09"), (4, "0:09", "0:04, a new best!"))
    for seconds, expected_target, expected_report in cases:
        async with run_app(start_practice(seed=SEED)) as driver:
            await driver.wait_for_text(f"Best time to 16: {expected_target}")
            await driver.play_moves(MOVES[0])
            fake_time.seconds += seconds
            while driver.game.position.board.highest_tile < 16:
                await driver.play_moves(MOVES[driver.game.position.move_count])
            assert expected_report in driver.flat_text


async def test_the_daily_has_no_clock(fake_time):
    async with run_app() as driver:
        await driver.play_moves("LRUD")
        assert "Time" not in driver.flat_text
        assert not driver.game.timing.has_times
