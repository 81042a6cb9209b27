"""The settings and keys dialogs."""

import errno

import pytest
from support.app_driver import run_app
from support.games import get_position_after

from daily2048.config.settings import load_settings_and_errors
from daily2048.storage.paths import get_settings_path

DAY = "2028-03-01"


@pytest.fixture(autouse=True)
def set_clock_to_noon(set_clock):
    set_clock(f"{DAY}T12:00")


def write_settings(text):
    get_settings_path().parent.mkdir(parents=True, exist_ok=True)
    get_settings_path().write_text(text, "utf-8")


async def test_changes_apply_at_once_and_persist():
    async with run_app() as driver:
        await driver.choose_menu_item("Settings")
        for row in ("Theme", "Tiles", "Animation", "Animation speed", "Coach", "Keys"):
            await driver.click(row, 0)
        assert "Seed" in driver.flat_text
        assert driver.app.current_theme.dark
    settings, errors = load_settings_and_errors()
    assert errors == []
    assert (settings.theme, settings.tiles, settings.animation_speed) == ("dark", "garden", "fast")
    assert (settings.motion, settings.coach) == (False, False)
    async with run_app() as driver:
        await driver.press("z", "Q", "s", "d")
        assert driver.game.position == get_position_after(DAY, "ULDR")
        assert "Ctrl+Q Quit" in driver.flat_text


async def test_an_action_can_be_remapped_to_the_quit_key_and_reset():
    async with run_app() as driver:
        await driver.choose_menu_item("Settings")
        await driver.click("Change keys")
        await driver.click("Share")
        await driver.press("enter")
        assert "Enter is reserved" in driver.flat_text
        await driver.click("Share")
        await driver.press("q")
        assert load_settings_and_errors()[0].keys == {"share": ("q",)}
        await driver.press("escape", "escape", "c", "q")
        assert [type(screen).__name__ for screen in driver.app.screen_stack[1:]] == ["ShareModal"]
        await driver.press("escape")
        await driver.choose_menu_item("Settings")
        await driver.click("Change keys")
        await driver.click("Reset all")
        assert load_settings_and_errors()[0].keys == {}


async def test_a_changed_key_reaches_the_screen_below():
    async with run_app() as driver:
        driver.app.apply_settings_without_saving(
            driver.app.settings._replace(keys={"share": ("x",)})
        )
        await driver.wait_for_text("x Share")
        await driver.press("X")
        assert driver.screen_name == "ShareModal"


@pytest.mark.parametrize(
    ("custom_key", "expected"), [('share = "x"', "ZQSD"), ('up = "e"', "would replace")]
)
async def test_switching_the_layout_keeps_custom_keys(custom_key, expected):
    write_settings(f"[keys]\n{custom_key} # mine\n")
    async with run_app() as driver:
        await driver.choose_menu_item("Settings")
        await driver.press("end", "enter")
        assert expected in driver.flat_text
        assert "and your own" in driver.flat_text
    assert f"{custom_key} # mine" in get_settings_path().read_text("utf-8")
    assert load_settings_and_errors()[1] == []


async def test_an_invalid_value_is_reported_and_its_file_is_not_rewritten():
    write_settings('theme = "[/neon]"')
    async with run_app(size=(200, 40)) as driver:
        await driver.wait_for_text("settings.toml: theme: '[/neon]'")
        await driver.choose_menu_item("Settings")
        await driver.press("right")
        assert "Not saved" in driver.flat_text
        assert driver.app.settings.theme == "dark"
    assert get_settings_path().read_text() == 'theme = "[/neon]"'


async def test_invalid_toml_is_reported_with_its_line():
    write_settings('theme = "dark"\nmotion = nope nope\n')
    async with run_app() as driver:
        await driver.wait_for_text("line 2")
        await driver.press("escape")
        await driver.choose_menu_item("Settings")
        # The message wraps at a column that depends on the length of the file's path.
        assert "line 2, 'motion = nope" in driver.app.screen.error_label.content
        assert "value" in driver.flat_text


async def test_a_full_disk_is_reported_without_its_error_number(monkeypatch):
    def raise_disk_full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("daily2048.ui.base_app.save_setting", raise_disk_full)
    monkeypatch.setattr("daily2048.ui.screens.dialogs.new_game.start_practice", raise_disk_full)
    async with run_app() as driver:
        for keys in (["m", "end", "up", "up", "enter", "enter"], ["escape", "n", "enter"]):
            await driver.press(*keys)
            assert "No space left on device" in driver.flat_text
            assert "Errno" not in driver.flat_text
        await driver.open_screen(raise_disk_full)
        assert driver.screen_name == "MessageDialog"
        assert "No space left on device." in driver.flat_text
        assert "Errno" not in driver.flat_text
