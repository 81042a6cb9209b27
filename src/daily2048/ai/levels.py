"""Search budgets. They count nodes instead of time, so results are the same on every machine."""

from typing import NamedTuple

from daily2048.errors import InputError, quote_input


class Level(NamedTuple):
    node_budget: int
    """The nodes that the n-tuple search may visit when the risk is 50%. Other risks get fewer."""
    stage_end_node_budget: int
    """The same, for the last moves of a stage with five or more big tiles."""
    heuristic_budget: int
    """The cells that the heuristic search visits before it stops deepening."""
    full_width_fraction: float = 0.1
    """The fraction of the node budget during which no root move is pruned."""
    min_critical_big_tiles: int = 4
    """A 4x4 board with fewer big tiles than this gets a third of `node_budget`."""

    def make_thorough_level(self) -> Level:
        """Return this level with larger budgets and without root pruning."""
        return self._replace(
            node_budget=2 * self.node_budget,
            stage_end_node_budget=2 * self.stage_end_node_budget,
            heuristic_budget=5 * self.heuristic_budget,
            full_width_fraction=1.0,
        )


LEVELS = {
    "fast": Level(1_900, 4_000, 600, full_width_fraction=0.0, min_critical_big_tiles=5),
    "normal": Level(18_000, 18_000, 20_000),
    "strong": Level(200_000, 200_000, 150_000),
}
ONE_PLY = Level(0, 0, 0, full_width_fraction=0.0)


def parse_level(name: str) -> Level:
    """Return the level called `name`, ignoring case and outer spaces, or raise `InputError`."""
    try:
        return LEVELS[name.strip().lower()]
    except KeyError:
        raise InputError(f"{quote_input(name)} is not a level: use {', '.join(LEVELS)}") from None
