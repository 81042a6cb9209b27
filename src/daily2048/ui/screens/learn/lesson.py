"""The screen on which the lessons are played."""

from typing import override

from daily2048.coach.lessons import COURSES, LESSONS, Attempt, AttemptState
from daily2048.engine import Direction
from daily2048.training.lesson_progress import mark_lesson_passed
from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key, bind_move_keys
from daily2048.ui.rendering.overlay import BoardOverlay
from daily2048.ui.rendering.sidebar import SidebarContent, StyledLine
from daily2048.ui.screens.base.board_screen import BoardScreen, BoardViewModel
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.screens.dialogs.message import MessageDialog

_STATE_COLOURS = {
    AttemptState.PLAYING: "text",
    AttemptState.PASSED: "good",
    AttemptState.FAILED: "bad",
}
_FEEDBACK_TEMPLATES = {
    AttemptState.PLAYING: "{}",
    AttemptState.PASSED: "Passed! {}",
    AttemptState.FAILED: "Not quite. {} Enter to try again.",
}
_ENTER_ACTIONS = ("try_again", "next_lesson", "finish")


class LessonScreen(BoardScreen):
    """Plays `LESSONS[lesson_index]`, and then the following lessons of its course."""

    RESERVED_MESSAGE_LENGTH = 150
    BINDINGS = [
        *bind_move_keys("Move"),
        bind_key("enter", "try_again", "Try again"),
        bind_key("enter", "next_lesson", "Next"),
        bind_key("enter", "finish", "Finish"),
        bind_configurable_key("help", "app.help", "Help"),
    ]

    def __init__(self, lesson_index: int) -> None:
        super().__init__()
        self._lesson_index = lesson_index
        self._attempt = Attempt(LESSONS[lesson_index])
        self._instruction = ""

    @property
    def lesson_index_to_resume(self) -> int:
        """The current lesson's index, or that of its successor once it is passed."""
        is_passed = self._attempt.state is AttemptState.PASSED
        return min(self._lesson_index + is_passed, len(LESSONS) - 1)

    def on_mount(self) -> None:
        self.call_after_refresh(self._open_intro_dialog_if_overflowing)

    @override
    def get_help_topic(self) -> HelpTopic:
        lesson = self._attempt.lesson
        return HelpTopic(
            f"Lesson: {lesson.title}",
            f"{lesson.intro}\n\nYour goal: {lesson.goal}\n\nNothing here touches your daily, and "
            "you can try again as often as you like.",
            terms={"Ringed tiles": "The tiles that the message under the board is about."},
            actions={"try_again": "Start this lesson again"},
        )

    @override
    def build_view_model(self) -> BoardViewModel:
        attempt, lesson = self._attempt, self._attempt.lesson
        board, is_playing = attempt.position.board, attempt.state is AttemptState.PLAYING
        enter_button = self.get_button(self._enter_key_action)
        intro = (StyledLine(lesson.intro), StyledLine("")) if self._intro_fits_sidebar else ()
        sidebar = SidebarContent(
            lesson.title,
            f"{self._lesson_index + 1}/{len(LESSONS)}",
            lines=(*intro, StyledLine(lesson.goal, "accent", bold=True)),
            pad_directions=board.size.directions if is_playing else (),
            buttons=((enter_button, self.get_button("back")),),
            bar_buttons=() if is_playing else (enter_button,),
        )
        text = _FEEDBACK_TEMPLATES[attempt.state].format(attempt.feedback)
        # The feedback for a blocked move must not replace the instruction for the next move.
        instruction = self._instruction or ("" if self.is_wide else lesson.goal)
        if is_playing and text != instruction:
            text = f"{text} {instruction}".strip()
        message = StyledLine(text, _STATE_COLOURS[attempt.state])
        overlay = BoardOverlay(cells=attempt.highlighted_cells)
        return BoardViewModel(board, sidebar, message, overlay=overlay)

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "play_move":
            directions = self._attempt.position.board.size.directions
            return self._attempt.state is AttemptState.PLAYING and parameters[0] in directions
        return action not in _ENTER_ACTIONS or action == self._enter_key_action

    def action_play_move(self, letter: str) -> None:
        attempt, direction = self._attempt, Direction(letter)
        if turn := attempt.play_move(direction):
            self._instruction = attempt.feedback
        if attempt.state is AttemptState.PASSED:
            mark_lesson_passed(attempt.lesson.slug)
        self.queue_board_change_and_repaint(turn or direction)

    def action_try_again(self) -> None:
        self._attempt, self._instruction = Attempt(LESSONS[self._lesson_index]), ""
        self.queue_board_change_and_repaint(None)

    def action_next_lesson(self) -> None:
        self._lesson_index += 1
        self.action_try_again()
        self._open_intro_dialog_if_overflowing()

    def action_finish(self) -> None:
        self.close()

    @property
    def _enter_key_action(self) -> str:
        if self._attempt.state is not AttemptState.PASSED:
            return "try_again"
        is_last = any(self._attempt.lesson is course.lessons[-1] for course in COURSES)
        return "finish" if is_last else "next_lesson"

    @property
    def _intro_fits_sidebar(self) -> bool:
        return self.is_wide and not self.has_short_sidebar

    def _open_intro_dialog_if_overflowing(self) -> None:
        """Show the lesson's introduction in a dialog, if it does not fit in the sidebar."""
        if not self._intro_fits_sidebar and self.app.screen is self:
            lesson = self._attempt.lesson
            self.open_screen(lambda: MessageDialog(lesson.title, lesson.intro))
