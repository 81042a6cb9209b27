import pytest
from support.games import (
    LOST_GAME,
    WON_GAME,
    generate_random_moves,
    read_logged_events,
    write_game_log,
)

from daily2048.engine import Direction, parse_board
from daily2048.game.summary import GameSummary
from daily2048.session.controller import GameController, MoveStatus, format_unsaved_warning
from daily2048.session.open_games import OpenGames
from daily2048.session.practice import start_practice, start_practice_from_board
from daily2048.session.session import SaveState, Session
from daily2048.session.targets import TargetKind, TargetTracker

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]
NO_CHANGES = ([], False, False, False, None)


def create_controller(session):
    return GameController(OpenGames(session))


def apply_moves(controller, moves):
    return [controller.apply_move(Direction(move)) for move in moves]


def make_summary(day, score, name="", bot=False):
    game_id = f"{name} {score}" if name else day
    return GameSummary(game_id, True, "4x4", day, "", name, "", score, 64, 9, False, True, bot=bot)


def make_tracker(own_scores, **friend_scores):
    bot_scores = {"Random": 896, "Corner": 3344, "Search": 30444}
    tracker = TargetTracker(DAY)
    tracker.recompute_targets(
        [
            *(make_summary(f"2027-01-{day:02}", score) for day, score in enumerate(own_scores, 1)),
            *(make_summary(DAY, score, name, bot=True) for name, score in bot_scores.items()),
            *(make_summary(DAY, score, name) for name, score in friend_scores.items()),
            make_summary(DAY, 7000, "Other computer"),
            make_summary("2027-01-01", 7100, "Yesterday's friend"),
            make_summary(DAY, 99999),
        ]
    )
    return tracker


def list_offered_targets(tracker):
    targets, score = [], 0
    while target := tracker.get_next_target(score):
        targets.append((target.name, target.score))
        score = target.score + 1
    return targets


def test_only_the_last_move_ends_the_game_and_later_moves_are_rejected():
    controller = create_controller(Session(DAY))
    results = apply_moves(controller, MOVES)
    assert {result.status for result in results} == {MoveStatus.APPLIED}
    assert [result.has_ended for result in results] == [False] * (len(MOVES) - 1) + [True]
    assert sum(result.turn.points for result in results) == LOST_GAME["score"]
    assert controller.apply_move(Direction.LEFT).status is MoveStatus.REJECTED
    assert read_logged_events(DAY) == MOVES


def test_an_illegal_direction_is_blocked():
    controller = create_controller(Session("2027-01-02"))
    assert controller.apply_move(Direction.LEFT).status is MoveStatus.BLOCKED
    assert controller.poll_changes() == NO_CHANGES


def test_a_win_is_reported_once_even_after_undo():
    write_game_log(WON_GAME["seed"], WON_GAME["moves"], "p00000001")
    winning_index = Session("p00000001").game.count_moves_to_tile(2048) - 1
    write_game_log(WON_GAME["seed"], WON_GAME["moves"][:winning_index], "p00000001")
    controller = create_controller(Session("p00000001"))
    winning_move = Direction(WON_GAME["moves"][winning_index])
    assert controller.apply_move(winning_move).is_new_win
    assert controller.undo()
    assert not controller.apply_move(winning_move).is_new_win


def test_a_set_up_winning_tile_is_no_win_in_a_move_a_replay_or_a_summary():
    session = start_practice_from_board(parse_board("2048,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2"))
    assert not create_controller(session).apply_move(Direction.RIGHT).is_new_win
    assert session.game.to_json()["won"] is False
    assert not GameSummary.from_game(session.id, session.game).won


def test_repeated_hints_log_one_event():
    controller = create_controller(start_practice(seed="s"))
    moves = generate_random_moves("s", 3)
    for move in moves:
        assert controller.record_ai_assist()
        apply_moves(controller, move)
    assert read_logged_events(controller.session.id) == "*" + moves


def test_a_date_change_replaces_a_daily_with_no_moves(set_clock):
    set_clock(DAY)
    controller = create_controller(Session(DAY))
    set_clock("2028-03-01")
    assert apply_moves(controller, MOVES[0])[0].status is MoveStatus.REJECTED
    assert controller.poll_changes() == ([], False, True, False, None)
    assert controller.session.id == "2028-03-01"
    assert controller.poll_changes() == NO_CHANGES


def test_an_unreadable_new_daily_is_reported_once(set_clock):
    set_clock(DAY)
    controller = create_controller(Session(DAY))
    write_game_log("2028-03-01", "").write_text("daily2048 game 99;")
    set_clock("2028-03-01")
    assert "newer Daily 2048" in controller.poll_changes().notices[0]
    assert controller.poll_changes() == NO_CHANGES


def test_a_date_change_is_reported_once_for_a_daily_with_moves(set_clock):
    set_clock(DAY)
    controller = create_controller(Session(DAY))
    apply_moves(controller, MOVES[0])
    set_clock("2028-03-01")
    assert controller.poll_changes() == ([], False, False, True, None)
    assert controller.poll_changes() == NO_CHANGES
    assert apply_moves(controller, MOVES[1])[0].status is MoveStatus.APPLIED


def test_a_second_window_reports_the_lock_and_the_other_windows_moves():
    first, second = create_controller(Session(DAY)), create_controller(Session(DAY))
    apply_moves(first, MOVES[:3])
    assert apply_moves(second, MOVES[3])[0].status is MoveStatus.REJECTED
    assert second.poll_changes() == ([], True, False, False, SaveState.LOCKED_BY_OTHER_PROCESS)
    assert "another window" in format_unsaved_warning(second.session)
    first.games.close()
    second.games.synchronize_files()
    assert second.poll_changes() == ([], False, False, False, SaveState.SAVED)
    assert format_unsaved_warning(second.session) == ""


def test_each_target_is_passed_by_exactly_one_move():
    controller = create_controller(Session(DAY))
    scores = {"Ann": 100, "Bob": 101, "Cy": LOST_GAME["score"]}
    controller.targets.recompute_targets(make_summary(DAY, scores[name], name) for name in scores)
    passed = [[t.name for t in result.passed_targets] for result in apply_moves(controller, MOVES)]
    assert list(filter(None, passed)) == [["Bob", "Ann"]]


def test_a_practice_game_has_no_targets():
    controller = create_controller(start_practice(seed="s"))
    controller.targets.recompute_targets([make_summary("2027-01-01", 500)])
    assert controller.targets.get_next_target(0) is None


@pytest.mark.parametrize(
    ("own_scores", "expected"),
    [
        ([], [("Random", 896), ("Corner", 3344), ("Search", 30444)]),
        ([1200], [("Random", 896), ("your best", 1200), ("Corner", 3344), ("Search", 30444)]),
        ([5200, 13232, 7400], [("your usual", 7400), ("your best", 13232), ("Search", 30444)]),
        (
            [13232] + [100] * 10 + [5000] * 6,
            [("Corner", 3344), ("your usual", 5000), ("your best", 13232), ("Search", 30444)],
        ),
        ([70000] * 3, [("your best", 70000)]),
    ],
)
def test_targets_start_near_the_recent_median(own_scores, expected):
    assert list_offered_targets(make_tracker(own_scores)) == expected


def test_a_weak_friend_is_announced_but_not_offered_and_a_weak_bot_is_neither():
    tracker = make_tracker([5200, 13232, 7400], Ann=500)
    assert tracker.get_next_target(0).kind is TargetKind.MEDIAN
    assert [target.name for target in tracker.get_passed_targets(0, 4000)] == ["Ann"]


def test_leading_the_day_does_not_require_a_new_best():
    tracker = make_tracker([70000])
    assert not tracker.is_ahead_of_all_opponents(30444)
    assert tracker.is_ahead_of_all_opponents(30448)
    assert not TargetTracker(DAY).is_ahead_of_all_opponents(30448)
