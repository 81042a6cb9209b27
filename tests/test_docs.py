"""The examples in the README and the docs work as written, and their links resolve."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from daily2048.config.settings import load_settings_and_errors
from daily2048.config.tile_sets import load_tile_set
from daily2048.formats.export import parse_export
from daily2048.formats.log import parse_and_replay_log
from daily2048.storage.paths import get_settings_path, get_tile_sets_directory

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def find_code_blocks(language, pages=PAGES):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for page in pages for block in pattern.findall(page.read_text("utf-8"))]


@pytest.mark.parametrize("code", find_code_blocks("python"), ids=lambda code: code[:30])
def test_python_examples_run(code):
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


@pytest.mark.parametrize("session", find_code_blocks("console"), ids=lambda session: session[:30])
def test_console_examples_print_what_is_shown(session):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        env = {**os.environ, "PATH": path}
        assert subprocess.check_output(command, shell=True, encoding="utf-8", env=env) == expected


def test_the_example_files_load():
    settings, tiles = find_code_blocks("toml", [ROOT / "docs/settings.md"])
    get_tile_sets_directory().mkdir(parents=True)
    get_settings_path().write_text(settings)
    (get_tile_sets_directory() / "tea.toml").write_text(tiles)
    assert load_settings_and_errors()[1] == []
    assert load_tile_set("tea").labels[8] == "Pot"
    log, export = find_code_blocks("text", [ROOT / "docs/development/formats.md"])
    assert not parse_and_replay_log("p00000000", log.encode()).damaged
    assert parse_export(export).position.score == 4


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
