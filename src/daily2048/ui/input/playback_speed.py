"""The speed of autoplay and of playback in the viewer."""

from textual.geometry import clamp

_MOVES_PER_SECOND = (1, 2, 4, 8, 16, 60, 240)


class PlaybackSpeed:
    def __init__(self) -> None:
        self.moves_per_second = 4

    def __str__(self) -> str:
        is_fastest = self.moves_per_second == _MOVES_PER_SECOND[-1]
        return "flat out" if is_fastest else f"{self.moves_per_second} a second"

    @property
    def seconds_per_move(self) -> float:
        return 1 / self.moves_per_second

    def step_speed_preset(self, steps: int) -> None:
        """Go `steps` presets faster, or slower if negative, stopping at either end."""
        index = _MOVES_PER_SECOND.index(self.moves_per_second) + steps
        self.moves_per_second = _MOVES_PER_SECOND[clamp(index, 0, len(_MOVES_PER_SECOND) - 1)]
