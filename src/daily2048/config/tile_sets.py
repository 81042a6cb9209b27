"""Tile sets: a label and a colour for each tile value, built in or from a player's TOML file."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from daily2048.config.toml_file import normalize_key, read_toml_skipping_invalid_lines
from daily2048.errors import InputError, quote_input
from daily2048.storage.paths import get_tile_sets_directory
from daily2048.text import sanitize_text

MAX_LABEL_LENGTH = 24


class TileSet(NamedTuple):
    """A tile without a label shows its value. A tile without a colour uses the theme's."""

    name: str
    labels: Mapping[int, str] = {}
    colours: Mapping[int, str] = {}


def _map_tile_values_to_labels(words: str) -> dict[int, str]:
    """Assign the space-separated `words` to the tile values 2, 4, 8 and so on."""
    return {2 << index: word for index, word in enumerate(words.split())}


_BUILT_IN_SETS = {
    "numbers": TileSet("numbers"),
    "garden": TileSet(
        "garden",
        _map_tile_values_to_labels(
            "Seed Root Shoot Leaf Bud Bloom Fruit Bush Tree Grove Forest Jungle Wilds Eden"
        ),
        _map_tile_values_to_labels(
            "#efe6cf #dcc9a0 #cfe8a9 #9ed27f #f7c6d4 #ef8fb3 #f08a5d #4fae6b #26794a #1c6b6b"
            " #f2c230 #14452f #4a3470 #22223b"
        ),
    ),
    "cosmos": TileSet(
        "cosmos",
        _map_tile_values_to_labels(
            "Dust Pebble Rock Comet Moon Planet Giant Star Nova Nebula Galaxy Quasar Void All"
        ),
        _map_tile_values_to_labels(
            "#e6e4f0 #cbc6e3 #a9b8e8 #7fd4e6 #f4f1c9 #5fa8f0 #f0a068 #ffd84d #ff7a85 #a03cb8"
            " #4b32c3 #0b6e8a #14142b #fff0f8"
        ),
    ),
}


def list_tile_set_names() -> list[str]:
    """Return the names of the built-in sets, then those of the player's files."""
    return list(_BUILT_IN_SETS | find_tile_set_files())


def load_tile_set(name: str) -> TileSet:
    """Return the set called `name`, in any case. Raises InputError if it is unknown or invalid."""
    name = normalize_key(name)
    if name in _BUILT_IN_SETS:
        return _BUILT_IN_SETS[name]
    # `name` is looked up among the existing files, and never joined to a path.
    path = find_tile_set_files().get(name)
    if path is None:
        raise InputError(f"{quote_input(name)} is not one of {', '.join(list_tile_set_names())}")
    fields: dict[str, dict[int, str]] = {"labels": {}, "colours": {}}
    sections, errors = read_toml_skipping_invalid_lines(path)
    if errors:
        raise InputError(errors[0])
    for section, table in sections.items():
        field = normalize_key(section).replace("colors", "colours")
        if field not in fields or not isinstance(table, dict):
            raise InputError(f"{path}: {section}: expected a [labels] or [colours] table")
        parse_value = _parse_label if field == "labels" else _parse_colour
        for key, value in table.items():
            try:
                fields[field][_parse_tile_value(key)] = parse_value(str(value).strip())
            except InputError as error:
                raise InputError(f"{path}: {section}.{key}: {error}") from None
    return TileSet(name, **fields)


def find_tile_set_files() -> dict[str, Path]:
    """Return the player's tile set files, by normalized set name."""
    paths = get_tile_sets_directory().glob("*.toml", case_sensitive=False)
    return {normalize_key(path.stem): path for path in sorted(paths)}


def _parse_tile_value(key: str) -> int:
    if not re.fullmatch("[0-9]{1,20}", key.strip()) or int(key) < 2 or int(key).bit_count() != 1:
        raise InputError("not a tile value such as 2, 4 or 8")
    return int(key)


def _parse_label(text: str) -> str:
    if not 0 < len(text) <= MAX_LABEL_LENGTH:
        raise InputError(f"a label has 1 to {MAX_LABEL_LENGTH} characters")
    return sanitize_text(text)


def _parse_colour(text: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise InputError(f"{quote_input(text)} is not a colour such as #edc22e")
    return text.lower()
