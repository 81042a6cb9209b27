"""Commands that study games: `review`, `insights` and `analyse`."""

from argparse import Namespace
lazy import json

from daily2048.cli.commands import (
    BOARD_HELP,
    FILE_HELP,
    GAME_HELP,
    JSON_OPTION,
    Argument,
    define_command,
)
from daily2048.cli.streams import print_sanitized_line, print_warning
from daily2048.errors import Daily2048Error
lazy from daily2048.cli.inputs import load_game_or_file, load_summaries_and_warn_of_damage
lazy from daily2048.cli.tables import show_progress_bar_if_terminal
lazy from daily2048.cli.terminal import redirect_piped_stdin_to_terminal, run_app
lazy from daily2048.engine import Board, parse_board
lazy from daily2048.extras import AI_MISSING_MESSAGE, has_ai
lazy from daily2048.game.game import Game
lazy from daily2048.review.game_review import GameReview
lazy from daily2048.review.grader import grade_remaining_moves_with_progress
lazy from daily2048.session.spoiler_policy import ensure_review_spoils_no_daily
lazy from daily2048.study.access import convert_to_game_rejecting_spoilers
lazy from daily2048.training.habit_grading import grade_recent_games
lazy from daily2048.training.insights import load_insights
lazy from daily2048.training.review_results import store_review_and_count_new_drills
lazy from daily2048.ui.screens.study.analysis_board import AnalysisScreen
lazy from daily2048.ui.screens.viewer.viewer_screen import ViewerScreen


@define_command(
    "review",
    "grade every move of a game",
    JSON_OPTION,
    Argument("game", nargs="?", default="today", help=f"{GAME_HELP}; or {FILE_HELP}"),
)
def open_review_or_print_json_report(arguments: Namespace) -> int | None:
    game_id, game = load_game_or_file(arguments.game)
    ensure_review_spoils_no_daily(game)
    if game.is_bare_position:
        raise Daily2048Error("that is a position, with no moves to review: try `daily2048 analyse`")
    if not has_ai():
        raise Daily2048Error(AI_MISSING_MESSAGE)
    if arguments.json:
        print(json.dumps(_grade_game_and_record_review(game_id, game).to_report()))
        return None
    if arguments.game == "-":
        redirect_piped_stdin_to_terminal()
    return run_app(None, lambda: ViewerScreen(game_id, game))


def _grade_game_and_record_review(game_id: str | None, game: Game) -> GameReview:
    move_count = game.position.move_count
    review = GameReview(game.puzzle, game.moves, game.position.over)
    if not review.try_load_cached_grades():
        with show_progress_bar_if_terminal("Grading") as report_progress:
            for graded_count in grade_remaining_moves_with_progress(review):
                report_progress(
                    graded_count / move_count, f"{graded_count:,} of {move_count:,} moves"
                )
    try:
        store_review_and_count_new_drills(game_id, game, review.moves_graded_so_far)
    except Daily2048Error as error:
        print_warning(f"no drills were added: {error}")
    return review


@define_command("insights", "name the habits that cost you most in your last games", JSON_OPTION)
def grade_recent_games_and_print_habits(arguments: Namespace) -> None:
    if not has_ai():
        raise Daily2048Error(AI_MISSING_MESSAGE)
    summaries = load_summaries_and_warn_of_damage()
    insights = load_insights(summaries)
    if insights.ungraded_game_ids:
        with show_progress_bar_if_terminal("Grading your games") as report_progress:
            for graded_count, move_count in grade_recent_games(summaries):
                report_progress(
                    graded_count / move_count, f"{graded_count:,} of {move_count:,} moves"
                )
        insights = load_insights(summaries)
    if arguments.json:
        print(json.dumps(insights.to_report()))
        return
    for line in insights.format_lines():
        print_sanitized_line(line)


@define_command(
    "analyse",
    "open the analysis board",
    Argument("--board", is_exclusive=True, help=BOARD_HELP),
    Argument("game", is_exclusive=True, nargs="?", help=f"a date or an id; or {FILE_HELP}"),
)
def open_analysis_of_board_or_game(arguments: Namespace) -> int:
    if arguments.board is not None:
        return run_app_on_analysis_board(parse_board(arguments.board))
    if arguments.game is None:
        return run_app_on_analysis_board(None)
    _, game = load_game_or_file(arguments.game)
    if arguments.game == "-":
        redirect_piped_stdin_to_terminal()
    return run_app_on_analysis_board(game)


def run_app_on_analysis_board(subject: Game | Board | None) -> int:
    """Run the app on the analysis board, and return its exit status."""
    game = convert_to_game_rejecting_spoilers(subject)
    return run_app(None, lambda: AnalysisScreen(game))
