"""Selects the tip to show during a game, and tracks the player's anchor."""

from daily2048.coach import tips
from daily2048.coach.anchor import Anchor, find_anchor
from daily2048.coach.ideas import Tip
from daily2048.coach.tips import BoardFeatures, TipRule
from daily2048.engine import Board

# These count calls of `update_state_and_select_tip`, which occur about once a move.
_CALLS_TO_CONFIRM_TIP = 3
_CALLS_BETWEEN_TIPS = 8
_CALLS_BEFORE_REPEAT = 40
_CALLS_TO_CHANGE_CORNER = 3

_MAX_BLOCKED_MOVE_TIPS = 2
_EDGE_SWITCH_RATIO = 1.25


class Coach:
    """The tip selection of one game. With `principles_only`, no tip names a direction."""

    def __init__(self, principles_only: bool) -> None:
        self.principles_only = principles_only
        self.anchor: Anchor | None = None
        self._board: Board | None = None
        self._previous_board: Board | None = None
        self._call_count = 0
        self._out_of_corner_count = 0
        self._blocked_move_tip_count = 0
        self._active_rule: TipRule | None = None
        self._next_tip_call = 0
        self._next_call_by_rule: dict[TipRule, int] = {}
        # The first call has no history, so any rule that matches then counts as confirmed.
        self._match_counts = dict.fromkeys(tips.GENERAL_RULES, _CALLS_TO_CONFIRM_TIP)

    def update_state_and_select_tip(self, board: Board, was_blocked: bool = False) -> Tip | None:
        """Return the tip for `board`, if any. `was_blocked`: the last move changed nothing."""
        if board != self._board:
            self._previous_board = self._board
            self._update_anchor(board)
            self._board = board
        features = BoardFeatures(board, self.anchor, self.principles_only)
        if not features.empty_count and not features.afterstates:
            return None
        self._call_count += 1
        previous = self._previous_board
        if features.has_won and previous and features.highest_tile == 2 * previous.highest_tile:
            return tips.get_game_over_risk_tip(features) or tips.get_milestone_tip(features)
        for rule in tips.URGENT_RULES:
            if tip := rule(features):
                return tip
        if was_blocked and self._blocked_move_tip_count < _MAX_BLOCKED_MOVE_TIPS:
            self._blocked_move_tip_count += 1
            return tips.get_blocked_move_tip(self.principles_only)
        return self._select_general_tip(features)

    def _select_general_tip(self, features: BoardFeatures) -> Tip | None:
        """Keep the active tip while its rule matches; after a pause, take a confirmed one."""
        if self._active_rule:
            if tip := self._active_rule(features):
                return tip
            self._next_call_by_rule[self._active_rule] = self._call_count + _CALLS_BEFORE_REPEAT
            self._next_tip_call = self._call_count + _CALLS_BETWEEN_TIPS
            self._active_rule = None
            self._match_counts.clear()
        if self._call_count < self._next_tip_call:
            return None
        matches = {rule: tip for rule in tips.GENERAL_RULES if (tip := rule(features))}
        self._match_counts = {rule: self._match_counts.get(rule, 0) + 1 for rule in matches}
        for rule, tip in matches.items():
            may_repeat = self._call_count >= self._next_call_by_rule.get(rule, 0)
            if may_repeat and self._match_counts[rule] >= _CALLS_TO_CONFIRM_TIP:
                self._active_rule = rule
                return tip
        return None

    def _update_anchor(self, board: Board) -> None:
        """Follow the anchor of `board`, with hysteresis for a change of edge or of corner."""
        current = self.anchor if self._board and self._board.size == board.size else None
        detected = find_anchor(board)
        is_in_corner = current is None or current.has_highest_tile_in_corner(board)
        self._out_of_corner_count = 0 if is_in_corner else self._out_of_corner_count + 1
        if current is None or detected is None:
            self.anchor = detected or current
        elif is_in_corner:
            # The corner tile is in both rows, and would dominate the ratio of their sums.
            detected_sum = detected.sum_row_tiles(board) - board.highest_tile
            current_sum = current.sum_row_tiles(board) - board.highest_tile
            if detected_sum > _EDGE_SWITCH_RATIO * current_sum:
                self.anchor = detected
        elif self._out_of_corner_count >= _CALLS_TO_CHANGE_CORNER or not tips.find_move_to_corner(
            board, current
        ):
            self.anchor = detected
