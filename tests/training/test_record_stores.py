"""The guarantees of `RecordStore`, checked on each of the four stores."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from typing import Any, NamedTuple
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daily2048.backup.archive import create_backup, restore_backup
from daily2048.backup.player_files import RestoreStatus
from daily2048.engine import Direction, parse_board
from daily2048.errors import Daily2048Error
from daily2048.storage import record_store
from daily2048.storage.locks import acquire_lock
from daily2048.storage.paths import get_cache_directory, get_data_directory, get_locks_directory
from daily2048.training.accuracies import ACCURACY_STORE, GameAccuracy
from daily2048.training.drill_store import DRILL_STORE, Drill
from daily2048.training.endgame_store import ENDGAME_STORE
from daily2048.training.endgames import Endgame, Outcome
from daily2048.training.lesson_progress import LESSON_STORE

DRILL = Drill(parse_board("0,2/0,2"), Direction.LEFT, Direction.UP, (Direction.UP,))
ENDGAME = Endgame(
    "0000000a", 2048, parse_board("0,0,0,2/0,0,4,8/2,16,32,4/1024,512,256,128"), Outcome.MADE
)


class Case(NamedTuple):
    store: Any
    earlier: Any
    later: Any
    """A more advanced state of `earlier`."""
    other: Any
    """A record with another key."""

    def load_records(self):
        return set(self.store.load().records.values())

    def create_content(self, *records):
        """Return the file that holds `records`, and leave no local file or snapshot behind."""
        self.store.merge(records)
        content = self.store.path.read_bytes()
        self.store.path.unlink()
        shutil.rmtree(get_cache_directory())
        return content


CASES = [
    Case(
        DRILL_STORE,
        DRILL,
        DRILL._replace(streak=4, last_asked=9),
        DRILL._replace(board=parse_board("0,4/0,4"), habit="anchor_row", game_id="2027-01-02"),
    ),
    Case(
        ENDGAME_STORE,
        ENDGAME._replace(moves="RL"),
        ENDGAME._replace(outcome=Outcome.MADE, moves="R"),
        ENDGAME._replace(seed="0000000b"),
    ),
    Case(LESSON_STORE, "merge", "merge", "big-row"),
    Case(
        ACCURACY_STORE,
        GameAccuracy("p00000001", 90.5, 4, 100),
        GameAccuracy("p00000001", 80.25, 4, 200),
        GameAccuracy("2027-01-02", 100.0, 4, 9),
    ),
]
CONFLICT_NAMES = [
    "{}.sync-conflict-20270102-101500-ABCDEFG.txt",
    "{} (Ada's conflicted copy 2027-01-02).txt",
    "{}-LAPTOP.txt",
    "{} 2.TXT",
]


@pytest.fixture(params=CASES, ids=lambda case: case.store.file_name)
def case(request):
    return request.param


def test_the_later_state_wins_in_any_order(case):
    for records in permutations([case.earlier, case.later, case.other]):
        case.store.path.unlink(missing_ok=True)
        for record in records:
            case.store.merge([record])
        assert case.load_records() == {case.later, case.other}


@pytest.mark.parametrize("is_backup_later", [True, False])
def test_a_restore_keeps_the_later_state(case, home, is_backup_later):
    backed_up, local = (case.later, case.earlier) if is_backup_later else (case.earlier, case.later)
    case.store.merge([backed_up])
    create_backup(home / "backup.zip")
    case.store.path.unlink()
    case.store.merge([local, case.other])
    result = restore_backup(home / "backup.zip")
    assert case.load_records() == {case.later, case.other}
    expected = RestoreStatus.UNCHANGED if local == case.later else RestoreStatus.MERGED
    assert result.other_files == {case.store.file_name: expected}


@pytest.mark.parametrize("is_empty", [False, True])
def test_an_older_synced_file_is_repaired(case, is_empty):
    older_content = b"" if is_empty else case.create_content(case.earlier)
    case.store.merge([case.later, case.other])
    case.store.path.write_bytes(older_content)
    assert case.load_records() == {case.later, case.other}
    shutil.rmtree(get_cache_directory())
    assert case.load_records() == {case.later, case.other}


def test_a_line_or_file_that_the_player_deletes_stays_deleted(case):
    case.store.merge([case.later, case.other])
    lines = case.store.path.read_text().splitlines()
    case.store.path.write_text("\r\n".join(lines[:-1]).upper())
    assert case.load_records() == {case.later}
    case.store.path.unlink()
    assert case.load_records() == set()


@pytest.mark.parametrize("name_pattern", CONFLICT_NAMES)
def test_a_conflict_copy_is_merged_backed_up_and_unchanged(case, home, name_pattern):
    content = case.create_content(case.later, case.other)
    case.store.merge([case.earlier])
    copy_path = case.store.path.with_name(name_pattern.format(case.store.path.stem))
    copy_path.write_bytes(content)
    create_backup(home / "backup.zip")
    assert copy_path.read_bytes() == content
    with ZipFile(home / "backup.zip") as archive:
        assert archive.read(copy_path.name) == content
    copy_path.unlink()
    assert case.load_records() == {case.later, case.other}
    shutil.rmtree(get_data_directory())
    restore_backup(home / "backup.zip")
    assert case.load_records() == {case.later, case.other}


@pytest.mark.skipif(sys.platform == "win32", reason="symlinks need a privilege")
def test_a_symlink_is_preserved_and_conflict_copies_of_its_target_are_merged(case, home):
    (home / "sync").mkdir()
    target = home / "sync" / case.store.file_name
    target.with_stem(f"{target.stem} (1)").write_bytes(case.create_content(case.other))
    case.store.path.symlink_to(target)
    case.store.merge([case.later])
    assert case.store.path.is_symlink()
    assert case.load_records() == {case.later, case.other}


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", " \r\n\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.upper().replace(" ", " \t").rstrip().encode(),
        lambda text: text.partition("\n")[2].encode(),
    ],
    ids=["bom", "utf-16", "cr", "case-and-spaces", "no-header"],
)
def test_a_resaved_file_is_read_and_updated(case, resave):
    case.store.path.write_bytes(resave(case.create_content(case.earlier, case.other).decode()))
    assert case.load_records() == {case.earlier, case.other}
    case.store.merge([case.later])
    assert case.load_records() == {case.later, case.other}
    assert case.store.load().other_lines == []


def test_comments_damaged_lines_and_undecodable_bytes_are_preserved(case):
    other_lines = b"# caf\xe9\nshopping list\n\xff\xfe\x00?\n"
    case.store.path.write_bytes(case.create_content(case.earlier) + other_lines)
    case.store.merge([case.other])
    assert case.store.path.read_bytes().endswith(other_lines)
    assert case.load_records() == {case.earlier, case.other}
    assert case.store.load().damaged_line_count == 2


def test_truncated_utf16_is_copied_before_it_is_rewritten(case):
    content = case.create_content(case.earlier).decode().encode("utf-16") + b"x"
    case.store.path.write_bytes(content)
    case.store.merge([case.other])
    assert case.load_records() == {case.earlier, case.other}
    (copy_path,) = get_data_directory().glob("*.original-*")
    assert copy_path.read_bytes() == content


@settings(max_examples=15)
@given(length=st.integers(0, 70), noise=st.binary(max_size=8))
def test_a_damaged_line_does_not_affect_other_records(case, length, noise):
    damaged = case.create_content(case.later).splitlines()[-1][:length]
    case.store.path.write_bytes(case.create_content(case.other) + damaged + noise)
    assert case.other in case.load_records()
    with case.store.edit() as records:
        records.clear()
    case.store.path.unlink()


def test_a_file_from_a_newer_release_is_not_modified(case, home):
    content = f"daily2048 {case.store.path.stem} 9\nsomething new\n".encode()
    get_data_directory().mkdir(parents=True, exist_ok=True)
    case.store.path.write_bytes(content)
    for operation in (case.store.load, lambda: case.store.merge([case.later])):
        with pytest.raises(Daily2048Error, match="newer"):
            operation()
    assert case.store.path.read_bytes() == content
    create_backup(home / "backup.zip")
    case.store.path.unlink()
    result = restore_backup(home / "backup.zip")
    assert result.other_files == {case.store.file_name: RestoreStatus.KEPT_AS_COPY}


def test_concurrent_writers_lose_no_record():
    slugs = [f"lesson-{number}" for number in range(12)]
    with ThreadPoolExecutor(4) as executor:
        list(executor.map(lambda slug: LESSON_STORE.merge([slug]), slugs))
    shutil.rmtree(get_cache_directory())
    assert LESSON_STORE.load().records.keys() == set(slugs)


def test_a_lock_timeout_is_reported(monkeypatch):
    monkeypatch.setattr(record_store, "LOCK_TIMEOUT_SECONDS", 0)
    lock = acquire_lock(get_locks_directory() / "drills.lock")
    with pytest.raises(Daily2048Error, match="another window"):
        DRILL_STORE.merge([DRILL])
    lock.release()


def test_an_unwritable_directory_is_reported():
    get_data_directory().parent.mkdir(parents=True, exist_ok=True)
    get_data_directory().write_text("a file instead of the directory")
    with pytest.raises(Daily2048Error, match=r"cannot save .*drills\.txt: [^\[]"):
        DRILL_STORE.merge([DRILL])
