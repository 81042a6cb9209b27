"""Decorators that compile functions with Numba on first use.

Kernels cannot allocate, so they need no reference counting. They release the GIL.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numpy.typing import NDArray

from daily2048.ai.kernels.cache import ChecksumWriter, create_and_clean_kernel_cache_directory
from daily2048.storage.paths import get_cache_directory

type ByteArray = NDArray[np.uint8]
type IntArray = NDArray[np.int64]
type FloatArray = NDArray[np.floating[Any]]

_numba: Any = numba  # Its configuration and decorators have no type annotations.

_PACKAGE_DIRECTORY = Path(__file__).parents[1]
_CACHE_DIRECTORY = create_and_clean_kernel_cache_directory(
    _PACKAGE_DIRECTORY,
    [Path(_numba.config.CACHE_DIR or _PACKAGE_DIRECTORY / "__pycache__"), get_cache_directory()],
)
if _CACHE_DIRECTORY:
    _numba.core.event.register("numba:compiler_lock", ChecksumWriter(_CACHE_DIRECTORY))


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile `function` so that Python can call it, and cache its machine code on disk."""
    if not _CACHE_DIRECTORY:
        return _compile_lazily(function)
    # Numba reads this setting when it decorates. Other users of Numba keep their own directory.
    previous_directory, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, str(_CACHE_DIRECTORY)
    try:
        return _compile_lazily(function, cache=True)
    finally:
        _numba.config.CACHE_DIR = previous_directory


def inner_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile `function` for other kernels only. Without a Python wrapper it compiles faster."""
    return _compile_lazily(function, no_cpython_wrapper=True)


def inlined_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Inline `function` into each calling kernel, so that its arguments are not copied."""
    return _compile_lazily(function, inline="always")


def _compile_lazily[Function: Callable[..., Any]](
    function: Function, **options: bool | str
) -> Function:
    dispatcher = _numba.njit(
        function, _nrt=False, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options
    )
    return cast(Function, dispatcher)


def _define_prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    cgutils = _numba.core.cgutils

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        function_type = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        is_write, locality, is_data = map(cgutils.int32_t, (0, 2, 1))
        builder.call(function, [address, is_write, locality, is_data])
        return context.get_dummy_value()

    return numba.void(array, numba.int64), generate_code


prefetch: Callable[[NDArray[Any], int | np.int64], None] = _numba.extending.intrinsic(
    _define_prefetch
)
"""In a kernel, start loading the element at a flat index of a contiguous array into the cache."""
