"""What `copy_text` reports in each environment."""

import sys

import pyperclip
import pytest
from support.terminal import TERMINAL_VARIABLES
from textual.app import App

from daily2048.ui.input.clipboard import CopyStatus, copy_text, read_clipboard

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses X11 and Wayland tools")


@pytest.fixture(autouse=True)
def isolate_environment(monkeypatch, tmp_path):
    for variable in TERMINAL_VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))


async def test_copied_text_is_read_back_except_over_ssh(fake_clipboard, monkeypatch):
    fake_clipboard.exists = True
    assert (await copy_text(App(), "a\nb")).status is CopyStatus.COPIED
    assert read_clipboard() == "a\nb"
    monkeypatch.setenv("SSH_CONNECTION", "client server")
    assert (await copy_text(App(), "a\nb")).status is CopyStatus.UNCONFIRMED
    assert read_clipboard() is None


@pytest.mark.parametrize("function_name", ["copy", "paste"])
async def test_a_bare_exception_as_on_wsl_is_not_copied(fake_clipboard, monkeypatch, function_name):
    def raise_exception(*_):
        raise Exception("Error pasting from clipboard")

    fake_clipboard.exists = True
    monkeypatch.setattr(pyperclip, function_name, raise_exception)
    assert (await copy_text(App(), "a")).status is CopyStatus.UNCONFIRMED


@linux_only
@pytest.mark.parametrize(
    ("env", "expected_remedy"),
    [
        ({"VTE_VERSION": "7000", "WAYLAND_DISPLAY": "unused"}, "Install wl-clipboard"),
        ({"XTERM_VERSION": "XTerm(379)", "DISPLAY": "unused"}, "Install xclip"),
        ({"TERM": "linux"}, "This terminal does not let programs use the clipboard"),
    ],
)
async def test_a_failure_is_stated_with_its_remedy(monkeypatch, env, expected_remedy):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    status, message = await copy_text(App(), "a")
    assert status is CopyStatus.FAILED
    assert message.startswith(f"Nothing was copied. {expected_remedy}")


@linux_only
async def test_an_installed_tool_copies_and_pastes(monkeypatch, tmp_path):
    xsel = tmp_path / "xsel"
    xsel.write_text('#!/bin/sh\n[ "$2" = --input ] && exec /bin/cat >"$0.txt"\n/bin/cat "$0.txt"')
    xsel.chmod(0o755)
    monkeypatch.setenv("DISPLAY", "unused")
    assert (await copy_text(App(), "é\n🟨")).status is CopyStatus.COPIED
    assert read_clipboard() == "é\n🟨"
