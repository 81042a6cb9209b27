"""Copying and pasting through the system clipboard, tmux, GNU screen or the terminal (OSC 52)."""

import os
import shutil
import subprocess
import sys
from base64 import b64encode
from contextlib import suppress
from enum import Enum, auto
from itertools import batched
from typing import Any, NamedTuple

import pyperclip
from textual.app import App

from daily2048.ui.background import run_in_thread
from daily2048.ui.textual_compat.environment import is_gnu_screen
from daily2048.ui.textual_compat.private_api import set_in_app_clipboard, write_escape_sequence

_TIMEOUT_SECONDS = 5
# GNU screen prints the rest of an escape sequence that is longer than its buffer.
_SCREEN_CHUNK_LENGTH = 76


class CopyStatus(Enum):
    COPIED = auto()
    """The text was read back from the system clipboard."""
    UNCONFIRMED = auto()
    """The text was sent to the terminal, which does not report whether it accepted it."""
    FAILED = auto()


class CopyResult(NamedTuple):
    status: CopyStatus
    message: str
    """For the player: what happened, and what to install if that would help."""


class _ClipboardTool(NamedTuple):
    display_variable: str
    package: str
    copy_command: str
    paste_command: str


# pyperclip runs these too, but lets them write their errors over the screen.
_TOOLS = (
    _ClipboardTool("WAYLAND_DISPLAY", "wl-clipboard", "wl-copy", "wl-paste --no-newline -t text"),
    _ClipboardTool(
        "DISPLAY", "xclip", "xclip -selection clipboard", "xclip -selection clipboard -o"
    ),
    _ClipboardTool("DISPLAY", "xsel", "xsel --clipboard --input", "xsel --clipboard --output"),
)


async def copy_text(app: App[Any], text: str) -> CopyResult:
    """Copy `text` by every available route, and return what is known of the result."""
    set_in_app_clipboard(app, text)
    is_in_tmux_buffer = "TMUX" in os.environ and await run_in_thread(_copy_to_tmux_buffer, text)
    if not is_in_tmux_buffer:
        write_escape_sequence(app, _format_osc52(text))
    if await run_in_thread(_write_and_verify_system_clipboard, text):
        return CopyResult(CopyStatus.COPIED, "Copied to the clipboard.")
    remedy = _describe_clipboard_tool_problem()
    if is_in_tmux_buffer:
        message = "Copied to tmux's buffer, and offered to your terminal's clipboard."
    elif _is_osc52_unsupported():
        remedy = remedy or "This terminal does not let programs use the clipboard."
        return CopyResult(CopyStatus.FAILED, f"Nothing was copied. {remedy}")
    else:
        message = "Offered to your terminal's clipboard, which cannot be checked."
    return CopyResult(CopyStatus.UNCONFIRMED, f"{message} {remedy}".strip())


def read_clipboard() -> str | None:
    """Return the system clipboard's text, or None if it cannot be read. This can block."""
    if _is_ssh_session():
        return None
    if tools := _find_installed_tools():
        with suppress(OSError, subprocess.SubprocessError):
            output = subprocess.check_output(
                tools[0].paste_command.split(),
                stdin=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=_TIMEOUT_SECONDS,
            )
            return output.decode(errors="replace")
        return None
    with suppress(Exception):  # On WSL, pyperclip raises Exception itself.
        return pyperclip.paste()
    return None


def _write_and_verify_system_clipboard(text: str) -> bool:
    """Return whether the system clipboard holds `text` afterwards."""
    if tools := _find_installed_tools():
        _pipe_to_command(tools[0].copy_command, text)
    elif not _is_ssh_session():
        with suppress(Exception):
            pyperclip.copy(text)
    return (read_clipboard() or "").splitlines() == text.splitlines()


def _copy_to_tmux_buffer(text: str) -> bool:
    """By default tmux drops OSC 52 from programs, but `-w` makes it send its own."""
    return _pipe_to_command("tmux load-buffer -w -", text)


def _pipe_to_command(command: str, text: str) -> bool:
    """Run `command` with `text` as its input and no output. Return whether it succeeded."""
    with suppress(OSError, subprocess.SubprocessError):
        subprocess.run(
            command.split(),
            input=text.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_TIMEOUT_SECONDS,
            check=True,
            start_new_session=True,  # xclip stays to serve the text after the terminal closes.
        )
        return True
    return False


def _format_osc52(text: str) -> str:
    sequence = f"\x1b]52;c;{b64encode(text.encode()).decode()}\a"
    if not is_gnu_screen():
        return sequence
    # GNU screen forwards the content of each device control string to the outer terminal.
    chunks = batched(sequence, _SCREEN_CHUNK_LENGTH, strict=False)
    return "".join(f"\x1bP{''.join(chunk)}\x1b\\" for chunk in chunks)


def _is_osc52_unsupported() -> bool:
    """VTE, macOS Terminal and the Linux console lack OSC 52, and xterm disables it."""
    return (
        "VTE_VERSION" in os.environ
        or "XTERM_VERSION" in os.environ
        or os.environ.get("TERM_PROGRAM") == "Apple_Terminal"
        or os.environ.get("TERM") == "linux"
    )


def _describe_clipboard_tool_problem() -> str:
    """Return a sentence about the missing or failing clipboard tool, or "" if none applies."""
    if _is_ssh_session():
        return ""
    if tools := _find_installed_tools():
        return f"{tools[0].package} could not reach the clipboard."
    if tools := _list_tools_for_display_server():
        return f"Install {tools[0].package}, then copy again."
    return ""


def _list_tools_for_display_server() -> list[_ClipboardTool]:
    """Return the tools for the running display server. macOS and Windows need none."""
    if sys.platform in ("darwin", "win32"):
        return []
    return [tool for tool in _TOOLS if os.environ.get(tool.display_variable)]


def _find_installed_tools() -> list[_ClipboardTool]:
    return [
        tool
        for tool in _list_tools_for_display_server()
        if shutil.which(tool.copy_command.split()[0])
    ]


def _is_ssh_session() -> bool:
    """Over SSH, the system clipboard may be the server's and not the player's."""
    return "SSH_CONNECTION" in os.environ
