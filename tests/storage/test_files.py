import errno
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from daily2048.errors import describe_os_error, format_error
from daily2048.storage.files import decode_text, open_atomic, write_atomically

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX file semantics")


@posix_only
def test_threads_can_write_one_path_concurrently(tmp_path):
    path = tmp_path / "output" / "file"
    contents = [bytes([number % 256]) * 5000 for number in range(400)]
    with ThreadPoolExecutor(8) as executor:
        list(executor.map(lambda content: write_atomically(path, content, sync=False), contents))
    assert path.read_bytes() in contents
    assert list(path.parent.iterdir()) == [path]


@posix_only
@pytest.mark.parametrize("target_exists", [True, False])
def test_a_symlink_is_preserved(tmp_path, target_exists):
    link, target = tmp_path / "link", tmp_path / "target"
    if target_exists:
        target.write_text("old")
    link.symlink_to("target")
    write_atomically(link, "new")
    assert link.is_symlink()
    assert target.read_text() == "new"


@posix_only
def test_permissions_are_preserved(tmp_path):
    path = tmp_path / "file"
    path.touch(mode=0o600)
    write_atomically(path, "new")
    assert path.stat().st_mode & 0o777 == 0o600


@posix_only
def test_a_name_of_the_maximum_length_is_written(tmp_path):
    write_atomically(path := tmp_path / ("x" * 255), "new")
    assert path.read_text() == "new"


def test_a_failed_write_keeps_the_old_content_and_names_the_target(tmp_path):
    write_atomically(path := tmp_path / "output" / "file", "old")
    with pytest.raises(OSError) as raised, open_atomic(path) as file:
        file.write(b"new")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert format_error(raised.value) == f"{path}: No space left on device"
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (OSError(errno.ENOSPC, "No space left on device", "file"), "No space left on device"),
        (OSError(errno.ENOSPC, ""), "Unknown system error"),
        (OSError("the disk is gone"), "the disk is gone"),
        (TimeoutError(), "TimeoutError"),
    ],
)
def test_an_os_error_is_described_without_its_number(error, expected):
    assert describe_os_error(error) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_selects_the_encoding(encoding):
    assert decode_text("\ufeffZoë 茶\r\n".encode(encoding)) == "Zoë 茶\r\n"


def test_invalid_bytes_are_replaced():
    assert decode_text(b"Zo\xeb!") == "Zo\ufffd!"


def test_a_zeroed_first_byte_does_not_change_the_encoding():
    assert decode_text(b"\0aily2048") == "\0aily2048"
