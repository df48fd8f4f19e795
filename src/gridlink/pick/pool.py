"""The memory of a picker's pool (see kernels/pool.py), and the spots by which it knows cells."""

from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from gridlink.grid.errors import LimitError
from gridlink.grid.jobs import NUMBER, Memory
from gridlink.grid.seeds import first_state
from gridlink.limits import MAX_LINKS
from gridlink.pick import kernels
from gridlink.pick.codes import ANY_START, MARGIN

if TYPE_CHECKING:
    from gridlink.pick.kernels.graph import Graph

Numbers = NDArray[np.int32]


def spot_of(row: int, col: int, cols: int) -> int:
    return (row + MARGIN) * (cols + MARGIN) + col + MARGIN


def cells_at(spots: Numbers, cols: int) -> NDArray[np.int64]:
    """An (n, 2) array of (row, col)."""
    cells = np.empty((len(spots), 2), np.int64)
    np.divmod(spots - spot_of(0, 0, cols), cols + MARGIN, out=(cells[:, 0], cells[:, 1]))
    return cells


class PoolBlock:
    def __init__(self, memory: Memory, last_taken: bytes | None = None) -> None:
        self.memory, self.fields = memory, kernels.pool.Pool(memory)
        # `free[0]` is `fields.free_count`, for a small pick, which takes less time than reading a field.
        self.free = memory.data[self.fields.FIELDS["free_count"].word :][:1]
        # The spots that lie just past the free part, if known. To free them, none has to move.
        self.last_taken = last_taken
        # Kept between regions: making the one and looking up the other took a sixth of a small pick's time.
        self.room, self.region_kernels = np.empty(0, NUMBER), kernels.region

    @classmethod
    def filled(cls, rows: int, cols: int, blocked: NDArray[np.bool_] | None, seed: int) -> Self:
        mask = np.empty(0, NUMBER) if blocked is None else blocked.ravel().astype(NUMBER)
        memory = np.zeros(kernels.pool.fill_pool(kernels.pool.Pool.packed(), rows, cols, mask), np.int64)
        kernels.pool.fill_pool(memory, rows, cols, mask)
        kernels.pool.Pool(memory).random.state = first_state(seed)
        return cls(memory)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.memory.copy(), self.last_taken)

    def free_mask(self) -> NDArray[np.bool_]:
        pool = self.fields
        places = pool.places[spot_of(0, 0, pool.cols) :][: pool.rows * pool.stride]
        return places.reshape(pool.rows, pool.stride)[:, : pool.cols] < pool.free_count

    def candidates(self, starts: Numbers | None) -> int:
        return ANY_START if starts is None else kernels.pool.choose_starts(self.memory, starts)

    def check_links(self, graph: "Graph") -> None:
        if graph.has_too_many_links:
            directions = len(graph.either.offsets) // 2
            raise LimitError.coded(
                "too_many_links", cells=self.free[0], directions=directions, most=MAX_LINKS
            )
