"""Dealing one level of a pack into the bands that it is asked to lie in."""

from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

from gridlink.files.reading import naming
from gridlink.link.dealer import Deal, deal
from gridlink.link.difficulty import Band
from gridlink.link.errors import UndecidedError, UnsolvableError
from gridlink.packs.levels import (
    MEASURES,
    band_misses,
    derived_seed,
    level_from,
    level_line,
    rating_of,
)
from gridlink.packs.stacks import with_stacks, with_stones
from gridlink.packs.stages import Order, Plan, Recipe

_MOST_TRIES_AT_A_BAND = 30
_MOST_SEARCHES_IN_VAIN = 3
# A search that ends further than this from a band is not tried again. See `_distance`.
_HOPELESS_DISTANCE = 0.2
_MOST_TRIAL_DEALS = 500
_MOST_PLACINGS_OF_STONES, _TRIAL_STEPS_PER_TILE = 50, 20_000


class DealtLevel(NamedTuple):
    id: str
    miss: str
    """How it lies outside its bands; "" if it does not."""
    line: bytes


def try_each_stage(recipe: Recipe) -> None:
    """Finds a shape or a number of kinds that cannot be dealt now, not after hours on earlier stages."""
    for stage in recipe.stages:
        plans, tried = min(stage.count, stage.period), set()
        for index in (*range(0, plans, 1 + plans // _MOST_TRIAL_DEALS), plans - 1):
            plan = stage.plan(index)
            if plan.digest not in tried:
                tried.add(plan.digest)
                with naming(plan.place, stage=stage.number):
                    _deal(plan, recipe.seed)


def deal_level(order: Order, redeal: int) -> DealtLevel:
    """The level, or the nearest that was found. It is the same whoever deals it, and whenever."""
    plan = order.plan
    with naming(order.place, level=order.number):
        if order.bands:
            dealt, rating = _deal_into_bands(order, redeal)
        else:
            dealt = _deal(plan, derived_seed(*order.seeds, redeal, 0))
            rating = rating_of(dealt.board, dealt.seed) if plan.rated else None
        level = level_from(order.number, dealt.board, dealt.solution_array)
        level |= {"rating": rating, **order.bands, **plan.fields}
        miss = band_misses(level) if order.bands else ""
        # A level that misses keeps its rating, so that the pack shows by how much.
        if not plan.rated and not miss:
            level["rating"] = None
        return DealtLevel(level["id"], miss, level_line(level))


def _deal(plan: Plan, seed: int, **bands: Any) -> Deal:
    return deal(
        **(plan.deal_options if plan.layers == 1 else _with_stones_placed(plan, seed)), **bands, seed=seed
    )


def _with_stones_placed(plan: Plan, seed: int) -> dict[str, Any]:
    """Stones may shut a stack in, so they are placed again until a short search can deal round them."""
    given = plan.deal_options
    for placing in range(_MOST_PLACINGS_OF_STONES):
        stony = with_stones(given["shape"], given["stones"], given.get("ice"), derived_seed(seed, placing))
        options: dict[str, Any] = given | {"shape": with_stacks(stony, None, plan.layers), "stones": 0}
        with suppress(UnsolvableError, UndecidedError):
            deal(**options, seed=seed, max_steps=_TRIAL_STEPS_PER_TILE * plan.layers * stony.size)
            break
    return options


def _deal_into_bands(order: Order, redeal: int) -> tuple[Deal, dict[str, Any] | None]:
    searches_in_vain, least_distance = 0, inf
    for attempt in range(_MOST_TRIES_AT_A_BAND):
        seed = derived_seed(*order.seeds, redeal, attempt)
        dealt = _deal(order.plan, seed, **order.bands, nearest=True)
        is_in_vain = _distance(vars(dealt), order.bands) > 0
        if not is_in_vain and not order.plan.rated:
            return dealt, None
        # The rating is a fresh sample, which may fall outside a band that the dealer's own was in.
        rating = rating_of(dealt.board, seed)
        if (distance := _distance(rating, order.bands)) < least_distance:
            least_distance, nearest = distance, (dealt, rating)
        searches_in_vain += is_in_vain
        if not 0 < least_distance <= _HOPELESS_DISTANCE or searches_in_vain == _MOST_SEARCHES_IN_VAIN:
            break
    return nearest


def _distance(measures: dict[str, Any], bands: dict[str, Band]) -> float:
    """How far outside the bands: the gap in win rate, plus that in choices as a share of the band's top."""
    distance = 0.0
    for key, (low, high) in bands.items():
        value = measures[MEASURES[key][0]]
        distance += max(low - value, value - high, 0) / max(high, 1)
    return distance
