"""Incremental parsing of concatenated JSON values."""

import json
import re
from collections.abc import Iterator

from daily2048.errors import InputError

_VALUE_START = re.compile(r"\S")
_CLOSING_BRACKET = re.compile(r"[}\]]")


def iterate_json_values(text: str) -> Iterator[object]:
    """Yield each top-level value of `text`. Raises InputError at truncated or invalid JSON."""
    decoder, offset = json.JSONDecoder(), 0
    while start := _VALUE_START.search(text, offset):
        try:
            value, offset = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            if not _CLOSING_BRACKET.search(text, error.pos):
                raise InputError("it is cut short: its JSON stops part way") from None
            location = f"line {error.lineno:,}, column {error.colno:,}"
            raise InputError(f"its JSON is damaged at {location}") from None
        except ValueError, RecursionError:
            raise InputError("its JSON is nested too deeply, or a number is too long") from None
        yield value
