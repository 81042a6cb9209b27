"""Fixtures that isolate UI tests from the terminal, the clipboard, the AI and the bots."""

import pyperclip
import pytest

from daily2048.ui.screens.game.daily_result import DailyResultDialog
from daily2048.ui.services.hint_controller import HintController
from daily2048.ui.services.history_model import HistoryModel


class FakeClipboard:
    """Replaces pyperclip's copy and paste. Both fail until `exists` is set."""

    exists = False
    text = ""

    def copy(self, text):
        self._ensure_exists()
        self.text = text

    def paste(self):
        self._ensure_exists()
        return self.text

    def _ensure_exists(self):
        if not self.exists:
            raise pyperclip.PyperclipException


def replace_method(monkeypatch, owner, name, replacement):
    """Replace the method `name` of `owner`, and return a function that restores it."""
    original = getattr(owner, name)
    monkeypatch.setattr(owner, name, replacement)
    return lambda: monkeypatch.setattr(owner, name, original)


@pytest.fixture(autouse=True)
def set_truecolor_environment(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")


@pytest.fixture(autouse=True)
def fake_clipboard(monkeypatch):
    clipboard = FakeClipboard()
    monkeypatch.setattr(pyperclip, "copy", clipboard.copy)
    monkeypatch.setattr(pyperclip, "paste", clipboard.paste)
    for variable in ("DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION", "TMUX", "STY"):
        monkeypatch.delenv(variable, raising=False)
    return clipboard


@pytest.fixture(autouse=True)
def enable_ai_preload(monkeypatch):
    """Return a function that lets practice games preload the AI, which takes seconds."""
    return replace_method(monkeypatch, HintController, "preload_ai", lambda self: None)


@pytest.fixture(autouse=True)
def enable_bots(monkeypatch):
    """Return a function that lets the bots play, which takes a second for each day."""

    async def load_no_summaries(self, day):
        self.bot_summaries[day] = []

    return replace_method(monkeypatch, HistoryModel, "load_bot_summaries", load_no_summaries)


@pytest.fixture(autouse=True)
def enable_result_grading(monkeypatch):
    """Return a function that lets a daily's result dialog start the AI's grading."""
    return replace_method(monkeypatch, DailyResultDialog, "_start_grading", lambda self: None)
