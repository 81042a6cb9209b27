"""The screen that asks the player's own errors as find-the-move puzzles."""

from typing import override

from textual import work

from daily2048.engine import CLASSIC, Board, Direction
from daily2048.errors import Daily2048Error
from daily2048.extras import has_ai
from daily2048.review.explanations import describe_played_move_quality
from daily2048.review.habits import Habit
from daily2048.review.hints import Hint
from daily2048.text import format_sentence
from daily2048.training import drills
from daily2048.ui.background import run_in_thread
from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key, bind_move_keys
from daily2048.ui.messages import ErrorRaised
from daily2048.ui.rendering.hints import (
    build_hint_overlay,
    format_hint_table,
    format_move_chances_if_distinct,
    join_with_newline_if_both_fit,
)
from daily2048.ui.rendering.overlay import NO_OVERLAY, BoardOverlay
from daily2048.ui.rendering.sidebar import SidebarContent, StyledLine
from daily2048.ui.screens.base.board_screen import BoardScreen, BoardViewModel
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.services.hints import request_hint
from daily2048.ui.services.spinner import Spinner
lazy from daily2048.ui.screens.study.analysis_board import AnalysisScreen

_NO_DRILLS_MESSAGE = "there are no drills yet. The errors that a review finds come back as puzzles"
_NO_HABIT_DRILLS_MESSAGE = "there are no drills for this habit yet"
_ALL_RETIRED_MESSAGE = "your drills were graded again, and none of them was an error after all"
_INTRODUCTION = "You went wrong on this board. The ones you miss come back sooner."


class DrillScreen(BoardScreen):
    """Asks the drills of `habit`, or all drills. Raises Daily2048Error if there are none."""

    RESERVED_MESSAGE_LENGTH = 150
    HELP_TOPIC = HelpTopic(
        "Drills",
        "Each drill is a board from one of your games on which you went wrong. Answer with the "
        "move that you would play now. Any good move is right, not only the best one.\n\n"
        "A drill that you miss comes back soon. One that you get right comes back later each time.",
        terms={
            "Arrows": "Solid ones show the best move, and hollow ones your answer.",
            "Inaccuracy": "A small error. A mistake puts the game at risk, and a blunder more so.",
        },
        actions={
            "next_drill": "Go to the next drill",
            "try_again": "Answer this drill again; only the first answer counts",
            "analyse": "Try other moves on the analysis board",
        },
    )
    BINDINGS = [
        *bind_move_keys("Answer"),
        bind_key("enter", "next_drill", "Next"),
        bind_key("o", "try_again", "Try again"),
        bind_key("b", "analyse", "Analyse"),
        bind_configurable_key("help", "app.help", "Help"),
    ]

    def __init__(self, habit: Habit | None = None) -> None:
        if not drills.count_drills(habit).total:
            raise Daily2048Error(_NO_HABIT_DRILLS_MESSAGE if habit else _NO_DRILLS_MESSAGE)
        super().__init__()
        self.drill: drills.Drill | None = None
        self._habit = habit
        self._hint: Hint | None = None
        self._answer: Direction | None = None
        self._is_recorded = False
        self._correct_count = self._answer_count = 0
        self._spinner = Spinner(self)

    def on_mount(self) -> None:
        self.action_next_drill()

    @override
    def build_view_model(self) -> BoardViewModel:
        drill, hint, answer = self.drill, self._hint, self._answer
        board = drill.board if drill else Board.create_empty(CLASSIC)
        lines: tuple[StyledLine, ...] = (StyledLine(_INTRODUCTION, "muted"),)
        if self._habit:
            lines = (
                StyledLine(self._habit.label, bold=True),
                StyledLine(self._habit.advice, "muted"),
            )
        overlay = NO_OVERLAY
        if hint and answer:
            lines, overlay = format_hint_table(hint, answer), build_hint_overlay(hint, answer)
        elif drill and answer:
            colour_name = "muted" if answer in drill.accepted else "bad"
            overlay = BoardOverlay((drill.best,), answer, played_colour=colour_name)
        cards = ("Correct", str(self._correct_count)), ("Tried", str(self._answer_count))
        summary_card = ("Correct", f"{self._correct_count} of {self._answer_count}")
        rows = (("next_drill",), ("try_again", "analyse")) if answer else (("back",),)
        sidebar = SidebarContent(
            "Drills",
            cards=cards if self.is_wide else (summary_card,),
            lines=lines,
            pad_directions=() if answer else board.size.directions,
            buttons=tuple(tuple(map(self.get_button, row)) for row in rows),
            bar_buttons=(self.get_button("next_drill"),) if answer else (),
        )
        return BoardViewModel(
            board, sidebar, self._build_prompt_or_feedback_line(), overlay=overlay
        )

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "play_move":
            directions = (self.drill.board.size if self.drill else CLASSIC).directions
            is_available = not self._answer and parameters[0] in directions
        elif action in ("next_drill", "try_again", "analyse"):
            is_available = bool(self._answer)
        else:
            return True
        is_loading = self._spinner.is_running or not self.drill
        return None if is_available and is_loading else is_available

    def action_play_move(self, letter: str) -> None:
        assert self.drill
        direction = Direction(letter)
        if not self.drill.board.can_slide(direction):
            self.queue_board_change_and_repaint(direction)
            return
        self._answer = direction
        if not self._is_recorded:
            self._is_recorded = True
            self._answer_count += 1
            self._correct_count += direction in self.drill.accepted
            try:
                drills.record_answer_and_check_correct(self.drill, direction)
            except Daily2048Error as error:
                self.show_notice(format_sentence(str(error)), "bad")
        self.refresh_view()

    def action_try_again(self) -> None:
        self._answer = None
        self.notices.clear()
        self.refresh_view()

    def action_next_drill(self) -> None:
        self._spinner.start()
        self._load_next_drill()

    def action_analyse(self) -> None:
        assert self.drill
        board = self.drill.board
        self.open_screen(lambda: AnalysisScreen(board))

    @work
    async def _load_next_drill(self) -> None:
        try:
            if selected := await self._select_and_regrade_next_drill():
                self.drill, self._hint = selected
                self._answer, self._is_recorded = None, False
                self.notices.clear()
            elif self.drill:
                self.show_notice("That is your only drill. Review another game for more.")
            else:
                raise Daily2048Error(_ALL_RETIRED_MESSAGE)
        except Daily2048Error as error:
            self.close()
            self.app.post_message(ErrorRaised(error))
        self._spinner.stop()
        self.queue_board_change_and_repaint(None)

    async def _select_and_regrade_next_drill(self) -> tuple[drills.Drill, Hint | None] | None:
        """Return another drill and its hint. Each is regraded, as an older AI may have made it."""
        current_board = self.drill.board if self.drill else None
        while drill := await run_in_thread(drills.select_next_drill, current_board, self._habit):
            if not has_ai():
                return drill, None
            hint = await request_hint(self.app, drill.board, drill.played)
            if regraded := drills.update_or_retire_stored_drill(drill, hint):
                return regraded, hint
        return None

    def _build_prompt_or_feedback_line(self) -> StyledLine:
        drill, hint, answer = self.drill, self._hint, self._answer
        if self._spinner.is_visible:
            return self._spinner.status_line
        if drill is None:
            return StyledLine("")
        if answer is None:
            return StyledLine("Find the best move.", "accent", bold=True)
        is_correct = answer in drill.accepted
        explanation = f"The best move is {drill.best.name.lower()}."
        if hint:
            explanation = describe_played_move_quality(drill.board, answer, hint)
        if hint and not self.is_wide:
            explanation += f" {format_move_chances_if_distinct(hint)}"
        heading = "Not quite."
        if is_correct:
            heading = f"Correct! In the game you moved {drill.played.name.lower()}."
        text = join_with_newline_if_both_fit(heading, explanation.strip(), self.app.size.width)
        return StyledLine(text, "good" if is_correct else "bad")
