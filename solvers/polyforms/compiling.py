"""How kernels are compiled. Importing this loads numba, which is slow: do it only to search.

numba's cache misses changes in other files, so a kernel calls only this file and its own.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use, to run without the GIL."""
    try:
        return cast(Function, numba.njit(nogil=True, cache=True, error_model="numpy")(function))
    except RuntimeError:  # no cache folder is writable
        return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))


def step(function: Function) -> Function:
    """A named part of a kernel, pasted in where it is called."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


def _lowest_bit(_context: Any, word: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], _context.get_constant(numba.boolean, False))

    return numba.uint64(numba.uint64), emit


# The position of the lowest bit that is set.
lowest_bit: Callable[[Any], Any] = intrinsic(_lowest_bit)
