"""The commands `hint`, `solve`, `autoplay`, `review` and `insights`."""

import json

import pytest
from support.games import LOST_GAME, write_game_log

from daily2048.ai.intervals import compute_mean_margin_of_error, compute_wilson_interval
from daily2048.engine import parse_moves, parse_size, replay_moves

ONLY_DOWN_BOARD = "2,4,8/4,8,2/0,0,0"
TERMINAL_BOARD = "2,4/4,2"


def test_hint_as_json(run_command):
    advice = json.loads(
        run_command("hint", "--board", ONLY_DOWN_BOARD, "--level", "FAST", "--json")
    )
    assert (advice["best"], list(advice["moves"]), advice["exact"]) == ("D", ["D"], False)
    assert 0.9 < advice["chances"]["D"] <= 1 < advice["horizon"]
    assert json.loads(run_command("hint", "--board", TERMINAL_BOARD, "--json"))["best"] is None


def test_hint_as_text(run_command):
    assert run_command("hint", "--board", ONLY_DOWN_BOARD).startswith("Best move: down\n")
    assert run_command("hint", "--board", "2,0/0,0").startswith(
        "Best move: right or down\nChance of being"
    )
    assert "game is over" in run_command("hint", "--board", TERMINAL_BOARD)


def test_hint_answers_each_line_despite_bom_crlf_and_spaces(run_command):
    stdin = f"\ufeff{ONLY_DOWN_BOARD}\r\n\r\n  {TERMINAL_BOARD.replace(',', ' , ')}".encode()
    assert (run_command("hint", "--board", "-", stdin=stdin), run_command.stderr) == ("D\n-\n", "")
    lines = run_command("hint", "--board", "-", "--json", stdin=stdin).splitlines()
    assert [json.loads(line)["best"] for line in lines] == ["D", None]


def test_hint_names_an_invalid_line(run_command):
    stdin = f"{ONLY_DOWN_BOARD}\n".encode() + b"\xff\n"
    assert "line 2" in run_command("hint", "--board", "-", stdin=stdin, status=2, may_print=True)
    assert run_command.stdout == "D\n"
    assert "too long" in run_command("hint", "--board", "-", stdin=b"2," * 20_000, status=2)


def test_solve_makes_hints_exact(run_command):
    assert "perfect" not in run_command("hint", "--board", "2,2/0,0")
    solution = json.loads(run_command("solve", "--size", "2", "--json"))
    assert (solution["states"], round(solution["expected_score"], 3)) == (110, 66.964)
    assert "perfect" in run_command("hint", "--board", "2,2/0,0")
    assert "96.251%" in run_command("solve", "--size", "2x2")


def test_autoplay_prints_the_same_legal_games_for_any_job_count(run_command):
    command = "autoplay --games 3 --seed s --size 2x3 --level fast --json"
    output = run_command(*command.split())
    assert run_command.stderr == ""
    games = [json.loads(line) for line in output.splitlines()]
    assert [game["seed"] for game in games] == ["s", "s-2", "s-3"]
    size = parse_size("2x3")
    for game in games:
        position, moves = replay_moves(game["seed"], size, parse_moves(game["moves"], size))
        assert position.over
        assert position.to_json(moves) == game
    assert run_command(*command.split(), "--jobs", 2) == output


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--games 4 --seed s --size 2x3", "Reached 32"),
        ("--size 8 --max-moves 20", "Stopped by --max-moves"),
    ],
)
def test_autoplay_summary(run_command, options, expected):
    assert expected in run_command("autoplay", "--level", "fast", *options.split())


def test_confidence_intervals():
    assert compute_wilson_interval(45, 100) == pytest.approx((0.3561, 0.5476), abs=1e-4)
    assert compute_wilson_interval(0, 10)[0] == pytest.approx(0)
    assert compute_mean_margin_of_error([1, 3]) == pytest.approx(1.96, abs=1e-3)


def test_insights_grades_closed_games_and_agrees_with_the_review(run_command):
    day = LOST_GAME["seed"]
    write_game_log(day, LOST_GAME["moves"][:-1])
    assert json.loads(run_command("insights", "--json")) == {"game_count": 0, "habits": []}
    write_game_log(day, LOST_GAME["moves"])
    insights = json.loads(run_command("insights", "--json"))
    assert (list(insights), insights["game_count"]) == (["game_count", "habits"], 1)
    habit = insights["habits"][0]
    assert list(habit) == ["id", "title", "count", "per_100_moves", "trend", "examples"]
    example = habit["examples"][0]
    assert list(example) == ["game", "move"]
    assert f"1. {habit['title']}: " in run_command("insights")

    review = json.loads(
        run_command("review", run_command("export", "--format", "code").strip(), "--json")
    )
    assert review["moves"][example["move"]]["habit"] == habit["id"]
    assert list(review["cause"]) == ["habit", "move", "text"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("hint", "--board"),
        ("hint --board 2,3/0,0", "not a tile"),
        ("hint --board 2,2/0,0 --level best", "not a level"),
        ("hint --board - --level best", "not a level"),
        ("autoplay --games 0", "whole number"),
        ("autoplay --jobs many", "whole number"),
        ("autoplay --size 9", "not a board size"),
        ("autoplay --games 2 --jobs 2 --level best", "not a level"),
        ("solve --size 4", "too big"),
    ],
)
def test_invalid_input_gives_one_line_and_status_2(run_command, command, message):
    assert message in run_command(*command.split(), status=2)
