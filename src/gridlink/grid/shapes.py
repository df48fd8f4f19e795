"""Shapes to deal into, by name."""

from collections.abc import Mapping
from reprlib import repr as brief
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from gridlink.grid.errors import GridlinkError

Heights = NDArray[np.int64]

# "o" is one tile, and a digit a stack of that many.
_PICTURES = {
    "anchor": """
        ...ooo...
        ...o.o...
        ...ooo...
        ....o....
        ..ooooo..
        ....o....
        o...o...o
        oo..o..oo
        .ooooooo.
        ...ooo...
        ....o....
    """,
    "apple": """
        .....oo..
        ....o....
        .ooo.ooo.
        ooooooooo
        ooooooooo
        ooooooooo
        ooooooooo
        .ooooooo.
        ..oo.oo..
    """,
    "arrow": """
        ..oo..
        .oooo.
        oooooo
        ..oo..
        ..oo..
        ..oo..
    """,
    "bell": """
        ....oo....
        ...oooo...
        ..oooooo..
        ..oooooo..
        ..oooooo..
        .oooooooo.
        oooooooooo
        ....oo....
    """,
    "boat": """
        ..o...
        ..oo..
        ..ooo.
        ..oooo
        ......
        oooooo
        .oooo.
    """,
    "butterfly": """
        oo..o..o..oo
        oooo.oo.oooo
        oooooooooooo
        .oooooooooo.
        ...oooooo...
        .oooooooooo.
        .ooo.oo.ooo.
        .oo......oo.
    """,
    "castle": """
        o.o......o.o
        ooo.o..o.ooo
        ooo.oooo.ooo
        oooooooooooo
        oooooooooooo
        ooooo..ooooo
        ooooo..ooooo
    """,
    "cat": """
        o...o
        oo.oo
        ooooo
        o.o.o
        ooooo
        .ooo.
    """,
    "cross": """
        ..oo..
        ..oo..
        oooooo
        oooooo
        ..oo..
        ..oo..
    """,
    "crown": """
        o.o.o
        o.o.o
        ooooo
        ooooo
    """,
    "diamond": """
        ..o..
        .ooo.
        oo.oo
        .ooo.
        ..o..
    """,
    "fish": """
        ....ooo.....
        ..oooooo...o
        .oooooooo.oo
        oo.ooooooooo
        oooooooooooo
        .oooooooo.oo
        ..oooooo...o
    """,
    "flower": """
        ...oooo...
        ...oooo...
        oo..oo..oo
        oooo..oooo
        oooo..oooo
        oo..oo..oo
        ...oooo...
        ...oooo...
    """,
    "fuji": """
        .....2222.....
        ....222222....
        ...oo2oo2oo...
        ..oooooooooo..
        .oooooooooooo.
        oooooooooooooo
    """,
    "gem": """
        .oooo.
        oo22oo
        .o22o.
        ..oo..
    """,
    "ghost": """
        ..oooooo..
        .oooooooo.
        oo..oo..oo
        oo..oo..oo
        oooooooooo
        oooooooooo
        oooooooooo
        oo..oo..oo
    """,
    "heart": """
        .o..o.
        oooooo
        oooooo
        .oooo.
        ..oo..
    """,
    "hourglass": """
        oooooo
        .oooo.
        ..oo..
        ..oo..
        .oooo.
        oooooo
    """,
    "house": """
        ..oo..
        .oooo.
        oooooo
        oooooo
        oo..oo
        oo..oo
    """,
    "key": """
        .ooo.........
        ooooo........
        oo.oooooooooo
        oo.oooooooooo
        ooooo...oo.oo
        .ooo....oo.oo
    """,
    "moon": """
        ..ooo
        .ooo.
        ooo..
        ooo..
        .ooo.
        ..ooo
    """,
    "mushroom": """
        .oooo.
        oooooo
        oooooo
        ..oo..
        ..oo..
        .oooo.
    """,
    "note": """
        ..oo.
        ..ooo
        ..o.o
        ..o..
        ooo..
        ooo..
    """,
    "pagoda": """
        ....22....
        ..oo22oo..
        ...o22o...
        .ooo22ooo.
        ...o22o...
        oooo22oooo
        ..oo..oo..
        ..oo..oo..
    """,
    "pyramid": """
        oooooooo
        o222222o
        o233332o
        o233332o
        o222222o
        oooooooo
    """,
    "rabbit": """
        .oo..oo.
        .oo..oo.
        .oo..oo.
        .oooooo.
        oooooooo
        oo.oo.oo
        oooooooo
        ooo..ooo
        .oooooo.
    """,
    "ring": """
        .oooo.
        oo..oo
        o....o
        o....o
        oo..oo
        .oooo.
    """,
    "rocket": """
        ...oo...
        ..oooo..
        ..oooo..
        ..o..o..
        ..oooo..
        ..oooo..
        .oooooo.
        oooooooo
        oo.oo.oo
        o......o
    """,
    "stairs": """
        ....oo
        ....oo
        ..oooo
        ..oooo
        oooooo
        oooooo
    """,
    "star": """
        .....o.....
        .....o.....
        ....ooo....
        ooooooooooo
        .ooooooooo.
        ..ooooooo..
        ...ooooo...
        ..ooooooo..
        ..ooo.ooo..
        .oo.....oo.
    """,
    "teacup": """
        ..o..o.....
        ...o..o....
        ...........
        ooooooooooo
        ooooooooo.o
        ooooooooo.o
        .ooooooooo.
        ..ooooo....
        ooooooooo..
    """,
    "torii": """
        oooooo
        .o..o.
        oooooo
        .o..o.
        .o..o.
        .o..o.
    """,
    "tree": """
        ..o..
        .ooo.
        ooooo
        .ooo.
        ooooo
        ..o..
    """,
    "turtle": """
        ..oo...oo...
        ...ooooo....
        ..oo222oo.oo
        ooo22322oooo
        ..oo222oo.oo
        ...ooooo....
        ..oo...oo...
    """,
    "umbrella": """
        ...ooooo...
        .ooooooooo.
        ooooooooooo
        ooooooooooo
        .....o.....
        .....o.....
        .....o.....
        ...o.o.....
        ...ooo.....
    """,
}


def _heights(picture: str) -> Heights:
    heights = np.array([[".o23".index(mark) for mark in row] for row in picture.split()], np.int64)
    heights.flags.writeable = False
    return heights


SHAPES: Mapping[str, Heights] = MappingProxyType({name: _heights(rows) for name, rows in _PICTURES.items()})
"""For each name, the number of tiles on each cell. Every shape has an even number of tiles."""


def named_shape(name: str) -> Heights:
    """The read-only heights of one of `SHAPES`. Case does not matter.

    >>> named_shape("crown").tolist()[1:3]
    [[1, 0, 1, 0, 1], [1, 1, 1, 1, 1]]
    """
    key = str(name).strip().lower()
    if key not in SHAPES:
        got, names = brief(name), ", ".join(SHAPES)
        raise GridlinkError(
            f"there is no shape called {got}; the shapes are {names}", "unknown_shape", got=got, names=names
        )
    return SHAPES[key]
