"""The game screen: a GridWidget and a Sidebar, with key bindings that play and save moves."""

from collections.abc import Iterable
from functools import cached_property
from typing import override

from textual import events
from textual.app import ComposeResult

from daily2048.engine import Direction
from daily2048.game import clock
from daily2048.game.game import Game
from daily2048.session.controller import GameController, MoveStatus
from daily2048.session.session import Session
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key, bind_move_keys
from daily2048.ui.messages import ScreenFactory
from daily2048.ui.screens.base.board_screen import BoardScreen, BoardViewModel
from daily2048.ui.screens.game.key_state import AUTOPLAY_ACTIONS, KeyState
from daily2048.ui.screens.game.presenter import GamePresenter
from daily2048.ui.widgets.grid_widget import GridWidget
from daily2048.ui.widgets.sidebar import Sidebar
lazy from daily2048.ui.screens.base.help_topic import HelpTopic
lazy from daily2048.ui.screens.dialogs.share import ShareModal, ask_name_if_unset_and_open_challenge
lazy from daily2048.ui.screens.game.daily_result import DailyResultDialog
lazy from daily2048.ui.screens.game.help_text import build_game_help
lazy from daily2048.ui.screens.game.result import (
    FINISH,
    ResultDialog,
    create_finish_confirmation_dialog,
)
lazy from daily2048.ui.services.hint_controller import HintController

_NO_UNDO = "The daily has no undo. Practice games do: they are in the menu."
_NO_HINTS = "No hints or autoplay in the daily, so that it is fair. Try Practice."


class GameScreen(BoardScreen):
    IS_FOOTER_REQUIRED = False
    BINDINGS = [
        *bind_move_keys("Move"),
        bind_key("enter", "show_result", "Result"),
        bind_key("escape", "dismiss_notice"),
        bind_key("escape", "back", "Back"),
        bind_configurable_key("undo", "undo", "Undo"),
        bind_configurable_key("redo", "redo", "Redo"),
        bind_configurable_key("hint", "hint", "Hint"),
        bind_configurable_key("autoplay", "autoplay", "Auto"),
        bind_configurable_key("slower", "slower", "Slower"),
        bind_configurable_key("faster", "faster", "Faster"),
        bind_configurable_key("autoplay", "stop_autoplay", "Stop"),
        *(bind_configurable_key(name, f"reject_key({_NO_UNDO!r})") for name in ("undo", "redo")),
        *(
            bind_configurable_key(name, f"reject_key({_NO_HINTS!r})")
            for name in ("hint", "autoplay")
        ),
        bind_configurable_key("share", "share", "Share"),
        bind_configurable_key("stats", "app.records", "Records"),
        bind_configurable_key("menu", "app.menu", "Menu"),
        bind_configurable_key("help", "app.help", "Help"),
        bind_configurable_key("quit", "app.quit", "Quit"),
        bind_configurable_key("new", "new_game", "New game", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.controller = GameController(self.app.games)
        self._return_to: ScreenFactory | None = None
        self._returns_to_daily = False
        self._refresh_key: object = None
        self._controls_key: object = None
        self._shown_save_state = self.session.save_state
        self._reset_presenter()

    @override
    def compose(self) -> ComposeResult:
        self.grid = GridWidget()
        self.sidebar = Sidebar()
        yield self.grid
        yield self.sidebar
        yield from self.fill_widgets_and_compose_status_rows()

    def action_play_move(self, letter: str) -> None:
        self._cancel_hint_and_autoplay()
        self.apply_move(Direction(letter))

    def apply_move(self, direction: Direction) -> bool:
        """Play `direction`, and return whether the board changed.

        The controller runs the engine and appends the move to the move log before any paint.
        """
        result = self.controller.apply_move(direction)
        self._presenter.record_blocked_move_or_milestone(direction, result)
        if result.status is not MoveStatus.APPLIED:
            if result.status is MoveStatus.BLOCKED:
                self.queue_board_change_and_repaint(direction)
            self.poll_changes()
            return False
        self.queue_board_change_and_repaint(result.turn)
        if result.has_ended or (result.is_new_win and not self.is_autoplaying):
            self._open_result_dialog_if_active(result.is_new_win, is_unsolicited=True)
        return True

    def action_share(self) -> None:
        self.open_screen(lambda: ShareModal(self.game))

    def action_challenge(self) -> None:
        ask_name_if_unset_and_open_challenge(self, self.game)

    def action_undo(self) -> None:
        self._cancel_hint_and_autoplay()
        if self.controller.undo():
            self._presenter.blocked_direction = None
            self.queue_board_change_and_repaint(None)

    def action_redo(self) -> None:
        self._cancel_hint_and_autoplay()
        if self.controller.redo():
            self._presenter.blocked_direction = None
            self.queue_board_change_and_repaint(self.game.last_turn)

    def action_reject_key(self, reason: str) -> None:
        self.show_notice(reason)

    def action_hint(self) -> None:
        self.hint_controller.request_hint_or_autoplay(autoplay=False)

    def action_autoplay(self) -> None:
        self.hint_controller.request_hint_or_autoplay(autoplay=True)

    def action_stop_autoplay(self) -> None:
        self._cancel_hint_and_autoplay()

    def action_faster(self) -> None:
        self.hint_controller.speed.step_speed_preset(1)
        self.refresh_view()

    def action_slower(self) -> None:
        self.hint_controller.speed.step_speed_preset(-1)
        self.refresh_view()

    def action_show_result(self) -> None:
        if self.game.ended:
            self._open_result_dialog_if_active()

    def action_finish(self) -> None:
        self.open_screen(
            lambda: create_finish_confirmation_dialog(self.game), self._finish_daily_if_confirmed
        )

    async def action_new_game(self) -> None:
        is_new_puzzle_ready = self.session.has_date_changed
        await self.run_action("app.today" if is_new_puzzle_ready else "app.new_practice_game")

    @override
    def action_back(self) -> None:
        """Reopen the screen that started this game, over the daily if it was opened there."""
        if create_screen := self._return_to:
            self._return_to = None
            if self._returns_to_daily:
                with self.report_errors():
                    self.switch_session(Session(clock.today().isoformat()))
            with self.report_errors():
                self.app.push_screen(create_screen())

    @property
    def session(self) -> Session:
        return self.controller.session

    @property
    def game(self) -> Game:
        return self.controller.game

    @cached_property
    def hint_controller(self) -> HintController:
        """Only practice games read this property, so the daily never imports the class."""
        return HintController(self, self.apply_move)

    @property
    def is_autoplaying(self) -> bool:
        return not self.game.is_daily and self.hint_controller.is_autoplaying

    @property
    def menu_buttons(self) -> list[Control]:
        """The game's actions that the menu offers as buttons."""
        new_game = Control("New game", "app.new_practice_game")
        return [new_game, FINISH] if self.session.can_finish else [new_game]

    @property
    def hidden_buttons(self) -> list[Control]:
        """The sidebar's buttons that a narrow window omits, and that the menu otherwise lacks."""
        if self.is_wide:
            return []
        buttons = (button for row in self._button_rows for button in row)
        return [b for b in buttons if not b.action.startswith(("app.", "new_game"))]

    def switch_session(self, session: Session, return_to: ScreenFactory | None = None) -> None:
        """Show the game of `session`. `return_to` creates the screen that Back reopens."""
        self._cancel_hint_and_autoplay()
        self.app.history.update_open_game_summaries()
        self._return_to, self._returns_to_daily = return_to, self.game.is_daily
        self.controller.switch_to(session)
        self._reset_view_for_current_game()

    def preload_ai_and_open_result_if_ended(self) -> None:
        """Preload the AI for a practice game, and open the result of a game that has ended."""
        if not self.game.is_daily:
            self.hint_controller.preload_ai()
            self.refresh_view()
        self.action_show_result()

    def poll_changes(self) -> None:
        """Show changes caused by the file system, another process or the clock."""
        changes = self.controller.poll_changes()
        if changes.has_opened_today:
            self._reset_view_for_current_game()
        elif changes.is_game_replaced:
            self._cancel_hint_and_autoplay()
            self._reset_presenter()
            self.queue_board_change_and_repaint(None)
            self.app.start_history_reload()
            if self.game.ended:
                self._open_result_dialog_if_active(is_unsolicited=True)
        for notice in changes.notices:
            self.show_notice(notice, "bad")
        self._run_or_pause_stopwatch()
        session = self.session
        minute = clock.now().minute if self.game.ended else None  # For the countdown.
        key = (self.game, clock.today(), minute, session.clock_ms // 1000)
        if key != self._refresh_key:
            self._refresh_key = key
            self.app.refresh_screens()
        elif session.save_state is not self._shown_save_state:
            self.refresh_view()

    @override
    def build_view_model(self) -> BoardViewModel:
        self._shown_save_state = self.session.save_state
        self._run_or_pause_stopwatch()
        self._rebuild_buttons_and_footer_if_stale()
        return self._presenter.build_view_model(self._button_rows)

    @override
    def get_footer_controls(self) -> tuple[Control, ...]:
        return self._footer_controls

    @override
    def get_help_topic(self) -> HelpTopic:
        return build_game_help(self.game)

    @override
    def get_command_palette_controls(self) -> Iterable[Control]:
        yield from super().get_command_palette_controls()
        if self.game.position.move_count:
            yield Control("Challenge", "challenge")
        if self.session.can_finish:
            yield FINISH

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "dismiss_notice":
            return self.notices.current is not None
        return self._get_action_availability().check_action(action, parameters)

    @override
    def consume_event(self, event: events.Event) -> bool:
        if not (isinstance(event, events.Key) and self.is_autoplaying):
            return super().consume_event(event)
        keymap = self.app.keymap
        if {event.key, event.character} & {*keymap["faster"], *keymap["slower"]}:
            return False
        self._cancel_hint_and_autoplay()
        return True

    def on_mount(self) -> None:
        self.app.app_suspend_signal.subscribe(self, self._pause_stopwatch, immediate=True)

    def on_state_changed(self) -> None:
        self.poll_changes()

    def on_screen_suspend(self) -> None:
        self._cancel_hint_and_autoplay()

    def _reset_view_for_current_game(self) -> None:
        self._reset_presenter()
        self.notices.clear()
        self.queue_board_change_and_repaint(None)
        self.poll_changes()
        self.preload_ai_and_open_result_if_ended()

    def _open_result_dialog_if_active(
        self, is_new_win: bool = False, is_unsolicited: bool = False
    ) -> None:
        if self.app.screen is self:
            is_daily_result = self.game.is_daily and self.game.ended
            dialog_class = DailyResultDialog if is_daily_result else ResultDialog
            dialog = dialog_class(
                self.session, is_new_win=is_new_win, is_unsolicited=is_unsolicited
            )
            self.app.push_screen(dialog, self._run_result_action)

    async def _run_result_action(self, action: str | None) -> None:
        if action:
            await self.run_action(action)

    def _finish_daily_if_confirmed(self, is_confirmed: bool | None) -> None:
        if is_confirmed and self.controller.finish_daily():
            self._presenter.blocked_direction = None
            self._open_result_dialog_if_active()
        self.poll_changes()

    def _run_or_pause_stopwatch(self) -> None:
        is_visible = self.is_active and self.layout_regions is not None
        self.session.run_stopwatch_if_enabled_and_visible(self.app.settings.clock, is_visible)

    def _pause_stopwatch(self, _: object) -> None:
        self.session.run_stopwatch_if_enabled_and_visible(self.app.settings.clock, is_visible=False)

    def _cancel_hint_and_autoplay(self) -> None:
        if not self.game.is_daily:
            self.hint_controller.cancel_hint_or_autoplay()

    def _reset_presenter(self) -> None:
        hint_controller = None if self.game.is_daily else self.hint_controller
        self._presenter = GamePresenter(self, self.controller, hint_controller)

    def _get_action_availability(self) -> KeyState:
        return KeyState.from_game(self.game, self.is_autoplaying, self._return_to is not None)

    def _rebuild_buttons_and_footer_if_stale(self) -> None:
        """Rebuild the buttons and the footer only if their inputs changed, to keep moves fast."""
        key_state = self._get_action_availability()
        key = (key_state, self.labelled_bindings, self.is_wide, self.layout_regions)
        if key == self._controls_key:
            return
        self._controls_key = key
        self._button_rows = [tuple(map(self.get_button, row)) for row in key_state.button_rows]
        if key_state.is_autoplaying:  # Every other key only stops autoplay.
            self._footer_controls = tuple(map(self.get_button, (*AUTOPLAY_ACTIONS, "app.quit")))
        else:
            self._footer_controls = super().get_footer_controls()
