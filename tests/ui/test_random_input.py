"""Seeded random input and process kills. MONKEY_STEPS and KILL_ROUNDS set the run lengths."""

import asyncio
import os
import re
import time
from collections import Counter
from functools import partial
from random import Random

import pytest
from support.app_driver import run_app
from support.games import (
    LOST_GAME,
    WON_GAME,
    generate_random_moves,
    read_logged_events,
    write_game_log,
)
from support.reviews import store_sample_drill
from support.terminal import Terminal, encode_moves
from textual import events
from textual.geometry import Size as WindowSize

from daily2048.config.settings import load_settings_and_errors
from daily2048.engine import Size, format_board, parse_board
from daily2048.formats.challenge import format_challenge_message
from daily2048.formats.export import format_export
from daily2048.game.header import Mode
from daily2048.repository.move_log import get_log_signatures_by_id
from daily2048.repository.stored_games import load_log
from daily2048.ui.navigation import build_command_palette_items
from daily2048.ui.screens.dialogs import share
from daily2048.ui.screens.study.analysis_board import AnalysisScreen
from daily2048.ui.screens.viewer.viewer_screen import ViewerScreen

TODAY = "2028-03-01"
KEYS = [
    *["left", "right", "up", "down", "enter"] * 6,
    *["escape", "tab", "m"] * 3,
    *[
        "comma",
        "full_stop",
        "question_mark",
        "plus",
        "minus",
        "space",
        "home",
        "end",
        "pageup",
        "pagedown",
        "backspace",
    ],
    *["shift+tab", "ctrl+p", "f1"],
    *"ctnuripvoebg0243x[/山,.?+-",
]
# An app action and the keys that lead on to a screen that random input rarely reaches.
DEEP_ROUTES = [
    ("app.analysis", "left", "down", "x"),
    ("app.analysis", "e", "t"),
    ("app.learn('endgames')", "enter"),
    ("app.learn('lessons')", "enter"),
    ("app.learn('drills')", "enter"),
    ("app.settings", "shift+tab", "enter"),
    ("app.today", "m", "shift+tab", "enter"),
    ("app.today", "c", "shift+tab", "enter", "enter"),
]
BOARDS = [parse_board(text) for text in ("2,4/4,2", "2,2/0,0//0,4/8,0", "1" * 24 + "h")]
WINDOW_SIZES = [
    *[(80, 24)] * 2,
    *[(40, 15), (120, 40), (61, 17), (200, 60), (20, 5), (1, 1), (45, 50)],
]


def find_damaged_game_ids():
    return [game_id for game_id in get_log_signatures_by_id() if load_log(game_id).damaged]


@pytest.mark.parametrize("seed", os.environ.get("MONKEY_SEEDS", "1 2").split())
async def test_random_input_raises_no_exception(
    seed, set_clock, record_property, monkeypatch, tmp_path
):
    set_clock(f"{TODAY}T12:00")
    monkeypatch.setattr(share, "user_downloads_path", lambda: tmp_path)
    lost_id, lost_moves = LOST_GAME["seed"], LOST_GAME["moves"]
    write_game_log(lost_id, lost_moves)
    write_game_log(WON_GAME["seed"], WON_GAME["moves"], "p00000001")
    write_game_log(lost_id, lost_moves[:60], "f00000001", mode=Mode.DAILY, name="[/Ann]")
    write_game_log(TODAY, generate_random_moves(TODAY, 60), "f00000002", mode=Mode.DAILY, name="Bo")
    store_sample_drill()
    lost_game = load_log(lost_id).game
    export, challenge = format_export(lost_game), format_challenge_message(lost_game, "Cy")
    pastes = [export, export[:90], challenge, challenge[:-9], "[/x]\x1b", ""]
    pastes += map(format_board, BOARDS)
    screen_factories = [partial(AnalysisScreen, subject) for subject in (lost_game, *BOARDS)]
    screen_factories += [partial(ViewerScreen, lost_id, lost_game)] * 3
    random, visit_counts = Random(seed), Counter()
    step_count = int(os.environ.get("MONKEY_STEPS", 300))
    async with run_app(motion=True) as driver:
        app = driver.app
        exit_app, app.exit = app.exit, lambda *_, **__: None
        actions = [item.action for item in build_command_palette_items(app, app.screen)]
        screen_actions = [action for action in actions if action.startswith("app.")]
        for step in range(step_count):
            if step == step_count * 2 // 3:  # The last third runs after the daily has ended.
                app.call_later(app.action_today)
                await driver.wait_for_idle()
                app.games.current.finish_daily()
            roll, (width, height) = random.random(), app.size
            if roll < 0.25:  # A screen's own keys lead to the screens that it opens.
                keys = [b.key for b in app.screen.labelled_bindings.values() if b.key != "escape"]
                driver.send_keys(random.choice(keys or KEYS))
            elif roll < 0.715:
                driver.send_keys(random.choice(KEYS))
            elif roll < 0.725:
                action, *keys = random.choice(DEEP_ROUTES)
                app.call_later(app.run_action, action)
                await driver.wait_for_idle()
                await driver.press(*keys)
            elif roll < 0.93:
                x, y = random.randrange(width), random.choice([height - 1, *range(height)])
                driver.send_mouse_event(events.MouseDown, x, y)
                driver.send_mouse_event(events.MouseUp, x + random.choice([0, 0, 0, 9, -9]), y)
            elif roll < 0.965:
                app.call_later(app.run_action, random.choice(screen_actions))
            elif roll < 0.982:
                app.call_later(app.close_screens_and_show_target, random.choice(screen_factories))
            elif roll < 0.988:
                app.post_message(events.Paste(random.choice(pastes)))
            else:
                app._driver._size = size = WindowSize(*random.choice(WINDOW_SIZES))
                app.post_message(events.Resize(size, size))
            if random.random() < 0.5:
                await asyncio.sleep(0.002)
                await driver.pilot._wait_for_screen()
            visit_counts[driver.screen_name] += 1
            assert app._exception is None
            if driver.screen_name == "AnalysisScreen" and not load_log(TODAY).game.ended:
                assert app.screen.variation.game.header.seed != TODAY
        await driver.wait_for_idle()
        app.exit = exit_app
    record_property("visit_counts", dict(visit_counts))
    assert len(visit_counts) > 3
    assert find_damaged_game_ids() == []


def open_import_dialog(terminal, export, round_index):
    """Paste `export`, and return the keys that complete its import."""
    terminal.send(f"\x1b[200~{export}\x1b[201~")
    terminal.wait_for_text("Highest tile")
    return [f"Kim {round_index}", "\r"]


def open_settings_dialog(terminal):
    terminal.send("m")
    terminal.wait_for_text("Settings")
    terminal.wait_for_idle(0.1)
    terminal.click("Settings")
    terminal.wait_for_text("Theme")
    terminal.wait_for_idle(0.1)


def test_sigkill_loses_no_painted_move_and_leaves_every_file_readable():
    random = Random(os.environ.get("KILL_SEED", "1"))
    write_game_log("s", generate_random_moves("s", 5, Size(8, 8)), "p00000001", "8x8")
    write_game_log("friend", generate_random_moves("friend", 50), "f00000001")
    export = format_export(load_log("f00000001").game)
    for round_index in range(int(os.environ.get("KILL_ROUNDS", 4))):
        scenario = ("play", "play", "import", "settings")[round_index % 4]
        events_before = read_logged_events("p00000001")
        with Terminal("practice", "--seed", "s", "--size", "8") as terminal:
            terminal.wait_for_text("Moves +[0-9]")
            keys = random.choices([*map(encode_moves, "LRUD"), "u"], k=random.randrange(30))
            if scenario == "import":
                keys = open_import_dialog(terminal, export, round_index)
            elif scenario == "settings":
                open_settings_dialog(terminal)
                keys = ["\r"] * random.randint(1, 4)
            for key in keys:
                terminal.send(key)
                terminal.read(random.uniform(0, 0.004))
            time.sleep(random.expovariate(1 / (0.002 if scenario == "play" else 0.03)))
            terminal.process.kill()
            terminal.process.wait()
            terminal.wait_for_idle(0.01)
            painted_count = re.search(r"Moves +([0-9,]+)", terminal.text)
        assert find_damaged_game_ids() == []
        assert load_settings_and_errors()[1] == []
        events_after = read_logged_events("p00000001")
        assert events_after.startswith(events_before)
        if scenario == "play":
            ends = range(len(events_before), len(events_after) + 1)
            logged_counts = {end - 2 * events_after[:end].count("<") for end in ends}
            assert int(painted_count[1].replace(",", "")) in logged_counts
