"""The two kernels of a region and its release, compiled for the only types that they are given.

Calling these skips Numba's choice among signatures, which would cost as much as a small region does.
"""

from numba import types

from gridlink.pick.kernels import pool, region

_NUMBERS, _RANDOM, _INT = types.int32[::1], types.uint64[::1], types.int64

search = region.search.compile((_NUMBERS, _RANDOM, _NUMBERS, _NUMBERS, _INT, _INT, _INT, _INT, types.none))  # type: ignore[attr-defined]
move_to = pool.move_to.compile((_NUMBERS, _NUMBERS, _INT, _INT))  # type: ignore[attr-defined]
