"""What a picker returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from reprlib import repr as brief
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gridlink.grid.cells import Cell
from gridlink.grid.jobs import NUMBER
from gridlink.pick.inputs import Kind, Source
from gridlink.pick.pool import Numbers, cells_at
from gridlink.pick.preset import Preset

EventKind = Literal["start", "push", "pop", "restart"]
PartitionStatus = Literal["found", "impossible", "unknown"]
# What a search hands to the picker: an array that starts with the cells' spots, their count, and
# whether the search ran to its end.
Found = tuple[Numbers, int, bool]


class Pick:
    """Cells taken from a picker, in the order picked. An empty pick is false.

    `complete`: it has the length asked for. `proven`: it is complete, or nothing longer exists.
    `preset`: the one drawn, if it came from `Picker.pick`.
    """

    __slots__ = (
        "_cells",
        "_count",
        "_held",
        "_items",
        "_source",
        "_spots",
        "complete",
        "kind",
        "preset",
        "proven",
    )

    # The picker fills these in: an __init__ would add a tenth to the time of a small pick.
    kind: Kind
    complete: bool
    proven: bool
    preset: Preset | None
    _source: Source
    _spots: bytes  # begins with `_count` numbers
    _count: int
    _held: bool
    # These are made on first use.
    _cells: NDArray[np.int64]
    _items: list[Any]

    @property
    def cells(self) -> NDArray[np.int64]:
        """A read-only (n, 2) array of (row, col)."""
        if not hasattr(self, "_cells"):
            cells = cells_at(np.frombuffer(self._spots, NUMBER, self._count), self._source.shape[1])
            cells.flags.writeable = False
            self._cells = cells
        return self._cells

    @property
    def items(self) -> list[Any]:
        """The objects on the cells. Those of a blank picker are None."""
        if not hasattr(self, "_items"):
            self._items = self._source.items_at(self.cells)
        return self._items

    @property
    def mask(self) -> NDArray[np.int8]:
        """The whole board, with 1 on the picked cells and 0 elsewhere."""
        mask = np.zeros(self._source.shape, np.int8)
        mask[self.cells[:, 0], self.cells[:, 1]] = 1
        return mask

    def to_json(self) -> dict[str, Any]:
        """`preset` is its name. `items` may be any objects, so they are left out."""
        return {
            "kind": self.kind,
            "cells": self.cells.tolist(),
            "complete": self.complete,
            "proven": self.proven,
            "preset": None if self.preset is None else self.preset.name,
        }

    def __len__(self) -> int:
        return self._count

    def __copy__(self) -> Self:
        # A second object for the same cells could be released a second time.
        return self

    def __repr__(self) -> str:
        cells = brief([tuple(cell) for cell in self.cells[:7].tolist()])
        return f"<Pick: {self.kind} of {len(self)}, complete={self.complete}, proven={self.proven}, {cells}>"


@dataclass(frozen=True)
class Partition:
    """The pieces that cover all free cells, if `status` is "found"; otherwise none, and a `reason`."""

    status: PartitionStatus
    picks: tuple[Pick, ...] = ()
    reason: str = ""

    def to_json(self) -> dict[str, Any]:
        picks = [pick.to_json() for pick in self.picks]
        return {"status": self.status, "picks": picks, "reason": self.reason}

    def __iter__(self) -> Iterator[Pick]:
        return iter(self.picks)

    def __len__(self) -> int:
        return len(self.picks)

    def __bool__(self) -> bool:
        return self.status == "found"


class Event(NamedTuple):
    """One step of the stack search. "start" and "restart" push the first cell onto an empty stack."""

    kind: EventKind
    cell: Cell


class RegionTrace(NamedTuple):
    """Every step of a region search, and its result. A shorter pick is the first of the largest tries."""

    events: list[Event]
    pick: Pick
