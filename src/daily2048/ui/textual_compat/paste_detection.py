"""The input parser, which detects pasted text in terminals without bracketed paste.

A single key, an arrow or a run of three move keys is emitted at once. Other characters that arrive
within `BURST_SECONDS` of each other are buffered for that long. If the buffer is text, it and
whatever follows within `PASTE_SECONDS` become one `Paste` event, so that no move is played.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Protocol, override

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from daily2048.config.keys import Keymap
from daily2048.engine import Direction
from daily2048.ui.textual_compat.private_api import get_current_event_clock_time

BURST_SECONDS = 0.02
"""Characters closer together than this were pasted, or were delayed in transit."""
PASTE_SECONDS = 0.3
"""The longest gap between the chunks in which a slow connection delivers one paste."""
_MIN_TEXT_LENGTH = 3
_MIN_UNBOUND_FRACTION = 0.2


class KeymapOwner(Protocol):
    """What the drivers need from the app."""

    keymap: Keymap


def is_pasted_text(burst: str, keymap: Keymap) -> bool:
    """Return whether `burst` is pasted text rather than key presses.

    Text has at least 3 characters, not all equal. Ignoring a final bound key, it contains a line
    break, two distinct non-move characters, or at least 20% characters unbound in `keymap`.
    """
    burst = burst.lower().rstrip("\r\n")
    if len(burst) < _MIN_TEXT_LENGTH or len(set(burst)) == 1:
        return False
    bound_characters = _get_bound_characters(keymap, keymap)
    if burst[-1] in bound_characters:
        burst = burst[:-1]
    unbound_count = sum(character not in bound_characters for character in burst)
    return (
        _has_line_break(burst)
        or len(set(burst) - _get_move_characters(keymap)) > 1
        or unbound_count / len(burst) >= _MIN_UNBOUND_FRACTION
    )


class PasteDetectingParser(XTermParser):
    def __init__(self, get_keymap: Callable[[], Keymap], debug: bool = False) -> None:
        super().__init__(debug)
        self._get_keymap = get_keymap
        self._buffered_keys: list[events.Key] = []
        self._paste_chunks: list[str] = []
        self._last_character_time = -PASTE_SECONDS

    @property
    def seconds_until_flush(self) -> float | None:
        """How long the reader may block before it must call `tick`, or None for no limit."""
        deadlines = [time for time in (self._timeout_time, self._flush_time) if time is not None]
        return max(0, min(deadlines) - get_current_event_clock_time()) if deadlines else None

    @override
    def feed(self, data: str) -> Iterator[Message]:
        continues_burst = get_current_event_clock_time() - self._last_character_time < BURST_SECONDS
        for are_characters, messages in groupby(super().feed(data), _is_text_key_event):
            if are_characters:
                keys = [key for key in messages if isinstance(key, events.Key)]
                yield from self._buffer_keys_and_pop_ready_messages(keys, continues_burst)
                self._last_character_time = get_current_event_clock_time()
                continue
            for message in messages:
                # A mouse or focus event in the middle of a paste does not end it.
                if self._buffered_keys or isinstance(message, events.Key | events.Paste):
                    yield from self._pop_buffered_keys_or_paste()
                yield message

    @override
    def tick(self) -> Iterator[Message]:
        if self._flush_time is not None and get_current_event_clock_time() >= self._flush_time:
            yield from self._pop_buffered_keys_or_paste()
        yield from super().tick()

    @override
    def parse_mouse_code(self, code: str) -> Message | None:
        # After any in-band resize report, Textual divides coordinates by the reported pixel size,
        # which may be 0. Our drivers never request pixel coordinates.
        self.mouse_pixels = False
        return super().parse_mouse_code(code)

    @property
    def _flush_time(self) -> float | None:
        if self._paste_chunks:
            return self._last_character_time + PASTE_SECONDS
        return self._last_character_time + BURST_SECONDS if self._buffered_keys else None

    def _buffer_keys_and_pop_ready_messages(
        self, keys: list[events.Key], continues_burst: bool
    ) -> list[Message]:
        """Add `keys` to a buffer, and return the messages that need not wait."""
        # A short one-line paste must not absorb the keys that are typed after it.
        is_multiline_paste = any(map(_has_line_break, self._paste_chunks))
        if len(keys) == 1 and not (continues_burst or is_multiline_paste):
            return [*self._pop_buffered_keys_or_paste(), *keys]
        if self._paste_chunks:
            self._paste_chunks.append(_join_characters(keys))
            return []
        self._buffered_keys += keys
        burst, keymap = _join_characters(self._buffered_keys), self._get_keymap()
        distinct = set(burst.lower())
        if is_pasted_text(burst, keymap):
            self._paste_chunks, self._buffered_keys = [burst], []
        elif len(burst) >= _MIN_TEXT_LENGTH and (
            len(distinct) == 1 or distinct <= _get_move_characters(keymap)
        ):
            return self._pop_buffered_keys_or_paste()
        return []

    def _pop_buffered_keys_or_paste(self) -> list[Message]:
        keys, text = self._buffered_keys, "".join(self._paste_chunks)
        self._buffered_keys, self._paste_chunks = [], []
        if not text:
            return [*keys]
        # One line and Enter may have been typed into a field over a stalled connection.
        if text.endswith("\r") and not _has_line_break(text[:-1]):
            return [events.Paste(text[:-1]), events.Key("enter", "\r")]
        return [events.Paste(text)]


def _is_text_key_event(message: Message) -> bool:
    if not (isinstance(message, events.Key) and message.character):
        return False
    return message.character in "\t\r\n" or (
        message.character >= " " and message.key != "backspace"
    )


def _has_line_break(text: str) -> bool:
    return "\r" in text or "\n" in text


def _join_characters(keys: list[events.Key]) -> str:
    return "".join(key.character or "" for key in keys)


def _get_move_characters(keymap: Keymap) -> set[str]:
    return _get_bound_characters(keymap, (direction.name.lower() for direction in Direction))


def _get_bound_characters(keymap: Keymap, actions: Iterable[str]) -> set[str]:
    return {" " if key == "space" else key for action in actions for key in keymap[action]}
