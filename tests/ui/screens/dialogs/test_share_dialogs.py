"""The share and challenge dialogs."""

import pytest
from support.app_driver import run_app
from support.games import LOST_GAME, generate_random_moves, write_game_log

from daily2048.config.settings import load_settings_and_errors, save_setting
from daily2048.formats.challenge import get_challenge_file_name
from daily2048.formats.recognition import parse_game
from daily2048.session.session import Session
from daily2048.ui.screens.dialogs import share

DAY = "2027-01-02"
SHARE_TEXT = "Daily 2048 · 2027-01-02\nScore 0 · Highest tile 2\n⬜\nStill playing"


@pytest.fixture(autouse=True)
def set_clock_to_noon(set_clock):
    set_clock(f"{DAY}T12:00")


async def test_a_verified_copy_is_reported_and_can_be_repeated(fake_clipboard):
    fake_clipboard.exists = True
    async with run_app() as driver:
        driver.send_keys("c", "c", "enter")
        await driver.wait_for_text("Copied")
        assert len(driver.app.screen_stack) == 2
        assert fake_clipboard.text == SHARE_TEXT
        assert driver.app.uncopied_text == ""
        fake_clipboard.text = ""
        await driver.click("Copy again")
        await driver.wait_until(lambda: fake_clipboard.text == SHARE_TEXT)


@pytest.mark.parametrize(("has_clipboard", "is_ssh"), [(True, True), (False, False)])
async def test_an_unverified_copy_offers_manual_selection(
    fake_clipboard, monkeypatch, has_clipboard, is_ssh
):
    fake_clipboard.exists = has_clipboard
    if is_ssh:
        monkeypatch.setenv("SSH_CONNECTION", "yes")
    async with run_app() as driver:
        await driver.press("c")
        await driver.wait_for_text("printed when you quit")
        assert "Copied" not in driver.flat_text
        assert driver.app.clipboard == SHARE_TEXT
        assert driver.app.uncopied_text == SHARE_TEXT
        await driver.click("Select")
        assert [line.rstrip() for line in driver.text.splitlines()[:4]] == SHARE_TEXT.splitlines()


async def test_a_challenge_asks_for_a_name_once_and_copies_the_game(fake_clipboard):
    fake_clipboard.exists = True
    write_game_log(DAY, generate_random_moves(DAY, 40))
    async with run_app() as driver:
        await driver.press("c")
        await driver.click("Challenge")
        await driver.press(*"Ann", "enter")
        await driver.wait_for_text("Copied")
        game = parse_game(fake_clipboard.text)
        assert (game.header.name, game.position) == ("Ann", driver.game.position)
        assert "Save as file" not in driver.flat_text
        await driver.press("escape")
        await driver.run_command("challenge")
        assert driver.screen_name == "ChallengeDialog"
    assert load_settings_and_errors()[0].name == "Ann"


async def test_an_empty_name_sends_an_unsigned_challenge_and_is_asked_for_again():
    write_game_log(DAY, generate_random_moves(DAY, 9))
    async with run_app() as driver:
        await driver.run_command("challenge")
        await driver.click("OK")
        assert parse_game(driver.app.clipboard).header.name == ""
        await driver.press("escape")
        await driver.run_command("challenge")
        assert driver.screen_name == "NameDialog"


async def test_a_failed_copy_says_that_nothing_was_copied(monkeypatch):
    monkeypatch.setenv("TERM", "linux")
    async with run_app() as driver:
        await driver.press("c")
        await driver.wait_for_text("Nothing was copied.")
        assert driver.app.uncopied_text == SHARE_TEXT


async def test_a_pasted_challenge_opens_the_import_dialog_and_plays_no_move(fake_clipboard):
    fake_clipboard.exists = True
    save_setting("name", "Ann")
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"][:30], "p00000001")
    async with run_app(Session("p00000001")) as driver:
        await driver.run_command("challenge")
        await driver.wait_for_text("Copied")
        await driver.press("escape", "n")
        await driver.paste(fake_clipboard.text)
        assert driver.screen_name == "ImportDialog"
        assert driver.game.position.move_count == 30


@pytest.mark.parametrize("size", [(80, 24), (40, 15)])
async def test_a_long_challenge_is_saved_without_overwriting_a_file(monkeypatch, tmp_path, size):
    monkeypatch.setattr(share, "MAX_MESSAGE_LENGTH", 50)
    monkeypatch.setattr(share, "user_downloads_path", lambda: tmp_path)
    save_setting("name", "Ann")
    write_game_log(DAY, generate_random_moves(DAY, 40))
    async with run_app(size=size) as driver:
        existing_path = tmp_path / get_challenge_file_name(driver.game)
        existing_path.write_text("another file")
        await driver.run_command("challenge")
        assert "too long for some chats" in driver.flat_text
        for _ in range(2):
            await driver.click("Save as file")
        assert "Saved as" in driver.flat_text
        (saved_path,) = set(tmp_path.glob("*.txt")) - {existing_path}
        assert parse_game(saved_path.read_text("utf-8")).position == driver.game.position
        assert existing_path.read_text() == "another file"
