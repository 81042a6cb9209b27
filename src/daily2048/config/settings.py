"""Loading and saving settings.toml. An invalid entry affects only that setting."""

from collections.abc import Callable, Iterator, MutableMapping, Sequence
from typing import Any, NamedTuple

lazy import tomlkit

from daily2048.config.keys import DEFAULT_KEYS, Keymap, parse_key
from daily2048.config.tile_sets import load_tile_set
from daily2048.config.toml_file import (
    normalize_key,
    read_toml_skipping_invalid_lines,
    read_toml_text,
)
from daily2048.errors import InputError, quote_input
from daily2048.game.header import parse_name
from daily2048.storage.files import write_atomically
from daily2048.storage.paths import get_settings_path

THEMES = ("classic", "dark", "contrast")

_TIME_SCALE_BY_SPEED = {"slow": 1.6, "normal": 1.0, "fast": 0.5}
ANIMATION_SPEEDS = tuple(_TIME_SCALE_BY_SPEED)

_BOOL_WORDS = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


class Settings(NamedTuple):
    """The field names are the keys of settings.toml."""

    theme: str = "classic"
    tiles: str = "numbers"
    motion: bool = True
    coach: bool = True
    keys: Keymap = frozendict()
    clock: bool = False
    score_to_beat: bool = True
    name: str = ""
    """The player's name, for exports and challenges."""
    animation_speed: str = "normal"

    @property
    def animation_time_scale(self) -> float:
        """The factor by which animation durations are multiplied."""
        return _TIME_SCALE_BY_SPEED[self.animation_speed]


def load_settings_and_errors() -> tuple[Settings, list[str]]:
    """Return the settings, with defaults for invalid entries, and an error message for each."""
    path = get_settings_path()
    try:
        table, syntax_errors = read_toml_skipping_invalid_lines(path)
    except InputError as error:
        return Settings(), [str(error)]
    values: dict[str, Any] = {}
    errors: list[str] = []
    for name, value in _iter_unique_normalized_items(table, "", errors):
        try:
            if name == "keys":
                values[name] = _parse_keymap(value, errors)
            elif name in _PARSERS:
                values[name] = _PARSERS[name](value)
            else:
                raise InputError(f"no such setting; there are {', '.join(Settings._fields)}")
        except InputError as error:
            errors.append(f"{name}: {error}")
    return Settings(**values), syntax_errors + [f"{path}: {message}" for message in errors]


def save_setting(name: str, value: str | bool | Keymap) -> None:
    """Set `name` to `value` in the file, preserving its comments and other entries.

    Raises InputError, without writing, if the file has an error. Raises OSError if writing fails.
    """
    if errors := load_settings_and_errors()[1]:
        raise InputError(errors[0])
    path = get_settings_path()
    document = tomlkit.parse(read_toml_text(path))
    key = _find_key_as_spelled_in_table(document, name)
    if isinstance(value, str | bool):
        document[key] = value
    else:
        _update_keys_table(document.setdefault(key, tomlkit.table()), value)
    write_atomically(path, tomlkit.dumps(document))


def _update_keys_table(table: MutableMapping[str, Any], keymap: Keymap) -> None:
    """Edit only the entries that differ from `keymap`, so that the others keep their format."""
    old_keymap = _parse_keymap(dict(table), [])
    for action in old_keymap.keys() - keymap.keys():
        del table[_find_key_as_spelled_in_table(table, action)]
    for action, keys in keymap.items():
        if old_keymap.get(action) != keys:
            table[_find_key_as_spelled_in_table(table, action)] = list(keys)


def _find_key_as_spelled_in_table(table: MutableMapping[str, Any], name: str) -> str:
    """Return the key of `table` that normalizes to `name`, or `name` if there is none."""
    return next((key for key in table if _normalize_setting_name(key) == name), name)


def _normalize_setting_name(key: str) -> str:
    return normalize_key(key).replace("-", "_")


def _iter_unique_normalized_items(
    table: dict[str, Any], prefix: str, errors: list[str]
) -> Iterator[tuple[str, Any]]:
    """Yield the items of `table` with normalized names. Duplicates are appended to `errors`."""
    names = set()
    for key, value in table.items():
        name = _normalize_setting_name(key)
        if name in names:
            errors.append(f"{prefix}{name}: is set twice")
        else:
            names.add(name)
            yield name, value


def _parse_player_name(value: object) -> str:
    if "\ufffd" in str(value):
        raise InputError("has a letter that cannot be read; save the file as UTF-8")
    return parse_name(str(value)) if str(value).strip() else ""


def _parse_choice(value: object, choices: Sequence[str]) -> str:
    if (choice := normalize_key(str(value))) not in choices:
        raise InputError(f"{quote_input(str(value))} is not one of {', '.join(choices)}")
    return choice


def _parse_bool(value: object) -> bool:
    if (word := normalize_key(str(value))) not in _BOOL_WORDS:
        raise InputError(f"{quote_input(str(value))} is not true or false")
    return _BOOL_WORDS[word]


def _parse_keymap(table: object, errors: list[str]) -> Keymap:
    """Return the valid entries of a [keys] table. The others are appended to `errors`."""
    if not isinstance(table, dict):
        raise InputError("should be a [keys] table")
    keymap: dict[str, tuple[str, ...]] = {}
    for action, value in _iter_unique_normalized_items(table, "keys.", errors):
        try:
            if action not in DEFAULT_KEYS:
                raise InputError(f"no such action; there are {', '.join(DEFAULT_KEYS)}")
            key_names = value if isinstance(value, list) else [value]
            keys = tuple(parse_key(str(key_name)) for key_name in key_names)
            for other_action, other_keys in keymap.items():
                if duplicates := set(keys) & set(other_keys):
                    duplicate = quote_input(min(duplicates))
                    raise InputError(f"{duplicate} is already the key for {other_action}")
            keymap[action] = keys
        except InputError as error:
            errors.append(f"keys.{action}: {error}")
    return keymap


_PARSERS: dict[str, Callable[[object], object]] = {
    "theme": lambda value: _parse_choice(value, THEMES),
    "tiles": lambda value: load_tile_set(str(value)).name,
    "motion": _parse_bool,
    "animation_speed": lambda value: _parse_choice(value, ANIMATION_SPEEDS),
    "coach": _parse_bool,
    "clock": _parse_bool,
    "score_to_beat": _parse_bool,
    "name": _parse_player_name,
}
