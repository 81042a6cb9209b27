"""Translating X10 mouse reports."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daily2048.ui.textual_compat.protocols import X10MouseTranslator


def translate_in_chunks(data, split_indices=()):
    translator = X10MouseTranslator()
    boundaries = [0, *sorted(split_indices), len(data)]
    return b"".join(translator.translate(data[start:end]) for start, end in pairwise(boundaries))


@pytest.mark.parametrize(
    ("payload", "expected"),
    [
        (b" !!", b"<0;1;1M"),
        (b"#\x98\x34", b"<0;120;20m"),
        (b"C\xc3\xa9", b"<35;163;137M"),
        (b"`\xff!", b"<64;223;1M"),
        (b"C\x00!", b"<35;0;1M"),
    ],
    ids=["press", "release", "motion that is valid UTF-8", "wheel", "past column 223"],
)
@given(split_indices=st.sets(st.integers(0, 14)))
def test_reports_become_sgr_for_any_split(payload, expected, split_indices):
    data = b"a\x1b[M" + payload + b"\x1b[M" + payload + b"Mw"
    assert translate_in_chunks(data, split_indices) == b"a" + (b"\x1b[" + expected) * 2 + b"Mw"


@given(
    st.lists(st.sampled_from([b"\x1b", b"[", b"M", b"A", b"\xff", b"\n"])),
    st.sets(st.integers(0, 20)),
)
def test_other_input_passes_unchanged_and_at_once(parts, split_indices):
    data = b"".join(parts).replace(b"\x1b[M", b"\x1b[A")
    assert translate_in_chunks(data, split_indices) == data
