"""Stopping, resuming and killing the game from a real shell."""

import os
import re
import shutil
import signal

import pytest
from support.games import generate_random_moves
from support.terminal import Shell, Terminal, encode_moves

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")


def stop_job(shell, stop_method):
    if stop_method == "ctrl+z":
        shell.send("\x1a")
    else:
        os.killpg(shell.foreground_group_id, signal.SIGSTOP)
    shell.wait_for_prompt()
    shell.wait_for_text("Stopped")


def kill_job(shell, group_id):
    """Bash can miss the exit of a stopped job until it next waits for a program."""
    wait_loop = f"while kill -0 {group_id} 2>&-; do sleep 0.02; done"
    shell.send(f"kill %1; {wait_loop}; echo gone $((1 + 1))\n")
    shell.wait_until(lambda: b"gone 2" in shell.output)


@pytest.mark.parametrize(
    ("command", "stop_method"), [("daily2048", "SIGSTOP"), ("sh -c 'daily2048; exit'", "ctrl+z")]
)
def test_a_stopped_game_comes_back_plays_and_quits(daily_seed, command, stop_method):
    with Shell() as shell:
        shell.run_command(command, "SCORE")
        stop_job(shell, stop_method)
        assert stop_method == "SIGSTOP" or shell.is_restored
        shell.run_command("bg; wait %1; echo stopped $((1 + 1)) times", "stopped 2 times")
        shell.run_command("fg", "SCORE")
        shell.send(encode_moves(generate_random_moves(daily_seed, 2)))
        shell.wait_for_text(r"Moves +2")
        shell.send("q")
        shell.wait_for_prompt()
        shell.run_command("echo status $?", "status 0")
        assert shell.is_restored


@pytest.mark.parametrize("stop_method", ["SIGSTOP", "ctrl+z"])
def test_a_stopped_game_can_be_killed(stop_method):
    with Shell() as shell:
        shell.run_command("daily2048", "SCORE")
        group_id = shell.foreground_group_id
        stop_job(shell, stop_method)
        kill_job(shell, group_id)
        assert shell.is_restored


def test_the_signals_that_timeout_sends_end_the_game():
    with Terminal() as terminal:
        terminal.wait_for_text("SCORE")
        terminal.process.send_signal(signal.SIGTERM)
        terminal.process.send_signal(signal.SIGCONT)
        assert terminal.wait_for_exit() == 0
        assert terminal.is_restored


def test_a_game_started_in_the_background_waits_there_and_can_be_killed():
    """In a script, `timeout` runs its command in a background process group."""
    with Shell() as shell:
        shell.run_command("daily2048 & wait %1; echo job $! waits", r"job \d+ waits")
        group_id = int(re.search(r"job (\d+) waits", shell.text)[1])
        kill_job(shell, group_id)
        assert b"\x1b[?1049h" not in shell.output


def test_without_a_shell_to_resume_it_ctrl_z_leaves_the_game_running(daily_seed):
    with Terminal() as terminal:
        terminal.wait_for_text("SCORE")
        terminal.send("\x1a")
        terminal.wait_until(lambda: terminal.output.count(b"\x1b[?2004h") == 2)
        terminal.send(encode_moves(generate_random_moves(daily_seed, 1)))
        terminal.wait_for_text(r"Moves +1")
