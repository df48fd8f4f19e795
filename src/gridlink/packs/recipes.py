"""Reading a TOML recipe into stages."""

import re
import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from gridlink.files.reading import FilePath, check_contents, decode, naming, read_file
from gridlink.files.shapes import Shape, find_shapes
from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.limits import MAX_LEVELS, MAX_RECIPE_BYTES
from gridlink.link.difficulty import Band
from gridlink.packs.ramps import Ramp
from gridlink.packs.settings import Ends, Settings, TopSettings
from gridlink.packs.stages import Counts, Recipe, Stage

# The parser's time and memory grow with the square of the number of parts in a key like a.b.c.
_LONG_DOTTED_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){16}""")


def load_recipe(path: FilePath) -> Recipe:
    data = read_file(path)
    with naming(str(path), file=str(path)):
        return _recipe(TopSettings.checked(_toml(data)), Path(path))


def _recipe(top: TopSettings, path: Path) -> Recipe:
    files = {path}

    @cache
    def shapes_in(name: str) -> list[Shape]:
        shapes = find_shapes(name.replace("\\", "/"), path.parent)
        files.update(shape.file for shape in shapes if shape.file)
        return shapes

    stages = []
    for number, table in enumerate(top.stage, 1):
        with naming(f"stage {number}" if "stage" in top.model_fields_set else "", stage=number):
            stages.append(_stage(number, Settings.checked(table).under(top), shapes_in))
    recipe = Recipe(top.seed, stages, sorted(files))
    _check_count(recipe.count)
    return recipe


def _check_count(levels: int) -> None:
    if levels > MAX_LEVELS:
        raise LimitError(
            f"the recipe asks for more than the limit of {MAX_LEVELS:,} levels",
            "too_many_levels",
            limit=MAX_LEVELS,
        )


def _toml(data: bytes) -> dict[str, Any]:
    check_contents(data, MAX_RECIPE_BYTES)
    text = decode(data).text
    if _LONG_DOTTED_KEY.search(text):
        raise LimitError("the TOML is nested too deeply", "nested_too_deeply")
    try:
        settings = tomllib.loads(text)
        repr(settings)  # refuses a hexadecimal number too long for any message to show
    except RecursionError:
        raise LimitError("the TOML is nested too deeply", "nested_too_deeply") from None
    except ValueError as error:
        cause = str(error).partition("; use sys")[0]
        raise GridlinkError(f"bad TOML: {cause}", "bad_toml", cause=cause) from None
    return settings


def _stage(number: int, settings: Settings, shapes_in: Callable[[str], list[Shape]]) -> Stage:
    with naming("shapes", name="shapes"):
        groups = list(map(shapes_in, settings.shapes))
    _check_count(count := settings.count or sum(map(len, groups)))
    shapes = list(islice(chain(*groups), count))
    if not shapes and not settings.size:
        raise GridlinkError(
            'a size or shapes are needed, as in size = "8x18" or shapes = "shapes.csv"',
            "missing_option",
            names=["size", "shapes"],
        )
    if not shapes and not settings.count:
        raise GridlinkError(
            "the number of levels is needed, as in count = 100", "missing_option", names=["count"]
        )
    if settings.stacks and settings.layers == 1:
        raise GridlinkError(
            "stacks need layers = 2 or more", "conflicting_options", names=["layers", "stacks"]
        )
    bands = {
        "difficulty": _bands(settings.curve or settings.difficulty, settings.tolerance),
        "choices": _bands(settings.choices),
    }
    return Stage(
        number=number,
        name=settings.name,
        count=count,
        layouts=Ramp(settings.size.points) if isinstance(settings.size, Ends) else settings.size or shapes,
        kinds=_counts(settings.kinds),
        copies=settings.copies,
        sides=settings.sides,
        ice=_counts(settings.ice),
        stones=_counts(settings.stones),
        stacks=_counts(settings.stacks),
        layers=settings.layers or (2 if settings.stacks else 1),
        gravities=settings.gravity,
        other_rules=settings.model_dump(include={"max_turns", "outside"}, exclude_unset=True),
        bands={key: ramp for key, ramp in bands.items() if ramp},
        nearest=settings.nearest,
        rated=settings.ratings,
        meta=settings.meta,
    )


def _counts(value: Sequence[int] | Ends[int]) -> Counts:
    if not isinstance(value, Ends):
        return value
    return Ramp([(point,) for point in value.points]) if len(set(value.points)) > 1 else [value.first]


def _bands(value: Ends[Any] | list[Any] | float | Band | None, tolerance: float = 0) -> Ramp | None:
    if value is None:
        return None
    points = value.points if isinstance(value, Ends) else value if isinstance(value, list) else [value]
    return Ramp(
        [point if isinstance(point, tuple) else (point - tolerance, point + tolerance) for point in points]
    )
