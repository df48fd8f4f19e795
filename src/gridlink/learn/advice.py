"""Questions about a game that may need the solver. Each is bounded, and none changes the game."""

from bisect import bisect_left
from typing import NamedTuple

from gridlink.learn.game import Game
from gridlink.learn.puzzles import Layout, Pair, Puzzle
from gridlink.link.solver import solve

SOLVE_SECONDS = 1.0


class Outlook(NamedTuple):
    """`status` is the solver's. `plan` wins, if the status is "solvable"."""

    status: str
    plan: list[Pair] | None


def outlook(game: Game) -> Outlook:
    return _outlook(game.puzzle, game.layout, game.plan)


def solution(game: Game) -> tuple[Layout, list[Pair]] | None:
    """A way to win from here, or failing that from the start."""
    for layout, known in ((game.layout, game.plan), (game.start, game.start_plan)):
        if plan := _outlook(game.puzzle, layout, known).plan:
            return layout, plan
    return None


def last_winnable(game: Game) -> int:
    """How many moves to keep. Once a game is lost it stays lost, so the place is found by bisection."""

    def is_lost(layout: Layout) -> bool:
        return _outlook(game.puzzle, layout, None).plan is None

    return bisect_left(game.layouts(game.start, game.played), True, lo=1, key=is_lost) - 1


def _outlook(puzzle: Puzzle, layout: Layout, known: list[Pair] | None) -> Outlook:
    if known is not None:
        return Outlook("solvable", known)
    verdict = solve(puzzle.board(layout), timeout=SOLVE_SECONDS)
    plan = puzzle.tile_pairs(layout, verdict.moves) if verdict.status == "solvable" else None
    return Outlook(verdict.status, plan)
