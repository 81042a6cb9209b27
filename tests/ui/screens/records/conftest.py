import pytest


@pytest.fixture(autouse=True)
def set_day_after_lost_game(set_clock):
    set_clock("2028-03-01T12:00")
