import errno
import os
import subprocess
import sys

import pytest

from daily2048.session.session import SaveState, Session
from daily2048.storage.cache import Cache
from daily2048.storage.locks import is_game_locked, try_lock_game
from daily2048.training.lesson_progress import load_passed_lessons, mark_lesson_passed

GAME_ID = "2027-01-02"

LOCK_AND_CRASH = f"""
import fcntl, os
from daily2048.storage.cache import Cache
from daily2048.storage.locks import try_lock_game
def fail_flock(*_):
    raise OSError({errno.ENOLCK}, "No locks available")
fcntl.flock = fail_flock
lock = try_lock_game("{GAME_ID}")
os._exit(0 if lock else 1)
"""


@pytest.fixture(params=["working", "ENOLCK", "ENOTSUP"])
def patch_flock(request, monkeypatch):
    """Leave flock and lockf working, or make them fail with the errno that the parameter names."""
    if request.param == "working":
        return
    error_number = getattr(errno, request.param)

    def fail_flock(*_):
        raise OSError(error_number, os.strerror(error_number))

    for name in ("flock", "lockf"):
        monkeypatch.setattr(pytest.importorskip("fcntl"), name, fail_flock)


def test_a_lock_is_exclusive_until_it_is_released(patch_flock):
    assert not is_game_locked(GAME_ID)
    lock = try_lock_game(GAME_ID)
    assert is_game_locked(GAME_ID)
    assert try_lock_game(GAME_ID) is None
    lock.release()
    assert not is_game_locked(GAME_ID)


def test_a_move_is_saved(patch_flock, set_clock):
    set_clock(GAME_ID)
    session = Session(GAME_ID)
    assert session.apply_and_save_event("D")
    assert session.save_state is SaveState.SAVED
    session.close()
    assert Session(GAME_ID).game.position.move_count == 1


@pytest.mark.parametrize("patch_flock", ["ENOLCK"], indirect=True)
def test_the_pid_file_of_a_crashed_process_is_reclaimed(patch_flock):
    subprocess.run([sys.executable, "-c", LOCK_AND_CRASH], check=True)
    assert try_lock_game(GAME_ID) is not None


def test_records_and_cache_entries_are_saved(patch_flock, monkeypatch, home):
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "Zoë 100%41 #1"))
    mark_lesson_passed("merge")
    assert load_passed_lessons() == {"merge"}
    Cache("test").put("key", b"value")
    assert Cache("test").get("key") == b"value"
