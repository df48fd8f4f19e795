"""The Pick tab's calls. The page sends the cells that are used up as blocked."""

from itertools import pairwise

from fastapi import APIRouter, Response

import gridlink as gl
from gridlink.link.trace import check_traceable
from gridlink.web.engine import questions
from gridlink.web.engine.answers import answer
from gridlink.web.engine.bodies import CountedRoute
from gridlink.web.lab.bounds import SEARCH_SECONDS
from gridlink.web.workers import in_worker

_TRIES_FOR_A_JUMP = 20

router = APIRouter(route_class=CountedRoute)


class Experiment(questions.OnCells):
    length: questions.Count
    directions: questions.Items[questions.Cell]
    start: questions.Cell | None = None

    def picker(self) -> gl.Picker:
        check_traceable(self.rows, self.cols)
        return super().picker()

    def jumps(self, pick: gl.Pick) -> list[int]:
        """The places in a pick that are not one step from the cell before."""
        steps = (tuple(after - before) for before, after in pairwise(pick.cells))
        return [place for place, step in enumerate(steps, 1) if step not in self.directions]


@router.post("/region")
@in_worker
def region(asked: Experiment) -> Response:
    events, pick = asked.picker().trace_region(asked.length, directions=asked.directions, start=asked.start)
    return answer(events=[event._asdict() for event in events], pick=pick, jumps=asked.jumps(pick))


@router.post("/path")
@in_worker
def path(asked: Experiment) -> Response:
    return answer(pick=_path(asked, asked.start))


@router.post("/compare")
@in_worker
def compare(asked: Experiment) -> Response:
    """A region that is no path, if a few tries find one, and a path from the same cell."""
    picker = asked.picker()
    for _ in range(_TRIES_FOR_A_JUMP):
        picker.reset()
        found = picker.region(asked.length, directions=asked.directions, start=asked.start)
        if jumps := asked.jumps(found):
            break
    return answer(region=found, jumps=jumps, path=_path(asked, found.cells[:1].tolist() or asked.start))


def _path(asked: Experiment, start: questions.Cell | list[list[int]] | None) -> gl.Pick:
    return asked.picker().path(asked.length, directions=asked.directions, start=start, timeout=SEARCH_SECONDS)


@router.post("/partition")
@in_worker
def partition(asked: Experiment) -> Response:
    """Pieces of the length asked for, and a shorter one for what is left of each walled-off area."""
    picker, lengths = asked.picker(), []
    # With one-way steps, what one start reaches is only a part of its area.
    both_ways = [*asked.directions, *((-down, -right) for down, right in asked.directions)]
    while picker.free_count:
        area = picker.region(picker.free_count, directions=list(dict.fromkeys(both_ways)))
        whole_pieces, rest = divmod(len(area), asked.length)
        lengths += [asked.length] * whole_pieces + [rest] * bool(rest)
    picker.reset()
    found = picker.partition(lengths, directions=asked.directions, timeout=SEARCH_SECONDS)
    return answer(**found.to_json())
