"""What the JavaScript engine sees of the kernels, and the file that tells it."""

import hashlib
import inspect
import json
import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

from gridlink import limits
from gridlink.files import board_json
from gridlink.grid import signals
from gridlink.grid.kernels import jobs, splitmix, structs
from gridlink.grid.sentences import SENTENCES
from gridlink.link import codes, contents, dealer, difficulty, outcomes, rules, text
from gridlink.link import rating as rating_wrapper
from gridlink.link.kernels import climbing, dealing, playing, playouts, position, queries, rating, solving
from gridlink.pick import codes as pick_codes
from gridlink.pick import directions
from gridlink.pick.kernels import graph, pool, region
from gridlink.pick.paths.kernels import long_path, short_path, state
from gridlink.pick.trails.kernels import laying
from gridlink.pick.trails.kernels.state import TrailSearch

Kernel = Callable[..., Any]

# The kernels that wrappers call by name. Routines are called by number.
_CALLED: list[Kernel] = [
    queries.prepare,
    queries.can_link,
    queries.find_line,
    queries.list_moves,
    playing.play_cells,
    playing.copy_codes,
    playing.list_shifts,
    solving.start_solve,
    dealing.start_deal,
    climbing.start_climb,
    rating.start_rate,
    pool.fill_pool,
    pool.choose_starts,
    pool.bring_back,
    region.find_region,
    short_path.find_short_path,
    long_path.start_path,
    long_path.finish_path,
    laying.start_trail,
]
_ROUTINES = {
    "LINK_ROUTINES": ("gridlink.link.kernels", outcomes.ROUTINES),
    "PATH_ROUTINES": ("gridlink.pick.paths.kernels", pick_codes.ROUTINES),
    "TRAIL_ROUTINES": ("gridlink.pick.trails.kernels", pick_codes.TRAIL_ROUTINES),
}

_STRUCTS: list[type[structs.Struct]] = [
    structs.Arena,
    splitmix.Random,
    jobs.Job,
    position.Setup,
    solving.Finding,
    solving.Solving,
    dealing.Dealt,
    dealing.Dealing,
    climbing.Climb,
    playouts.Playouts,
    rating.Rater,
    pool.Pool,
    graph.Way,
    graph.Graph,
    state.PathSearch,
    TrailSearch,
]

_CONSTANTS = {
    limits: "MAX_BOARD_SIDE MAX_KIND MAX_LAYERS MAX_LAYERED_CELLS MAX_GRAVITIES "
    "MAX_SEARCH_CELLS MAX_MOVES MAX_PLAYOUT_PAIRS MAX_PLAYOUTS "
    "MAX_PICKER_SIDE MAX_DIRECTIONS MAX_LINKS MAX_TRAIL_CELLS MAX_TRAIL_WORD_LENGTH MAX_LABEL_LENGTH",
    signals: "DONE PAUSE GROW START NO_STEP_LIMIT FIRST_JOB_WORDS",
    jobs: "FIRST_FRAME",
    codes: "EMPTY WALL STONE NOT_TILES SIDE_BIT ICE_BIT",
    contents: "JSON_FORMAT SPECIAL_VERSION LIKE_RULES MARKS",
    rules: "GRAVITY_CODES UNLIMITED_TURNS",
    text: "NUMBER_OF_MARK EMPTY_IN_PACKED_ROWS FILLERS",
    queries: "PREPARED_WORDS",
    outcomes: "SOLVED UNKNOWN LOST STUCK ODD_COUNT UNEVEN_SIDES ODD_ROOM "
    "OUT_OF_BAND TOO_MANY_PAIRS BROKEN_RULES",
    dealer: "DEFAULT_COPIES DEAL_STEPS DEAL_STEPS_PER_CELL",
    difficulty: "BANDS WIN_RATE_REACH CHOICES_REACH",
    rating_wrapper: "DEFAULT_PLAYOUTS",
    pick_codes: "MARGIN ANY_START GO_ON SETTLE PAUSED UNDECIDED REGION_ROOM PATH_ROOM "
    "TRAIL_UNDECIDED TRAIL_LAID TRAIL_NESTED TRAIL_MISCOUNTED "
    "MOST_NAMED_WORDS NAMED_WORD_LENGTH SYMBOL_PATTERN",
    pool: "POOL_WORDS",
}
_TABLES = {
    "SENTENCES": SENTENCES,
    "NAMED_DIRECTIONS": directions.NAMED,
    "JSON_FORMATS": [contents.JSON_FORMAT, board_json.LEVEL_FORMAT],
}


def camel_case(name: str) -> str:
    return re.sub("_(.)", lambda found: found[1].upper(), name)


def _routines(package: str, names: dict[int, str]) -> Iterator[tuple[int, Kernel]]:
    for number, name in names.items():
        module, _, function = name.rpartition(".")
        yield number, getattr(import_module(f"{package}.{module}"), function)


def exported_kernels() -> dict[str, Kernel]:
    """The plain Python functions, by their names in JavaScript."""
    found = _CALLED + [kernel for table in _ROUTINES.values() for _, kernel in _routines(*table)]
    exported = {camel_case(kernel.__name__): inspect.unwrap(kernel) for kernel in found}
    if len(exported) < len(found):
        raise ValueError("two kernels have one name")
    return exported


def _signature(kernel: Kernel) -> str:
    """An array is its address and then its length."""
    parameters = []
    for name, parameter in inspect.signature(kernel).parameters.items():
        scalar = parameter.annotation in (int, bool, float)
        parameters += [camel_case(name + ending) for ending in ([""] if scalar else ["", "_length"])]
    return f"({', '.join(f'{name}: number' for name in parameters)}) => number"


def _constant(name: str, value: Any) -> str:
    kind = ""
    if isinstance(value, dict):
        sample = next(iter(value.values()))
        item = "string" if isinstance(sample, str) else "number" if isinstance(sample, int) else "any[]"
        kind = f"/** @type {{Record<string, {item}>}} */\n"
    indent = 1 if name == "SENTENCES" else None
    return f"{kind}export const {name} = {json.dumps(value, ensure_ascii=False, indent=indent)};"


def _declarations() -> str:
    lines = [
        "// Made by scripts/engine from the kernels. Do not edit.",
        "",
        "/**",
        " * @typedef {object} Kernels",
    ]
    lines += [f" * @property {{{_signature(kernel)}}} {name}" for name, kernel in exported_kernels().items()]
    lines += [" * @property {WebAssembly.Memory} memory", " */", "", "// Where each field starts, in bytes."]
    for struct in _STRUCTS:
        fields = [f"{camel_case(name)}: {8 * field.word}" for name, field in struct.FIELDS.items()]
        lines.append(f"export const {struct.__name__} = {{ {', '.join(fields)}, WORDS: {struct.WORDS} }};")
    lines.append("")
    for module, names in _CONSTANTS.items():
        lines += [_constant(name, getattr(module, name)) for name in names.split()]
    for name, table in _ROUTINES.items():
        lines.append(
            _constant(name, {number: camel_case(kernel.__name__) for number, kernel in _routines(*table)})
        )
    lines += [_constant(name, table) for name, table in _TABLES.items()]
    return "\n".join(lines) + "\n"


def interface_name() -> str:
    """The module exports its memory under this name too, so that one from another build is refused."""
    return f"interface-{hashlib.sha256(_declarations().encode()).hexdigest()[:12]}"


def generated_javascript() -> str:
    return f"{_declarations()}{_constant('INTERFACE', interface_name())}\n"
