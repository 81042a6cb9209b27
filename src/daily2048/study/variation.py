"""A line of play on the analysis board: a prefix of a game, followed by the player's own branch."""

from typing import NamedTuple

from daily2048.engine import Board, Direction, Position, Spawn, Turn
from daily2048.game.game import Game
from daily2048.session.practice import generate_seed


class VariationNode(NamedTuple):
    position: Position
    turn: Turn | None = None
    """The move that led to `position`. None at the start and after an edit."""


class Variation:
    """A sequence of nodes with a cursor, `index`, which starts after `move_count` moves."""

    def __init__(self, game: Game, move_count: int) -> None:
        self.game = game
        self.index = move_count
        self._prefix_length = game.position.move_count
        self._branch: list[VariationNode] = []
        self.node = self._get_node(self.index)

    @property
    def last_index(self) -> int:
        """The index of the last node."""
        return self._prefix_length + len(self._branch)

    @property
    def has_left_game(self) -> bool:
        return bool(self._branch and self.game.position.move_count)

    @property
    def game_move(self) -> Direction | None:
        """The move that the game played from the current node, if the node is in the game."""
        if self.index > self._prefix_length or self.index == self.game.position.move_count:
            return None
        return self.game.get_turn(self.index).direction

    def go_to_index(self, index: int) -> None:
        """Move the cursor to `index`, clamped to the variation."""
        self.index = max(0, min(index, self.last_index))
        self.node = self._get_node(self.index)

    def discard_branch_and_return_to_game(self) -> None:
        """Discard the branch. If the cursor was in it, move to the node where it began."""
        index = min(self.index, self._prefix_length)
        self._prefix_length, self._branch = self.game.position.move_count, []
        self.go_to_index(index)

    def play_move(self, direction: Direction) -> bool:
        """Play `direction`, and return False if it is illegal.

        A move that the game or the branch already has keeps its spawn. Any other move gets a
        random spawn, and replaces the nodes after the cursor.
        """
        if direction == self.game_move:
            self.discard_branch_and_return_to_game()
        next_turn = self._get_node(self.index + 1).turn if self.index < self.last_index else None
        if next_turn and next_turn.direction == direction:
            self.go_to_index(self.index + 1)
            return True
        turn = _play_with_random_spawn(self.node.position, direction)
        if turn:
            self._replace_later_nodes_and_advance(VariationNode(turn.after, turn))
        return turn is not None

    def reroll_spawn(self) -> None:
        """Sample the last move's spawn again. The result may equal the current spawn."""
        last_turn = self.node.turn
        if last_turn and (turn := _play_with_random_spawn(last_turn.before, last_turn.direction)):
            self.replace_last_spawn(turn.spawn)

    def replace_last_spawn(self, spawn: Spawn) -> None:
        """Replace the last move's spawn with `spawn`."""
        if (last_turn := self.node.turn) and spawn != last_turn.spawn:
            after = last_turn.before.push_with_spawn(last_turn.direction, spawn)
            self.index -= 1
            self._replace_later_nodes_and_advance(
                VariationNode(after, last_turn._replace(after=after))
            )

    def branch_to_board_if_different(self, board: Board) -> None:
        """Continue from `board`, with a score and a move count of 0."""
        position = self.node.position
        if board != position.board:
            self._replace_later_nodes_and_advance(VariationNode(Position(position.seed, board)))

    def _replace_later_nodes_and_advance(self, node: VariationNode) -> None:
        """Replace the nodes after the cursor with `node`, and advance to it."""
        self._prefix_length = min(self._prefix_length, self.index)
        self._branch[self.index - self._prefix_length :] = [node]
        self.go_to_index(self.index + 1)

    def _get_node(self, index: int) -> VariationNode:
        if index > self._prefix_length:
            return self._branch[index - self._prefix_length - 1]
        if index == 0:
            return VariationNode(self.game.puzzle.start_position)
        turn = self.game.get_turn(index - 1)
        return VariationNode(turn.after, turn)


def _play_with_random_spawn(before: Position, direction: Direction) -> Turn | None:
    after = before._replace(seed=generate_seed(), record=None).push(direction)
    return after and Turn(before, direction, after)
