"""Which of the game screen's actions are enabled."""

from typing import NamedTuple

from daily2048.engine import Direction
from daily2048.game.game import Game

AUTOPLAY_ACTIONS = ("slower", "faster", "stop_autoplay")
_PRACTICE_ACTIONS = ("undo", "redo", "hint", "autoplay")


class KeyState(NamedTuple):
    """All inputs of `check_action`. The footer and the buttons are cached on this value."""

    directions: tuple[Direction, ...]
    is_daily: bool
    has_ended: bool
    can_undo: bool
    can_redo: bool
    is_autoplaying: bool
    can_go_back: bool

    @classmethod
    def from_game(cls, game: Game, is_autoplaying: bool, can_go_back: bool) -> KeyState:
        return cls(
            game.header.size.directions,
            game.is_daily,
            game.ended,
            game.can_undo,
            game.can_redo,
            is_autoplaying,
            can_go_back,
        )

    @property
    def button_rows(self) -> list[tuple[str, ...]]:
        """The actions of the sidebar's buttons."""
        if self.is_daily:
            return [("share", "app.records", "app.menu")]
        return [
            AUTOPLAY_ACTIONS if self.is_autoplaying else _PRACTICE_ACTIONS,
            ("share", "back" if self.can_go_back else "new_game", "app.menu"),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Return True if `action` is enabled, None if it is greyed out, and False if hidden."""
        if action in _PRACTICE_ACTIONS and self.is_daily:
            return False
        match action:
            case "play_move":
                return not self.has_ended and parameters[0] in self.directions
            case "show_result":
                return self.has_ended
            case "back":
                return self.can_go_back
            case "undo":
                return self.can_undo or None
            case "redo":
                return self.can_redo or None
            case "hint" | "autoplay":
                return not self.has_ended
            case "slower" | "faster" | "stop_autoplay":
                return self.is_autoplaying
            case "reject_key":
                return self.is_daily
        return True
