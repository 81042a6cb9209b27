import sys
import time
from datetime import timedelta

import pytest

from daily2048.game import clock


@pytest.mark.skipif(sys.platform == "win32", reason="needs tzset")
@pytest.mark.parametrize(
    ("zone", "timestamp", "hours"),
    [
        ("GMT0BST,M3.5.0/1,M10.5.0", "2027-03-28", 23),
        ("GMT0BST,M3.5.0/1,M10.5.0", "2027-10-31", 25),
        ("EET-2EEST,M4.5.5/0,M10.5.4/24", "2027-04-29T23:30", 0.5),  # Cairo skips midnight.
        ("EET-2EEST,M4.5.5/0,M10.5.4/24", "2027-10-28T23:30+03:00", 1.5),
        ("CST5CDT,M3.2.0/0,M11.1.0/1", "2027-11-06T23:30", 0.5),  # Havana has it twice.
    ],
)
def test_the_countdown_allows_for_daylight_saving(set_clock, zone, timestamp, hours):
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            set_clock(timestamp)
            assert clock.get_time_until_next_puzzle() == timedelta(hours=hours)
    finally:
        time.tzset()
