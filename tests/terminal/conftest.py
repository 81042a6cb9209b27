import pytest

from daily2048.game import clock


@pytest.fixture
def daily_seed():
    return clock.today().isoformat()
