"""What a recipe asks for, and what that means for each level."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import blake2b
from math import lcm
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from unicodedata import normalize

import numpy as np

from gridlink.files.reading import naming
from gridlink.files.shapes import Shape
from gridlink.grid.errors import GridlinkError
from gridlink.link.difficulty import Band
from gridlink.link.grids import Grid
from gridlink.packs.levels import with_own_fields
from gridlink.packs.ramps import Ramp
from gridlink.packs.stacks import with_stacks

Item = TypeVar("Item")
Counts = Sequence[int] | Ramp


class Plan(NamedTuple):
    """What several levels of a stage may have in common."""

    deal_options: dict[str, Any]
    fields: dict[str, Any]
    """What the level holds beside what is dealt and measured."""
    rated: bool
    place: str
    """The stage and the shape, for a message."""
    digest: bytes
    layers: int = 1
    """The height that every single tile is raised to, once the stones have their places."""


class Order(NamedTuple):
    """All that it takes to deal one level, on any machine."""

    seeds: tuple[int | str, ...]
    number: int
    plan: Plan
    bands: dict[str, Any]
    """The `difficulty` and the `choices`, as far as they are asked for."""
    nearest: bool

    @property
    def place(self) -> str:
        return f"{self.plan.place}, level {self.number}"


@dataclass(frozen=True)
class Stage:
    """A run of levels. They take the items of each sequence in turn, and move along each ramp."""

    number: int
    name: str | None
    count: int
    layouts: Sequence[tuple[int, int] | Shape] | Ramp
    kinds: Counts
    copies: int | None
    sides: bool
    ice: Counts
    stones: Counts
    stacks: Counts
    layers: int
    gravities: Sequence[str | tuple[str, ...]]
    other_rules: dict[str, Any]
    bands: dict[str, Ramp]
    nearest: bool
    rated: bool
    meta: dict[str, Any]

    @property
    def title(self) -> str:
        return f"stage {self.number}" + ("" if self.name is None else f' "{self.name}"')

    @property
    def identity(self) -> str:
        """The name, or else what the first level asks for, which no other stage can change."""
        if self.name:
            return normalize("NFC", self.name)
        return _digest(self.plan(0).deal_options, self.bands_at(0)).hex()

    @cached_property
    def period(self) -> int:
        """After this many levels, the plans come round again."""
        series = self.layouts, self.kinds, self.ice, self.stones, self.stacks, self.gravities
        return lcm(*(self.count if isinstance(items, Ramp) else len(items) or 1 for items in series))

    def plan(self, index: int) -> Plan:
        """The recipe's kinds, copies, ice, stones and rules outrank a shape file's."""
        shape = self._shape(index)
        place = f"{self.title}, {shape.name}"
        kinds, copies = self._count(self.kinds, index), self.copies
        if kinds is copies is None:
            kinds, copies = shape.kinds, shape.copies
        gravity: dict[str, Any] = {"gravity": _in_turn(self.gravities, index)} if self.gravities else {}
        with naming(place, stage=self.number):
            heights, stones = self._heights_and_stones(shape, index)
        layers = self.layers if stones and not self.stacks else 1
        heights = shape.mask if layers > 1 else heights
        ice = self._count(self.ice, index) if self.ice else shape.ice
        options: dict[str, Any] = {"copies": copies, "kinds": kinds, "sides": self.sides}
        options |= {key: value for key, value in (("ice", ice), ("stones", stones)) if np.any(value)}
        options["rules"] = replace(shape.rules, **self.other_rules | gravity)
        # Rows and columns are quicker to deal than the same cells as a mask.
        rows, cols = heights.shape
        options |= (
            {"rows": rows, "cols": cols} if layers == 1 and (heights == 1).all() else {"shape": heights}
        )
        fields: dict[str, Any] = {} if self.name is None else {"stage": self.name}
        fields = with_own_fields(fields | ({"meta": self.meta} if self.meta else {}), shape.fields)
        return Plan(options, fields, self.rated, place, _digest(options, fields, self.rated, layers), layers)

    def bands_at(self, index: int) -> dict[str, Band]:
        bands = {}
        for key, ramp in self.bands.items():
            low, high = (round(float(end), 4) for end in ramp.at(self._progress(index)))
            bands[key] = max(low, 0.0), min(high, 1.0) if key == "difficulty" else high
        return bands

    def _progress(self, index: int) -> Fraction:
        return Fraction(index, max(self.count - 1, 1))

    def _shape(self, index: int) -> Shape:
        if isinstance(self.layouts, Ramp):
            layout: tuple[int, int] | Shape = self.layouts.size(
                self._progress(index), self._cell_parity(index)
            )
        else:
            layout = _in_turn(self.layouts, index)
        return (
            layout
            if isinstance(layout, Shape)
            else Shape(np.ones(layout, np.int64), name="{}x{}".format(*layout))
        )

    def _cell_parity(self, index: int) -> int:
        """1 if the stones and stacks leave an even number of tiles only on an odd number of cells."""
        adds_one = self.layers % 2 == 0
        if isinstance(self.stones, Ramp) or (adds_one and (isinstance(self.stacks, Ramp) or not self.stacks)):
            return 0
        return (
            (self._count(self.stones, index) or 0) + adds_one * (self._count(self.stacks, index) or 0)
        ) % 2

    def _count(self, counts: Counts, index: int, parity: int | None = None) -> int | None:
        if isinstance(counts, Ramp):
            return counts.count(self._progress(index), parity)
        return _in_turn(counts, index) if counts else None

    def _heights_and_stones(self, shape: Shape, index: int) -> tuple[Grid, int]:
        """A ramp of stones, or else one of stacks, gives way by one where the tiles would not pair up."""
        counts, adds_one = self.stones or [shape.stones or 0], self.layers % 2 == 0
        stones, parity = self._count(counts, index) or 0, None
        if adds_one and not isinstance(counts, Ramp):
            parity = (_tiles(shape.mask) - stones) % 2
        stacks = self._count(self.stacks, index, parity)
        heights = with_stacks(shape.mask, stacks, self.layers)
        # A stone that takes the place of a stack of even height leaves the tiles as even as they were.
        parity = None if adds_one and stacks is None else _tiles(heights) % 2
        stones = self._count(counts, index, parity) or 0
        if adds_one and stacks and (tiles := _tiles(heights) - stones) % 2:
            raise GridlinkError(
                f"stacks = {stacks} leaves an odd number of tiles, {tiles}, and tiles go in pairs",
                "odd_with_stacks",
                stacks=stacks,
                tiles=tiles,
            )
        return heights, stones


@dataclass(frozen=True)
class Recipe:
    seed: int
    stages: Sequence[Stage]
    files: Sequence[Path]

    def overridden(self, *, seed: int | None, rated: bool | None) -> "Recipe":
        stages = self.stages if rated is None else [replace(stage, rated=rated) for stage in self.stages]
        return replace(self, seed=self.seed if seed is None else seed, stages=stages)

    @property
    def count(self) -> int:
        return sum(stage.count for stage in self.stages)

    def orders(self) -> Iterator[Order]:
        """A level's seeds come from its stage's identity and its place there, whatever other stages do."""
        before = 0
        namesakes: Counter[str] = Counter()
        for stage in self.stages:
            identity = stage.identity
            seeds = self.seed, identity, namesakes[identity]
            namesakes[identity] += 1
            # Levels that share a plan are quicker to make, and to send to a worker.
            plan = lru_cache(maxsize=1024 if stage.period < stage.count else 0)(stage.plan)
            for index in range(stage.count):
                number, bands = before + index + 1, stage.bands_at(index)
                yield Order((*seeds, index + 1), number, plan(index % stage.period), bands, stage.nearest)
            before += stage.count


def _digest(options: dict[str, Any], *others: object) -> bytes:
    whole = {
        key: value.tolist() if isinstance(value, np.ndarray) else value for key, value in options.items()
    }
    return blake2b(ascii((whole, *others)).encode(), digest_size=16).digest()


def _tiles(heights: Grid) -> int:
    return int(heights.clip(0).sum())


def _in_turn(items: Sequence[Item], index: int) -> Item:
    return items[index % len(items)]
