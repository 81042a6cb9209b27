"""The description of a button or a footer entry."""

from typing import NamedTuple

from daily2048.engine import Direction

ARROWS = dict(zip(Direction, ("←", "→", "↑", "↓", "In", "Out"), strict=True))


class Control(NamedTuple):
    label: str
    action: str
    """The Textual action that a click runs."""
    key: str = ""
    enabled: bool = True
    is_required: bool = False
    """Whether a footer that is too narrow for every control drops this one last."""


def make_move_control(direction: Direction) -> Control:
    return Control(ARROWS[direction], f"screen.play_move('{direction}')")
