"""Refusing a place to write before the long work, not after it."""

import os
from collections.abc import Iterable
from pathlib import Path

from gridlink.grid.errors import GridlinkError


def check_destination(path: Path, inputs: Iterable[Path] = ()) -> None:
    if path.is_dir():
        problem = "it is a folder"
    elif not path.parent.is_dir():
        problem = "its folder does not exist"
    elif not os.access(path if path.exists() else path.parent, os.W_OK):
        problem = "permission denied"
    elif path.exists() and any(path.samefile(source) for source in inputs):
        problem = "it is one of the files being read; name a new file"
    else:
        return
    raise GridlinkError(f"cannot write {path}: {problem}")
