"""Views of the memory that Python passes to a kernel.

In a normal build a view is a bare pointer: it can only be indexed, from 0 up, but it is one word where an
array is seven, so named tuples of views compile and run far faster. With NUMBA_BOUNDSCHECK=1 it is a
real slice, and every index is checked.
"""

from typing import Any, TypeVar

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from gridlink.grid.kernels.jit import CHECKED, inlined

Item = TypeVar("Item", bound=np.generic)
Words = NDArray[np.int64]


def _type_pointer(_: Any, array: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        return builder.gep(data, [arguments[1]])

    return types.CPointer(array.dtype)(array, types.int64), generate


_pointer = intrinsic(_type_pointer)


def _slice_view(array: NDArray[Item], start: int, size: int) -> NDArray[Item]:
    return array.reshape(-1)[start : start + size]


def _pointer_view(array: NDArray[Item], start: int, size: int) -> NDArray[Item]:
    return _pointer(array, start)  # type: ignore[no-any-return]


# view(array, start, size): `size` items of a contiguous array, taken as flat.
view = inlined(_slice_view if CHECKED else _pointer_view)
