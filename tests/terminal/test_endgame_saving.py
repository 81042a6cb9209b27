"""An open endgame, in the installed command."""

import signal

from support.terminal import Terminal, encode_moves

from daily2048.engine import parse_board
from daily2048.training.endgame_store import (
    load_endgames_and_damaged_line_count,
    save_or_keep_more_advanced_endgame,
)
from daily2048.training.endgames import Endgame, Outcome

BOARD = parse_board("0,0,0,0/0,0,0,0/128,128,2,2/1024,512,256,8")


def test_sigkill_loses_no_move():
    endgame = Endgame("0000000a", 2048, BOARD, Outcome.MADE, moves="R")
    save_or_keep_more_advanced_endgame(endgame)
    with Terminal() as terminal:
        for expected, keys in (
            ("SCORE", "\x10"),
            ("Learn", "Endgames"),
            ("Endgames", "\r"),
            ("Resume", "\r"),
            ("Make 2048", encode_moves("D")),
        ):
            terminal.wait_for_text(expected)
            terminal.send(keys)
            terminal.wait_for_idle()
        terminal.wait_for_text(r"Moves +2")
        terminal.process.send_signal(signal.SIGKILL)
    assert load_endgames_and_damaged_line_count() == ([endgame._replace(moves="RD")], 0)
