"""The default key bindings, and the player's overrides of them."""

import re
from collections.abc import Mapping

from daily2048.errors import InputError, quote_input

type Keymap = Mapping[str, tuple[str, ...]]

DEFAULT_KEYS: Keymap = {
    "left": ("left", "a", "h"),
    "right": ("right", "d", "l"),
    "up": ("up", "w", "k"),
    "down": ("down", "s", "j"),
    "in": (",",),
    "out": (".",),
    "share": ("c",),
    "menu": ("m",),
    "stats": ("t",),
    "new": ("n",),
    "undo": ("u",),
    "redo": ("r",),
    "hint": ("i",),
    "autoplay": ("p",),
    "faster": ("+", "="),
    "slower": ("-",),
    "help": ("?",),
    "quit": ("q", "ctrl+q"),
}
AZERTY_KEYS: Keymap = {"left": ("q", "h"), "up": ("z", "k")}

_ARROW_KEYS = ("left", "right", "up", "down")
_RESERVED_KEYS = ("ctrl+c", "escape", "enter", "tab", "ctrl+h", "ctrl+i", "ctrl+j", "ctrl+m")
_NAMED_KEY = re.compile(
    r"((alt|ctrl|shift)\+)*(left|right|up|down|home|end|pageup|pagedown|insert|delete|f[1-9]|f1[0-2])"
    r"|space|backspace|(alt|ctrl)\+[a-z]"
)


def parse_key(text: str) -> str:
    """Return the normalized key name in `text`. Raises InputError if it is reserved or unknown."""
    key = "space" if text == " " else "".join(text.split()).lower()
    if key in _RESERVED_KEYS:
        raise InputError(f"{key} is reserved")
    if (len(key) == 1 and key.isprintable()) or _NAMED_KEY.fullmatch(key):
        return key
    raise InputError(
        f"{quote_input(text)} is not a key: use a character or a name such as f2 or ctrl+b"
    )


def merge_overrides_with_default_keys(overrides: Keymap) -> Keymap:
    """Return the keys of every action, after applying `overrides` to `DEFAULT_KEYS`.

    An override replaces its action's default keys, except for the arrow keys. A key in
    `overrides` is removed from every other action.
    """
    overridden_keys = {key for keys in overrides.values() for key in keys}
    return {
        action: (
            *overrides.get(action, ()),
            *(
                key
                for key in default_keys
                if key not in overridden_keys and (action not in overrides or key in _ARROW_KEYS)
            ),
        )
        for action, default_keys in DEFAULT_KEYS.items()
    }


def is_azerty_layout(overrides: Keymap) -> bool:
    return all(overrides.get(action) == keys for action, keys in AZERTY_KEYS.items())


def toggle_azerty_overrides(overrides: Keymap) -> Keymap:
    """Return `overrides` switched between WASD and ZQSD.

    Raises InputError if ZQSD conflicts with another entry of `overrides`.
    """
    if is_azerty_layout(overrides):
        return {action: keys for action, keys in overrides.items() if action not in AZERTY_KEYS}
    azerty_keys = {key for keys in AZERTY_KEYS.values() for key in keys}
    for action, keys in overrides.items():
        if keys != AZERTY_KEYS.get(action) and (action in AZERTY_KEYS or azerty_keys & set(keys)):
            raise InputError(f"ZQSD would replace your own key for {action}; remap or reset it")
    return {**overrides, **AZERTY_KEYS}
