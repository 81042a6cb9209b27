"""Declaring key bindings, applying the player's keymap to them, and formatting keys.

Textual's keymap is not used: it is reapplied at every key press, and cannot unbind a default.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, starmap

from textual.binding import Binding

from daily2048.config.keys import Keymap
from daily2048.engine import Direction
from daily2048.ui.input.controls import ARROWS, Control

ACTION_TITLES = {
    "left": "Move left",
    "right": "Move right",
    "up": "Move up",
    "down": "Move down",
    "in": "Move in (3D)",
    "out": "Move out (3D)",
    "share": "Share",
    "menu": "Menu",
    "stats": "Records",
    "new": "New game",
    "undo": "Undo",
    "redo": "Redo",
    "hint": "Hint",
    "autoplay": "Autoplay",
    "faster": "Faster",
    "slower": "Slower",
    "help": "Help",
    "quit": "Quit",
}

_ARROW_KEYS = {name: ARROWS[Direction[name.upper()]] for name in ("left", "right", "up", "down")}
_SHORT_LABELS = _ARROW_KEYS | {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}
_FALLBACK_KEYS = [f"f{number}" for number in range(2, 13)]
_REQUIRED_ACTIONS = ("back", "app.menu", "app.help", "app.quit")


def bind_key(
    name: str, action: str, label: str = "", show: bool = True, group: str = ""
) -> Binding:
    """Bind the fixed key `name` to `action`.

    A binding with a `label` is in the footer unless `show` is False. Adjacent bindings in one
    `group` share a footer entry of that name. Every binding has priority, so that its action runs
    before the next key is read.
    """
    footer_group = Binding.Group(group, compact=True) if group else None
    return Binding(name, action, label or group, show, priority=True, group=footer_group)


def bind_configurable_key(
    setting: str, action: str, label: str = "", show: bool = True, group: str = ""
) -> Binding:
    """Like `bind_key`, for the player's keys for `setting`, a name in the [keys] table."""
    return replace(bind_key(f"keys.{setting}", action, label, show, group), id=setting)


def bind_move_keys(label: str) -> list[Binding]:
    """Bind every direction to `action_play_move`. The four planar directions share `label`."""
    return [
        bind_configurable_key(
            direction.name.lower(),
            f"play_move('{direction}')",
            group=label if direction in "LRUD" else "In, out",
        )
        for direction in map(Direction, "LUDRIO")
    ]


def collect_own_and_inherited_bindings(screen_class: type) -> list[Binding]:
    """Return the bindings of `screen_class`, then those of its bases that use other keys."""
    bindings: list[Binding] = []
    for base in screen_class.__mro__:
        used_keys = {binding.key for binding in bindings}
        declared = Binding.make_bindings(vars(base).get("BINDINGS", ()))
        bindings += [binding for binding in declared if binding.key not in used_keys]
    return bindings


def generate_bindings_with_player_keys(
    declared: list[Binding], keymap: Keymap
) -> Iterator[Binding]:
    """Yield `declared` with the keys of `keymap` substituted.

    The player's choice overrides a fixed key. A footer entry that loses its key in this way gets
    an unused function key.
    """
    player_keys = {name for binding in declared if binding.id for name in keymap[binding.id]}
    overridden = dict.fromkeys(b.key for b in declared if b.show and b.key in player_keys)
    unused_keys = (name for name in _FALLBACK_KEYS if name not in player_keys)
    fallbacks = dict(zip(overridden, unused_keys, strict=False))
    for binding in declared:
        if binding.id:
            # The footer shows an arrow if one is bound. An entry with no key is still clickable.
            names = sorted(keymap[binding.id], key=lambda name: name not in _ARROW_KEYS)
            label = format_key(names[0]) if names else " "
            yield from _expand_key_aliases(binding, names or [binding.key], label)
        elif not binding.priority:
            yield binding
        elif name := fallbacks.get(binding.key) if binding.key in player_keys else binding.key:
            yield from _expand_key_aliases(binding, [name], format_key(name))


def convert_binding_to_control(binding: Binding, enabled: bool = True) -> Control:
    action, key_label = binding.action, (binding.key_display or "").strip()
    return Control(binding.description, action, key_label, enabled, action in _REQUIRED_ACTIONS)


def build_footer_controls(bindings: Iterable[tuple[Binding, bool]]) -> Iterator[Control]:
    """Yield a control for each binding or group. `bindings` holds (binding, is_enabled) pairs."""
    for group, members in groupby(bindings, lambda member: member[0].group):
        if group is None:
            yield from starmap(convert_binding_to_control, members)
        else:
            key_labels = "".join(binding.key_display or "" for binding, _ in members)
            yield Control(group.description, "", key_labels.strip())


def format_key(name: str) -> str:
    return _SHORT_LABELS.get(name) or (name if len(name) == 1 else name.title())


def format_keymap(keymap: Keymap) -> list[str]:
    """Return one line for each action: its title and its keys."""
    return [
        f"{title:<16}{'  '.join(map(format_key, keymap[action])) or '(no key)'}"
        for action, title in ACTION_TITLES.items()
    ]


def _expand_key_aliases(binding: Binding, names: list[str], label: str) -> Iterator[Binding]:
    """Yield a binding for each way that a terminal reports `names`. Only the first is shown."""
    if binding.group and label not in _ARROW_KEYS.values():
        label += " "  # Only arrows are legible without a separator.
    for name in names:
        aliases = ["comma" if name == "," else name]
        if len(name) == len(name.upper()) == 1 and name.upper() != name:
            aliases += [name.upper(), f"shift+{name}"]
        for alias in aliases:
            yield replace(binding, key=alias, key_display=label)
            binding = replace(binding, description="", show=False)
