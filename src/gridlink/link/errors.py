"""Errors for requests that are well formed but that the rules, or the search limits, do not allow."""

from typing import Literal, cast

from gridlink.grid.errors import GridlinkError
from gridlink.grid.errors import UndecidedError as UndecidedError
from gridlink.grid.errors import UnsolvableError as UnsolvableError

BrokenRule = Literal["not_a_tile", "same_cell", "frozen", "not_a_pair", "same_side", "no_line"]


class IllegalMoveError(GridlinkError):
    """`reason` is the rule that the move broke. From `Board.replay`, `index` is its place in the list."""

    @property
    def reason(self) -> BrokenRule:
        return cast(BrokenRule, self.code)

    @property
    def index(self) -> int | None:
        return self.values.get("index")
