"""The solver against known values and brute force, and the shipped tablebases."""

from functools import cache

import pytest

from daily2048.ai import analyse, is_solved, solve
from daily2048.ai.archives import DATA_DIRECTORY
from daily2048.ai.autoplay import play_game
from daily2048.ai.kernels.bitboard import build_grid, pack_exponents
from daily2048.ai.kernels.lines import get_exponents
from daily2048.ai.tablebase.full import probe_moves
from daily2048.ai.tablebase.probe import ValueKind, probe_afterstate
from daily2048.ai.tablebase.pruned import (
    generate_full_and_pruned_tablebases,
    get_full_tablebase_path,
    load_tablebases,
)
from daily2048.ai.tablebase.solutions import get_solution_path
from daily2048.ai.tablebase.specs import TablebaseSpec, get_specs
from daily2048.engine import (
    CLASSIC,
    FOUR_PROBABILITY,
    Board,
    Position,
    Size,
    parse_board,
    parse_size,
)
from daily2048.errors import Daily2048Error, InputError
from daily2048.storage.paths import get_cache_directory

SPAWN_PROBABILITIES = ((2, 1 - FOUR_PROBABILITY), (4, FOUR_PROBABILITY))


@pytest.mark.parametrize(
    ("size", "state_count", "score", "percentages"),
    [
        ("2x2", 110, 66.964, {16: 96.251, 32: 8.289}),
        ("2x3", 21_752, 480.258, {64: 93.926, 128: 5.699}),
        ("3x2", 21_752, 480.258, {64: 93.926, 128: 5.699}),
        ("4x2", 4_980_767, 2_641.873, {256: 86.976, 512: 2.464}),
    ],
)
def test_solutions_match_the_known_values(size, state_count, score, percentages):
    solution = solve(parse_size(size))
    assert (solution.states, round(solution.expected_score, 3)) == (state_count, score)
    for tile, percentage in percentages.items():
        assert round(100 * solution.tile_chances[tile], 3) == percentage


@cache
def compute_exact_scores(board):
    """Return each move's expected further score, by brute force with the engine."""
    scores = {}
    for direction in board.legal_moves:
        after, points = board.slide(direction)
        scores[direction] = points + sum(
            probability * max(compute_exact_scores(after.with_tile(cell, tile)).values(), default=0)
            for cell in after.empty_cells
            for tile, probability in SPAWN_PROBABILITIES
        ) / len(after.empty_cells)
    return scores


@pytest.mark.parametrize("size", [Size(2, 2), Size(2, 3), Size(3, 2)])
def test_analyses_of_a_solved_size_are_exact(size):
    solve(Size(size.columns, size.rows))
    position = Position.start("exact", size)
    checked_count = 0
    for move in play_game("exact", size).moves:
        analysis = analyse(position.board)
        assert analysis.exact
        if sum(position.board.cells) > 1.25 * size.winning_tile or size.cell_count == 4:
            assert analysis.moves == pytest.approx(compute_exact_scores(position.board), abs=1e-3)
            checked_count += 1
        position = position.push(move)
    assert checked_count >= 5


def test_progress_increases_to_one():
    fractions = []
    solve(Size(2, 3), fractions.append)
    assert fractions == sorted(fractions)
    assert fractions[0] < 0.1
    assert fractions[-1] == 1


@pytest.mark.parametrize("text", ["2,0/0,1024", "64,0/0,0", "4096,0/0,2"])
def test_an_unreachable_board_is_searched(text):
    solve(Size(2, 2))
    analysis = analyse(parse_board(text))
    assert analysis.best
    assert not analysis.exact


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda content: b"",
        lambda content: content[:-8],
        lambda content: bytes(len(content) // 2) + content[len(content) // 2 :],
        lambda content: b"\xff" * len(content),
    ],
)
def test_a_damaged_solution_is_ignored(corrupt):
    board = parse_board("2,2/0,0")
    solve(board.size)
    path = get_solution_path(board.size)
    path.write_bytes(corrupt(path.read_bytes()))
    assert not analyse(board).exact
    solve(board.size)
    assert analyse(board).exact


def test_an_interrupted_solve_leaves_no_file():
    def raise_interrupt(fraction):
        if fraction > 0.7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(Size(2, 3), raise_interrupt)
    assert not is_solved(Size(2, 3))
    assert not list(get_solution_path(Size(2, 3)).parent.iterdir())


def test_an_unwritable_cache_directory_is_reported():
    get_cache_directory().parent.mkdir(parents=True, exist_ok=True)
    get_cache_directory().write_text("not a directory")
    with pytest.raises(Daily2048Error, match="cannot write"):
        solve(Size(2, 2))
    assert analyse(parse_board("2,2/0,0")).best


@pytest.mark.parametrize("size", ["4x4", "2x5", "2x2x2"])
def test_larger_sizes_are_rejected(size):
    with pytest.raises(InputError, match="too big to solve"):
        solve(parse_size(size))


def probe_shipped(afterstate):
    size = afterstate.size
    bitboard = pack_exponents(get_exponents(afterstate), size)
    return probe_afterstate(load_tablebases(size), build_grid(size), bitboard)


def test_a_shipped_tablebase_has_the_brute_force_scores():
    board = parse_board("64,32,8/2,4,8")
    for move, score in compute_exact_scores(board).items():
        afterstate, points = board.slide(move)
        result = probe_shipped(afterstate)
        assert result.kind == ValueKind.POINTS
        assert result.value == pytest.approx(score - points, rel=1e-3)


def test_a_shipped_tablebase_equals_the_solvers_output(tmp_path):
    (spec,) = get_specs(Size(2, 3))
    generate_full_and_pruned_tablebases(spec, tmp_path, lambda fraction: None)
    expected = load_tablebases(spec.size, tmp_path).entries.tolist()
    assert load_tablebases(spec.size, DATA_DIRECTORY).entries.tolist() == expected


@cache
def compute_goal_probability(afterstate, walls):
    """Return the best probability of a 32 beside the last wall, by brute force with the engine."""
    if 32 in (afterstate.cells[2], afterstate.cells[7], afterstate.cells[10]):
        return 1.0
    total = 0.0
    for cell in afterstate.empty_cells:
        for tile, probability in SPAWN_PROBABILITIES:
            board = afterstate.with_tile(cell, tile)
            replies = (board.slide(move)[0] for move in board.legal_moves)
            allowed = [
                after for after in replies if all(after.cells[i] == wall for i, wall in walls)
            ]
            best = max((compute_goal_probability(after, walls) for after in allowed), default=0)
            total += probability * best / len(afterstate.empty_cells)
    return total


def test_a_formations_tablebase_has_the_brute_force_probabilities(tmp_path):
    spec = TablebaseSpec("crowded", Size(3, 4), 1_000, (0, 1, 4, 5, 8, 6), 32)
    generate_full_and_pruned_tablebases(spec, tmp_path, lambda fraction: None)
    start = parse_board("16384,8192,0,2/4096,2048,256,0/1024,0,0,0")
    walls = tuple((cell, start.cells[cell]) for cell in spec.walls)
    checked_count = 0
    for seed in range(30):
        position = Position(str(seed), start)
        while results := probe_moves(get_full_tablebase_path(tmp_path, spec), spec, position.board):
            risks = {move: it.value for move, it in results.items() if it.kind == ValueKind.RISK}
            if not risks:
                break
            best = min(risks, key=risks.get)
            if sum(position.board.cells) - sum(start.cells) > 16 and risks[best] < 0.99:
                expected = compute_goal_probability(position.board.slide(best)[0], walls)
                assert 1 - risks[best] == pytest.approx(expected, abs=1e-6)
                checked_count += 1
            position = position.push(best)
    assert checked_count > 20


def iter_symmetries(board):
    rows = board.layers[0]
    for lines in (rows, list(zip(*rows, strict=True))):
        for row_step in (1, -1):
            for column_step in (1, -1):
                cells = (tile for line in lines[::row_step] for tile in line[::column_step])
                yield Board(CLASSIC, tuple(cells))


@pytest.mark.parametrize(("spec_index", "expected"), [(1, 0.993), (2, 0.833)])
def test_the_best_start_has_an_independent_solvers_probability(spec_index, expected):
    tablebases = load_tablebases(CLASSIC)
    start, end = tablebases.layer_starts[spec_index, 10:12]
    assert 1 - tablebases.entries[start:end]["value"].min() == pytest.approx(expected, abs=0.001)


def test_the_1024_tablebase_spans_the_last_two_stages():
    for free_rows, expected in (
        ("4/{}8/2,4,0,0/2,0,0,0", 0.110),
        ("2/{}4/512,16,8,4/2,4,4,0", 0.137),
    ):
        result = probe_shipped(
            parse_board("32768,16384,2048," + free_rows.format("8192,4096,1024,"))
        )
        assert (result.kind, result.goal_tile) == (ValueKind.RISK, 1024)
        assert 1 - result.value == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize("wall", [128, 256, 512])
def test_the_corner_formation_is_found_in_every_orientation(wall):
    board = parse_board(f"16384,8192,1024,4/4096,2048,{wall},8/2,4,0,0/2,0,0,0")
    (result,) = set(map(probe_shipped, iter_symmetries(board)))
    assert (result.kind, result.goal_tile) == (ValueKind.RISK, wall)


def test_the_corner_formation_is_found_beside_other_large_tiles():
    board = parse_board("16384,8192,4096,256/2048,1024,512,128/4,16,32,64/4,4,2,0")
    (result,) = set(map(probe_shipped, iter_symmetries(board)))
    assert result.goal_tile == 512


@pytest.mark.parametrize("second_row", ["4096,2048,1024,8", "4096,2048,64,8", "8,4096,2048,512"])
def test_equal_walls_and_other_shapes_are_not_the_corner_formation(second_row):
    board = parse_board(f"16384,8192,1024,4/{second_row}/2,4,0,0/2,0,0,0")
    assert probe_shipped(board).kind == ValueKind.UNKNOWN
