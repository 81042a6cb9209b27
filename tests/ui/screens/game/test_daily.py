"""Playing the daily on the game screen, by keyboard and by mouse."""

import pytest
from support.app_driver import KEY_NAMES, run_app
from support.games import (
    LOST_GAME,
    WON_GAME,
    generate_random_moves,
    get_position_after,
    read_logged_events,
    write_game_log,
)
from textual import events

from daily2048.engine import Size, parse_size
from daily2048.game.header import Mode
from daily2048.repository.move_log import get_log_signatures_by_id
from daily2048.session.practice import start_practice

DAY = "2027-01-02"
PREMISE = "The same puzzle for everyone: one try, no undo."
WINNING_MOVE_COUNT = next(
    count
    for count in range(900, 999)
    if get_position_after(WON_GAME["seed"], WON_GAME["moves"][:count]).won
)


@pytest.fixture(autouse=True)
def set_clock_to_noon(set_clock):
    set_clock(f"{DAY}T12:00")


async def test_every_key_layout_moves_and_logs():
    moves = generate_random_moves(DAY, 25)
    layouts = [KEY_NAMES.values(), "adws", "ADWS", "hlkj", "HLKJ"]
    keymaps = [dict(zip("LRUD", layout, strict=False)) for layout in layouts]
    async with run_app() as driver:
        await driver.press(*(keymaps[index // 5][move] for index, move in enumerate(moves)))
        position = get_position_after(DAY, moves)
        assert read_logged_events(DAY) == moves
        assert f"{position.score} {position.score}" in driver.flat_text
        assert f"Highest {position.board.highest_tile} Moves 25" in driver.flat_text
        assert f"Empty {len(position.board.empty_cells)} Streak 1" in driver.flat_text
        assert "Playing · saved" in driver.flat_text


@pytest.mark.parametrize("size", [(80, 24), (40, 15)])
async def test_arrow_buttons_move(size):
    async with run_app(size=size) as driver:
        for arrow in "↓→↑←":
            await driver.click(f" {arrow} ", 0)
        assert read_logged_events(DAY) == "DRUL"


async def test_long_drags_move_and_short_drags_do_not():
    async with run_app() as driver:
        for delta_x, delta_y in [(1, 0), (2, -1), (6, 4), (9, 2), (0, -2), (-5, 0)]:
            await driver.drag(20, 10, delta_x, delta_y)
        assert read_logged_events(DAY) == "DRUL"


async def test_a_click_a_drag_and_a_key_in_one_read_are_played_in_order(set_clock):
    set_clock("2027-01-08T12:00")
    async with run_app() as driver:
        left_button = driver.find_text("←", 0)
        driver.send_mouse_event(events.MouseDown, *left_button)
        driver.send_mouse_event(events.MouseUp, *left_button)
        driver.send_mouse_event(events.MouseDown, 20, 5)
        driver.send_mouse_event(events.MouseUp, 20, 15)
        await driver.press("right")
        assert read_logged_events("2027-01-08") == "LDR"


async def test_a_drag_released_off_the_board_in_one_read_does_not_capture_the_next_click():
    async with run_app(session := start_practice(seed="2027-01-02x")) as driver:
        driver.send_mouse_event(events.MouseDown, 20, 10)
        driver.send_mouse_event(events.MouseUp, 75, 10)
        await driver.wait_for_idle()
        assert read_logged_events(session.id) == "R"
        await driver.click("Menu", 0)
        assert driver.screen_name == "MenuDialog"


async def test_a_blocked_move_is_reported_and_not_logged():
    async with run_app() as driver:
        await driver.press("left")
        assert "Nothing slides ←" in driver.flat_text
        assert read_logged_events(DAY) == ""
        await driver.press("down")
        assert "Nothing slides" not in driver.flat_text
        assert "+4" in driver.flat_text


@pytest.mark.parametrize(
    ("label", "screen_name"),
    [
        ("Share", "ShareModal"),
        ("Records", "RecordsScreen"),
        ("Menu", "MenuDialog"),
        ("Help", "HelpDialog"),
    ],
)
async def test_sidebar_and_footer_buttons_open_and_close_screens(label, screen_name):
    async with run_app() as driver:
        for index in (0, -1):
            await driver.click(label, index)
            assert driver.screen_name == screen_name
            await driver.click("Back" if label == "Records" else "Close")
            assert driver.screen_name == "GameScreen"
        await driver.drag(*driver.find_text("Quit"))
        assert driver.app.return_code == 0


async def test_keys_queued_behind_one_that_opens_a_screen_never_move_the_daily():
    async with run_app() as driver:
        for key in ["m", "t", "c", "?", "n", "ctrl+p"]:
            driver.send_keys(key, "down", "right", "up", "left")
            await driver.wait_for_idle()
            await driver.press("escape")
        assert driver.screen_name == "GameScreen"
        assert not get_log_signatures_by_id()


async def test_new_here_does_not_return_once_a_game_has_been_played():
    async with run_app() as driver:
        assert f"{PREMISE} New here? Press ? for help." in driver.flat_text
        await driver.click("New here?")
        assert "How to play" in driver.flat_text
        await driver.press("escape")
        await driver.play_moves(generate_random_moves(DAY, 5))
        assert "New here?" not in driver.flat_text
        await driver.choose_menu_item("Practice")
        assert "Practice 4x4" in driver.flat_text
        assert "New here?" not in driver.flat_text


@pytest.mark.parametrize(("name", "is_new_player"), [("", False), ("Ann", True)])
async def test_only_the_players_own_games_hide_new_here(name, is_new_player):
    game_id, mode = ("f00000001", Mode.DAILY) if name else ("p00000001", Mode.PRACTICE)
    write_game_log(
        "2026-01-01", generate_random_moves("2026-01-01", 9), game_id, mode=mode, name=name
    )
    async with run_app() as driver:
        assert PREMISE in driver.flat_text
        assert ("New here?" in driver.flat_text) == is_new_player


async def test_the_win_dialog_ignores_queued_keys_and_opens_once(set_clock):
    seed, moves = WON_GAME["seed"], WON_GAME["moves"]
    set_clock(seed)
    write_game_log(seed, moves[: WINNING_MOVE_COUNT - 1])
    async with run_app() as driver:
        driver.send_keys(KEY_NAMES[moves[WINNING_MOVE_COUNT - 1]], *["left", "up"] * 10, "enter")
        await driver.wait_for_idle()
        assert "You win!" in driver.flat_text
        assert len(driver.app.screen_stack) == 2
        assert len(read_logged_events(seed)) == WINNING_MOVE_COUNT
        await driver.click("Share")
        assert "Highest tile 2048" in driver.flat_text
        assert "Still playing" in driver.flat_text
        assert "You win!" not in driver.flat_text
        assert "Keep playing" not in driver.flat_text
        await driver.press("escape")
        await driver.click("Keep playing")
        await driver.play_moves("LR")
        assert driver.screen_name == "GameScreen"
        assert "Won · goal 4096" in driver.flat_text
    async with run_app() as driver:
        await driver.play_moves("LR")
        assert driver.screen_name == "GameScreen"


async def test_a_lost_daily_shows_its_result_and_accepts_no_further_move(set_clock):
    seed, moves = LOST_GAME["seed"], LOST_GAME["moves"]
    set_clock(f"{seed}T20:30")
    write_game_log(seed, moves[:-1])
    async with run_app() as driver:
        await driver.play_moves(moves[-1] + "LRUD")
        for expected in ("Game over", "1 You 924 64", "Next puzzle in 3 h 30 min"):
            assert expected in driver.flat_text
        await driver.click("Close")
        await driver.press("u", "left")
        assert driver.screen_name == "GameScreen"
        assert read_logged_events(seed) == moves
        await driver.press("enter")
        assert driver.screen_name == "DailyResultDialog"
    async with run_app() as driver:
        await driver.wait_for_text("1 You 924 64")


async def test_a_move_that_wins_and_ends_the_game_opens_one_dialog():
    size = Size(2, 2)
    for seed in map(str, range(9999)):
        moves = generate_random_moves(seed, 99, size)
        has_won = [get_position_after(seed, line, size).won for line in (moves[:-1], moves)]
        if has_won == [False, True]:
            break
    async with run_app(start_practice(size, seed)) as driver:
        await driver.play_moves(moves)
        assert len(driver.app.screen_stack) == 2
        assert "Game over" in driver.flat_text
        assert "You win!" in driver.flat_text


async def test_midnight_keeps_the_board_and_offers_the_new_puzzle(set_clock):
    async with run_app() as driver:
        await driver.play_moves("D")
        set_clock("2027-01-03T00:01")
        await driver.play_moves("RD")
        assert read_logged_events(DAY) == "DRD"
        await driver.click("A new puzzle is ready")
        assert driver.game.header.seed == "2027-01-03"
        assert "Streak 1" in driver.flat_text
        await driver.play_moves(generate_random_moves("2027-01-03", 1))
        assert "Streak 2" in driver.flat_text
        set_clock(DAY)
        await driver.press("n")
        assert driver.game.position == get_position_after(DAY, "DRD")


@pytest.mark.parametrize("keys", [["down"], []])
async def test_an_unplayed_daily_is_replaced_when_the_date_changes(set_clock, keys):
    async with run_app() as driver:
        set_clock("2030-01-03T09:00")
        await driver.press(*keys)
        await driver.wait_for_text("3 Jan 2030")
        assert not get_log_signatures_by_id()


async def test_the_daily_rejects_undo_and_hints_with_a_reason():
    async with run_app() as driver:
        await driver.press("down", "u")
        assert "The daily has no undo" in driver.flat_text
        for key in "ip":
            await driver.press("escape", key)
            assert "No hints or autoplay in the daily" in driver.flat_text
        assert read_logged_events(DAY) == "D"


@pytest.mark.parametrize("size", [(80, 25), (160, 50)])
async def test_the_linux_console_gets_no_quadrant_characters(monkeypatch, set_clock, size):
    monkeypatch.setenv("TERM", "linux")
    set_clock(f"{WON_GAME['seed']}T12:00")
    write_game_log(WON_GAME["seed"], WON_GAME["moves"][:-1])
    async with run_app(size=size) as driver:
        sidebar_x = driver.app.screen.sidebar.region.x
        board_rows = [line[:sidebar_x] for line in driver.text.splitlines()[:-3]]
        assert "\n".join(board_rows).count("1024") == 2
        assert not set(driver.text) & set("▘▝▖▞▛▗▚▜▙▟")


@pytest.mark.parametrize(
    ("board_size", "expected"), [("4x4", "Practice"), ("2x2x2", "Pract"), ("", "Daily")]
)
async def test_the_smallest_window_names_the_game(board_size, expected):
    session = start_practice(parse_size(board_size)) if board_size else None
    async with run_app(session, size=(40, 15)) as driver:
        assert expected in driver.text
