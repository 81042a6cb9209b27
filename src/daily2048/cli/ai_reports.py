"""The text that `hint`, `solve` and `autoplay` print."""

from statistics import fmean, median

from rich.console import Console
from rich.table import Column, Table

from daily2048.ai import Advice, Solution
from daily2048.ai.autoplay import PlayedGame
from daily2048.ai.intervals import compute_mean_margin_of_error, compute_wilson_interval
from daily2048.cli.streams import print_sanitized_line
from daily2048.text import format_count

_BAR_WIDTH = 20
_MAX_TILES_LISTED = 5


def print_advice(advice: Advice) -> None:
    """Print the best moves, then a bar of the survival probability after each legal move."""
    if advice.best is None:
        print("No move is left: the game is over.")
        return
    best_names = " or ".join(move.name.lower() for move, loss in advice.losses.items() if not loss)
    print(f"Best move: {best_names}" + " (perfect play: this board is solved)" * advice.exact)
    print(f"Chance of being alive in {format_count(advice.horizon, 'move')}:")
    for move, chance in advice.chances.items():
        bar = "█" * round(chance * _BAR_WIDTH)
        points = f"  {advice.moves[move]:,.1f} more points expected" if advice.exact else ""
        print(f"  {move.name.lower():<5} {bar:<{_BAR_WIDTH}} {chance:6.1%}{points}")


def print_solved_size_statistics(solution: Solution) -> None:
    """Print the state count, the expected score and the tile probabilities of a solved size."""
    table = _create_table("Perfect play", str(solution.size))
    table.add_row("Reachable states", f"{solution.states:,}")
    table.add_row("Expected score", f"{solution.expected_score:,.3f}")
    for tile, chance in solution.tile_chances.items():
        table.add_row(f"Best chance of {tile}", f"{chance:.3%}")
    Console().print(table)
    print("Hints on this board are now perfect.")


class AutoplaySummary:
    """Accumulates the results of the AI's games without keeping their moves."""

    def __init__(self) -> None:
        self._scores: list[int] = []
        self._highest_tiles: list[int] = []
        self._move_count = self._unfinished_count = 0
        self._cpu_seconds = 0.0

    @property
    def game_count(self) -> int:
        return len(self._scores)

    def add_game(self, game: PlayedGame) -> None:
        self._scores.append(game.position.score)
        self._highest_tiles.append(game.position.board.highest_tile)
        self._move_count += len(game.moves)
        self._unfinished_count += not game.position.over
        self._cpu_seconds += game.seconds

    def print_report(self, title: str) -> None:
        """Print one game's result, or statistics with 95% confidence intervals for several."""
        print_sanitized_line(title)
        if self.game_count == 1:
            table = _create_table("1 game", "Result")
            table.add_row("Score", f"{self._scores[0]:,}")
            table.add_row("Highest tile", str(self._highest_tiles[0]))
        else:
            table = self._build_statistics_table()
        table.add_row("Moves", f"{self._move_count:,}")
        table.add_row("Time a move", f"{1000 * self._cpu_seconds / self._move_count:.3f} ms")
        if self._unfinished_count:
            table.add_row("Stopped by --max-moves", f"{self._unfinished_count:,}")
        Console().print(table)

    def _build_statistics_table(self) -> Table:
        scores, game_count = self._scores, self.game_count
        table = _create_table(f"{game_count:,} games", "Result", "95% interval")
        table.add_row(
            "Mean score", f"{fmean(scores):,.0f}", f"± {compute_mean_margin_of_error(scores):,.0f}"
        )
        table.add_row("Median score", f"{median(scores):,.0f}")
        table.add_row("Best score", f"{max(scores):,}")
        for tile in sorted(set(self._highest_tiles))[-_MAX_TILES_LISTED:]:
            count = sum(highest >= tile for highest in self._highest_tiles)
            low, high = compute_wilson_interval(count, game_count)
            table.add_row(
                f"Reached {tile}", f"{count / game_count:.1%}", f"{low:.1%} to {high:.1%}"
            )
        return table


def _create_table(label_title: str, *value_titles: str) -> Table:
    return Table(label_title, *(Column(title, justify="right") for title in value_titles))
