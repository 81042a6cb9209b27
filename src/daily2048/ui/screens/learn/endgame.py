"""The screen on which endgames are played, with each move graded and saved at once."""

from collections import deque
from typing import override

from textual import work

from daily2048.engine import CLASSIC, Board, Direction, Turn, parse_board
from daily2048.errors import Daily2048Error
from daily2048.extras import AI_MISSING_MESSAGE, has_ai
from daily2048.game.game import Game
from daily2048.review.explanations import describe_played_move_quality
from daily2048.review.grades import ERROR_GRADES, MISTAKE_GRADES, Grade
from daily2048.review.hints import Hint
from daily2048.session.practice import generate_seed
from daily2048.text import format_sentence
from daily2048.training.endgame_store import (
    load_endgames_and_damaged_line_count,
    save_or_keep_more_advanced_endgame,
)
from daily2048.training.endgames import Endgame, Outcome, count_outcomes, find_open_endgame
from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key, bind_move_keys
from daily2048.ui.rendering.hints import (
    GRADE_COLOURS,
    format_hint_table,
    join_with_newline_if_both_fit,
)
from daily2048.ui.rendering.sidebar import SidebarContent, StyledLine
from daily2048.ui.screens.base.board_screen import BoardScreen, BoardViewModel
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.screens.dialogs.confirm import ConfirmDialog
from daily2048.ui.services.hints import request_hint
from daily2048.ui.services.spinner import Spinner
lazy from daily2048.ui.screens.study.analysis_board import AnalysisScreen

_TABLE_HEIGHT = 6
_RESULT_TEMPLATES = {
    (Outcome.MADE, Outcome.MADE): "You made {}! So did the AI.",
    (Outcome.MADE, Outcome.MISSED): "You made {}, and the AI did not!",
    (Outcome.MISSED, Outcome.MADE): "No {} this time. The AI made it.",
    (Outcome.MISSED, Outcome.MISSED): "No {} this time. The AI missed it too.",
}
"""By the player's outcome and the AI's."""


class EndgameScreen(BoardScreen):
    """Resumes the open endgame for the tile `goal`, or generates one anchored at the cell `corner`.

    Raises Daily2048Error if the AI is not installed or the endgames cannot be read.
    """

    RESERVED_MESSAGE_LENGTH = 150
    HELP_TOPIC = HelpTopic(
        "Endgame",
        "The board is a little short of a big tile. Make that tile before you run out of moves. "
        "Each move is graded as you play it, and there is no undo.\n\n"
        "Every move is saved, so you can leave and carry on later.",
        terms={
            "You made, AI made": "How often each of you made the tile, from the same positions.",
            "Errors": "Your inaccuracies, mistakes and blunders since you opened this position.",
            "Inaccuracy": "A small error. A mistake puts the game at risk, and a blunder more so.",
        },
        actions={
            "give_up": "Count this position as missed",
            "next_endgame": "Start another position",
            "analyse": "Open the analysis board at your first mistake",
        },
    )
    BINDINGS = [
        *bind_move_keys("Move"),
        bind_configurable_key("new", "give_up", "Give up"),
        bind_key("enter", "next_endgame", "Next"),
        bind_key("b", "analyse", "Analyse"),
        bind_configurable_key("help", "app.help", "Help"),
    ]

    endgame: Endgame | None
    game: Game | None

    def __init__(self, goal: int, corner: int) -> None:
        if not has_ai():
            raise Daily2048Error(AI_MISSING_MESSAGE)
        super().__init__()
        self._goal, self._corner = goal, corner
        self._spinner = Spinner(self)
        endgames, _ = load_endgames_and_damaged_line_count()
        self._endgames_by_seed = {endgame.seed: endgame for endgame in endgames}
        self._set_endgame_and_reset_grading(find_open_endgame(endgames, goal))

    @property
    def is_in_progress(self) -> bool:
        return self.endgame is not None and self.endgame.outcome is Outcome.OPEN

    def on_mount(self) -> None:
        if self.endgame is None:
            self.action_next_endgame()
        else:
            self._preload_ai(self.endgame.board)

    @override
    def build_view_model(self) -> BoardViewModel:
        counts = count_outcomes(self._endgames_by_seed.values(), self._goal)
        cards = (
            ("You made", f"{counts.made_count} of {counts.finished_count}"),
            ("AI made", f"{counts.ai_made_count} of {counts.finished_count}"),
        )
        move_count = self.game.position.move_count if self.game else 0
        error_count = len(self._find_turns_with_grades(ERROR_GRADES))
        table: tuple[StyledLine, ...] = ()
        if self.graded_turns:
            turn, hint = self.graded_turns[-1]
            table = (
                StyledLine("Your last move", bold=True),
                *format_hint_table(hint, turn.direction),
            )
        actions = ("give_up", "back") if self.is_in_progress else ("next_endgame", "analyse")
        buttons = tuple(map(self.get_button, actions))
        sidebar = SidebarContent(
            f"Make {self._goal}",
            "Endgames",
            cards=cards if self.is_wide and not self.has_short_sidebar else (),
            details=(("Moves", str(move_count)), ("Errors", str(error_count))),
            # A constant height keeps the buttons in place as the table changes.
            lines=(*table, *[StyledLine("")] * (_TABLE_HEIGHT - len(table))),
            pad_directions=CLASSIC.directions if self.is_in_progress else (),
            buttons=(buttons,),
            bar_buttons=() if self.is_in_progress else buttons,
        )
        board = self.game.position.board if self.game else Board.create_empty(CLASSIC)
        return BoardViewModel(board, sidebar, self._build_grade_or_outcome_line())

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "play_move":
            return self.is_in_progress and parameters[0] in CLASSIC.directions
        if action == "give_up":
            return self.is_in_progress
        if action == "next_endgame":
            return not (self.is_in_progress or self._spinner.is_running)
        return action != "analyse" or bool(self.endgame and not self.is_in_progress)

    def action_play_move(self, letter: str) -> None:
        assert self.endgame
        assert self.game
        endgame, game = self.endgame, self.game
        if not (game.apply(letter) and (turn := game.last_turn)):
            self.queue_board_change_and_repaint(Direction(letter))
            return
        outcome = endgame.get_outcome_at(game.position)
        if self._save_or_adopt_further_endgame(
            endgame._replace(moves="".join(game.moves), outcome=outcome)
        ):
            self._ungraded_turns.append(turn)
            if len(self._ungraded_turns) == 1:
                self._grade_queued_turns()
            self.queue_board_change_and_repaint(turn)

    def action_give_up(self) -> None:
        def record_miss(is_confirmed: bool | None) -> None:
            if is_confirmed and self.endgame:
                self._save_or_adopt_further_endgame(self.endgame._replace(outcome=Outcome.MISSED))
                self.refresh_view()

        message = "It counts as a miss. Back keeps the position for later."
        self.open_screen(lambda: ConfirmDialog("Give up?", message, "Give up"), record_miss)

    def action_next_endgame(self) -> None:
        self._set_endgame_and_reset_grading(None)
        self._spinner.start()
        self._generate_and_show_endgame()

    def action_analyse(self) -> None:
        errors = self._find_turns_with_grades(MISTAKE_GRADES) or self._find_turns_with_grades(
            ERROR_GRADES
        )
        move_index = errors[0].before.move_count if errors else 0
        self.open_screen(lambda: AnalysisScreen(self.game, move_index))

    def _set_endgame_and_reset_grading(self, endgame: Endgame | None) -> None:
        self.workers.cancel_group(self, "grading")
        self.endgame, self.game = endgame, endgame and endgame.build_game_with_moves_applied()
        self.graded_turns: list[tuple[Turn, Hint]] = []
        self._ungraded_turns: deque[Turn] = deque()

    def _find_turns_with_grades(self, grades: frozenset[Grade]) -> list[Turn]:
        """Return the graded turns whose grade is one of `grades`."""
        return [
            turn
            for turn, hint in self.graded_turns
            if hint.get_evaluation(turn.direction).grade in grades
        ]

    def _save_or_adopt_further_endgame(self, endgame: Endgame) -> bool:
        """Save and show `endgame`. Return False if another window's further state replaced it."""
        stored = self.endgame = endgame
        try:
            stored = save_or_keep_more_advanced_endgame(endgame)
        except Daily2048Error as error:
            self.show_notice(format_sentence(f"not saved: {error}"), "bad")
        self._endgames_by_seed[stored.seed] = stored
        if stored != endgame:
            self._set_endgame_and_reset_grading(stored)
            self.queue_board_change_and_repaint(None)
            self.show_notice("Another window played this position further. This is its board.")
        return stored == endgame

    @work(exit_on_error=False)
    async def _preload_ai(self, board: Board) -> None:
        """Request a hint and discard it, so that the AI is loaded before the first move."""
        await request_hint(self.app, board)

    @work
    async def _generate_and_show_endgame(self) -> None:
        seed, worker = generate_seed(), self.app.worker_process
        try:
            replies = worker.run_job("endgame", goal=self._goal, corner=self._corner, seed=seed)
            async for board_text, ai_outcome in replies:
                board = parse_board(board_text)
                self._set_endgame_and_reset_grading(
                    Endgame(seed, self._goal, board, Outcome(ai_outcome))
                )
        except Daily2048Error as error:
            self.show_notice(format_sentence(str(error)), "bad")
        self._spinner.stop()
        self.queue_board_change_and_repaint(None)

    @work(group="grading")
    async def _grade_queued_turns(self) -> None:
        """Grade the turns in order of play. One task runs for as long as the queue is not empty."""
        queue, graded_turns = self._ungraded_turns, self.graded_turns
        try:
            while queue:
                hint = await request_hint(self.app, queue[0].before.board, queue[0].direction)
                graded_turns.append((queue.popleft(), hint))
                self.refresh_view()
        except Daily2048Error as error:
            queue.clear()
            self.show_notice(format_sentence(str(error)), "bad")

    def _build_grade_or_outcome_line(self) -> StyledLine:
        if self._spinner.is_running:
            return self._spinner.status_line
        if not (endgame := self.endgame):
            return StyledLine("")
        if not self.is_in_progress:
            text = _RESULT_TEMPLATES[endgame.outcome, endgame.ai_outcome].format(endgame.goal)
            return StyledLine(
                text, "good" if endgame.outcome is Outcome.MADE else "accent", bold=True
            )
        if not self.graded_turns:
            text = f"Make {endgame.goal}. Each move is graded, and there is no undo."
            return StyledLine(text, "muted")
        turn, hint = self.graded_turns[-1]
        grade = hint.get_evaluation(turn.direction).grade
        description = describe_played_move_quality(turn.before.board, turn.direction, hint)
        text = join_with_newline_if_both_fit(
            f"{grade.label.capitalize()}.", description, self.app.size.width
        )
        return StyledLine(text, GRADE_COLOURS[grade], bold=grade in MISTAKE_GRADES)
