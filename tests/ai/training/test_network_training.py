"""The `train` command, TD learning, and the stored networks."""

import numpy as np
import pytest

from daily2048.ai.archives import DATA_DIRECTORY
from daily2048.ai.kernels.bitboard import build_grid, get_tile_sums_and_scores
from daily2048.ai.ntuple.config import NETWORK_CONFIGS
from daily2048.ai.ntuple.move_evaluation import encode_bitboard_if_supported
from daily2048.ai.ntuple.weights import get_network_path, load_model
from daily2048.ai.training.episodes import Batch, Learner, create_weights, train_on_batch
from daily2048.ai.training.start_states import Formation, generate_start_states
from daily2048.ai.training.trainer import train_and_save_network
from daily2048.cli import main
from daily2048.engine import CLASSIC, Size, parse_board
from daily2048.errors import Daily2048Error

SMALL_SIZE = Size(2, 3)


def test_train_writes_tablebases_and_a_network_and_resumes(tmp_path, capsys):
    assert main(["train", str(tmp_path), "--size", "3x2", "--episodes", "1,000"]) == 0
    assert "network-*" in capsys.readouterr().out
    assert len(np.unique(load_model(SMALL_SIZE, tmp_path).codes)) > 5

    fractions = []
    for episode_count in (1_200, 1_000):
        config = NETWORK_CONFIGS[SMALL_SIZE]._replace(episode_count=episode_count)
        train_and_save_network(config, tmp_path, 1, fractions.append)
    assert fractions == [1]


def test_training_lowers_the_death_rate():
    board = parse_board("8192,4096,2048,1024/64,128,256,512/32,16,8,4/0,0,2,2")
    episode_count = 3_000
    batch = Batch(
        np.full(episode_count, encode_bitboard_if_supported(board)), *np.zeros((2, episode_count))
    )
    learner = Learner(create_weights(NETWORK_CONFIGS[CLASSIC]), discount=0.99, td_lambda=0.7)
    train_on_batch(load_model(CLASSIC).context, learner, batch, seed=1)
    has_died = batch.boards == 0
    assert has_died[-300:].mean() < has_died[:300].mean() - 0.2


@pytest.mark.parametrize("size", NETWORK_CONFIGS)
def test_start_states_fit_their_size_and_tile_sum(size):
    config = NETWORK_CONFIGS[size]
    tile_sums = np.full(200, config.stage_length + config.stage_offset)
    formations = np.arange(200) % len(Formation)
    boards = generate_start_states(config, tile_sums, formations, np.random.default_rng(1))
    assert not (boards.view(np.uint64) & ~np.uint64(build_grid(size).cell_mask * 15)).any()
    assert (get_tile_sums_and_scores(boards)[0] >= tile_sums).all()
    assert len(set(boards.tolist())) > 20


def test_a_damaged_checkpoint_is_reported_and_kept(tmp_path, capsys):
    checkpoint_path = tmp_path / "checkpoint-2x2.npz"
    checkpoint_path.write_text("not an archive")
    assert main(["train", str(tmp_path), "--size", "2"]) == 1
    assert "damaged" in capsys.readouterr().err
    assert checkpoint_path.read_text() == "not an archive"


def test_a_size_without_a_network_is_rejected(tmp_path, capsys):
    assert main(["train", str(tmp_path), "--size", "5"]) == 2
    assert "no network" in capsys.readouterr().err


def test_a_damaged_network_is_rejected(tmp_path):
    (tmp_path / "book-2x3.npz").write_bytes((DATA_DIRECTORY / "book-2x3.npz").read_bytes())
    content = get_network_path(DATA_DIRECTORY, SMALL_SIZE).read_bytes()
    for damaged in (b"", content[:-30], content[:500] + bytes(50) + content[550:]):
        get_network_path(tmp_path, SMALL_SIZE).write_bytes(damaged)
        with pytest.raises(Daily2048Error, match=r"network-2x3\.npz is missing or damaged"):
            load_model(SMALL_SIZE, tmp_path)


def test_the_shipped_data_is_under_40_mb():
    assert sum(path.stat().st_size for path in DATA_DIRECTORY.glob("*.*")) < 40_000_000
