"""Plain mode's commands: each input line acts through the controller and yields reply lines."""

import re
from collections.abc import Callable, Iterable, Iterator

from daily2048.coach.ideas import format_direction
from daily2048.config.settings import load_settings_and_errors
from daily2048.engine import Direction, MalformedMoveError, parse_moves
from daily2048.errors import Daily2048Error, InputError, format_error, quote_input
from daily2048.extras import AI_MISSING_MESSAGE, has_ai
from daily2048.formats.share import format_share_text
from daily2048.game.game import Game
from daily2048.plain import formatting
from daily2048.plain.paste import PasteBuffer, is_paste_start
from daily2048.plain.standings import Standings, load_summaries
from daily2048.session.controller import (
    GameController,
    MoveStatus,
    StatusChanges,
    format_unsaved_warning,
)
from daily2048.session.practice import resume_or_start_practice, start_practice
from daily2048.session.session import SaveState, Session
from daily2048.text import format_count, format_sentence
lazy from daily2048.formats.challenge import (
    MAX_MESSAGE_LENGTH,
    format_challenge_message,
    get_challenge_file_name,
)
lazy from daily2048.repository.imports import import_game
lazy from daily2048.review.explanations import describe_hint
lazy from daily2048.review.grader import compute_hint
lazy from daily2048.training.habit_grading import grade_recent_games
lazy from daily2048.training.insights import load_insights

type Lines = Iterator[str]

_ALIASES = {
    "?": "help",
    "h": "help",
    "b": "board",
    "rows": "board",
    "score": "result",
    "insights": "habits",
    "q": "quit",
    "exit": "quit",
}
_NEW_PUZZLE_MESSAGE = "A new puzzle is ready. Type new to play it."


class CommandInterpreter:
    def __init__(self, controller: GameController) -> None:
        self.has_quit = False
        self._controller = controller
        self._standings = Standings(controller)
        self._reads_board = True
        self._is_confirming_finish = False
        self._paste: PasteBuffer | None = None
        self._commands: dict[str, Callable[[], Iterable[str]]] = {
            "help": lambda: formatting.format_help(self._game),
            "board": lambda: formatting.format_rows(self._game.position.board),
            "columns": lambda: formatting.format_columns(self._game.position.board),
            "moves": lambda: [
                formatting.format_blank_count_and_legal_moves(
                    self._get_game_or_raise_if_ended().position.board
                )
            ],
            "share": lambda: format_share_text(self._game).splitlines(),
            "challenge": self._format_challenge_code_lines,
            "undo": lambda: self._apply_undo_or_redo("undo", controller.undo),
            "redo": lambda: self._apply_undo_or_redo("redo", controller.redo),
            "daily": self._open_and_describe_todays_daily,
            "practice": lambda: self._switch_to_and_describe_game(resume_or_start_practice()),
            "new": self._start_next_game_if_available,
            "result": self._describe_progress_or_final_result,
            "brief": self._toggle_board_output_after_moves,
            "hint": self._describe_hint_and_record_ai_assist,
            "habits": self._grade_games_and_describe_habits,
            "finish": self._prompt_for_finish_confirmation,
        }

    @property
    def _game(self) -> Game:
        return self._controller.game

    def sync_and_describe_game_at_startup(self) -> Lines:
        """Yield the game's title and board, and any warnings about its file."""
        self._controller.games.synchronize_files()
        changes = self._controller.poll_changes()
        yield from self._reset_standings_and_describe_game()
        yield from self._describe_status_changes(changes)
        yield "Type help for the words that you can use."

    def handle_line(self, line: str) -> Lines:
        """Run one non-blank input line, and yield the reply. Errors become reply lines."""
        words = " ".join(line.lower().split())
        command = _ALIASES.get(words, words)
        is_answer, self._is_confirming_finish = self._is_confirming_finish, False
        try:
            if self._paste or is_paste_start(line):
                yield from self._buffer_paste_and_import_if_complete(line, words)
            elif command == "quit":
                self.has_quit = True
            else:
                yield from self._sync_and_run_command_unless_stale(command, is_answer)
        except (Daily2048Error, OSError) as error:
            yield format_sentence(format_error(error))

    def _sync_and_run_command_unless_stale(self, command: str, is_answer: bool) -> Lines:
        """Run `command`, unless it was typed for a board that has since been replaced."""
        displayed_state = (self._game.position, self._game.ended)
        self._controller.games.synchronize_files()
        changes = self._controller.poll_changes()
        yield from self._describe_status_changes(changes)
        if changes.has_opened_today:
            yield from self._introduce_new_day()
        elif (self._game.position, self._game.ended) != displayed_state:
            yield "The game has moved on in another window, so that line was not used."
            yield from self._reset_standings_and_describe_game()
        else:
            try:
                yield from (
                    self._finish_daily_if_confirmed(command)
                    if is_answer
                    else self._dispatch_command(command)
                )
            except (Daily2048Error, OSError) as error:
                yield format_sentence(format_error(error))
        changes = self._controller.poll_changes()
        if changes.has_opened_today:
            yield from self._introduce_new_day()
        yield from self._describe_status_changes(changes)

    def _dispatch_command(self, command: str) -> Iterable[str]:
        if command in self._commands:
            return self._commands[command]()
        if request := re.fullmatch("(row|column) ?([0-9])", command):
            noun, number = request.groups()
            format_lines = formatting.format_rows if noun == "row" else formatting.format_columns
            lines = [
                line for line in format_lines(self._game.position.board) if f" {number}:" in line
            ]
            return lines or [f"There is no {noun} {number}."]
        size = self._game.header.size
        named_moves = [move for move in size.directions if format_direction(move) == command]
        try:
            return self._apply_and_describe_moves(named_moves or parse_moves(command, size))
        except MalformedMoveError:
            raise InputError(
                f"{quote_input(command)} is not a word here. Type help for a list"
            ) from None

    def _buffer_paste_and_import_if_complete(self, line: str, words: str) -> Lines:
        """Buffer `line`, and import the game once it is complete or the player cancels."""
        is_first_line = self._paste is None
        paste = self._paste = self._paste or PasteBuffer()
        self.has_quit = words in ("quit", "exit")
        is_cancelled = self.has_quit or words == "cancel"
        if not is_cancelled:
            paste.add_line(line)
        if is_cancelled or paste.is_complete:
            self._paste = None
            for game in paste.parse_games():
                yield self._import_game_and_describe_outcome(game)
        elif is_first_line:
            yield "Reading a pasted game. If it stops short, type cancel."

    def _import_game_and_describe_outcome(self, game: Game) -> str:
        result = import_game(game, None)
        self._standings.invalidate_history()
        owner = f"{game.header.name}'s game" if game.header.name else "the game"
        verb = "Imported" if result.has_changed else "You already have"
        return f"{verb} {owner}, score {game.position.score:,}, as {result.id}."

    def _apply_and_describe_moves(self, directions: list[Direction]) -> Lines:
        game = self._get_game_or_raise_if_ended()
        start_position = game.position
        self._standings.load_missing_target_scores()
        for direction in directions:
            result = self._controller.apply_move(direction)
            if result.status is MoveStatus.BLOCKED:
                legal_moves = formatting.format_blank_count_and_legal_moves(game.position.board)
                yield f"Nothing moves {format_direction(direction)}. {legal_moves}"
                continue
            if result.turn is None:
                raise self._create_process_conflict_error()
            yield from formatting.format_turn(result.turn)
            for target in reversed(result.passed_targets):
                yield f"You passed {target.name}, {target.score:,}."
            if result.is_new_win:
                yield from self._describe_win()
            if result.has_ended:
                break
        if game.position != start_position:
            yield from self._describe_board_and_result_after_move()

    def _describe_board_and_result_after_move(self) -> Lines:
        if self._reads_board:
            yield from formatting.format_rows(self._game.position.board)
        if self._game.ended:
            yield from self._describe_progress_or_final_result()

    def _describe_win(self) -> Lines:
        game = self._game
        move_count = format_count(game.position.move_count, "move")
        yield f"You win! You made {game.header.size.winning_tile} in {move_count}."
        if not game.ended:
            yield "Play on, or type finish to stop here." if game.is_daily else "You can play on."

    def _apply_undo_or_redo(self, verb: str, apply_event: Callable[[], bool]) -> Lines:
        self._require_practice("undo")
        if not (self._game.can_undo if verb == "undo" else self._game.can_redo):
            raise InputError(f"there is nothing to {verb}")
        if not apply_event():
            raise self._create_process_conflict_error()
        yield f"{verb.capitalize()}ne. {formatting.format_score_and_move_count(self._game)}"
        yield from self._describe_board_and_result_after_move()

    def _describe_hint_and_record_ai_assist(self) -> Lines:
        self._require_practice("hints")
        board = self._get_game_or_raise_if_ended().position.board
        _require_ai()
        hint = compute_hint(board)
        if not self._controller.record_ai_assist():
            raise self._create_process_conflict_error()
        yield describe_hint(board, hint)

    def _grade_games_and_describe_habits(self) -> Lines:
        _require_ai()
        summaries = load_summaries()
        insights = load_insights(summaries)
        if insights.ungraded_game_ids:
            yield f"Grading {format_count(len(insights.ungraded_game_ids), 'game')}. Please wait."
            list(grade_recent_games(summaries))
            insights = load_insights(summaries)
        yield from insights.format_lines()

    def _format_challenge_code_lines(self) -> Lines:
        game = self._game
        if not game.position.move_count:
            raise InputError("make a move first")
        message = format_challenge_message(game, load_settings_and_errors()[0].name)
        yield from message.splitlines()
        if len(message) > MAX_MESSAGE_LENGTH:
            game_id, file_name = self._controller.session.id, get_challenge_file_name(game)
            yield "That is too long for some chats. For a file to send, run:"
            yield f"daily2048 export {game_id} --format code --output {file_name}"

    def _prompt_for_finish_confirmation(self) -> Lines:
        position = self._get_game_or_raise_if_ended().position
        if not self._game.is_daily:
            raise InputError("only a daily needs finishing. Type new for another game")
        if not position.move_count:
            raise InputError("there are no moves yet, so there is nothing to finish")
        self._is_confirming_finish = True
        yield f"End this attempt at {position.score:,}? It cannot be reopened. Type yes or no."

    def _finish_daily_if_confirmed(self, answer: str) -> Lines:
        if answer not in ("y", "yes"):
            yield "Not finished. Play on."
        elif self._controller.finish_daily():
            yield from self._describe_progress_or_final_result()
        else:
            raise self._create_process_conflict_error()

    def _describe_progress_or_final_result(self) -> Lines:
        game = self._game
        if game.ended:
            ending = "Finished for the day." if game.finished else "Game over. No move is left."
            yield f"{ending} You won." if game.won else ending
        yield from formatting.format_score_highest_tile_and_goal(game)
        if not game.is_daily:
            yield from ["Type undo, share or new."] if game.ended else []
        elif game.ended:
            yield from self._standings.describe_rank_streak_and_leaderboard()
            is_past = self._controller.session.has_date_changed
            yield _NEW_PUZZLE_MESSAGE if is_past else formatting.format_time_until_next_puzzle()
            yield f"Type share, challenge, {'habits, ' * has_ai()}practice or quit."
        else:
            yield from self._standings.reload_and_describe_score_to_beat()

    def _toggle_board_output_after_moves(self) -> Lines:
        self._reads_board = not self._reads_board
        yield f"The board is read {'after each move' if self._reads_board else 'only if you ask'}."

    def _start_next_game_if_available(self) -> Lines:
        if not self._game.is_daily:
            yield from self._switch_to_and_describe_game(start_practice(self._game.header.size))
        elif self._controller.session.has_date_changed:
            yield from self._open_and_describe_todays_daily()
        else:
            yield f"There is one daily a day. {formatting.format_time_until_next_puzzle()}"
            yield "Type practice for another game."

    def _open_and_describe_todays_daily(self) -> Lines:
        self._controller.open_todays_daily()
        return self._reset_standings_and_describe_game()

    def _switch_to_and_describe_game(self, session: Session) -> Lines:
        self._controller.switch_to(session)
        return self._reset_standings_and_describe_game()

    def _introduce_new_day(self) -> Lines:
        yield "The day has turned. Here is the new puzzle."
        yield from self._reset_standings_and_describe_game()

    def _reset_standings_and_describe_game(self) -> Lines:
        game = self._game
        self._standings = Standings(self._controller)
        yield formatting.format_title(game)
        if game.is_daily:
            yield from self._standings.describe_last_daily_if_unstarted()
        if game.position.move_count and not game.ended:
            yield formatting.format_score_and_move_count(game)
        yield from formatting.format_rows(game.position.board)
        if game.ended:
            yield from self._describe_progress_or_final_result()

    def _describe_status_changes(self, changes: StatusChanges) -> Lines:
        yield from changes.notices
        if changes.save_state is SaveState.SAVED:
            yield "The game can be played and saved here again."
        elif changes.save_state:
            yield format_unsaved_warning(self._controller.session)
        if changes.is_new_puzzle_ready:
            yield _NEW_PUZZLE_MESSAGE + ("" if self._game.ended else " You can end this one first.")

    def _create_process_conflict_error(self) -> Daily2048Error:
        """For a valid event that the controller refused, which only another process can cause."""
        session = self._controller.session
        if session.save_state is SaveState.LOCKED_BY_OTHER_PROCESS:
            return Daily2048Error(format_unsaved_warning(session))
        return Daily2048Error("the game changed just then. Type board to hear it")

    def _get_game_or_raise_if_ended(self) -> Game:
        if self._game.ended:
            raise InputError("this game has ended. Type result, or help")
        return self._game

    def _require_practice(self, feature_name: str) -> None:
        if self._game.is_daily:
            raise InputError(f"the daily has no {feature_name}. Type practice for a game that does")


def _require_ai() -> None:
    if not has_ai():
        raise Daily2048Error(AI_MISSING_MESSAGE)
