"""Measuring the share of plain shuffles that can be won."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import orjson

from gridlink.files.reading import naming
from gridlink.grid.errors import LimitError
from gridlink.limits import MAX_SURVEY_BOARDS
from gridlink.link.batch import solve_many
from gridlink.link.statistics import USUAL_DEVIATIONS, wilson_interval
from gridlink.packs.journal import cached_journal
from gridlink.packs.levels import derived_seed
from gridlink.packs.shuffles import Case, shuffles
from gridlink.packs.tasks import Task
from gridlink.packs.workers import Workers

# Each batch has a seed of its own, so a change to these sizes changes the boards of every survey.
_BATCH_CELLS = 36_000
_BATCH_CELLS_WITH_GRAVITY = 3_600


@dataclass(frozen=True)
class Survey:
    cases: Sequence[Case]
    boards: int
    max_steps: int
    seed: int = 0


class Tally(NamedTuple):
    case: Case
    solvable: int
    unsolvable: int
    undecided: int

    @property
    def boards(self) -> int:
        return self.solvable + self.unsolvable + self.undecided

    @property
    def share(self) -> float:
        """The share of all the boards that were solved."""
        return self.solvable / self.boards

    @property
    def interval(self) -> tuple[float, float]:
        """95% confidence, whichever way the undecided boards would go: they are no fair sample."""
        low, _ = wilson_interval(self.solvable, self.boards, USUAL_DEVIATIONS)
        _, high = wilson_interval(self.solvable + self.undecided, self.boards, USUAL_DEVIATIONS)
        return low, high


def run_survey(
    survey: Survey, workers: Workers, advance: Callable[[int], None] = lambda boards: None
) -> list[Tally]:
    """A tally for each case. An interrupted survey goes on from where it stopped."""
    if survey.boards > MAX_SURVEY_BOARDS:
        raise LimitError(
            f"a survey's limit is {MAX_SURVEY_BOARDS:,} boards of each size",
            "survey_too_large",
            limit=MAX_SURVEY_BOARDS,
        )
    for case in survey.cases:
        # This refuses a case that cannot be surveyed before any time goes on the others.
        with naming(case.size, size=case.size):
            _solve_batch(0, case, 1, survey.seed, 0)
    counts: list[Counter[str]] = [Counter() for _ in survey.cases]

    def take(record: bytes) -> None:
        index, statuses = orjson.loads(record)
        counts[index].update(statuses)
        advance(sum(statuses.values()))

    with cached_journal(repr(survey)) as journal:
        tasks = _tasks(survey)
        for record, _ in zip(journal.records(), tasks, strict=False):
            take(record)
        with closing(workers.results(tasks, threads=True)) as records:
            for record in records:
                journal.append(record)
                take(record)
    return [
        Tally(case, count["solvable"], count["unsolvable"], count["unknown"])
        for case, count in zip(survey.cases, counts, strict=True)
    ]


def _tasks(survey: Survey) -> Iterator[Task[bytes]]:
    for index, case in enumerate(survey.cases):
        cells = _BATCH_CELLS if case.rules.tiles_stay_put else _BATCH_CELLS_WITH_GRAVITY
        batch = max(cells // (case.rows * case.cols), 1)
        for first in range(0, survey.boards, batch):
            seed = derived_seed(survey.seed, case.rows, case.cols, first)
            yield partial(
                _solve_batch, index, case, min(batch, survey.boards - first), seed, survey.max_steps
            )


def _solve_batch(index: int, case: Case, boards: int, seed: int, max_steps: int) -> bytes:
    grids = shuffles(case, boards, seed)
    verdicts = solve_many(grids, case.rules, workers=1, timeout=None, max_steps=max_steps)
    return orjson.dumps([index, Counter(verdict.status for verdict in verdicts)])
