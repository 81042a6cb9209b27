"""The main screens, compared character by character and style by style with stored snapshots.

After a deliberate change, run with UPDATE_SNAPSHOTS=1 and read the diff.
"""

import os
from difflib import unified_diff
from pathlib import Path
from string import ascii_letters, digits, punctuation

import pytest
from support.app_driver import run_app
from support.games import LOST_GAME, WON_THEN_LOST_GAME, write_game_log

from daily2048.config.settings import save_setting

STYLE_SYMBOLS = ascii_letters + digits + punctuation + "".join(map(chr, range(0xC0, 0x250)))
# Snapshot name: (window size, theme, keys to press, or None for a lost game).
SCREENS = {
    "game": ((80, 24), "classic", ""),
    "game-large-dark": ((120, 40), "dark", ""),
    "game-small-contrast": ((40, 15), "contrast", ""),
    "too-small": ((30, 10), "classic", ""),
    "share": ((80, 24), "classic", "c"),
    "help": ((80, 24), "dark", "?"),
    "menu": ((80, 24), "contrast", "m"),
    "records-overview": ((80, 24), "classic", "t"),
    "records-games": ((80, 24), "dark", "t tab"),
    "viewer": ((80, 24), "classic", "t enter enter up"),
    "new-game": ((40, 15), "classic", "n tab"),
    "game-over": ((80, 24), "classic", None),
}


def format_snapshot(driver):
    """Return the screen's text, a symbol for each cell's style, and the symbols' legend."""
    style_indexes = {}

    def get_symbol(segment):
        style = str(segment.style.clear_meta_and_links())
        return STYLE_SYMBOLS[style_indexes.setdefault(style, len(style_indexes))]

    rows = ["".join(get_symbol(s) * s.cell_length for s in line) for line in driver.strips]
    legend = [f"{STYLE_SYMBOLS[index]} {style}" for style, index in style_indexes.items()]
    return "\n".join([driver.text, "", *rows, "", *legend, ""])


async def wait_for_stable_snapshot(driver):
    """Return the snapshot once no worker is running and two consecutive frames are equal."""
    previous = None
    while True:
        await driver.wait_until(lambda: all(worker.is_finished for worker in driver.app.workers))
        await driver.wait_for_idle()
        if (snapshot := format_snapshot(driver)) == previous:
            return snapshot
        previous = snapshot


@pytest.mark.parametrize("name", SCREENS)
async def test_screen_matches_snapshot(name, set_clock):
    size, theme, keys = SCREENS[name]
    game = LOST_GAME if keys is None else WON_THEN_LOST_GAME
    set_clock(f"{game['seed']}T12:00")
    write_game_log(game["seed"], game["moves"][:1700])
    save_setting("theme", theme)
    save_setting("coach", False)
    async with run_app(size=size) as driver:
        await driver.press(*(keys or "").split())
        actual = await wait_for_stable_snapshot(driver)
    path = Path(__file__).with_name("snapshots") / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(actual, "utf-8")
    expected = path.read_text("utf-8")
    diff = "\n".join(unified_diff(expected.splitlines(), actual.splitlines(), name, "actual"))
    assert not diff, diff
