"""Checking that levels can be won, and making versions that can."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson

from gridlink.files.board_json import (
    DEAL_FACTS,
    LEVEL_FORMAT,
    PLAIN_VERSION,
    Container,
    Entry,
    board_from_json,
    board_under,
)
from gridlink.files.boards import format_of, save, with_rule_changes
from gridlink.files.json_text import without_points
from gridlink.files.reading import naming
from gridlink.files.writing import atomic_file
from gridlink.grid.errors import GridlinkError
from gridlink.grid.printable import printable
from gridlink.link.board import Board
from gridlink.link.contents import JSON_FORMAT
from gridlink.link.dealer import shuffle
from gridlink.link.solver import solve
from gridlink.packs.destinations import check_destination
from gridlink.packs.journal import Journal, cached_journal
from gridlink.packs.levels import (
    MEASURES,
    Level,
    asked_bands,
    band_misses,
    derived_seed,
    is_rating_stale,
    level_from,
    level_line,
    rating_of,
    with_own_fields,
    write_levels,
)
from gridlink.packs.sources import LevelFile, Source, sources
from gridlink.packs.tasks import batches
from gridlink.packs.workers import Workers

_BATCH_BYTES, _LEAST_LEVEL_BYTES = 64_000, 2_000


@dataclass(frozen=True)
class Check:
    max_steps: int
    rule_changes: dict[str, Any] = field(default_factory=dict)
    fix: Path | None = None
    """The file for every level that can be won, and a reshuffle of every other."""
    seed: int = 0
    encoding: str | None = None
    """That of the board files. A pack is always UTF-8."""
    container: Container | None = None
    """What lists all the levels, if the fix is to have it too."""


class Finding(NamedTuple):
    file: str
    level: int
    status: str
    """A solver's status, or for a solvable level "wrong_solution" or "out_of_band"."""
    reason: str
    repair: str | None = None


class Summary(NamedTuple):
    statuses: Counter[str]
    wrote_fix: bool
    """False if no fix was asked for, or no level could be mended."""


class _Outcome(NamedTuple):
    finding: Finding
    size: float
    fixed_line: str | None


def check_levels(
    files: Sequence[LevelFile],
    check: Check,
    workers: Workers,
    report: Callable[[Finding], None],
    advance: Callable[[float], None] = lambda size: None,
) -> Summary:
    """Reports each level that fails, in order. `advance` is given the bytes that have been checked."""
    if check.fix is not None:
        is_json = format_of(check.fix) == "json"
        check_destination(check.fix, (file.path for file in files))
        check = replace(check, container=_sole_container(files, check.encoding) if is_json else None)
    statuses: Counter[str] = Counter()
    with cached_journal(f"{check} {[(file.name, file.digest()) for file in files]}") as journal:

        def take(outcomes: Iterable[_Outcome]) -> None:
            for finding, size, _ in outcomes:
                statuses[finding.status] += 1
                advance(size)
                if finding.status != "solvable":
                    report(finding)

        take(_outcomes(journal.records()))
        numbered = islice(enumerate(sources(files, check.encoding), 1), statuses.total(), None)
        runs = batches(numbered, lambda item: max(item[1].size, _LEAST_LEVEL_BYTES), _BATCH_BYTES)
        with closing(workers.results(partial(_check_batch, run, check) for run in runs)) as records:
            for record in records:
                journal.append(record)
                take(_outcomes([record]))
        return Summary(statuses, check.fix is not None and _write_fixed(journal, check.fix, check.container))


def _sole_container(files: Sequence[LevelFile], encoding: str | None) -> Container | None:
    contents = (source.content for source in sources(files, encoding))
    containers = (content.container if isinstance(content, Entry) else None for content in contents)
    first = next(containers, None)
    return first if first and all(other is first for other in containers) else None


def _outcomes(records: Iterable[bytes]) -> Iterator[_Outcome]:
    for finding, size, fixed_line in chain.from_iterable(map(json.loads, records)):
        yield _Outcome(Finding(*finding), size, fixed_line)


def _write_fixed(journal: Journal, path: Path, container: Container | None) -> bool:
    outcomes = _outcomes(journal.records())
    lines: Iterator[str] = (outcome.fixed_line for outcome in outcomes if outcome.fixed_line)
    if (first := next(lines, None)) is None:
        return False
    lines = chain([first], lines)
    if format_of(path) not in ("json", "jsonl"):
        save([board_from_json(orjson.loads(line)) for line in lines], path)
        return True
    # As `save` does, this puts no brackets round a single board, unless it came in them.
    start = list(islice(lines, 2))
    as_array = format_of(path) == "json" and (len(start) > 1 or container is not None)
    runs = map(str.encode, chain(start, lines))
    with atomic_file(path) as file:
        if container and container.key:
            write_levels(array := BytesIO(), runs, as_array=True)
            file.write(
                level_line({**container.fields, container.key: orjson.Fragment(array.getvalue().rstrip())})
            )
        else:
            write_levels(file, runs, as_array=as_array)
    return True


def _check_batch(batch: list[tuple[int, Source]], check: Check) -> bytes:
    outcomes = []
    for place, source in batch:
        with naming(f"{source.file}, level {source.number}", file=source.file, level=source.number):
            outcomes.append(_check_level(place, source, check))
    # Unlike orjson, json can write a file name that is not valid Unicode.
    return json.dumps(outcomes).encode()


def _check_level(place: int, source: Source, check: Check) -> _Outcome:
    entry = source.entry()
    board = with_rule_changes(entry.board, check.rule_changes)
    status, reason, solution = _judge(board, entry.fields.get("solution"), check.max_steps)
    seed = derived_seed(check.seed, place)
    if (
        entry.fields.get("format") == LEVEL_FORMAT
        and solution is not None
        and board.rules == entry.board.rules
    ):
        entry = _rated_anew_if_edited(entry, seed, solution_failed=status == "wrong_solution")
        if status == "solvable" and (miss := band_misses(entry.fields)):
            status, reason = "out_of_band", miss
    finding = Finding(source.file, source.number, status, reason)
    if check.fix is None:
        return _Outcome(finding, source.size, None)

    repair = "given a solution that works" if status == "wrong_solution" else None
    if solution is None:
        try:
            dealt = shuffle(board, **asked_bands(entry.fields), nearest=True, seed=seed)
        except GridlinkError as error:
            return _Outcome(finding._replace(repair=f"left out: {error}"), source.size, None)
        board, solution, repair = dealt.board, dealt.solution, "reshuffled"
    level, own = level_from(place, board, solution), _own_fields(entry)
    if (repair or board != entry.board) and own.keys() >= {"solution", "seed", "win_rate"}:
        # A saved deal's figures are those of the board that was dealt.
        own = {key: own[key] for key in own if key not in DEAL_FACTS}
    # Where an object that listed the level is not written again, its fields go with the level.
    outer, name = entry.container if entry.container and not check.container else Container()
    shared = {"collection": {key: outer[key] for key in outer if key != name}} if len(outer) > 1 else {}
    if entry.fields.get("format") == LEVEL_FORMAT:
        fixed = _mended_level(entry, level, board, seed)
    elif format_of(check.fix) == "jsonl":
        level["source"] = printable(f"{source.file}, level {source.number}")
        fixed = with_own_fields(level, {key: own[key] for key in own if key.lower() != "solution"})
    else:
        own = {key: solution if key.lower() == "solution" else own[key] for key in own}
        if own.keys() & {"format", "version"}:
            fixed = board_under(own, board)
        else:
            fixed = {"format": JSON_FORMAT, "version": PLAIN_VERSION} | own | board.to_json()
    if shared.keys() & fixed.keys():
        raise GridlinkError(
            'the fields round the list of levels need the name "collection"; rename the level\'s own',
            "field_taken",
            field="collection",
        )
    return _Outcome(finding._replace(repair=repair), source.size, level_line(fixed | shared).decode())


def _rated_anew_if_edited(entry: Entry, seed: int, solution_failed: bool) -> Entry:
    fields = entry.fields
    if not (fields.get("rating") or asked_bands(fields)):
        return entry
    if not (solution_failed or is_rating_stale(fields, entry.board)):
        return entry
    rated = {"rating": rating_of(entry.board, seed)}
    return entry._replace(fields=fields | rated, own={**entry.own, **rated})


def _own_fields(entry: Entry) -> dict[str, Any]:
    """In a file that is not gridlink's, a format and a version are the maker's too."""
    keys = ["heights"] if entry.fields.get("format") == JSON_FORMAT else ["heights", "format", "version"]
    return {**entry.own, **{key: entry.fields[key] for key in keys if key in entry.fields}}


def _mended_level(old: Entry, new: Level, board: Board, seed: int) -> Level:
    """A pack's level keeps its number and other fields. If it has changed, it is rated again."""
    level = new | {key: value for key, value in old.own.items() if key not in ("id", "solution")}
    if board != old.board:
        level["rating"] = rating_of(board, seed) if old.fields.get("rating") else None
    if board.rules != old.board.rules and np.array_equal(board.grid, old.board.grid):
        # It was not dealt into its bands under these rules.
        return {key: value for key, value in level.items() if key not in MEASURES}
    return level


def _judge(board: Board, stored: Any, max_steps: int) -> tuple[str, str, Any]:
    """The status, the reason for it, and a solution if there is one. A stored solution saves the search."""
    match stored:
        case [[[float(), _], _], *_]:
            with suppress(TypeError):  # `replay` names a move of the wrong form
                stored = [[list(map(without_points, cell)) for cell in move] for move in stored]
    if stored is not None and not (flaw := _flaw(board, stored)):
        return "solvable", "", stored
    verdict = solve(board, timeout=None, max_steps=max_steps)
    if verdict.status != "solvable":
        return verdict.status, verdict.reason, None
    return ("solvable", "", verdict.moves) if stored is None else ("wrong_solution", flaw, verdict.moves)


def _flaw(board: Board, solution: Any) -> str:
    try:
        left = board.replay(solution).tile_count
    except GridlinkError as error:
        return str(error)
    return f"it leaves {left} tiles" if left else ""
