"""Commands that report on the history: `stats`, `history`, `leaderboard`, `friends`, `rivals`."""

from argparse import Namespace
lazy import json

from daily2048.cli.commands import JSON_OPTION, Argument, define_command
from daily2048.errors import InputError
lazy from daily2048.bots.results import load_or_play_bot_games
lazy from daily2048.cli import serializers
lazy from daily2048.cli.inputs import load_summaries_and_warn_of_damage
lazy from daily2048.cli.tables import print_table
lazy from daily2048.engine import parse_size
lazy from daily2048.game import clock
lazy from daily2048.game.summary import GameSummary
lazy from daily2048.game.timing import format_duration
lazy from daily2048.repository.friends import rename_friend_and_list_game_ids
lazy from daily2048.repository.history import list_played_games_newest_first
lazy from daily2048.session.spoiler_policy import has_no_scored_attempt_left
lazy from daily2048.stats.aggregates import (
    SizeStats,
    compute_daily_stats,
    compute_non_daily_stats_by_size,
)
lazy from daily2048.stats.head_to_head import compute_head_to_head
lazy from daily2048.stats.rankings import build_category_leaderboard, build_day_leaderboard
lazy from daily2048.text import format_count
lazy from daily2048.training.accuracies import load_accuracies

_BAR_WIDTH = 30
_MAX_ACCURACIES_SHOWN = 10
_GAME_COLUMNS = ("Id", "Date", "Board", "Score", "Tile", "Moves", "Result", "Player")
_NO_GAMES_MESSAGE = "No games yet."


@define_command("stats", "print your statistics", JSON_OPTION)
def print_stats(arguments: Namespace) -> None:
    summaries = load_summaries_and_warn_of_damage()
    daily = compute_daily_stats(summaries, clock.today())
    by_size = compute_non_daily_stats_by_size(summaries, load_accuracies())
    if arguments.json:
        print(json.dumps(serializers.serialize_stats(daily, by_size)))
        return
    for label, value in daily.key_metrics.items():
        print(f"{label:<8}{value:>10,}")
    if daily.highest_tiles:
        print("\nHighest tile")
    for tile, count in daily.highest_tiles.items():
        bar_length = -(-count * _BAR_WIDTH // max(daily.highest_tiles.values()))
        print(f"{tile:>7} {'#' * bar_length} {count:,}")
    for group in by_size:
        _print_size_stats(group)


def _print_size_stats(group: SizeStats) -> None:
    scores = f"best {group.best_score:,}, average {group.average_score:,}"
    print(f"\n{group.size} {group.category}: {format_count(group.played_count, 'game')}, {scores}")
    for tile in sorted(group.reach_rates.keys() | group.best_times_ms.keys()):
        rate, best_ms = group.reach_rates.get(tile, 1), group.best_times_ms.get(tile)
        best_time = "" if best_ms is None else f"  best time {format_duration(best_ms)}"
        print(f"{tile:>7} reached in {rate:>4.0%}{best_time}")
    if latest := group.accuracies[-_MAX_ACCURACIES_SHOWN:]:
        print(f"  Accuracy, latest last: {', '.join(f'{accuracy:.0f}%' for accuracy in latest)}")


@define_command(
    "history",
    "list stored games and their ids",
    JSON_OPTION,
    Argument("--limit", type=int, metavar="N", help="only the newest N"),
)
def print_history(arguments: Namespace) -> None:
    if arguments.limit is not None and arguments.limit < 1:
        raise InputError("--limit must be at least 1")
    summaries = list_played_games_newest_first(load_summaries_and_warn_of_damage())[
        : arguments.limit
    ]
    if arguments.json:
        print(json.dumps(list(map(serializers.serialize_game_summary, summaries))))
    else:
        print_table(_GAME_COLUMNS, list(map(_build_game_row, summaries)), _NO_GAMES_MESSAGE)


@define_command(
    "leaderboard",
    "rank your dailies",
    JSON_OPTION,
    Argument("--date", is_exclusive=True, help="you and your friends on a date, or 'today'"),
    Argument("--size", is_exclusive=True, help="practice games on one board size"),
)
def print_leaderboard(arguments: Namespace) -> None:
    if arguments.date is not None:
        day = clock.parse_date_or_today(arguments.date).isoformat()
        ranking = build_day_leaderboard(load_summaries_and_warn_of_damage(), day)
    else:
        category = "Daily" if arguments.size is None else str(parse_size(arguments.size))
        ranking = build_category_leaderboard(load_summaries_and_warn_of_damage(), category)
    if arguments.json:
        serialize = serializers.serialize_game_summary
        print(json.dumps([{"place": rank} | serialize(summary) for rank, summary in ranking]))
    else:
        rows = [(rank, *_build_game_row(summary)) for rank, summary in ranking]
        print_table(("#", *_GAME_COLUMNS), rows, _NO_GAMES_MESSAGE)


def _build_game_row(summary: GameSummary) -> tuple[str | int, ...]:
    return (
        summary.id,
        summary.day,
        summary.category,
        summary.score,
        summary.highest_tile,
        summary.move_count,
        summary.outcome,
        summary.player_label,
    )


@define_command(
    "friends",
    "print your record against friends",
    JSON_OPTION,
    Argument("--rename", nargs=2, metavar=("OLD", "NEW"), help="rename a friend"),
)
def print_head_to_head_with_optional_rename(arguments: Namespace) -> None:
    if arguments.rename:
        rename_friend_and_list_game_ids(load_summaries_and_warn_of_damage(), *arguments.rename)
    records = compute_head_to_head(load_summaries_and_warn_of_damage(), clock.today())
    if arguments.json:
        print(json.dumps(list(map(serializers.serialize_head_to_head, records))))
    else:
        print_table(
            ("Won", "Lost", "Drawn", "Games", "Latest", "Friend"),
            [(r.wins, r.losses, r.draws, r.game_count, r.last_day, r.name) for r in records],
            "No friends' games yet. 'daily2048 import' adds one.",
        )


@define_command(
    "rivals",
    "print the house players' results",
    JSON_OPTION,
    Argument("--date", default="today", help="a date; today if left out"),
)
def print_bot_results_for_daily(arguments: Namespace) -> None:
    day = clock.parse_date_or_today(arguments.date)
    is_closed = has_no_scored_attempt_left(day.isoformat())
    if day > clock.today() and not is_closed:
        raise InputError(f"{day} is a future daily; the house players have yet to play it")
    games = load_or_play_bot_games(day)
    if arguments.json:
        print(json.dumps([serializers.serialize_bot_game(game, is_closed) for game in games]))
    else:
        rows = [(game.name, game.score, game.highest_tile) for game in games]
        print_table((f"House players, {day}", "Score", "Tile"), rows)
