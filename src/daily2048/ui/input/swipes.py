"""Converting a mouse drag to a move."""

from textual.geometry import Offset

from daily2048.engine import Direction

_COLUMNS_PER_ROW = 2
_MIN_SWIPE_COLUMNS = 3


def get_swipe_direction(drag: Offset) -> Direction | None:
    """Return the main direction of `drag`, in cells, or None if it is too short for a swipe."""
    horizontal, vertical = drag.x, drag.y * _COLUMNS_PER_ROW
    if max(abs(horizontal), abs(vertical)) < _MIN_SWIPE_COLUMNS:
        return None
    if abs(horizontal) > abs(vertical):
        return Direction.RIGHT if horizontal > 0 else Direction.LEFT
    return Direction.DOWN if vertical > 0 else Direction.UP
