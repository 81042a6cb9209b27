"""Strategy tips as pure functions of a board, and a coach that selects which tip to show."""

from daily2048.coach.board_features import get_next_goal_tile
from daily2048.coach.ideas import Tip, TipTopic
from daily2048.coach.live import Coach

__all__ = ["Coach", "Tip", "TipTopic", "get_next_goal_tile"]
