"""The player's record against each friend and bot."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from daily2048.game.game import OTHER_COMPUTER_NAME
from daily2048.game.summary import GameSummary


class Match(NamedTuple):
    """One daily that both sides played. `day` is an ISO date."""

    day: str
    own_score: int
    opponent_score: int


class HeadToHead(NamedTuple):
    """A record from the player's side, over the dailies that both sides played."""

    name: str
    wins: int
    losses: int
    draws: int
    game_count: int
    """The number of this opponent's games, including those that the player did not play."""
    last_day: str
    is_bot: bool
    matches: Sequence[Match]
    """Oldest first."""


def compute_head_to_head(summaries: Iterable[GameSummary], today: date) -> list[HeadToHead]:
    """Return a record for each opponent in `summaries`: friends, latest first, then bots.

    The player's daily counts once it has ended or its date is before `today`. Bots are ordered
    from the weakest.
    """
    own_scores: dict[str, int] = {}
    games_by_opponent: dict[tuple[str, bool], list[GameSummary]] = defaultdict(list)
    iso_today = today.isoformat()
    for game in summaries:
        if not game.move_count or game.name == OTHER_COMPUTER_NAME:
            continue
        if game.name:
            games_by_opponent[game.name.casefold(), game.bot].append(game)
        elif game.is_own_daily and not game.damaged and (game.ended or game.seed < iso_today):
            own_scores[game.seed] = game.score
    records = [
        _build_head_to_head(games, own_scores) for _, games in sorted(games_by_opponent.items())
    ]
    friends = sorted((r for r in records if not r.is_bot), key=attrgetter("last_day"), reverse=True)
    bots = (record for record in records if record.is_bot)
    return friends + sorted(bots, key=lambda bot: sum(m.opponent_score for m in bot.matches))


def _build_head_to_head(games: Sequence[GameSummary], own_scores: Mapping[str, int]) -> HeadToHead:
    """Compare one opponent's best game of each day with `own_scores`, keyed by ISO date."""
    by_score = sorted(games, key=attrgetter("score"))
    best_scores = {game.seed: game.score for game in by_score if game.daily and not game.damaged}
    matches = [
        Match(day, own_scores[day], best_scores[day])
        for day in sorted(best_scores.keys() & own_scores.keys())
    ]
    signs = Counter((own > other) - (own < other) for _, own, other in matches)
    latest = max(games, key=attrgetter("day"))
    return HeadToHead(
        latest.name, signs[1], signs[-1], signs[0], len(games), latest.day, latest.bot, matches
    )
