"""The board and the sidebar in the running app: resizing and animation."""

import pytest
from support.app_driver import run_app
from support.games import generate_random_moves, get_position_after, read_logged_events

from daily2048.config.settings import save_setting
from daily2048.engine import Direction, Position, Size, Turn, parse_board
from daily2048.session.practice import start_practice
from daily2048.ui.widgets import grid_widget


@pytest.mark.parametrize("size", [(40, 15), (60, 16), (80, 24), (120, 40)])
async def test_a_seven_digit_score_is_visible(size):
    board = parse_board("131072,65536,32768,16384/1024,2048,4096,8192/512,256,128,64/0,0,2,2")
    async with run_app(size=size) as driver:
        driver.game.position = Position("s", board, 3_932_100)
        driver.app.refresh_screens()
        await driver.wait_for_text("3,932,100")


async def test_a_window_that_is_too_small_states_the_required_size_until_resized():
    async with run_app(session := start_practice(Size(8, 8), "s")) as driver:
        await driver.pilot.resize_terminal(40, 15)
        await driver.wait_for_text("The 8x8 board needs 41x19")
        await driver.play_moves("LRUD")
        assert read_logged_events(session.id) == ""
        await driver.pilot.resize_terminal(41, 19)
        await driver.wait_for_text("Practice 0")


@pytest.mark.parametrize(
    ("motion_setting", "animation_level", "move_count", "expected"),
    [
        (True, "full", 1, True),
        (False, "full", 1, False),
        (True, "none", 1, False),
        (True, "full", 10, False),
    ],
)
async def test_one_move_animates_unless_disabled_and_a_burst_never_does(
    motion_setting, animation_level, move_count, expected
):
    save_setting("motion", motion_setting)
    moves = generate_random_moves("s", move_count)
    async with run_app(start_practice(seed="s")) as driver:
        driver.app.animation_level = animation_level
        grid, animations = driver.app.game_screen.grid, []
        start_animation = grid.start_or_stop_animation
        grid.start_or_stop_animation = lambda turn: (animations.append(turn), start_animation(turn))
        await driver.play_moves(moves)
        assert driver.game.position == get_position_after("s", moves)
        assert list(map(bool, animations)) == [expected]
        await driver.wait_until(lambda: not grid.is_animating)


async def test_the_animation_speed_setting_scales_the_duration_of_a_move(monkeypatch):
    before = Position("s", parse_board("0,0,0,2/0,0,0,0/0,0,0,0/0,0,0,0"))
    turn, frame_counts = Turn(before, Direction.LEFT, before.push(Direction.LEFT)), {}
    monkeypatch.setattr(grid_widget, "monotonic", lambda: frame_count / 60)
    async with run_app() as driver:
        app, grid = driver.app, driver.app.game_screen.grid
        for speed in ("fast", "normal", "slow"):
            app.settings, frame_count = app.settings._replace(animation_speed=speed), 0
            grid.start_or_stop_animation(turn)
            while grid.is_animating:
                frame_count += 1
                grid.get_render_key()
            frame_counts[speed] = frame_count
    assert frame_counts == {"fast": 6, "normal": 13, "slow": 21}
