"""Dealing into a band of difficulty, by local search on the win rate of random play."""

from collections.abc import Iterator
from itertools import count
from numbers import Real
from reprlib import repr as brief
from typing import Any

import numpy as np

from gridlink.grid.budget import Budget
from gridlink.grid.errors import GridlinkError
from gridlink.grid.seeds import RandomState
from gridlink.link.blanks import Deal, deal_blanks, shuffled
from gridlink.link.board import Board
from gridlink.link.errors import BandOutOfReachError, UndecidedError
from gridlink.link.grids import Grid
from gridlink.link.playouts import Playouts, playout_memory, wilson_interval
from gridlink.link.rules import Rules
from gridlink.link.search import SLICE_STEPS, check_searchable

Band = tuple[float, float]
Difficulty = str | Band

BANDS: dict[str, Band] = {"easy": (0.9, 1.0), "medium": (0.3, 0.7), "hard": (0.0, 0.1)}

_SCREENING_GAMES = 4, 8, 16, 32, 64, 128
_CONFIRMING_GAMES = 250, 500, 1000, 2000, 4000, 8000, 16000
_CONFIRMING_DEVIATIONS = 3.5
# The search aims this far inside the band, so that another set of playouts agrees with it.
_MARGIN = 0.04
# A lucky estimate would hold the search in place, so each failure to beat it makes it look a little worse.
_DOUBT = 0.002
_FRESH_DEAL_EVERY = 4  # candidates
_RUNS_EVERY = 4  # fresh deals
_MOST_CANDIDATES = 20_000


def band(difficulty: Any) -> Band:
    """The (low, high) win rates that a difficulty stands for."""
    if isinstance(difficulty, str) and difficulty in BANDS:
        return BANDS[difficulty]
    if isinstance(difficulty, list | tuple) and len(difficulty) == 2:
        low, high = difficulty
        if all(isinstance(end, Real) for end in difficulty) and 0 <= low <= high <= 1:
            return float(low), float(high)
    raise GridlinkError(
        "difficulty must be easy, medium, hard, or win rates (low, high) with 0 ≤ low ≤ high ≤ 1, "
        f"not {brief(difficulty)}"
    )


def deal_into_band(
    mask: Grid,
    rules: Rules,
    sided: bool,
    kinds: Grid,
    target: Band,
    random: RandomState,
    budget: Budget,
    seed: int,
) -> Deal:
    check_searchable(*mask.shape)

    def fresh_deals() -> Iterator[Deal]:
        for number in count(1):
            order = _kinds_in_runs(kinds, random) if number % _RUNS_EVERY == 0 else shuffled(kinds, random)
            yield deal_blanks(mask, rules, sided, order, random, budget, seed)

    return _BandSearch(fresh_deals(), target, random, budget).run()


def _kinds_in_runs(kinds: Grid, random: RandomState) -> Grid:
    """An order in which all of a kind goes at about one time, so that a wrong partner seldom hurts."""
    ranks = shuffled(np.arange(kinds.max() + 1, dtype=np.int64)[None], random)[0]
    return kinds[:, np.argsort(ranks[kinds[0]], kind="stable")].copy()


class _BandSearch:
    def __init__(
        self, fresh_deals: Iterator[Deal], target: Band, random: RandomState, budget: Budget
    ) -> None:
        self._fresh_deals, self._target, self._random, self._budget = fresh_deals, target, random, budget
        low, high = target
        margin = min(_MARGIN, (high - low) / 2.5)
        self._aim = (low + margin if low > 0 else low), (high - margin if high < 1 else high)
        self._current = self._nearest = next(fresh_deals)
        self._current_gap = self._nearest_gap = 2.0
        self._memory = playout_memory(self._current.board)
        self._tiles = np.flatnonzero(self._current.board._codes > 0)[None]

    def run(self) -> Deal:
        try:
            for number in range(_MOST_CANDIDATES):
                if self._try(next(self._fresh_deals) if number % _FRESH_DEAL_EVERY == 0 else None):
                    return self._current
        except UndecidedError:
            pass
        raise self._out_of_reach()

    def _try(self, candidate: Deal | None) -> bool:
        """Try a fresh deal, or else the current one with two tiles swapped. True once one is confirmed."""
        games = self._playouts(self._swapped() if candidate is None else candidate.board)
        self._current_gap += _DOUBT
        for total in _SCREENING_GAMES:
            self._play(games, total)
            if _gap(wilson_interval(games.wins, games.games, 1), self._aim) > self._current_gap:
                return False
        gap = _gap((games.win_rate, games.win_rate), self._aim)
        if gap > self._current_gap or (candidate is None and games.wins == 0):
            return False
        if candidate is None:  # a won game is the proof that the swap left the board solvable
            candidate = Deal(games.board, games.winning_moves(), self._current.seed)
        self._current = candidate
        confirmed = False
        if gap == 0:
            games = self._playouts(candidate.board)
            confirmed = self._confirm(games)
        candidate.win_rate = games.win_rate
        self._current_gap = _gap((games.win_rate, games.win_rate), self._aim)
        if self._current_gap < self._nearest_gap:
            self._nearest, self._nearest_gap = candidate, self._current_gap
        return confirmed

    def _confirm(self, games: Playouts) -> bool:
        """Judge on new games, since the ones that chose this board flatter it."""
        for total in _CONFIRMING_GAMES:
            self._play(games, total)
            if _gap((games.win_rate, games.win_rate), self._aim) > 0:
                return False
            low, high = wilson_interval(games.wins, games.games, _CONFIRMING_DEVIATIONS)
            if self._target[0] <= low and high <= self._target[1]:
                break
        return True

    def _swapped(self) -> Board:
        board = self._current.board
        a, b = shuffled(self._tiles, self._random)[0, :2].tolist()
        codes = board._codes.copy()
        codes.flat[a], codes.flat[b] = codes.item(b), codes.item(a)
        return Board._trusted(codes, board.rules, board._sided)

    def _playouts(self, board: Board) -> Playouts:
        return Playouts(board, self._memory, self._random)

    def _play(self, games: Playouts, total: int) -> None:
        if self._budget.is_spent or not games.play(total, self._budget):
            raise UndecidedError("the search for a difficulty reached its limit")

    def _out_of_reach(self) -> BandOutOfReachError:
        games = self._playouts(self._nearest.board)
        games.play(1000, Budget(None, 10 * SLICE_STEPS))
        self._nearest.win_rate = games.win_rate
        low, high = self._target
        return BandOutOfReachError(
            f"found no deal of this shape and these kinds with a win rate from {low:g} to {high:g}; "
            f"the nearest rate found was {games.win_rate:.3f}",
            self._nearest,
        )


def _gap(rates: Band, aim: Band) -> float:
    return max(aim[0] - rates[1], rates[0] - aim[1], 0.0)
