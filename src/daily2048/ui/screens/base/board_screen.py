"""The base class of screens that show a board, a sidebar, a message line and a footer."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil
from typing import NamedTuple, override

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset, Region, Size
from textual.layout import Layout
from textual.timer import Timer
from textual.widget import Widget

from daily2048.engine import Board, Direction, Turn
from daily2048.text import sanitize_text
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import build_footer_controls, convert_binding_to_control
from daily2048.ui.input.swipes import get_swipe_direction
from daily2048.ui.notices import NoticeStack
from daily2048.ui.rendering.frame_diff import FrameDiff
from daily2048.ui.rendering.layout import (
    LayoutConstraints,
    LayoutRegions,
    RegionLayout,
    compute_layout,
    compute_min_window_size,
)
from daily2048.ui.rendering.overlay import NO_OVERLAY, BoardOverlay
from daily2048.ui.rendering.sidebar import SidebarContent, StyledLine
from daily2048.ui.rendering.text import wrap_text
from daily2048.ui.screens.base.base_screen import BaseScreen
from daily2048.ui.widgets.canvas import Canvas
from daily2048.ui.widgets.grid_widget import FRAME_SECONDS, GridWidget
from daily2048.ui.widgets.key_bar import KeyBar
from daily2048.ui.widgets.message_line import MessageLine
from daily2048.ui.widgets.sidebar import Sidebar

_MAX_MESSAGE_ROW_WIDTH = 78
_MAX_MESSAGE_ROWS = 4
_MIN_HEIGHT_FOR_FULL_SIDEBAR = 20


class BoardViewModel(NamedTuple):
    """Everything that a board screen shows."""

    board: Board
    sidebar: SidebarContent
    message: StyledLine = StyledLine("")
    message_action: str = ""
    """The action that a click on the message runs."""
    overlay: BoardOverlay = NO_OVERLAY


class BoardScreen(BaseScreen[None]):
    """Lays out and paints the view model that a subclass's `build_view_model` returns."""

    IS_FOOTER_REQUIRED = True
    RESERVED_MESSAGE_LENGTH = 76
    """Characters reserved for the message, so that the board does not move when it changes."""

    def __init__(self) -> None:
        super().__init__()
        self.message_line = MessageLine()
        self.key_bar = KeyBar()
        self.size_warning = MessageLine()
        self.timeline: Canvas | None = None
        self.layout_regions: LayoutRegions | None = LayoutRegions()
        """None while the window is too small for the board."""
        self.notices = NoticeStack()
        self._layout_constraints: LayoutConstraints | None = None
        self._region_layout = RegionLayout(self.update_layout_and_get_widget_regions)
        self._frame_timer: Timer | None = None
        self._pending_changes: list[Turn | Direction | None] = []
        self._is_paint_scheduled = False
        self._drag_start: Offset | None = None

    @cached_property
    def grid(self) -> GridWidget:
        return GridWidget()

    @cached_property
    def sidebar(self) -> Sidebar:
        return Sidebar()

    @property
    @override
    def layout(self) -> Layout:
        return self._region_layout

    @property
    def is_wide(self) -> bool:
        """Whether the sidebar is a column beside the board, and not a bar above it."""
        regions = self._compute_next_layout()
        return regions is None or regions.is_wide

    @property
    def has_short_sidebar(self) -> bool:
        """Whether the sidebar is a column with no unused rows."""
        return self.is_wide and self.app.size.height < _MIN_HEIGHT_FOR_FULL_SIDEBAR

    @property
    def is_footer_visible(self) -> bool:
        regions = self._compute_next_layout()
        return regions is None or bool(regions.footer)

    def build_view_model(self) -> BoardViewModel:
        """Return what the screen shows now. Called before each paint."""
        raise NotImplementedError

    def get_timeline_height(self, window: Size) -> int:
        """Return the rows that `timeline` needs in a window of size `window`."""
        return 0

    def get_button(self, action: str) -> Control:
        """Return the button for `action`. Raises KeyError unless it has a labelled binding."""
        is_enabled = bool(self.get_action_state(action))
        return convert_binding_to_control(self.labelled_bindings[action], is_enabled)

    def get_footer_controls(self) -> tuple[Control, ...]:
        """Return the visible bindings. A narrow window omits key groups, which have buttons."""
        is_wide = self.is_wide
        states = (
            (binding, self.get_action_state(action))
            for action, binding in self.labelled_bindings.items()
            if binding.show and (is_wide or not binding.group)
        )
        visible = ((binding, bool(state)) for binding, state in states if state is not False)
        return tuple(build_footer_controls(visible))

    @override
    def get_action_state(self, action: str) -> bool | None:
        # While the size warning hides the board, no action may change it.
        if self.layout_regions is None and action != "back" and not action.startswith("app."):
            return False
        return super().get_action_state(action)

    @override
    def consume_event(self, event: events.Event) -> bool:
        if isinstance(event, events.MouseEvent):
            is_consumed = isinstance(event, events.MouseUp) and self._try_run_clicked_move_button(
                event
            )
            self._track_and_dispatch_drag(event)
            return is_consumed
        if isinstance(event, events.Key) and self.layout_regions is None:
            active_binding = self.active_bindings.get(event.key)
            return not (active_binding and self.get_action_state(active_binding.binding.action))
        return False

    def handle_drag(self, start: Offset, end: Offset, is_released: bool) -> None:
        """Handle a drag between two screen offsets. A swipe on the board runs its move key."""
        direction = get_swipe_direction(end - start)
        if direction and is_released and self.grid.region.contains_point(start):
            for binding in self.labelled_bindings.values():
                if binding.id == direction.name.lower():
                    self.app.call_next(self.app.run_action, binding.action, self)

    def get_clicked_cell_unless_swipe(self, start: Offset, end: Offset) -> int | None:
        """Return the index of the cell at `start`, or None if the drag to `end` is a swipe."""
        return None if get_swipe_direction(end - start) else self.grid.get_cell_at(start)

    @override
    def compose(self) -> ComposeResult:
        yield self.grid
        yield self.sidebar
        yield from self.fill_widgets_and_compose_status_rows()

    def fill_widgets_and_compose_status_rows(self) -> Iterator[Canvas]:
        """Yield the widgets below the board, and fill every widget for the first layout."""
        self.copy_view_model_to_widgets()
        self.layout_regions = self._compute_next_layout()
        yield from self._get_status_row_widgets()

    def on_resize(self) -> None:
        self.refresh_view()

    def on_screen_resume(self) -> None:
        self._drag_start = None
        self.refresh_view()

    @override
    def refresh_view(self) -> None:
        """Schedule a paint after the queued keys, so that a burst paints only its last state."""
        if not self._is_paint_scheduled:
            self._is_paint_scheduled = self.app.call_later(self._update_widgets_and_start_animation)

    def queue_board_change_and_repaint(self, change: Turn | Direction | None) -> None:
        """Repaint after `change`: a move, a blocked direction, or None for no animation."""
        self._pending_changes.append(change)
        self.notices.dismiss_if_expired()
        self.refresh_view()

    def show_notice(self, text: str, tone: str = "accent") -> None:
        """Show `text` in the theme colour `tone` until it is dismissed or expires during play."""
        self.notices.add(StyledLine(sanitize_text(text), tone, bold=True))
        self.refresh_view()

    def action_dismiss_notice(self) -> None:
        self.notices.dismiss()
        self.refresh_view()

    def copy_view_model_to_widgets(self) -> None:
        """Copy a new view model into the widgets, without painting."""
        view_model, message_line = self.build_view_model(), self.message_line
        self.grid.board, self.grid.overlay = view_model.board, view_model.overlay
        self.sidebar.content = view_model.sidebar
        self.key_bar.controls = self.get_footer_controls()
        if notice := self.notices.current:
            message_line.line, message_line.action = notice, "dismiss_notice"
        else:
            message_line.line, message_line.action = view_model.message, view_model.message_action

    def update_layout_and_get_widget_regions(self, window: Size) -> dict[Widget, Region]:
        """Return the region of each visible widget in a window of size `window`."""
        self._layout_constraints = constraints = self._compute_constraints(window)
        regions = compute_layout(window, constraints)
        if (regions is None) != (self.layout_regions is None):
            self.refresh_view()
        self.layout_regions = regions
        if regions is None:
            width, height = compute_min_window_size(window, constraints._replace(message_rows=1))
            self.size_warning.line = StyledLine(
                f"This window is too small.\nThe {constraints.board_size} board needs "
                f"{width}x{height};\nthis is {window.width}x{window.height}."
            )
            self.call_after_refresh(self.size_warning.repaint_if_changed)
            return {
                self.size_warning: Region(0, 0, window.width, window.height - 1),
                self.key_bar: Region(0, window.height - 1, window.width, 1),
            }
        widget_regions: dict[Widget, Region] = {
            self.grid: regions.board,
            self.sidebar: regions.sidebar,
            self.message_line: regions.message,
            self.key_bar: regions.footer,
        }
        return widget_regions | ({self.timeline: regions.timeline} if self.timeline else {})

    def _get_status_row_widgets(self) -> list[Canvas]:
        rows: list[Canvas] = [self.message_line, self.key_bar, self.size_warning]
        return [*rows, self.timeline] if self.timeline else rows

    def _try_run_clicked_move_button(self, release: events.MouseUp) -> bool:
        """Run the move button that `release` completes a click on. Return whether there was one.

        A Click event would arrive after the keys and drags of the same read, and reorder the moves.
        """
        if self._drag_start is None or not self.layout_regions:
            return False
        action = self.sidebar.get_click_action(release.screen_offset)
        if "play_move" not in action or action != self.sidebar.get_click_action(self._drag_start):
            return False
        self.app.call_next(self.app.run_action, action, self)
        return True

    def _track_and_dispatch_drag(self, event: events.MouseEvent) -> None:
        # A widget's mouse capture would start too late for a release in the same read as its press.
        if isinstance(event, events.MouseDown):
            self._drag_start = event.screen_offset if event.button == 1 else None
        if (start := self._drag_start) is not None:
            is_released = isinstance(event, events.MouseUp)
            if is_released or not event.button:
                self._drag_start = None
            if self.layout_regions and (is_released or event.button):
                self.handle_drag(start, event.screen_offset, is_released)

    def _update_widgets_and_start_animation(self) -> None:
        self._is_paint_scheduled = False
        if not self.is_attached:
            return
        self.copy_view_model_to_widgets()
        if changes := self._pending_changes:
            # A burst of several moves is not animated.
            is_animated = len(changes) == 1 and self.app.screen is self
            change = changes[0] if is_animated and self.app.is_animation_enabled else None
            changes.clear()
            self.grid.start_or_stop_animation(change)
            self.sidebar.start_or_stop_points_animation(
                isinstance(change, Turn) and change.points > 0
            )
            if change and self._frame_timer is None:
                self._frame_timer = self.set_interval(FRAME_SECONDS, self._paint_frame)
        if self._layout_constraints != self._compute_constraints(self.app.size):
            self.grid.refresh(layout=True)
        self._paint_frame()

    def _paint_frame(self) -> None:
        frame_diff = FrameDiff(self)
        for canvas in (self.grid, self.sidebar, *self._get_status_row_widgets()):
            canvas.repaint_if_changed(frame_diff)
        frame_diff.write_to_terminal()
        is_animating = self.grid.is_animating or self.sidebar.is_animating
        if self._frame_timer and not (is_animating and self.layout_regions):
            self._frame_timer.stop()
            self._frame_timer = None

    def _compute_next_layout(self) -> LayoutRegions | None:
        """Return the regions that the next layout pass assigns for the current window size."""
        return compute_layout(self.app.size, self._compute_constraints(self.app.size))

    def _compute_constraints(self, window: Size) -> LayoutConstraints:
        row_width = max(1, min(window.width, _MAX_MESSAGE_ROW_WIDTH))
        reserved_rows = ceil(self.RESERVED_MESSAGE_LENGTH / row_width)
        text_rows = len(wrap_text(self.message_line.line.text, window.width))
        return LayoutConstraints(
            self.grid.board.size,
            min(_MAX_MESSAGE_ROWS, max(reserved_rows, text_rows)),
            self.get_timeline_height(window),
            self.IS_FOOTER_REQUIRED,
        )
