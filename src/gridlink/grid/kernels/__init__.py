"""Compiled building blocks. Importing any of these modules imports Numba."""
