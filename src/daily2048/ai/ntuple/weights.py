"""The stored network: its most useful weights, quantized to a byte, and the baseline risks.

Training needs a large hash table to avoid collisions. For storage, four slots are folded into one
byte, which keeps the most useful of their weights (6 bits) and a tag (2 bits) that identifies it.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from daily2048.ai.archives import DATA_DIRECTORY, read_arrays, write_arrays
from daily2048.ai.kernels.jit import ByteArray, FloatArray, inlined_kernel
from daily2048.ai.ntuple.config import NETWORK_CONFIGS
from daily2048.ai.ntuple.evaluation import EvaluationContext, build_evaluation_context
from daily2048.ai.ntuple.features import BIAS, FEATURE_COUNT, FeatureArray
from daily2048.ai.tablebase.pruned import load_tablebases
from daily2048.engine import Size

_TAG_BITS = 2
_LEVEL_BITS = 6
_QUANTIZATION_LEVELS = 0.06 * np.sinh((np.arange(1 << _LEVEL_BITS) - 32) / 6.4)
"""Nearly all weights are small, so the levels are densest near 0."""
_DEQUANTIZATION_TABLE = np.pad(_QUANTIZATION_LEVELS, (0, 256 - (1 << _LEVEL_BITS))).astype(
    np.float32
)
"""Indexed by `code ^ (tag << 6)`, where `tag` is the top 2 bits of the feature. A tag mismatch
gives an index of 64 or more, which maps to 0."""
_KEPT_FRACTION = 0.36
"""The fraction of the bytes that keep a weight. The others encode 0, which compresses well."""


class Model(NamedTuple):
    context: EvaluationContext
    codes: ByteArray


def get_network_path(directory: Path, size: Size) -> Path:
    return directory / f"network-{size}.npz"


def quantize_and_save_network(
    directory: Path, size: Size, weights: FloatArray, baseline_risks: FloatArray
) -> None:
    """Quantize and write `weights`, whose columns are the value and the squared gradient sum."""
    values, squared_gradient_sums = weights.T.reshape(2, 1 << _TAG_BITS, -1)
    importance = values * values * (squared_gradient_sums - 1)
    tags = importance.argmax(axis=0)
    importance = importance.max(axis=0)
    is_kept = importance > np.quantile(importance, 1 - _KEPT_FRACTION)
    kept_values = np.take_along_axis(values, tags[None], axis=0)[0] * is_kept
    levels = np.searchsorted(
        (_QUANTIZATION_LEVELS[1:] + _QUANTIZATION_LEVELS[:-1]) / 2, kept_values
    )
    codes = (levels | tags * (_QUANTIZATION_LEVELS[levels] != 0) << _LEVEL_BITS).astype(np.uint8)
    write_arrays(get_network_path(directory, size), codes=codes, usual_risks=baseline_risks)


@cache
def load_model(size: Size, directory: Path = DATA_DIRECTORY) -> Model:
    """Load the data of the normalized `size`. Raises `Daily2048Error` if a file is damaged."""
    # The tablebases come first, so that their temporary buffers do not add to the peak memory.
    tablebases = load_tablebases(size, directory)
    codes, baseline_risks = read_arrays(get_network_path(directory, size), "codes", "usual_risks")
    return Model(build_evaluation_context(NETWORK_CONFIGS[size], tablebases, baseline_risks), codes)


@inlined_kernel
def compute_log_odds(model: Model, features: FeatureArray) -> float:
    """Return the network's log-odds of loss: the sum of the weights of `features`."""
    tag_shift = model.context.layout.hash_bits - _TAG_BITS
    total = np.float32(BIAS)
    for index in range(FEATURE_COUNT):
        feature = np.int64(features[index])
        code = model.codes[np.uint64(feature & (1 << tag_shift) - 1)]
        total += _DEQUANTIZATION_TABLE[(code ^ feature >> tag_shift << _LEVEL_BITS) & 255]
    return float(total)
