"""Errors for requests that are well formed but that the rules, or the search limits, do not allow."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from gridlink.grid.errors import GridlinkError

if TYPE_CHECKING:
    from gridlink.link.blanks import Deal

BrokenRule = Literal["not_a_tile", "same_cell", "not_a_pair", "same_side", "no_line"]


class IllegalMoveError(GridlinkError):
    """`reason` is the rule that the move broke. From `Board.replay`, `index` is its place in the list."""

    def __init__(self, message: str, reason: BrokenRule, index: int | None = None) -> None:
        super().__init__(message)
        self.reason = reason
        self.index = index

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.reason, self.index)


class UnsolvableError(GridlinkError):
    """It is proved that the board, or any deal of the shape, cannot be cleared."""


class UndecidedError(GridlinkError):
    """The search reached its limit with neither a solution nor a proof."""


class BandOutOfReachError(GridlinkError):
    """No deal was found in the band of difficulty. `nearest` is the closest one."""

    def __init__(self, message: str, nearest: Deal) -> None:
        super().__init__(message)
        self.nearest = nearest

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.nearest)
