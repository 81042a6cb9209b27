"""The objects that `--json` prints.

Every key is public and is written out here, so renaming a field cannot change the output.
Positions have `to_json`, and reviews and insights have `to_report`, which do the same.
"""

lazy from daily2048.ai.analysis import Advice
lazy from daily2048.ai.tablebase.solutions import Solution
lazy from daily2048.bots.results import BotGame
lazy from daily2048.game.summary import GameSummary
lazy from daily2048.stats.aggregates import DailyStats, SizeStats
lazy from daily2048.stats.head_to_head import HeadToHead

type JsonObject = dict[str, object]


def serialize_game_summary(summary: GameSummary) -> JsonObject:
    """Return one row of `history --json` or `leaderboard --json`."""
    return {
        "id": summary.id,
        "daily": summary.daily,
        "size": summary.size,
        "seed": summary.seed,
        "started": summary.started,
        "name": summary.name,
        "marks": summary.marks,
        "score": summary.score,
        "highest_tile": summary.highest_tile,
        "move_count": summary.move_count,
        "won": summary.won,
        "over": summary.over,
        "finished": summary.finished,
        "damaged": summary.damaged,
        "program": summary.program,
        "bot": summary.bot,
        "time_ms": summary.time_ms,
        "tile_ms": summary.tile_ms,
    }


def serialize_stats(daily: DailyStats, by_size: list[SizeStats]) -> JsonObject:
    """Return the object of `stats --json`."""
    return {
        "played": daily.played_count,
        "won": daily.won_count,
        "best_score": daily.best_score,
        "average_score": daily.average_score,
        "current_streak": daily.current_streak,
        "longest_streak": daily.longest_streak,
        "highest_tiles": daily.highest_tiles,
        "scores": daily.scores,
        "damaged": daily.damaged_dates,
        "sizes": [_serialize_size_stats(group) for group in by_size],
    }


def _serialize_size_stats(group: SizeStats) -> JsonObject:
    return {
        "size": group.size,
        "kind": group.category,
        "played": group.played_count,
        "best_score": group.best_score,
        "average_score": group.average_score,
        "reach_rates": group.reach_rates,
        "best_times_ms": group.best_times_ms,
        "accuracies": group.accuracies,
    }


def serialize_head_to_head(record: HeadToHead) -> JsonObject:
    """Return one row of `friends --json`."""
    return {
        "name": record.name,
        "wins": record.wins,
        "losses": record.losses,
        "draws": record.draws,
        "games": record.game_count,
        "last_day": record.last_day,
    }


def serialize_bot_game(game: BotGame, include_moves: bool) -> JsonObject:
    """Return one row of `rivals --json`. `include_moves` must be False while the daily is open."""
    fields: JsonObject = {"name": game.name, "score": game.score, "highest_tile": game.highest_tile}
    return fields | {"moves": game.moves} if include_moves else fields


def serialize_advice(advice: Advice) -> JsonObject:
    """Return the object of `hint --json`."""
    return {
        "best": advice.best,
        "moves": advice.moves,
        "exact": advice.exact,
        "chances": advice.chances,
        "horizon": advice.horizon,
    }


def serialize_solution(solution: Solution) -> JsonObject:
    """Return the object of `solve --json`."""
    return {
        "size": str(solution.size),
        "states": solution.states,
        "expected_score": solution.expected_score,
        "tile_chances": solution.tile_chances,
    }
