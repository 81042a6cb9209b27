import pytest
from support.games import (
    LOST_GAME,
    build_game,
    generate_random_moves,
    get_position_after,
    load_summaries,
    read_logged_events,
    write_game_log,
)

from daily2048.engine import Puzzle
from daily2048.errors import InputError
from daily2048.formats.export import (
    format_export,
    format_recovery_export,
    parse_export,
    parse_exports,
)
from daily2048.formats.log import create_daily_header
from daily2048.game.game import Game
from daily2048.game.header import Header, Mode
from daily2048.repository.friends import rename_friend_and_list_game_ids
from daily2048.repository.history import History
from daily2048.repository.imports import import_game
from daily2048.repository.move_log import get_log_signatures_by_id
from daily2048.repository.repository import GameRepository, MergeStatus
from daily2048.repository.stored_games import load_log
from daily2048.session.session import Session
from daily2048.storage.cache import get_cache_path
from daily2048.storage.paths import get_games_directory

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]


def receive_daily(events, own_name="", day=DAY):
    """Return a daily as it arrives in an export signed with `own_name`."""
    return parse_export(format_export(build_game(create_daily_header(day), events), own_name))


def list_games():
    return sorted((summary.name, read_logged_events(summary.id)) for summary in load_summaries())


@pytest.mark.parametrize("name", ["Ann", "../../x", "[/b]\x1b[2J", "山田 太郎", "a;moves:L"])
def test_a_second_import_changes_nothing_and_names_stay_text(name):
    write_game_log(DAY, MOVES[:9])
    game_id, status = import_game(receive_daily(MOVES), name)
    signatures = get_log_signatures_by_id()
    assert status is MergeStatus.ADDED
    result = import_game(receive_daily(MOVES), f" {name.upper()} ")
    assert result == (game_id, MergeStatus.UNCHANGED)
    assert get_log_signatures_by_id() == signatures
    assert len(list(get_games_directory().iterdir())) == 2
    assert load_log(game_id).game.header.name == name
    assert read_logged_events(DAY) == MOVES[:9]


@pytest.mark.parametrize(
    ("name", "cause"), [("x" * 61, "60"), ("other  Computer", "your own"), ("You", "your own")]
)
def test_an_invalid_name_is_rejected(name, cause):
    with pytest.raises(InputError, match=cause):
        import_game(receive_daily(MOVES), name)


def test_an_import_keeps_the_signed_name_and_the_finish():
    game = load_log(import_game(receive_daily(MOVES[:50] + "!", "Zoë"), None).id).game
    assert (game.header.name, game.finished, len(game.moves)) == ("Zoë", True, 50)


@pytest.mark.parametrize("repository_class", [GameRepository, None])
def test_a_game_replaces_another_only_if_it_extends_it(repository_class):
    other_moves = generate_random_moves(DAY, 200, salt=1)
    repository = repository_class and repository_class()
    statuses = [
        import_game(receive_daily(moves), None, repository).status.name
        for moves in (MOVES[:30], other_moves, MOVES, MOVES[:50])
    ]
    assert statuses == ["ADDED", "ADDED", "EXTENDED", "UNCHANGED"]
    scores = sorted(summary.score for summary in load_summaries())
    assert scores == sorted([924, get_position_after(DAY, other_moves).score])


@pytest.mark.parametrize("saved_move_count", [0, 40])
def test_a_recovery_export_imports_as_the_players_own(saved_move_count):
    if saved_move_count:
        write_game_log(DAY, MOVES[:saved_move_count])
    text = format_recovery_export(DAY, build_game(create_daily_header(DAY), MOVES))
    assert import_game(parse_export(text), None).id == DAY
    assert list(get_log_signatures_by_id()) == [DAY]
    assert Session(DAY).game.ended
    assert import_game(parse_export(text), "Ann").id != DAY


def test_the_recovery_exports_of_two_games_import_from_one_text():
    practice_moves = generate_random_moves("s", 20)
    games = {
        DAY: build_game(create_daily_header(DAY), MOVES),
        "p00000001": build_game(Header(Mode.PRACTICE, Puzzle("s")), practice_moves),
    }
    text = (
        "\n".join(map(format_recovery_export, games, games.values(), strict=True))
        + "\ndaily2048: an error"
    )
    assert [import_game(game, None).id for game in parse_exports(text)] == list(games)
    assert list_games() == sorted([("", MOVES), ("", practice_moves)])


@pytest.mark.parametrize("signed_name", ["Ann", ""])
@pytest.mark.parametrize("is_name_typed", [False, True])
def test_a_renamed_friends_longer_game_extends_the_stored_one(signed_name, is_name_typed):
    import_game(receive_daily(MOVES[:30], signed_name), None)
    rename_friend_and_list_game_ids(load_summaries(), signed_name or "Friend", "Anna")
    rename_friend_and_list_game_ids(load_summaries(), "anna", "Anna K")
    typed_name = (signed_name or "Friend") if is_name_typed else None
    assert import_game(receive_daily(MOVES, signed_name), typed_name).status is MergeStatus.EXTENDED
    assert list_games() == [("Anna K", MOVES)]


def test_a_name_given_at_import_applies_to_the_senders_later_games():
    import_game(receive_daily(MOVES[:30], "Ann"), "Anna")
    import_game(receive_daily(MOVES, "Ann"), None)
    import_game(receive_daily("D", "Ann", "2027-01-02"), None)
    assert list_games() == [("Anna", "D"), ("Anna", MOVES)]


def test_a_name_given_at_import_can_tell_two_senders_apart():
    import_game(receive_daily(MOVES[:30], "Sam"), "Sam A")
    import_game(receive_daily(MOVES, "Sam"), "Sam B")
    assert list_games() == [("Sam A", MOVES[:30]), ("Sam B", MOVES)]


def test_renaming_the_unnamed_friend_does_not_claim_other_unsigned_games():
    import_game(receive_daily(MOVES), None)
    rename_friend_and_list_game_ids(load_summaries(), "Friend", "Ann")
    import_game(receive_daily("D", day="2027-01-02"), None)
    assert list_games() == [("Ann", MOVES), ("Friend", "D")]


@pytest.mark.parametrize("name", ["Other computer", "OTHER COMPUTER", "You"])
def test_an_export_with_a_reserved_name_is_a_friends(name):
    write_game_log(DAY, MOVES[:9])
    assert load_log(import_game(receive_daily(MOVES, name), None).id).game.is_friend_game
    assert list_games() == [("", MOVES[:9]), (f"{name} (friend)", MOVES)]


@pytest.mark.parametrize("repository_class", [GameRepository, None])
def test_importing_attempts_at_one_seed_replays_no_stored_game(monkeypatch, repository_class):
    games = [receive_daily(generate_random_moves(DAY, 20, salt=salt)) for salt in range(12)]
    repository = repository_class and repository_class()
    monkeypatch.setattr(Game, "apply_events_until_illegal", None)
    for expected_status in (MergeStatus.ADDED, MergeStatus.UNCHANGED):
        assert {import_game(game, "Ann", repository).status for game in games} == {expected_status}


def test_a_long_import_is_indexed_with_the_summary_that_a_replay_gives(monkeypatch):
    monkeypatch.setattr("daily2048.repository.repository._MIN_MOVES_TO_INDEX", len(MOVES))
    import_game(receive_daily(MOVES, "Ann"), "Anna")
    indexed_summaries = list(History().summaries.values())
    get_cache_path().unlink()
    assert len(indexed_summaries) == 1
    assert indexed_summaries == load_summaries()
