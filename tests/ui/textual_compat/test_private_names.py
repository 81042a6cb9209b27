"""Only `ui.textual_compat` uses Textual's private names."""

import ast
import inspect
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

from textual.app import App
from textual.screen import Screen

import daily2048.ui

UI_DIRECTORY = Path(daily2048.ui.__file__).parent


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in ("_replace", "_make")


def iter_self_names(tree):
    """Yield the methods that `tree` defines and the attributes of `self` that it uses."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield node.name
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
            yield node.attr


@cache
def get_private_names(textual_module_name):
    tree = ast.parse(inspect.getsource(sys.modules[textual_module_name]))
    return set(filter(is_private, iter_self_names(tree)))


def get_inherited_private_names(*classes):
    modules = {base.__module__ for cls in classes for base in cls.__mro__}
    return set().union(*(get_private_names(m) for m in modules if m.startswith("textual.")))


def find_private_uses(path):
    """Yield private imports, inherited private members, and private members of other objects."""
    tree = ast.parse(path.read_text("utf-8"))
    app_and_screen_names = get_inherited_private_names(App, Screen)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                parts = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
                if parts[0] == "textual" and any(map(is_private, parts)):
                    yield ".".join(parts)
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") != "self":
            yield from {node.attr} & app_and_screen_names
        elif isinstance(node, ast.ClassDef) and node in tree.body:
            parts = path.relative_to(UI_DIRECTORY).with_suffix("").parts
            cls = getattr(import_module(".".join(("daily2048.ui", *parts))), node.name)
            yield from set(iter_self_names(node)) & get_inherited_private_names(cls)


def test_no_other_package_uses_a_private_name():
    paths = (path for path in UI_DIRECTORY.rglob("*.py") if path.parent.name != "textual_compat")
    assert [(path.name, name) for path in paths for name in find_private_uses(path)] == []


def test_each_kind_of_use_is_detected():
    directory = UI_DIRECTORY / "textual_compat"
    assert {"textual._time.get_time", "_bindings"} <= {
        *find_private_uses(directory / "private_api.py")
    }
    assert "_timeout_time" in find_private_uses(directory / "paste_detection.py")
