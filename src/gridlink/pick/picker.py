"""A board of objects to pick regions, paths and partitions from."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from math import inf
from reprlib import repr as brief
from threading import RLock
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridlink.grid.budget import checked_steps, deadline_after, search_clock
from gridlink.grid.cells import whole_number
from gridlink.grid.errors import GridlinkError
from gridlink.grid.jobs import NUMBER
from gridlink.grid.seeds import chosen_seed
from gridlink.pick import inputs, kernels
from gridlink.pick.codes import ANY_START, REGION_ROOM
from gridlink.pick.directions import ORTHOGONAL, Directions, OffsetTable, checked_table
from gridlink.pick.inputs import Kind, Source, Start
from gridlink.pick.partitions.lengths import checked_lengths
from gridlink.pick.partitions.search import find_partition
from gridlink.pick.paths.search import find_path
from gridlink.pick.pool import Numbers, PoolBlock
from gridlink.pick.preset import Preset
from gridlink.pick.presets import Presets
from gridlink.pick.regions import ANY_STEPS, finish_region, trace_region
from gridlink.pick.results import Found, Partition, Pick, RegionTrace

_ORTHOGONAL_TABLE = checked_table(ORTHOGONAL)


class Picker:
    """Picks random runs of neighbouring cells. Picked cells are used up until `release` or `reset`.

    `items` is rows of any objects, and `blocked` a mask of the cells that are never picked.
    The same `seed` and the same calls give the same picks. Threads that share a picker take turns.

    >>> picker = Picker(["cat", "owl"], seed=1)
    >>> pick = picker.path(3, directions="right", start=(1, 0))
    >>> pick.items, picker.free_count
    (['o', 'w', 'l'], 3)
    >>> picker.release(pick)
    """

    def __init__(
        self,
        items: Sequence[Sequence[Any]] | NDArray[Any],
        blocked: ArrayLike | None = None,
        seed: int | None = None,
    ) -> None:
        self._source = items if isinstance(items, Source) else inputs.source_of_rows(items)
        self.seed = chosen_seed(seed)
        self._blocked = None if blocked is None else inputs.checked_mask(blocked, self.shape)
        self._filled: PoolBlock | None = None
        self._lock = RLock()

    @classmethod
    def blank(cls, rows: int, cols: int, blocked: ArrayLike | None = None, seed: int | None = None) -> Self:
        """A picker of cells alone."""
        source: Any = Source(inputs.checked_shape(rows, cols), None)
        return cls(source, blocked, seed)

    @classmethod
    def from_flat(
        cls,
        items: Sequence[Any] | NDArray[Any],
        rows: int,
        cols: int,
        blocked: ArrayLike | None = None,
        seed: int | None = None,
    ) -> Self:
        """A picker of a flat list that fills the board row by row.

        >>> Picker.from_flat("abcdef", 2, 3).path(2, directions="down", start=(0, 1)).items
        ['b', 'e']
        """
        source: Any = inputs.source_of_flat(items, rows, cols)
        return cls(source, blocked, seed)

    @property
    def _pool(self) -> PoolBlock:
        """Filled on first use, under the lock, so that making a picker loads no kernel."""
        if self._filled is None:
            self._filled, self._blocked = PoolBlock.filled(*self.shape, self._blocked, self.seed), None
        return self._filled

    @property
    def shape(self) -> tuple[int, int]:
        return self._source.shape

    @property
    def free(self) -> NDArray[np.bool_]:
        """A new mask of the cells that are neither blocked nor used up."""
        with self._lock:
            return self._pool.free_mask()

    @property
    def free_count(self) -> int:
        with self._lock:
            return self._pool.free[0]

    def region(
        self,
        length: int,
        directions: Directions = ORTHOGONAL,
        start: Start = None,
        shorter: bool = True,
        timeout: float | None = None,
        max_steps: int | None = None,
    ) -> Pick:
        """`length` cells, each one step from an earlier one, in depth-first order.

        If there is no such region: the largest, or with `shorter=False` an empty pick.
        The limits are checked each time a start has failed.

        >>> pick = Picker.blank(2, 2).region(10)
        >>> len(pick), pick.complete, pick.proven
        (4, False, True)
        """
        # A small region takes less time than one call does, so the usual case skips `_checked` and `_take`,
        # and here and in `release` the lock is taken by hand, at half the cost of `with`. The options are
        # not keyword-only, since Python takes a tenth of this call to fill those in.
        if (
            directions is ORTHOGONAL
            and start is None
            and shorter is True
            and type(length) is int
            and length > 0
        ):
            offsets, starts = _ORTHOGONAL_TABLE, None
        else:
            length, offsets, starts = self._checked(length, directions, start, shorter)
        deadline = inf if timeout is None else deadline_after(timeout)
        steps = ANY_STEPS if max_steps is None else float(checked_steps(max_steps))
        try:
            self._lock.acquire()
            pool = self._filled or self._pool
            free_count = pool.free[0]
            most = length if length < free_count else free_count
            room, size = pool.room, REGION_ROOM * most + len(offsets)
            if len(room) != size:
                room = pool.room = np.empty(size, NUMBER)
            candidates = ANY_START if starts is None else pool.candidates(starts)
            count = pool.region_kernels.find_region(pool.memory, offsets, room, most, candidates, steps)
            if count != length:
                found = finish_region(pool, offsets, room, most, count, deadline)
                return self._take(pool, "region", found, length, shorter)
            pick = Pick()
            pick.kind, pick.preset = "region", None
            pick.complete = pick.proven = pick._held = True
            pick._source, pick._count = self._source, count
            pick._spots = pool.last_taken = room.tobytes()
            pool.free[0] = free_count - count
            return pick
        finally:
            self._lock.release()

    def trace_region(
        self, length: int, *, directions: Directions = ORTHOGONAL, start: Start = None, shorter: bool = True
    ) -> RegionTrace:
        """What `region` would pick, and every push, pop and restart on the way to it.

        >>> [event.kind for event in Picker.blank(1, 2).trace_region(2).events]
        ['start', 'push']
        """
        length, offsets, starts = self._checked(length, directions, start, shorter)
        with self._lock:
            found, events = trace_region(self._pool, length, offsets, starts)
            return RegionTrace(events, self._take(self._pool, "region", found, length, shorter))

    def path(
        self,
        length: int,
        *,
        directions: Directions = ORTHOGONAL,
        start: Start = None,
        shorter: bool = True,
        timeout: float | None = 10.0,
        max_steps: int | None = None,
    ) -> Pick:
        """`length` cells, each one step from the one before.

        If there is no such path: the longest, or with `shorter=False` an empty pick.
        When a limit ends the search, the pick is the best so far and is not `proven`.

        >>> Picker.blank(5, 5).path(25, directions="knight", start=(0, 0)).complete
        True
        """
        length, offsets, starts = self._checked(length, directions, start, shorter)
        with self._lock:
            pool = self._pool
            found = find_path(pool, length, offsets, starts, bool(shorter), timeout, max_steps)
            return self._take(pool, "path", found, length, shorter)

    def pick(
        self,
        presets: Presets | Preset | Iterable[Preset | Mapping[str, Any]],
        *,
        timeout: float | None = 10.0,
        max_steps: int | None = None,
    ) -> Pick:
        """Pick with one of `presets`, drawn by weight. If that picks nothing, another is tried.

        The pick's `preset` says which it was. All tries share the `timeout`, and each has `max_steps`.

        >>> across, down = (Preset(3, directions=way, shorter=False, name=way) for way in ("right", "down"))
        >>> Picker.blank(3, 1).pick([across, down]).preset.name
        'down'
        """
        presets = presets if isinstance(presets, Presets) else Presets(presets)
        presets.check_starts(self.shape)
        deadline = deadline_after(timeout)

        def search(preset: Preset) -> Pick:
            return (self.path if preset.kind == "path" else self.region)(
                preset.length,
                directions=preset.directions,
                start=preset.start,
                shorter=preset.shorter,
                timeout=max(0.0, deadline - search_clock.now()),
                max_steps=max_steps,
            )

        with self._lock:
            return presets.pick_with(lambda: kernels.pool.draw(self._pool.memory), search, deadline)

    def partition(
        self,
        lengths: Iterable[int] | int | str,
        *,
        kind: Kind = "region",
        directions: Directions = ORTHOGONAL,
        timeout: float | None = 10.0,
        max_steps: int | None = None,
    ) -> Partition:
        """Split all free cells into regions or paths, and use them up.

        `lengths` is a list with one entry for each piece, a `range` that any number of pieces may take
        their lengths from, or one length for all; or any of them as text, such as "3-8". Unless the status
        is "found", nothing is used up.

        >>> [len(piece) for piece in Picker.blank(3, 4).partition([3, 4, 5], kind="path")]
        [3, 4, 5]
        """
        with self._lock:
            wanted = checked_lengths(lengths, self._pool.fields.open_count)
            kind, offsets = inputs.checked_kind(kind), checked_table(directions)
            status, pieces, reason = find_partition(self._pool, wanted, kind, offsets, timeout, max_steps)
            free_count = self._pool.free[0]
            try:
                picks = tuple(
                    self._take(self._pool, kind, (piece, len(piece), True), len(piece), True)
                    for piece in pieces
                )
            except BaseException:
                self._pool.free[0] = free_count
                raise
            self._pool.last_taken = None  # All cells were taken, so no piece was set aside.
            return Partition(status, picks, reason)

    def release(self, pick: Pick | Partition) -> None:
        """Free the cells of a pick, or of every piece of a partition."""
        if type(pick) is not Pick:
            self._release_pieces(pick)
            return
        try:
            self._lock.acquire()
            if pick._source is not self._source or not pick._held:
                self._check_held(pick)
            pool = self._filled or self._pool
            last_taken, pool.last_taken = pool.last_taken, None
            if pick._spots is not last_taken:
                kernels.pool.bring_back(pool.memory, pick._spots, pick._count)
            pick._held = False
            pool.free[0] += pick._count
        finally:
            self._lock.release()

    def _release_pieces(self, partition: object) -> None:
        if not isinstance(partition, Partition):
            raise GridlinkError.coded("not_a_pick", got=brief(partition))
        with self._lock:
            for piece in partition:
                self._check_held(piece)
            for piece in partition:
                self.release(piece)

    def reset(self) -> None:
        """Free every cell that is not blocked. Earlier picks count as released."""
        with self._lock:
            self._source = replace(self._source)
            self._pool.free[0] = self._pool.fields.open_count

    def _checked(
        self, length: Any, directions: Any, start: Any, shorter: Any
    ) -> tuple[int, OffsetTable, Numbers | None]:
        length = whole_number(length, "length", least=1)
        if shorter is not True:
            inputs.checked_flag(shorter, "shorter")
        starts = None if start is None else inputs.start_spots(start, self.shape)
        return length, checked_table(directions), starts

    def _take(self, pool: PoolBlock, kind: Kind, found: Found, length: int, shorter: bool) -> Pick:
        """Use up the cells that a search has set aside."""
        spots, count, finished = found
        complete = count == length
        count = count if complete or shorter else 0
        pick = Pick()
        pick.kind, pick.complete, pick.proven = kind, complete, finished
        pick._source, pick._count = self._source, count
        pick._held, pick.preset = True, None
        pick._spots = pool.last_taken = spots[:count].tobytes()
        pool.free[0] -= count
        return pick

    def _check_held(self, pick: Pick) -> None:
        if pick._source is not self._source:
            raise GridlinkError.coded("foreign_pick")
        if not pick._held:
            raise GridlinkError.coded("already_released")

    def __getstate__(self) -> tuple[Source, int, PoolBlock]:
        with self._lock:
            return self._source, self.seed, copy(self._pool)

    def __setstate__(self, state: tuple[Source, int, PoolBlock]) -> None:
        self._source, self.seed, self._filled = state
        self._lock = RLock()

    def __copy__(self) -> Self:
        # The twin has a source of its own, since a pick from one cannot be released to the other.
        source, seed, pool = self.__getstate__()
        twin = object.__new__(type(self))
        twin.__setstate__((replace(source), seed, pool))
        return twin

    def __repr__(self) -> str:
        return f"<Picker: {self.shape[0]}×{self.shape[1]}, {self.free_count} free, seed={self.seed}>"
