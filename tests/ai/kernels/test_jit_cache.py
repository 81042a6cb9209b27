"""Compiled kernels are cached on disk, and no state of that cache breaks them."""

import importlib
import sys

import numba
import pytest
from numba.core import event

from daily2048.ai.kernels import jit
from daily2048.ai.kernels.cache import ChecksumWriter, create_and_clean_kernel_cache_directory

HEADER = "from daily2048.ai.kernels.jit import kernel\n"
CALLEE_SOURCE = HEADER + "@kernel\ndef add(number):\n    return number + {}\n"
CALLER_SOURCE = (
    HEADER + "from callee import add\n@kernel\ndef double(number):\n    return 2 * add(number)\n"
)


@pytest.fixture
def run_kernels(tmp_path, monkeypatch):
    """Return a function that imports two kernels as a new process would, and calls them.

    It returns the result, and whether the machine code came from the cache.
    """
    sources = tmp_path / "sources"
    sources.mkdir()
    (sources / "callee.py").write_text(CALLEE_SOURCE.format(1))
    (sources / "caller.py").write_text(CALLER_SOURCE)
    monkeypatch.syspath_prepend(sources)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def run_kernels():
        directory = create_and_clean_kernel_cache_directory(
            sources, [tmp_path / "first", tmp_path / "second"]
        )
        monkeypatch.setattr(jit, "_CACHE_DIRECTORY", directory)
        with event.install_listener("numba:compiler_lock", ChecksumWriter(directory or sources)):
            double = importlib.import_module("caller").double
            result = double(20)
        del sys.modules["caller"], sys.modules["callee"]
        return result, bool(double.stats.cache_hits)

    return run_kernels


def zero_middle_third(content):
    third = len(content) // 3
    return content[:third] + bytes(third) + content[2 * third :]


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc", "*.crc"])
@pytest.mark.parametrize("corrupt", [lambda content: b"", zero_middle_third])
def test_a_damaged_cache_is_rebuilt(run_kernels, tmp_path, pattern, corrupt):
    assert run_kernels() == (42, False)
    for path in tmp_path.rglob(pattern):
        path.write_bytes(corrupt(path.read_bytes()))
    assert run_kernels() == (42, False)
    assert run_kernels() == (42, True)


def test_changing_a_callee_recompiles_its_caller_and_deletes_the_old_cache(run_kernels, tmp_path):
    run_kernels()
    (tmp_path / "sources" / "callee.py").write_text(CALLEE_SOURCE.format(30))
    assert run_kernels() == (100, False)
    assert len(list((tmp_path / "first").iterdir())) == 1


def test_the_second_directory_is_used_if_the_first_is_unwritable(run_kernels, tmp_path):
    (tmp_path / "first").write_text("not a directory")
    assert [run_kernels(), run_kernels()] == [(42, False), (42, True)]


def test_kernels_run_without_a_writable_directory(run_kernels, tmp_path):
    for name in ("first", "second"):
        (tmp_path / name).write_text("not a directory")
    assert [run_kernels(), run_kernels()] == [(42, False)] * 2


def test_numbas_own_cache_setting_is_restored(run_kernels, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", "chosen by the application")
    run_kernels()
    assert numba.config.CACHE_DIR == "chosen by the application"
