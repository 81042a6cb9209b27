import io
import sys

import pytest
from support.games import LOST_GAME

from daily2048.cli import main


@pytest.fixture
def run_command(capsysbinary, monkeypatch, set_clock):
    """Return a function that runs a command on LOST_GAME's date and checks its exit status.

    It returns standard output, or on failure the one-line error. Both streams of the last call are
    also in its attributes `stdout` and `stderr`.
    """
    set_clock(LOST_GAME["seed"])

    def call_main(*arguments, stdin=b"", status=0, may_print=False):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        assert main([str(argument) for argument in arguments]) == status
        stdout, stderr = (text.decode().replace("\r\n", "\n") for text in capsysbinary.readouterr())
        call_main.stdout, call_main.stderr = stdout, stderr
        if status:
            assert stderr.count("\n") == 1
            assert may_print or not stdout
        return stderr if status else stdout

    return call_main
