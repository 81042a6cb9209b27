"""The installed commands `analyse` and `review`, in a pseudo-terminal."""

import pytest
from support.games import build_game, generate_random_moves
from support.terminal import Shell, Terminal, encode_moves

from daily2048.engine import Puzzle
from daily2048.formats.challenge import encode_challenge
from daily2048.game.header import Header, Mode
from daily2048.repository.move_log import get_log_signatures_by_id


def test_keys_typed_during_start_up_never_move_the_daily():
    with Terminal("analyse", "--board", "0000000000001100") as terminal:

        def is_open():
            terminal.send(encode_moves("LDRU"))
            return "Analysis" in terminal.text

        terminal.wait_until(is_open)
    assert not get_log_signatures_by_id()


@pytest.mark.parametrize(
    ("command", "expected_text"), [("analyse", "Analysis"), ("review", "ACCURACY")]
)
def test_piped_game_opens_and_the_keyboard_works(home, command, expected_text):
    game = build_game(Header(Mode.PRACTICE, Puzzle("s")), generate_random_moves("s", 5))
    (home / "game.txt").write_text(encode_challenge(game))
    with Shell() as shell:
        shell.run_command(
            f"cat {home / 'game.txt'} | daily2048 {command} -; echo status $?", expected_text
        )
        shell.send("\x11")  # Ctrl+Q
        shell.wait_for_text("status 0")
