import sys
from datetime import datetime

import pytest
from hypothesis import HealthCheck, settings

from daily2048.game import clock
from daily2048.storage.paths import get_cache_directory, get_config_directory, get_data_directory

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("seeded"), derandomize=False, max_examples=5000
)
settings.load_profile("seeded")


# These need pseudo-terminals and POSIX signals.
collect_ignore = ["terminal"] if sys.platform == "win32" else []


def redirect_directories(monkeypatch, home):
    """Put every directory under `home`, by environment variables that subprocesses inherit."""
    for kind in ("DATA", "CONFIG", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    # Windows has one directory for all three kinds, so tests get paths from `storage.paths`.
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "data"))
    for directory in (get_data_directory(), get_config_directory(), get_cache_directory()):
        if not directory.is_relative_to(home):
            pytest.exit(f"the tests would write to {directory}; upgrade platformdirs", returncode=1)


@pytest.fixture(autouse=True, scope="session")
def isolate_session_directories(tmp_path_factory):
    with pytest.MonkeyPatch.context() as monkeypatch:
        redirect_directories(monkeypatch, tmp_path_factory.mktemp("home"))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Give each test its own directories, and return their parent."""
    redirect_directories(monkeypatch, tmp_path)
    return tmp_path


@pytest.fixture(autouse=True)
def disable_windows_console_detection(monkeypatch):
    """Make Rich choose colours from the environment, not from the Windows console."""
    monkeypatch.setattr("rich.console.WINDOWS", False)


@pytest.fixture
def set_clock(monkeypatch):
    """Return a function that sets this process's local time from an ISO 8601 string."""

    def set_time(timestamp):
        monkeypatch.setattr(clock, "now", lambda: datetime.fromisoformat(timestamp).astimezone())

    return set_time
