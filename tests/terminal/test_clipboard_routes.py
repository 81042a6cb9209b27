"""Copying from a real app, in tmux, in GNU screen and with a failing xclip."""

import sys
from base64 import b64encode

import pytest
from support.terminal import Terminal, run_in_multiplexer

TEXT = "Score 2,048 · " * 200
OSC_52 = b"\x1b]52;c;" + b64encode(TEXT.encode()) + b"\a"
APP = f"""
from textual.app import App
from textual.widgets import Static
from daily2048.ui.input.clipboard import copy_text

class CopyApp(App):
    def compose(self):
        yield Static("ready")
    async def on_key(self):
        result = await copy_text(self, {TEXT[:14]!r} * 200)
        self.query_one(Static).update(result.status.name)

CopyApp().run()
"""


def trigger_copy(terminal, expected_status):
    terminal.wait_for_text("ready")
    terminal.send("c")
    terminal.wait_for_text(expected_status)


def test_tmux_with_default_settings_stores_the_text_and_forwards_it():
    with run_in_multiplexer("tmux", sys.executable, "-c", APP) as terminal:
        trigger_copy(terminal, "UNCONFIRMED")
        assert terminal.control("show-buffer") == TEXT
        terminal.wait_until(lambda: b64encode(TEXT.encode()) in terminal.output, "OSC 52")


def test_gnu_screen_forwards_osc_52_and_prints_none_of_it():
    with run_in_multiplexer("screen", sys.executable, "-c", APP) as terminal:
        trigger_copy(terminal, "UNCONFIRMED")
        assert OSC_52 in terminal.output
        assert terminal.text.strip() == "UNCONFIRMED"


@pytest.mark.skipif(sys.platform != "linux", reason="macOS does not use xclip")
def test_errors_from_xclip_do_not_reach_the_screen(tmp_path):
    xclip = tmp_path / "xclip"
    xclip.write_text("#!/bin/sh\necho Cannot open display; echo Cannot open display >&2; exit 1")
    xclip.chmod(0o755)
    env = {"PATH": str(tmp_path), "DISPLAY": "unused", "VTE_VERSION": "7000"}
    with Terminal("-c", APP, command=sys.executable, env=env) as terminal:
        trigger_copy(terminal, "FAILED")
    assert b"Cannot open" not in terminal.output
