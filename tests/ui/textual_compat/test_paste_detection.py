"""Paste detection, with a simulated clock."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from daily2048.config.keys import DEFAULT_KEYS
from daily2048.ui.textual_compat import paste_detection

EXPORT = "daily2048 game 1;\rmode: daily;\rseed: 2027-01-02;\rmoves:\rLDRULDLDDDLL;\rend."


def parse_reads(*reads, gap_seconds=0.0, final_wait_seconds=1.0):
    """Return the events from `reads`: a key as its name, and a paste as a one-item list."""
    messages, now = [], 0.0
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(paste_detection, "get_current_event_clock_time", lambda: now)
        parser = paste_detection.PasteDetectingParser(lambda: DEFAULT_KEYS)
        for count, data in enumerate(reads, 1):
            messages += parser.feed(data)
            now += final_wait_seconds if count == len(reads) else gap_seconds
            messages += parser.tick()
    key_and_paste_events = (m for m in messages if isinstance(m, events.Key | events.Paste))
    return [m.key if isinstance(m, events.Key) else [m.text] for m in key_and_paste_events]


@pytest.mark.parametrize(
    "text",
    [EXPORT, "hello", "ls -la", "shall we", "LDRULDLDDDLL", "https://a.b", "sad\rdad\r", "привет"],
)
def test_text_becomes_a_paste(text):
    assert parse_reads(text) == [[text]]


@pytest.mark.parametrize("burst", ["ad", "WASD", "wasdq", "uuuu", "wauuusdq", "xxx", "wasdwaesdwa"])
def test_keys_stay_keys(burst):
    assert parse_reads(burst) == list(burst)


@given(st.lists(st.text("wasdhjkl", min_size=1), min_size=1), st.sampled_from([0, 0.01, 0.1]))
def test_move_keys_arrive_in_order_for_any_split(reads, gap_seconds):
    assert parse_reads(*reads, gap_seconds=gap_seconds) == list("".join(reads))


@given(st.sets(st.integers(2, len(EXPORT) - 1)))
def test_a_paste_is_one_event_for_any_split(split_indices):
    boundaries = [0, *sorted(split_indices), len(EXPORT)]
    assert parse_reads(*(EXPORT[a:b] for a, b in pairwise(boundaries)), gap_seconds=0.01) == [
        [EXPORT]
    ]


def test_a_paste_survives_a_slow_link_and_a_moving_mouse():
    reads = EXPORT[:20], "\x1b[<35;5;5M" + EXPORT[20:-1], EXPORT[-1]
    assert parse_reads(*reads, gap_seconds=0.2) == [[EXPORT]]


def test_of_a_paste_sent_a_character_at_a_time_only_the_first_is_a_key():
    assert parse_reads(*EXPORT, gap_seconds=0.005) == ["d", [EXPORT[1:]]]


def test_typed_keys_arrows_and_runs_of_move_keys_are_not_delayed():
    assert parse_reads(*"daily", gap_seconds=0.05, final_wait_seconds=0) == list("daily")
    assert parse_reads("\x1b[A\x1b[B", "wasd", final_wait_seconds=0) == ["up", "down", *"wasd"]


def test_a_key_right_after_a_short_paste_stays_a_key():
    assert parse_reads("oops", "w", "oops", "\x1b[A", gap_seconds=0.1, final_wait_seconds=0) == [
        ["oops"],
        "w",
        ["oops"],
        "up",
    ]


def test_a_line_typed_into_a_field_keeps_its_enter():
    assert parse_reads("\x10theme\r") == ["ctrl+p", ["theme"], "enter"]
