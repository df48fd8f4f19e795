"""The errors that every part of gridlink raises."""


class GridlinkError(ValueError):
    """Bad input, or a request that cannot be met. The message names the cause."""


class LimitError(GridlinkError):
    """The input is past one of the limits in docs/limits.md."""
