"""The rules of a game, and the numbers that stand for them in the kernels."""

from dataclasses import dataclass
from functools import cached_property
from reprlib import repr as brief
from typing import Any

import numpy as np

from gridlink.grid.cells import whole_number
from gridlink.grid.errors import GridlinkError

# How the tiles of each row, or of each column, pack. "Low" is left or up. The shears send the first
# half of the lines one way and the second half the other.
STILL, LOW, HIGH, APART, TOGETHER, SHEAR_LOW_FIRST, SHEAR_HIGH_FIRST = range(7)

_PULLS_IN_ROWS_AND_COLUMNS = {
    "none": (STILL, STILL),
    "down": (STILL, HIGH),
    "up": (STILL, LOW),
    "left": (LOW, STILL),
    "right": (HIGH, STILL),
    "apart_vertical": (STILL, APART),
    "apart_horizontal": (APART, STILL),
    "together_vertical": (STILL, TOGETHER),
    "together_horizontal": (TOGETHER, STILL),
    "shear_horizontal": (SHEAR_LOW_FIRST, STILL),
    "shear_vertical": (STILL, SHEAR_HIGH_FIRST),
    "outward": (APART, APART),
    "inward": (TOGETHER, TOGETHER),
}
GRAVITIES = tuple(_PULLS_IN_ROWS_AND_COLUMNS)

# More turns than the largest board has cells.
UNLIMITED_TURNS = 2**21

# rows, cols, sided, max_turns, outside, the pull in rows, the pull in columns
Setup = tuple[int, int, int, int, int, int, int]


@dataclass(frozen=True)
class Rules:
    """How a line may run, and how tiles move afterwards.

    `max_turns=None` allows any number of turns. `outside` lets lines use the ring round the board.
    `gravity` is one of `GRAVITIES`.
    """

    max_turns: int | None = 2
    outside: bool = True
    gravity: str = "none"

    def __post_init__(self) -> None:
        if self.max_turns is not None:
            object.__setattr__(self, "max_turns", whole_number(self.max_turns, "max_turns", least=0))
        if not isinstance(self.outside, bool | np.bool_):
            raise GridlinkError(f"outside must be True or False, not {brief(self.outside)}")
        object.__setattr__(self, "outside", bool(self.outside))
        if not isinstance(self.gravity, str) or self.gravity not in GRAVITIES:
            raise GridlinkError(f"gravity must be one of {', '.join(GRAVITIES)}, not {brief(self.gravity)}")

    @cached_property
    def _numbers(self) -> tuple[int, int, int, int]:
        turns = UNLIMITED_TURNS if self.max_turns is None else min(self.max_turns, UNLIMITED_TURNS)
        return turns, int(self.outside), *_PULLS_IN_ROWS_AND_COLUMNS[self.gravity]


DEFAULT_RULES = Rules()


def checked_rules(rules: Any) -> Rules:
    if rules is None:
        return DEFAULT_RULES
    if not isinstance(rules, Rules):
        raise GridlinkError(f"rules must be a gridlink.Rules, not {brief(rules)}")
    return rules


def kernel_setup(rows: int, cols: int, sided: bool, rules: Rules) -> Setup:
    return rows, cols, int(sided), *rules._numbers
