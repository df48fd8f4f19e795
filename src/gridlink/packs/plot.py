"""A pack's curves as SVG: the bands that were asked for, and what each level measured."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate
from math import ceil, floor, log10
from typing import NamedTuple

import orjson

from gridlink.files.board_json import board_from_json
from gridlink.grid.printable import printable, text_width
from gridlink.link.difficulty import Band
from gridlink.packs.dealing import DealtLevel
from gridlink.packs.levels import MEASURES, derived_seed, rating_of
from gridlink.packs.stages import Order, Recipe
from gridlink.packs.svg_marks import INK, MIDDLE, picture, text

_MOST_POINTS = 1000
_LEFT, _WIDTH, _RIGHT = 52, 820, 24
_CHARACTER_WIDTH = 7.2
_ASKED, _MEASURED, _MISSED, _RULED = "#bfe0f2", "#17618c", "#d1452e", "#e4e0d6"


class _Point(NamedTuple):
    number: int
    bands: dict[str, Band]
    measures: dict[str, float]


class _Panel(NamedTuple):
    key: str
    title: str
    top: int
    height: int


_PANELS = (
    _Panel("choices", "Legal moves at a step, on average", 108, 250),
    _Panel("difficulty", "Win rate of random play", 418, 130),
)


class Plot:
    """Is shown each level of a recipe in turn. Of a long pack it draws levels at even steps."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe, self._count = recipe, recipe.count
        self._step = ceil(self._count / _MOST_POINTS)
        self._points: list[_Point] = []
        self._ends = [0, *accumulate(stage.count for stage in recipe.stages)]

    def add(self, order: Order, dealt: DealtLevel) -> None:
        if (order.number - 1) % self._step == 0:
            level = orjson.loads(dealt.line)
            rating = level["rating"] or rating_of(board_from_json(level), derived_seed(*order.seeds))
            measures = {key: rating[measure] for key, (measure, _) in MEASURES.items()}
            self._points.append(_Point(order.number, order.bands, measures))

    def as_svg(self) -> str:
        bottom = _PANELS[-1].top + _PANELS[-1].height
        step = max(round(_tick_step(self._count, 10)), 1)
        numbers = sorted({1, *range(step, self._count + 1, step)})
        marks = [
            *self._legend(),
            *(mark for panel in _PANELS for mark in self._panel(panel)),
            *(text(self._x(number), bottom + 18, f"{number:,}", MIDDLE) for number in numbers),
            text(_WIDTH / 2, bottom + 38, "level", MIDDLE),
        ]
        return picture("Difficulty, level by level", _LEFT, _LEFT + _WIDTH + _RIGHT, bottom + 50, marks)

    def _x(self, number: float) -> float:
        return round(_WIDTH * (number - 0.5) / self._count, 1)

    def _legend(self) -> Iterator[str]:
        yield f'<rect y="38" width="22" height="12" fill="{_ASKED}"/>' + text(28, 49, "asked for")
        yield _dot(116, 44, 3, _MEASURED) + text(126, 49, "measured")
        yield _dot(214, 44, 4, _MISSED) + text(224, 49, "outside its band")
        if self._step > 1:
            yield text(_WIDTH, 49, f"one level in {self._step:,} is drawn", 'text-anchor="end"')

    def _panel(self, panel: _Panel) -> Iterator[str]:
        key, is_share = panel.key, panel.key == "difficulty"
        # A band with no real upper end would flatten the curve, so only its lower end sets the scale.
        highest = max(max(point.measures[key], point.bands.get(key, (0, 0))[0]) for point in self._points)
        step = 0.25 if is_share else _tick_step(max(highest, 1), 7)
        ticks = 4 if is_share else floor(highest * 1.05 / step) + 1

        def y(value: float) -> float:
            return round(panel.top + panel.height * max(1 - value / (ticks * step), 0), 1)

        yield text(0, panel.top - (28 if panel is _PANELS[0] else 12), panel.title, 'font-weight="bold"')
        for tick in range(ticks + 1):
            value = tick * step
            yield f'<path d="M0 {y(value)}H{_WIDTH}" stroke="{_RULED}"/>'
            yield text(-8, y(value) + 4, f"{value:.0%}" if is_share else f"{value:g}", 'text-anchor="end"')
        for stage, before, last in zip(self._recipe.stages, self._ends, self._ends[1:], strict=False):
            points = [point for point in self._points if before < point.number <= last]
            if not points:
                continue
            left, right = self._x(before + 0.5), self._x(last + 0.5)
            places = [self._x(point.number) for point in points]
            if key in stage.bands:
                bands = [point.bands[key] for point in (points[0], *points, points[-1])]
                edge = list(zip([left, *places, right], bands, strict=True))
                outline = [(x, y(high)) for x, (_, high) in edge] + [
                    (x, y(low)) for x, (low, _) in edge[::-1]
                ]
                yield f'<polygon points="{_listed(outline)}" fill="{_ASKED}"/>'
            yield f'<path d="M{left} {panel.top}v{panel.height}" stroke="{INK}" stroke-opacity=".25"/>'
            if panel is _PANELS[0]:
                yield text(
                    left + 3, panel.top - 7, _fitted(stage.name or str(stage.number), right - left - 6)
                )
            line = [(x, y(point.measures[key])) for x, point in zip(places, points, strict=True)]
            yield f'<polyline points="{_listed(line)}" fill="none" stroke="{_MEASURED}" stroke-opacity=".4"/>'
            for point, place in zip(points, line, strict=True):
                low, high = point.bands.get(key, (0, point.measures[key]))
                yield (
                    _dot(*place, 1.8, _MEASURED)
                    if low <= point.measures[key] <= high
                    else _dot(*place, 4, _MISSED)
                )


def _tick_step(span: float, most_ticks: int) -> float:
    power = 10.0 ** floor(log10(span / most_ticks))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor * most_ticks >= span)


def _fitted(name: str, width: float) -> str:
    """As much of a name as has room."""
    name = printable(name)
    ends = accumulate(_CHARACTER_WIDTH * text_width(character) for character in name)
    room = sum(end <= width for end in ends)
    return escape(name if room == len(name) else name[: room - 1] + "…" if room > 1 else "")


def _dot(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'


def _listed(places: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x},{y}" for x, y in places)
