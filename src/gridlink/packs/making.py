"""Making a pack: levels are dealt in batches anywhere, and freed of duplicates here, in order."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing
from functools import partial
from hashlib import blake2b
from itertools import groupby
from pathlib import Path

import orjson

from gridlink.files.writing import atomic_file
from gridlink.grid.errors import GridlinkError
from gridlink.limits import MAX_REDEALS_OF_A_DUPLICATE
from gridlink.packs.dealing import DealtLevel, deal_level, try_each_stage
from gridlink.packs.destinations import check_destination
from gridlink.packs.journal import Journal, cached_journal, journal_at
from gridlink.packs.levels import write_levels
from gridlink.packs.stages import Order, Recipe
from gridlink.packs.tasks import batches
from gridlink.packs.workers import Workers

# A batch should take some tens of milliseconds: long beside sending it, short beside a person's patience.
_BATCH_COST = 72_000
_COST_OF_A_CELL = {"plain": 1, "rated": 64, "banded": 512}
_LEAST_CELLS = 144


class MissedBandsError(GridlinkError):
    """Every level was dealt, but some lie outside a band that they had to be in."""


def make_pack(
    recipe: Recipe,
    path: Path,
    workers: Workers,
    advance: Callable[[int], None] = lambda levels: None,
    watch: Callable[[Order, DealtLevel], None] = lambda order, dealt: None,
) -> int:
    """Writes the pack, and gives the number of levels that an earlier run had already made.

    A batch is kept under a hash of its orders, so only what a new recipe changes is dealt again.
    """
    check_destination(path, recipe.files)
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".svg", ".tmx", ".tmj"):
        raise GridlinkError(
            f"cannot write {path}: a pack is JSON, so end its name in .jsonl or .json",
            "bad_pack_name",
            file=str(path),
        )
    try_each_stage(recipe)
    keys, resumed, missed = [], 0, 0
    with _journal_for(path, f"pack {recipe.seed}") as journal, closing(_Seen()) as seen:
        tasks = (partial(_deal_batch, orders) for key, orders in _batches(recipe) if key not in journal)
        with closing(workers.results(tasks)) as results:
            for key, orders in _batches(recipe):
                is_kept = key in journal
                first = _levels_of(journal[key]) if is_kept else next(results)
                levels = [_unseen(order, dealt, seen) for order, dealt in zip(orders, first, strict=True)]
                if not is_kept:
                    journal.append(_record_of(first), key)
                if levels != first:
                    # What is a duplicate depends on the levels before, so the first deals are kept as well.
                    key += b" redealt"
                    journal.append(_record_of(levels), key)
                keys.append(key)
                for order, dealt in zip(orders, levels, strict=True):
                    missed += bool(dealt.miss) and not order.nearest
                    watch(order, dealt)
                resumed += is_kept * len(orders)
                advance(len(orders))
        if missed:
            raise MissedBandsError(
                f"{path} was not written, as {missed} of {recipe.count} levels missed a band. Widen the "
                "band, change the size or the kinds, or set nearest = true; the next run keeps the rest",
                "out_of_band",
                missed=missed,
            )
        with atomic_file(path) as file:
            runs = (journal[key].partition(b"\n")[2] for key in keys)
            write_levels(file, runs, as_array=path.suffix.lower() == ".json")
    return resumed


class _Seen:
    """The ids of the levels so far. SQLite keeps 2 MB of them in memory and the rest in a temporary file."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.execute("PRAGMA journal_mode = OFF")
        self._database.execute("CREATE TABLE seen (id INTEGER PRIMARY KEY)")

    def add(self, level_id: str) -> bool:
        """Whether the id is new."""
        key = int(level_id, 16) - 2**63
        return self._database.execute("INSERT OR IGNORE INTO seen VALUES (?)", (key,)).rowcount == 1

    def close(self) -> None:
        self._database.close()


def _journal_for(path: Path, job: str) -> AbstractContextManager[Journal]:
    """Beside the pack, on the disk that has room for it. A pipe or a device has no such place."""
    if path.exists() and not path.is_file():
        return cached_journal(job)
    return journal_at(Path(f"{os.path.realpath(path)}.partial"), job)


def _batches(recipe: Recipe) -> Iterator[tuple[bytes, list[Order]]]:
    """No batch spans two stages. `nearest` is no part of a key, as it changes no level."""
    for _, stage in groupby(recipe.orders(), lambda order: order.seeds[:-1]):
        for orders in batches(stage, _cost, _BATCH_COST):
            places = ascii((orders[0].seeds, orders[0].number, [order.bands for order in orders]))
            digests = b"".join(order.plan.digest for order in orders)
            yield blake2b(places.encode() + digests, digest_size=16).digest(), orders


def _cost(order: Order) -> int:
    options = order.plan.deal_options
    cells = options["shape"].size if "shape" in options else options["rows"] * options["cols"]
    work = "banded" if order.bands else "rated" if order.plan.rated else "plain"
    return max(int(cells), _LEAST_CELLS) * _COST_OF_A_CELL[work]


def _deal_batch(orders: list[Order]) -> list[DealtLevel]:
    return [deal_level(order, 0) for order in orders]


def _record_of(levels: list[DealtLevel]) -> bytes:
    """A line with the ids and misses, and then the pack's own lines."""
    head = orjson.dumps([(dealt.id, dealt.miss) for dealt in levels], option=orjson.OPT_APPEND_NEWLINE)
    return b"".join([head, *(dealt.line for dealt in levels)])


def _levels_of(record: bytes) -> list[DealtLevel]:
    head, *lines = record.splitlines(keepends=True)
    return [DealtLevel(id_, miss, line) for (id_, miss), line in zip(orjson.loads(head), lines, strict=True)]


def _unseen(order: Order, first: DealtLevel, seen: _Seen) -> DealtLevel:
    if seen.add(first.id):
        return first
    # Rating takes far longer than dealing, and only a band makes the board depend on it.
    rates_later = order.plan.rated and not order.bands
    trial = order._replace(plan=order.plan._replace(rated=False)) if rates_later else order
    for redeal in range(1, MAX_REDEALS_OF_A_DUPLICATE + 1):
        dealt = deal_level(trial, redeal)
        if seen.add(dealt.id):
            return deal_level(order, redeal) if rates_later else dealt
    raise GridlinkError(
        f"{MAX_REDEALS_OF_A_DUPLICATE:,} deals were all duplicates of earlier levels; "
        "ask for fewer levels or a larger board",
        "only_duplicates",
        limit=MAX_REDEALS_OF_A_DUPLICATE,
    ).within(order.place, level=order.number)
