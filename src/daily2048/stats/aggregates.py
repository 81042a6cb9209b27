"""Aggregate statistics for the player's dailies, and for their other games by board size."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from daily2048.game.header import AssistFlag
from daily2048.game.summary import GameSummary
from daily2048.stats.rankings import is_eligible_for_personal_best
from daily2048.text import format_count

GAME_CATEGORIES = ("practice", "with help", "from a position", "imported")
MIN_TIMED_TILE = 16
"""Smaller tiles appear within the first few moves, so their times are not reported."""


class DailyStats(NamedTuple):
    played_count: int
    won_count: int
    best_score: int
    average_score: int
    current_streak: int
    longest_streak: int
    highest_tiles: dict[int, int]
    """The number of dailies that ended with each highest tile."""
    scores: dict[str, int]
    """Scores by ISO date, oldest first."""
    damaged_dates: list[str]
    """Dates with a damaged log. They count as played, and are excluded from the average."""

    @property
    def streak_text(self) -> str:
        is_longest = self.current_streak == self.longest_streak > 1
        return f"Streak: {format_count(self.current_streak, 'day')}" + ", your longest" * is_longest

    @property
    def key_metrics(self) -> dict[str, int]:
        """The headline numbers, by display label."""
        return {
            "Played": self.played_count,
            "Won": self.won_count,
            "Best": self.best_score,
            "Average": self.average_score,
            "Streak": self.current_streak,
            "Longest": self.longest_streak,
        }


class SizeStats(NamedTuple):
    size: str
    category: str
    """One of GAME_CATEGORIES."""
    played_count: int
    best_score: int
    average_score: int
    reach_rates: dict[int, float]
    """The fraction of games that made each tile, from the largest tile that all of them made."""
    best_times_ms: dict[int, int]
    """The shortest time to each tile, in timed games without help."""
    accuracies: list[float]
    """The accuracies of the reviewed games, oldest first."""
    games: Sequence[GameSummary]
    """The games in this group, oldest first."""

    @property
    def key_metrics(self) -> dict[str, int]:
        """The headline numbers, by display label."""
        return {"Played": self.played_count, "Best": self.best_score, "Average": self.average_score}


def list_played_own_dailies_oldest_first(summaries: Iterable[GameSummary]) -> list[GameSummary]:
    """Return the player's own dailies that have a move or are damaged, oldest first."""
    dailies = (summary for summary in summaries if summary.is_own_daily and summary.was_played)
    return sorted(dailies, key=attrgetter("seed"))


def compute_daily_stats(summaries: Iterable[GameSummary], today: date) -> DailyStats:
    """Aggregate the player's own dailies. The current streak ends on `today` or the day before."""
    dailies = list_played_own_dailies_oldest_first(summaries)
    intact = [daily for daily in dailies if not daily.damaged]
    scores = {daily.seed: daily.score for daily in dailies}
    streak_by_ordinal: dict[int, int] = {}
    for iso_date in scores:
        ordinal = date.fromisoformat(iso_date).toordinal()
        streak_by_ordinal[ordinal] = streak_by_ordinal.get(ordinal - 1, 0) + 1
    ordinal = today.toordinal()
    return DailyStats(
        played_count=len(dailies),
        won_count=sum(daily.won for daily in dailies),
        best_score=max(scores.values(), default=0),
        average_score=_compute_average_score(intact),
        current_streak=streak_by_ordinal.get(ordinal) or streak_by_ordinal.get(ordinal - 1, 0),
        longest_streak=max(streak_by_ordinal.values(), default=0),
        highest_tiles=dict(sorted(Counter(daily.highest_tile for daily in intact).items())),
        scores=scores,
        damaged_dates=[daily.seed for daily in dailies if daily.damaged],
    )


def compute_non_daily_stats_by_size(
    summaries: Iterable[GameSummary], accuracies: Mapping[str, float]
) -> list[SizeStats]:
    """Aggregate the player's other games by size and category, the most played size first.

    `accuracies` is keyed by game id.
    """
    own_games = [s for s in summaries if s.move_count and not (s.daily or s.name)]
    groups: dict[tuple[str, str], list[GameSummary]] = defaultdict(list)
    for game in sorted(own_games, key=attrgetter("started")):
        groups[game.size, _get_stats_category(game)].append(game)
    stats = (
        SizeStats(
            size,
            category,
            played_count=len(games),
            best_score=max(game.score for game in games),
            average_score=_compute_average_score(games),
            reach_rates=_compute_tile_reach_rates([game.highest_tile for game in games]),
            best_times_ms=_find_best_time_per_tile(game for game in games if not game.marks),
            accuracies=[accuracies[game.id] for game in games if game.id in accuracies],
            games=games,
        )
        for (size, category), games in groups.items()
    )
    counts = Counter(game.size for game in own_games)
    return sorted(stats, key=lambda s: (-counts[s.size], s.size, GAME_CATEGORIES.index(s.category)))


def find_best_practice_time_per_tile(summaries: Iterable[GameSummary], size: str) -> dict[int, int]:
    """Return the player's shortest time to each tile on the board `size`, in milliseconds."""
    return _find_best_time_per_tile(
        s for s in summaries if s.category == size and is_eligible_for_personal_best(s)
    )


def _get_stats_category(game: GameSummary) -> str:
    if game.program:
        return "imported"
    if AssistFlag.SET_UP in game.marks:
        return "from a position"
    return "with help" if game.marks else "practice"


def _compute_average_score(games: Sequence[GameSummary]) -> int:
    return round(sum(game.score for game in games) / len(games)) if games else 0


def _compute_tile_reach_rates(highest_tiles: Sequence[int]) -> dict[int, float]:
    exponents = range(min(highest_tiles).bit_length() - 1, max(highest_tiles).bit_length())
    return {
        1 << exponent: sum(tile >= 1 << exponent for tile in highest_tiles) / len(highest_tiles)
        for exponent in exponents
    }


def _find_best_time_per_tile(games: Iterable[GameSummary]) -> dict[int, int]:
    times = [(int(tile), ms) for game in games for tile, ms in (game.tile_ms or {}).items()]
    best_times: dict[int, int] = {}
    for tile, milliseconds in sorted(times):
        if tile >= MIN_TIMED_TILE:
            best_times.setdefault(tile, milliseconds)
    return best_times
