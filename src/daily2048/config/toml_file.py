"""Error-tolerant reading of the TOML files that players edit."""

import re
from pathlib import Path
from typing import Any
lazy import tomllib

from daily2048.errors import InputError, format_error, quote_input
from daily2048.storage.files import MEGABYTE, decode_text, read_optional_file

_MAX_REPARSED_CHARACTERS = 200_000


def read_toml_text(path: Path) -> str:
    """Return the text of `path`, or "" if it is missing. Raises InputError if it is unreadable."""
    try:
        text = decode_text(read_optional_file(path, MEGABYTE))
    except OSError as error:
        raise InputError(format_error(error, path)) from None
    # TOML rejects a bare CR, and the no-break spaces in text copied from a web page.
    return re.sub("\r(?!\n)", "\n", text).replace("\u00a0", " ")


def read_toml_skipping_invalid_lines(path: Path) -> tuple[dict[str, Any], list[str]]:
    """Parse `path` without its invalid lines. Return the table and an error for each such line.

    1. Truncate the text before the reported error until it parses.
    2. The first line after that prefix starts an invalid statement: report it and blank it.
    3. Repeat on the whole text, until it parses or `_MAX_REPARSED_CHARACTERS` have been parsed.
    """
    lines = read_toml_text(path).split("\n")
    errors: list[str] = []
    retry_count = _MAX_REPARSED_CHARACTERS // (sum(map(len, lines)) + len(lines))
    table: dict[str, Any] = {}
    end_index, first_error = len(lines), ""
    for _ in range(1 + retry_count):
        try:
            table = _parse_toml_lines(lines[:end_index])
        except (ValueError, RecursionError) as error:
            first_error = first_error or str(error)
            location = re.search("at line ([0-9]+)", str(error))
            end_index = min(int(location[1]) if location else end_index, end_index) - 1
            continue
        if end_index == len(lines):
            return table, errors
        errors.append(_format_syntax_error(path, lines, end_index, first_error))
        lines[end_index], end_index, first_error = "", len(lines), ""
    if first_error:
        errors.append(_format_syntax_error(path, lines, end_index, first_error))
    return table, errors


def normalize_key(key: str) -> str:
    """Return a TOML `key` or an enumerated value in lower case, without surrounding spaces."""
    return key.strip().lower()


def _parse_toml_lines(lines: list[str]) -> dict[str, Any]:
    if not any(lines):
        return {}  # Avoids importing tomllib at launch when there is no settings file.
    return tomllib.loads("\n".join([*lines, ""]))


def _format_syntax_error(path: Path, lines: list[str], index: int, error: str) -> str:
    line, cause = quote_input(lines[index].strip()), error.partition(" (at ")[0]
    return f"{path}: line {index + 1}, {line}, is not valid TOML: {cause}"
