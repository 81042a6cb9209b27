"""Leaderboards and personal bests."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter

from daily2048.errors import Daily2048Error
from daily2048.game.events import FINISH
from daily2048.game.game import OTHER_COMPUTER_NAME
from daily2048.game.summary import GameSummary
from daily2048.repository.stored_games import read_event_text

type Ranking = list[tuple[int | None, GameSummary]]
"""Games with their ranks, best first. Games played with help come last, with the rank None."""


def is_eligible_for_personal_best(game: GameSummary) -> bool:
    """Return whether the player played `game` here and without help."""
    return not (game.marks or game.name or game.program)


def find_personal_best_score(summaries: Iterable[GameSummary], category: str) -> int:
    """Return the player's best score in `category` ("Daily" or a board size), or 0."""
    scores = (
        s.score for s in summaries if s.category == category and is_eligible_for_personal_best(s)
    )
    return max(scores, default=0)


def find_personal_best_id_per_category(summaries: Iterable[GameSummary]) -> set[str]:
    """Return the id of the player's best game in each category."""
    games = sorted(filter(is_eligible_for_personal_best, summaries), key=attrgetter("score"))
    return set({game.category: game.id for game in games if game.score}.values())


def build_category_leaderboard(summaries: Iterable[GameSummary], category: str) -> Ranking:
    """Rank the player's dailies if `category` is "Daily", or else all practice on that size."""
    games = (game for game in summaries if game.category == category and not game.program)
    return _rank_by_score_with_assisted_last(
        game for game in games if not (game.daily and game.name)
    )


def build_day_leaderboard(summaries: Iterable[GameSummary], day: str) -> Ranking:
    """Rank every game in `summaries` for the daily of the ISO date `day`.

    If one player has several games, their logs are read to omit any that another extends.
    """
    return _rank_by_score_with_assisted_last(
        _drop_superseded_games(s for s in summaries if s.daily and s.seed == day)
    )


def _drop_superseded_games(games: Iterable[GameSummary]) -> list[GameSummary]:
    """Return `games`, shortest first, without imports that a longer game of theirs extends."""
    kept_by_player: dict[str, list[GameSummary]] = defaultdict(list)
    for game in sorted(games, key=lambda game: (-game.move_count, bool(game.name))):
        kept = kept_by_player["" if game.name == OTHER_COMPUTER_NAME else game.name.casefold()]
        if game.bot or not game.name or not any(_is_continuation_of(other, game) for other in kept):
            kept.append(game)
    kept_games = (game for kept in kept_by_player.values() for game in kept)
    return sorted(kept_games, key=attrgetter("move_count"))


def _is_continuation_of(longer: GameSummary, shorter: GameSummary) -> bool:
    try:
        prefix = read_event_text(shorter.id).rstrip(FINISH)
        return bool(prefix) and read_event_text(longer.id).startswith(prefix)
    except Daily2048Error, OSError:
        return False


def _rank_by_score_with_assisted_last(games: Iterable[GameSummary]) -> Ranking:
    played = [game for game in games if game.move_count]
    played.sort(key=lambda game: (bool(game.marks), -game.score, game.day))
    ranking: Ranking = []
    rank, previous_score = 0, None
    for row_number, game in enumerate(played, 1):
        if game.score != previous_score:
            rank, previous_score = row_number, game.score
        ranking.append((None if game.marks else rank, game))
    return ranking
