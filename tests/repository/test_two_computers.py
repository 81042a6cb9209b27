"""Two computers with their own caches, whose games directories a sync tool copies either way."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.games import LOST_GAME, load_summaries, read_logged_events

from daily2048.session.session import Session
from daily2048.storage.paths import get_games_directory

DAY = LOST_GAME["seed"]

step_strategy = st.tuples(
    st.integers(0, 1),
    st.sampled_from(["play", "play", "close", "kill", "send", "send", "list"]),
    st.text("LRUDLRUDLRUD!", min_size=1, max_size=12),
)


class Computer:
    def __init__(self, home):
        self.home, self.session = home, None

    @contextmanager
    def activate(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("XDG_DATA_HOME", str(self.home / "data"))
            patch.setenv("XDG_CACHE_HOME", str(self.home / "cache"))
            patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(self.home))
            yield

    def play(self, events):
        """Return the moves of the game afterwards."""
        with self.activate():
            self.session = self.session or Session(DAY)
            for event in events:
                self.session.apply_and_save_event(event)
            self.session.fsync_log_and_write_snapshot()
            return "".join(self.session.game.moves)

    def stop(self, is_killed=False):
        if self.session:
            with self.activate():
                self.session.release_lock() if is_killed else self.session.close()
        self.session = None

    def send_files(self, other):
        with other.activate():
            target_directory = get_games_directory()
        with self.activate():
            if get_games_directory().exists():
                shutil.copytree(get_games_directory(), target_directory, dirs_exist_ok=True)
        with other.activate():
            # The receiver sees each version, in its open window or when it next reads the history.
            if other.session:
                other.session.synchronize_file()
                other.session.fsync_log_and_write_snapshot()
            else:
                load_summaries()

    def list_games(self):
        with self.activate():
            summaries = load_summaries()
            assert not any(summary.damaged for summary in summaries)
            return {summary.id: read_logged_events(summary.id) for summary in summaries}


@settings(max_examples=settings().max_examples // 4)
@given(st.lists(step_strategy, min_size=4, max_size=12))
def test_both_computers_converge_and_keep_every_move(steps):
    with TemporaryDirectory() as directory:
        computers = [Computer(Path(directory, name)) for name in "ab"]
        played_moves = []
        for index, action, events in steps:
            computer = computers[index]
            if action == "play":
                played_moves.append(computer.play(events))
            elif action == "send":
                computer.send_files(computers[1 - index])
            elif action == "list":
                computer.list_games()
            else:
                computer.stop(is_killed=action == "kill")
        for computer in computers:
            computer.stop()
        for index in (0, 1, 0, 1):
            computers[index].send_files(computers[1 - index])
        games, other_games = (computer.list_games() for computer in computers)
        assert games == other_games
        for moves in filter(None, played_moves):
            assert any(events.startswith(moves) for events in games.values()), moves
