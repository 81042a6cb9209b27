"""Rewriting the parts of the terminal protocol that Textual handles badly."""

import re

_KITTY_KEYBOARD_REQUEST = re.compile(r"\A\x1b\[>\d+u")
# The payload is button, column and row, each one raw byte. It may be cut by the end of a read.
_X10_MOUSE_REPORT = re.compile(rb"(?<=\x1b\[)M(.{3}|.{0,2}\Z)", re.DOTALL)
_X10_OFFSET = 32
_X10_RELEASE = 3
_X10_BUTTON_MASK = 0b1100011  # The button, motion and wheel bits, without the modifier keys.


def rewrite_kitty_request_as_disabled(output: str) -> str:
    """Replace Textual's request for the kitty keyboard protocol with one for no features.

    Under that protocol Ctrl+C on a Russian layout is another key, Shift alone is a key, and the
    keypad has its own keys. Requesting no features also overrides what a killed program left on.
    """
    return _KITTY_KEYBOARD_REQUEST.sub("\x1b[>0u", output)


class X10MouseTranslator:
    """Rewrites X10 mouse reports in a byte stream as SGR reports, before UTF-8 decoding.

    Textual ignores X10 reports. Past column 95 their bytes are also invalid UTF-8, so after
    decoding a report is short, and either consumes the next key or is read as keys.
    """

    def __init__(self) -> None:
        self._previous_output = b""
        self._incomplete_report = b""

    def translate(self, data: bytes) -> bytes:
        """Return `data` with its reports rewritten. An incomplete one waits for the next call."""
        data = self._previous_output + self._incomplete_report + data
        self._incomplete_report = b""
        translated = _X10_MOUSE_REPORT.sub(self._translate_report, data)
        output = translated[len(self._previous_output) :]
        # `ESC [` is never withheld, because the parser needs it to time the Escape key.
        self._previous_output = translated[-2:]
        return output

    def _translate_report(self, match: re.Match[bytes]) -> bytes:
        if len(match[1]) < 3:
            self._incomplete_report = match[0]
            return b""
        button, column, row = (max(0, byte - _X10_OFFSET) for byte in match[1])
        if button & _X10_BUTTON_MASK == _X10_RELEASE:
            # X10 does not say which button was released. The game uses only the first.
            return b"<%d;%d;%dm" % (button - _X10_RELEASE, column, row)
        return b"<%d;%d;%dM" % (button, column, row)
