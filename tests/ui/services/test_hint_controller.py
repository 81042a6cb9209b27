"""Hints and autoplay in a practice game, with the real worker process."""

from support.ai_extra import hide_ai_extra
from support.app_driver import run_app
from support.games import generate_random_moves, read_logged_events

from daily2048.review.explanations import describe_hint
from daily2048.review.grader import compute_hint
from daily2048.session.practice import start_practice


async def test_hint_is_logged_once_and_any_key_stops_autoplay():
    async with run_app(session := start_practice(seed="s")) as driver:
        driver.send_keys("i")
        await driver.play_moves(moves := generate_random_moves("s", 1))
        assert not driver.app.screen.grid.overlay.best
        assert read_logged_events(session.id) == moves

        board = driver.game.position.board
        sentence = describe_hint(board, hint := compute_hint(board))
        await driver.click("Hint", 0)
        await driver.wait_for_text(sentence)
        assert driver.app.screen.grid.overlay.best == hint.best_directions
        assert "%" not in driver.flat_text
        assert read_logged_events(session.id) == moves + "*"

        await driver.click("Auto", 0)
        assert sentence not in driver.flat_text
        await driver.press("+")
        await driver.click("Faster", 0)
        await driver.wait_for_text("16 a second")
        await driver.wait_until(lambda: driver.game.position.move_count > 10)
        await driver.press("c")
        final_events = read_logged_events(session.id)
        await driver.pilot.pause(0.3)
        assert read_logged_events(session.id) == final_events
        assert final_events.count("*") == 1
        assert driver.screen_name == "GameScreen"


async def test_hint_without_the_ai_says_how_to_install_it(monkeypatch):
    hide_ai_extra(monkeypatch)
    async with run_app(start_practice()) as driver:
        await driver.press("i")
        assert 'pip install ".[ai]"' in driver.flat_text
        assert not driver.game.assist_flags
