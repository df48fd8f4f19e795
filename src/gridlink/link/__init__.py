"""Boards, links, the solver, the dealer and the rating."""
