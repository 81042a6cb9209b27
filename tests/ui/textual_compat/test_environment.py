"""The colour depth that follows from the environment."""

import os
from unittest.mock import patch

import pytest

from daily2048.ui.textual_compat.environment import configure_streams_and_environment
from daily2048.ui.theme.palette import ColourDepth
from daily2048.ui.theme.textual_theme import detect_colour_depth


@pytest.mark.parametrize(
    ("env", "expected"),
    [
        *(
            ({"TERM": term}, ColourDepth.TRUECOLOR)
            for term in ("alacritty", "foot", "foot-extra", "xterm-ghostty", "xterm-kitty")
        ),
        ({"TERM": "xterm-256color"}, ColourDepth.EIGHT_BIT),
        ({"TERM": "xterm-256color", "NO_COLOR": ""}, ColourDepth.EIGHT_BIT),
        ({"TERM": "foot", "NO_COLOR": "1"}, ColourDepth.NONE),
        ({"TERM": "linux"}, ColourDepth.SIXTEEN),
    ],
    ids=str,
)
@pytest.mark.skipif(os.name == "nt", reason="the Windows console does not use TERM")
def test_colour_depth_without_colorterm(env, expected):
    with patch.dict(os.environ, env, clear=True):
        configure_streams_and_environment()
        assert detect_colour_depth() is expected
