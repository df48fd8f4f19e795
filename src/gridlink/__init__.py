"""Lianliankan links, an exact solver, solvable levels, and random paths and regions on a board."""

import lazy_loader

# The public names are listed in __init__.pyi. Each loads on first use, so `gridlink --help` needs no NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
