import shutil
from zipfile import ZipFile

import pytest

from daily2048.backup.archive import create_backup, restore_backup
from daily2048.storage.paths import get_cache_directory, get_data_directory
from daily2048.training.accuracies import GameAccuracy, load_accuracies, save_accuracy

LEGACY_CONTENT = '{"grader": 4, "games": {"2027-01-01": 81.5, "p00000001": 100, "bad": 101}}'
LEGACY_ACCURACIES = {"2027-01-01": 81.5, "p00000001": 100}


def write_legacy_file(content=LEGACY_CONTENT):
    get_cache_directory().mkdir(parents=True, exist_ok=True)
    (get_cache_directory() / "accuracy.json").write_text(content)


def test_accuracies_survive_clearing_the_cache():
    save_accuracy(GameAccuracy("2027-01-01", 70.0, 5, 300))
    save_accuracy(GameAccuracy("2027-01-01", 1e-07, 5, 300))
    shutil.rmtree(get_cache_directory())
    assert load_accuracies() == {"2027-01-01": 1e-07}


def test_the_legacy_cache_file_is_migrated():
    write_legacy_file()
    assert load_accuracies() == LEGACY_ACCURACIES
    shutil.rmtree(get_cache_directory())
    assert load_accuracies() == LEGACY_ACCURACIES


def test_the_legacy_cache_file_is_read_if_it_cannot_be_migrated():
    write_legacy_file()
    get_data_directory().parent.mkdir(parents=True, exist_ok=True)
    get_data_directory().write_text("a file instead of the directory")
    for _ in range(2):
        assert load_accuracies() == LEGACY_ACCURACIES


def test_a_backup_includes_accuracies_that_were_not_yet_migrated(home):
    write_legacy_file()
    assert create_backup(home / "backup.zip").other_files == ["accuracies.txt"]


def test_a_legacy_backup_is_merged_and_a_newer_review_wins(home):
    with ZipFile(home / "backup.zip", "w") as archive:
        archive.comment = b"daily2048 backup 1"
        archive.writestr("accuracy.json", LEGACY_CONTENT)
    save_accuracy(GameAccuracy("p00000001", 50.0, 4, 10))
    restore_backup(home / "backup.zip")
    assert load_accuracies() == LEGACY_ACCURACIES | {"p00000001": 50}


@pytest.mark.parametrize(
    "content",
    [
        "",
        "[1]",
        "[" * 100_000,
        '{"grader": 4, "games": []}',
        '{"grader": 4, "games": {"a": null, "b": NaN, "c": -1}}',
        LEGACY_CONTENT.replace('"grader": 4', '"grader": 3'),
    ],
    ids=["empty", "list", "nested", "games-list", "bad-values", "other-scale"],
)
def test_an_unusable_legacy_file_gives_no_accuracies(content):
    write_legacy_file(content)
    assert load_accuracies() == {}
