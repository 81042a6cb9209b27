"""Seeking and automatic playback through a game: the base class of the viewer."""

from typing import override

from textual.geometry import Offset, clamp
from textual.timer import Timer

from daily2048.game.game import Game
from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key
from daily2048.ui.input.playback_speed import PlaybackSpeed
from daily2048.ui.screens.base.board_screen import BoardScreen
from daily2048.ui.widgets.grid_widget import FRAME_SECONDS
from daily2048.ui.widgets.timeline import Timeline

_MIN_MILESTONE_TILE = 8


class PlaybackScreen(BoardScreen):
    """Shows the position of `game` before the move `move_index`, starting at the final position."""

    BINDINGS = [
        bind_key("home", "seek_start", "Start", show=False),
        bind_key("end", "seek_end", "End", show=False),
        bind_key("pageup", "step(-50)", "Back 50 moves", show=False),
        bind_key("pagedown", "step(50)", "Forward 50 moves", show=False),
        bind_key("space", "play"),
        bind_key("space", "pause"),
        bind_configurable_key("autoplay", "play", "Watch", show=False),
        bind_configurable_key("autoplay", "pause", "Pause", show=False),
        bind_configurable_key("slower", "change_speed(-1)", "Slower", show=False),
        bind_configurable_key("faster", "change_speed(1)", "Faster", show=False),
    ]

    timeline: Timeline

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.move_count = self.move_index = game.position.move_count
        self.timeline = Timeline(self.move_count, _map_move_counts_to_new_highest_tiles(game))
        self.speed = PlaybackSpeed()
        self.has_sought = False
        """Whether the player has chosen a position."""
        self._playback_timer: Timer | None = None

    @property
    def is_playing(self) -> bool:
        return self._playback_timer is not None

    def pause_and_seek_to_move(self, move_index: int) -> None:
        """Pause, and show the position before `move_index`, which is clamped to the game."""
        self.action_pause()
        self._show_position(move_index)

    @override
    def copy_view_model_to_widgets(self) -> None:
        self.timeline.move_index = self.move_index
        super().copy_view_model_to_widgets()

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("play", "pause") or self.is_playing == (action == "pause")

    @override
    def handle_drag(self, start: Offset, end: Offset, is_released: bool) -> None:
        if self.timeline.region.contains_point(start):
            self.pause_and_seek_to_move(self.timeline.get_move_index_at(end, is_click=end == start))
        super().handle_drag(start, end, is_released)

    def on_screen_suspend(self) -> None:
        self.action_pause()

    def action_step(self, move_delta: int) -> None:
        self.pause_and_seek_to_move(self.move_index + move_delta)

    def action_seek_start(self) -> None:
        self.pause_and_seek_to_move(0)

    def action_seek_end(self) -> None:
        self.pause_and_seek_to_move(self.move_count)

    def action_previous_marker(self) -> None:
        earlier = (
            index for index in self._list_milestone_and_marker_indexes() if index < self.move_index
        )
        self.pause_and_seek_to_move(max(earlier, default=0))

    def action_next_marker(self) -> None:
        later = (
            index for index in self._list_milestone_and_marker_indexes() if index > self.move_index
        )
        self.pause_and_seek_to_move(min(later, default=self.move_count))

    def action_play(self) -> None:
        self.pause_and_seek_to_move(0 if self.move_index == self.move_count else self.move_index)
        interval = max(FRAME_SECONDS, self.speed.seconds_per_move)
        self._playback_timer = self.set_interval(interval, self._advance_playback)

    def action_pause(self) -> None:
        if self._playback_timer:
            self._playback_timer.stop()
            self._playback_timer = None
        self.refresh_view()

    def action_change_speed(self, step_count: int) -> None:
        self.speed.step_speed_preset(step_count)
        if self.is_playing:
            self.action_play()
        else:
            self.show_notice(f"Speed: {self.speed}")

    def _list_milestone_and_marker_indexes(self) -> list[int]:
        return [*self.timeline.milestones, *(marker.move_index for marker in self.timeline.markers)]

    def _show_position(self, move_index: int) -> None:
        move_index, previous_index = clamp(move_index, 0, self.move_count), self.move_index
        self.has_sought = True
        if move_index != previous_index:
            self.move_index = move_index
            is_next = move_index == previous_index + 1
            self.queue_board_change_and_repaint(
                self.game.get_turn(previous_index) if is_next else None
            )

    def _advance_playback(self) -> None:
        move_delta = max(1, round(self.speed.moves_per_second * FRAME_SECONDS))
        self._show_position(self.move_index + move_delta)
        if self.move_index == self.move_count:
            self.action_pause()


def _map_move_counts_to_new_highest_tiles(game: Game) -> dict[int, int]:
    """Return each new highest tile of `game`, by the number of moves that it took."""
    tile = max(_MIN_MILESTONE_TILE, 2 * game.get_position(0).board.highest_tile)
    milestones = {}
    while tile <= game.position.board.highest_tile:
        milestones[game.count_moves_to_tile(tile)] = tile
        tile *= 2
    return milestones
