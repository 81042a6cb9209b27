"""The exit status of `run_app`."""

from functools import partialmethod

import pytest

from daily2048.game import clock
from daily2048.session.session import Session
from daily2048.ui import launch
from daily2048.ui.app import Daily2048App


def raise_runtime_error():
    raise RuntimeError("injected failure")


@pytest.mark.parametrize(
    ("end_app", "expected_status"),
    [
        (lambda app: app.exit(), 0),
        (lambda app: app.call_later(raise_runtime_error), 1),
        (lambda app: app.call_later(app.panic, "failure in a driver thread"), 1),
    ],
    ids=["quit", "exception", "panic"],
)
def test_only_a_crash_gives_a_non_zero_status(monkeypatch, end_app, expected_status):
    async def run_auto_pilot(pilot):
        end_app(pilot.app)

    run_headless = partialmethod(Daily2048App.run, headless=True, auto_pilot=run_auto_pilot)
    monkeypatch.setattr(Daily2048App, "run", run_headless)
    monkeypatch.setattr(launch, "configure_streams_and_environment", lambda: None)
    assert launch.run_app(Session(clock.today().isoformat())) == expected_status
