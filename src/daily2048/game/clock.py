"""The local date and time. The local date is the seed of the daily puzzle."""

import re
from datetime import date, datetime, time, timedelta

from daily2048.errors import InputError, quote_input


def now() -> datetime:
    """Return the local time with its UTC offset. Tests replace this function."""
    return datetime.now().astimezone()


def today() -> date:
    return now().date()


def get_timestamp() -> str:
    """Return the local time in ISO 8601, to the second."""
    return now().isoformat(timespec="seconds")


def get_time_until_next_puzzle() -> timedelta:
    """Return the time until the date changes. Daylight saving can skip or repeat midnight."""
    current_time = now()
    midnight = datetime.combine(current_time.date() + timedelta(days=1), time())
    candidates = [midnight.replace(fold=fold).timestamp() for fold in (0, 1)]
    rollover_timestamp = min(
        timestamp
        for timestamp in candidates
        if timestamp > current_time.timestamp()
        and date.fromtimestamp(timestamp) > current_time.date()
    )
    return timedelta(seconds=rollover_timestamp - current_time.timestamp())


def get_minutes_until_next_puzzle() -> int:
    """Return the minutes until the date changes, rounded up so that the result is never 0."""
    return -(-get_time_until_next_puzzle() // timedelta(minutes=1))


def parse_daily_seed_date(seed: str) -> date | None:
    """Return the date whose daily has exactly this `seed`, or None."""
    try:
        day = date.fromisoformat(seed)
    except ValueError:
        return None
    return day if day.isoformat() == seed else None


def parse_date(text: str) -> date:
    """Parse YYYY-MM-DD, also with '/' or '.' and without leading zeros. Raises InputError."""
    if match := re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text.strip()):
        year, month, day = match.groups()
        if parsed := parse_daily_seed_date(f"{year}-{month:0>2}-{day:0>2}"):
            return parsed
    raise InputError(f"{quote_input(text)} is not a date in the form YYYY-MM-DD")


def parse_date_or_today(text: str) -> date:
    """Parse a date or the word 'today'. Raises InputError."""
    return today() if text.strip().lower() == "today" else parse_date(text)


def format_date(day: date) -> str:
    """Format `day` as 'Sat 2 Jan 2027'."""
    return f"{day:%a} {day.day} {day:%b %Y}"
