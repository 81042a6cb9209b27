from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.reviews import RISKY_BOARD, make_hint, store_sample_drill

from daily2048.engine import CLASSIC, Position, Size
from daily2048.training import drills
from daily2048.training.drill_store import DRILL_STORE, get_drills_path


def add_game_drills(seed="seed", blunders=(10, 20, 30), size=CLASSIC):
    """Add a drill for each move index in `blunders`. Return the added count and the boards."""
    position, found = Position.start(seed, size), []
    for index in range(max(blunders, default=5) + 1):
        played, *_, best = position.board.legal_moves * 2
        found += [drills.Drill(position.board, played, best, (best,))] * (index in blunders)
        position = position.push(played)
    return drills.store_drills_and_count_added(found), [drill.board for drill in found]


def test_a_game_without_blunders_leaves_no_file():
    assert add_game_drills(blunders=()) == (0, [])
    assert drills.select_next_drill() is None
    assert not get_drills_path().parent.exists()


@pytest.mark.parametrize("size", [CLASSIC, Size(3, 3, 2)], ids=str)
def test_blunders_are_added_once_and_keep_their_progress(size):
    added, boards = add_game_drills(size=size)
    assert added == 3
    assert [drill.board for drill in drills.load_active_drills()] == boards
    drill = drills.select_next_drill()
    assert drill.board == boards[-1]
    assert drills.record_answer_and_check_correct(drill, drill.best)
    assert add_game_drills(size=size)[0] == 0
    assert [drill.streak for drill in drills.load_active_drills()] == [0, 0, 1]


def test_missed_drills_return_more_often_but_never_twice_in_a_row():
    missed_board = add_game_drills(blunders=(5, 10, 15, 20, 25))[1][0]
    add_game_drills("another", blunders=(5, 10, 15, 20, 25))
    asked = []
    for _ in range(45):
        drill = drills.select_next_drill()
        is_correct = drills.record_answer_and_check_correct(
            drill, drill.played if drill.board == missed_board else drill.best
        )
        assert is_correct == (drill.board != missed_board)
        assert drill.board not in asked[-1:]
        asked.append(drill.board)
    counts = Counter(asked)
    assert len(counts) == 10
    assert counts.pop(missed_board) >= 3 * max(counts.values())


def test_the_board_just_answered_is_not_next_even_if_it_is_the_only_one():
    store_sample_drill()
    assert drills.select_next_drill(excluded_board=RISKY_BOARD) is None


def test_a_drill_is_regraded_and_keeps_its_progress():
    store_sample_drill()
    drills.record_answer_and_check_correct(drill := drills.select_next_drill(), drill.best)
    drills.update_or_retire_stored_drill(
        drill, make_hint("D 0.9 best, U 0.9 good, R 0.5 blunder, L 0.5 blunder")
    )
    assert drills.load_active_drills() == [
        drill._replace(best="D", accepted=("D", "U"), streak=1, last_asked=1, habit="lookahead")
    ]


def test_a_drill_without_an_error_is_retired_permanently():
    store_sample_drill()
    old_content = get_drills_path().read_bytes()
    assert (
        drills.update_or_retire_stored_drill(
            drills.select_next_drill(), make_hint("L 0.9 best, R 0.9 good")
        )
        is None
    )
    DRILL_STORE.merge_content(old_content)
    store_sample_drill()
    assert drills.load_active_drills() == []
    assert get_drills_path().read_text("utf-8").count("256,128,64,16 L R R 0 0 0") == 1


def test_damaged_lines_are_skipped_and_kept():
    add_game_drills()
    other_lines = [
        "# my note",
        "2,0/0,0 L R R 0 0 0",
        "2,0/0,0 D R R -1 0 0",
        "2,0/0,3 D R",
        "\0\0",
    ]
    get_drills_path().write_text(get_drills_path().read_text() + "\n".join(other_lines))
    add_game_drills("another")
    assert len(drills.load_active_drills()) == 6
    assert get_drills_path().read_text().splitlines()[-len(other_lines) :] == other_lines


def test_concurrent_additions_are_all_stored():
    with ThreadPoolExecutor(4) as executor:
        added = [count for count, _ in executor.map(add_game_drills, "abcd")]
    assert len(drills.load_active_drills()) == sum(added) == 12


def test_drills_are_selected_and_counted_by_habit_and_game():
    add_game_drills(blunders=(10, 20, 30, 40))
    first, second, third, _ = drills.load_active_drills()
    attributed = [(first, "corner"), (second, "corner"), (third, "merges")]
    drills.store_drills_and_count_added(
        drill._replace(habit=habit, game_id="p1") for drill, habit in attributed
    )
    assert drills.select_next_drill(habit="merges").board == third.board
    assert drills.select_next_drill(habit="lookahead") is None
    assert drills.count_drills("lookahead") == drills.DrillCounts()
    assert drills.count_unanswered_drills_of_game("p1") == 3
    drills.record_answer_and_check_correct(first, first.played)
    assert drills.count_drills("corner") == drills.DrillCounts(total=2, new=1, due=0, learned=0)
    for drill in (second, third):
        drills.record_answer_and_check_correct(drill, drill.best)
    assert drills.count_drills() == drills.DrillCounts(total=4, new=1, due=1, learned=2)
    assert drills.count_unanswered_drills_of_game("p1") == 0
    assert drills.select_next_drill().board == first.board


def test_cached_counts_are_read_without_loading_the_drills(monkeypatch):
    add_game_drills()
    expected = drills.count_drills()
    monkeypatch.delattr(drills, "load_active_drills")
    assert drills.count_drills() == expected == drills.DrillCounts(total=3, new=3)


def test_a_later_miss_wins_over_an_earlier_streak():
    store_sample_drill()
    drill = drills.select_next_drill()
    for _ in range(4):
        drills.record_answer_and_check_correct(drill, drill.best)
    old_content = get_drills_path().read_bytes()
    drills.record_answer_and_check_correct(drill, drill.played)
    assert not DRILL_STORE.merge_content(old_content)
    assert drills.load_active_drills() == [drill._replace(misses=1, last_asked=5)]
