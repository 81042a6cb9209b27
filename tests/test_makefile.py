"""`make play`, against shell scripts that stand in for Python, pip and the installed command."""

import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")

ROOT = Path(__file__).parents[1]
CURRENT_PYTHON = """
[ "$1" = -c ] && exit 0
rm -rf .venv && mkdir -p .venv/bin && cp "$0" .venv/bin/python && cp pip daily2048 .venv/bin
"""


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def run_make_play(directory, python):
    command = ["make", "play", f"PYTHON=./{python}"]
    return subprocess.run(command, cwd=directory, capture_output=True, text=True)


@pytest.fixture
def checkout(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    write_script(tmp_path / "old-python", "exit 1")
    write_script(tmp_path / "python", CURRENT_PYTHON)
    write_script(tmp_path / "pip", "")
    write_script(tmp_path / "daily2048", "echo game started")
    return tmp_path


def test_an_old_python_is_rejected_and_leaves_no_environment(checkout):
    result = run_make_play(checkout, "old-python")
    assert result.returncode != 0
    assert "needs Python 3.15" in result.stderr
    assert not (checkout / ".venv").exists()


def test_an_environment_with_an_old_python_is_replaced(checkout):
    write_script(checkout / ".venv/bin/python", "exit 1")
    write_script(checkout / ".venv/bin/pip", "exit 1")
    output = run_make_play(checkout, "python").stdout
    assert "game started" in output
    assert "light game" not in output


def test_without_a_numba_wheel_the_light_game_starts(checkout):
    write_script(checkout / "pip", 'case "$*" in *"[ai]"*) echo no wheel >&2; exit 1;; esac')
    result = run_make_play(checkout, "python")
    assert "You have the light game" in result.stdout
    assert "game started" in result.stdout
    assert result.stderr == ""
