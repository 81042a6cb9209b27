"""Launching the daily imports no other screen."""

import subprocess
import sys

DEFERRED_MODULES = (
    "._data_table",
    "._text_area",
    "._footer",
    ".base.dialog",
    ".screens.dialogs",
    ".screens.records",
    ".screens.learn",
    ".screens.viewer",
    ".screens.study",
    ".navigation",
    ".services.hint",
    ".services.grading",
    ".services.insights",
    ".worker.client",
)


def test_the_app_imports_no_other_screen_and_no_heavy_widget():
    code = "import sys, daily2048.ui.launch; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [module for module in modules if any(name in module for name in DEFERRED_MODULES)] == []
