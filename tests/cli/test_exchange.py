"""The commands `export` and `import`."""

import json

import pytest
from support.games import LOST_GAME, generate_random_moves, read_logged_events, write_game_log

from daily2048.cli import main
from daily2048.config.settings import save_setting
from daily2048.engine import Direction, Puzzle, parse_size
from daily2048.formats.export import format_recovery_export
from daily2048.formats.external.verse import encode_verse
from daily2048.game.header import Mode
from daily2048.repository.move_log import get_log_signatures_by_id
from daily2048.repository.stored_games import load_log
from daily2048.session.practice import start_practice_from_game

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]
VERSE = encode_verse(Puzzle(DAY), list(map(Direction, MOVES)), [None] + [250] * (len(MOVES) - 1))


def test_friends_moves_stay_hidden_until_the_attempt_ends(run_command, home):
    write_game_log(DAY, MOVES)
    path = home / "game.txt"
    path.write_text(run_command("export"))
    assert json.loads(run_command("replay", path, "--json")) == LOST_GAME
    write_game_log(DAY, generate_random_moves(DAY, 5))
    assert "Imported" in run_command("import", path, "--name", "Ann\x1b[2J")
    assert "Already" in run_command("import", path, "--name", "Ann\x1b[2J")
    friend, player = json.loads(run_command("leaderboard", "--date", "today", "--json"))
    assert (friend["score"], player["name"]) == (924, "")
    assert "\x1b" not in run_command("leaderboard", "--date", "today") + run_command("history")
    for command in (
        ("export", friend["id"]),
        ("export", friend["id"], "--format", "code"),
        ("review", friend["id"]),
        ("review", path),
    ):
        assert "still open" in run_command(*command, status=2)
    write_game_log(DAY, generate_random_moves(DAY, 999))
    assert "name: Ann" in run_command("export", friend["id"].upper())


def test_challenge_code_is_accepted_in_a_message_and_as_an_argument(run_command):
    write_game_log(DAY, MOVES)
    save_setting("name", "Ann")
    (code,) = run_command("export", "--format", "code").split()
    assert run_command.stderr == ""
    message = f"Hello,\n> beat this: {code[:40]}\n> {code[40:]} if you can".encode()
    assert json.loads(run_command("replay", "-", "--json", stdin=message)) == LOST_GAME
    assert json.loads(run_command("replay", code, "--json")) == LOST_GAME
    assert run_command("import", "-", stdin=message).startswith("Imported as f")
    assert run_command("import", code).startswith("Already imported")
    assert [friend["name"] for friend in json.loads(run_command("friends", "--json"))] == ["Ann"]
    assert "cut short" in run_command("import", code[:-1], status=2)


def test_long_code_suggests_a_file(run_command, home):
    moves = generate_random_moves("s", 6_500, parse_size("8x8"))
    write_game_log("s", moves, "p00000001", size="8x8")
    code = run_command("export", "p00000001", "--format", "code").strip()
    assert "--output FILE" in run_command.stderr
    assert json.loads(run_command("replay", code, "--json"))["moves"] == moves
    run_command("export", "p00000001", "--format", "code", "--output", home / "code.txt")
    assert run_command.stderr == ""


@pytest.mark.parametrize("format_name", ["daily2048", "code", "verse"])
def test_output_file_has_the_bytes_of_standard_output(run_command, home, capsysbinary, format_name):
    write_game_log(DAY, MOVES)
    assert run_command("export", "--format", format_name, "--output", home / "game") == ""
    assert main(["export", "--format", format_name]) == 0
    assert (home / "game").read_bytes() == capsysbinary.readouterr().out.replace(b"\r\n", b"\n")


def test_unwritable_output_file_is_named(run_command, home):
    assert f"{home / 'a' / 'b'}: " in run_command("export", "--output", home / "a" / "b", status=1)


def test_external_game_is_kept_apart_and_exported_byte_for_byte(
    run_command, home, capsysbinary, set_clock
):
    set_clock("2030-01-01")
    (home / "a.vrs").write_bytes(VERSE)
    (home / "b.txt").write_bytes((VERSE.decode("latin-1") + "\r\n").encode("utf-16"))
    (home / "c.txt").write_text("not a game")
    paths = [home / name for name in ("c.txt", "a.vrs", "b.txt")]
    assert "c.txt" in run_command("import", *paths, status=2, may_print=True)
    assert [line.split()[0] for line in run_command.stdout.splitlines()] == ["Imported", "Already"]
    (game_id,) = get_log_signatures_by_id()
    stats = json.loads(run_command("stats", "--json"))
    assert stats["played"] == 0
    assert run_command("leaderboard", "--size", "4", "--json") == "[]\n"
    (group,) = stats["sizes"]
    expected_ms = 250 * (load_log(game_id).game.count_moves_to_tile(64) - 1)
    assert (group["kind"], group["best_times_ms"]["64"]) == ("imported", expected_ms)
    assert (
        json.loads(run_command("replay", home / "a.vrs", "--json"))["board"] == LOST_GAME["board"]
    )

    export = run_command("export", game_id).encode()
    run_command("delete", game_id)
    assert game_id in run_command("import", "-", stdin=export)
    assert main(["export", game_id, "--format", "Verse"]) == 0
    assert capsysbinary.readouterr().out == VERSE

    session = start_practice_from_game(load_log(game_id).game, 40)
    assert all(map(session.apply_and_save_event, MOVES[40:]))
    assert load_log(session.id).game.position.score == 924


def test_repeated_import_changes_nothing_until_the_game_is_deleted(run_command):
    output = run_command("import", "-", stdin=VERSE)
    assert run_command("import", "-", stdin=VERSE) == output.replace(
        "Imported", "Already imported", 1
    )
    run_command("delete", *get_log_signatures_by_id())
    assert run_command("import", "-", stdin=VERSE) == output


def test_position_is_printed_and_not_stored(run_command):
    assert "practice --board 0,2,4,8/" in run_command("import", "-", stdin=b"0123456789abcdef\n")
    assert get_log_signatures_by_id() == {}


def test_unsigned_export_is_a_friends_without_mine(run_command):
    write_game_log(DAY, MOVES)
    export = run_command("export").encode()
    write_game_log(DAY, MOVES[:20])
    assert "import --mine -" in run_command("import", "-", stdin=export)
    assert read_logged_events(DAY) == MOVES[:20]
    assert f"Brought up to date as {DAY}" in run_command("import", "--mine", "-", stdin=export)
    assert read_logged_events(DAY) == MOVES


def test_every_recovery_export_in_one_text_is_imported(run_command):
    games = {DAY: (DAY, MOVES), "p00000001": ("s", generate_random_moves("s", 9), "p00000001")}
    text = ""
    for game_id, log_arguments in games.items():
        path = write_game_log(*log_arguments)
        text += f"{format_recovery_export(game_id, load_log(game_id).game)}\nNo space left\n"
        path.unlink()
    run_command("import", "-", stdin=text.encode())
    rows = json.loads(run_command("history", "--json"))
    assert {row["id"]: row["name"] for row in rows} == dict.fromkeys(games, "")


def test_attempt_from_another_computer_is_shared_and_signed_as_own(run_command):
    write_game_log(DAY, MOVES[:9] + "!")
    write_game_log(DAY, MOVES, "f00000001", mode=Mode.DAILY, name="Other computer")
    save_setting("name", "Ada")
    assert "Score 924" in run_command("share", "f00000001")
    assert "name: Ada;" in run_command("export", "f00000001")


def test_practising_a_missed_daily_stores_no_attempt(run_command):
    run_command("practice", "--date", "2028-02-28", "--plain")
    assert "no stored game" in run_command("export", "2028-02-28", status=2)
