"""The keys of a recipe and the values that each takes, as Pydantic models. docs/levels.md describes them."""

import json
import re
from difflib import get_close_matches
from reprlib import repr as brief
from typing import Annotated, Any, Generic, Self, TypeVar
from unicodedata import normalize

import orjson
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    PlainValidator,
    Tag,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from gridlink.files.band_text import typed_band
from gridlink.grid.errors import GridlinkError
from gridlink.grid.sentences import SENTENCES
from gridlink.limits import MAX_BOARD_SIDE, MAX_LAYERS, MAX_MOVES
from gridlink.link.difficulty import WIN_RATE_REACH, Band, band, choices_band
from gridlink.link.rules import Rules
from gridlink.packs.sizes import size_from

Item = TypeVar("Item")

# A stage that has one key of a group inherits none of that group from the top of the recipe.
_ALTERNATIVES = ({"size", "shapes"}, {"kinds", "copies"}, {"difficulty", "curve"})
_SYNONYMS = {
    "sizes": "size",
    "shape": "shapes",
    "stages": "stage",
    "rating": "ratings",
    "gravities": "gravity",
}

# For each of Pydantic's types of error, our code and sentence.
_REFUSALS = {
    "int_type": ("not_whole", SENTENCES["not_whole"]),
    "greater_than_equal": ("too_small", SENTENCES["too_small"]),
    "less_than_equal": ("too_large", "{name} must be at most {most:,}, not {got}"),
    "bool_type": ("not_a_flag", "{name} must be true or false, without quotes, not {got}"),
    "string_type": ("not_a_string", "{name} must be text in quotes, not {got}"),
    "dict_type": ("not_a_table", "{name} must be a table, as in [stage.{name}], not {got}"),
    "too_short": ("empty_list", "{name} is an empty list"),
    "missing": ("bad_ramp", "a ramp needs both ends, as in {name} = {{ from = …, to = … }}"),
    "extra_forbidden": ("bad_ramp", "a ramp of {name} has only from, via and to, not {key}"),
}


def _word(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return re.sub("[- ]", "_", normalize("NFKC", value).strip().lower())


def _typed_band(value: Any) -> Any:
    return typed_band(normalize("NFKC", value).strip()) if isinstance(value, str) else value


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _gravity(value: Any) -> Any:
    if isinstance(value, str) and len(names := re.split("[,，]", value)) > 1:
        value = names
    return Rules(gravity=tuple(map(_word, value)) if isinstance(value, list) else _word(value)).gravity


def _turns(value: Any) -> Any:
    """TOML has no null."""
    return None if _word(value) in ("none", "unlimited") else value


def _win_rate(value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value <= 1:
        raise GridlinkError(
            f"{brief(value)} is not a win rate from 0 to 1", "not_a_win_rate", got=brief(value)
        )
    return float(value)


def _difficulty(value: Any) -> float | Band:
    if isinstance(value, list) and (len(value) > 2 or any(isinstance(item, str | list) for item in value)):
        raise GridlinkError(
            f"a band is two win rates; to go from one difficulty to the next, write curve = {brief(value)}",
            "bad_difficulty",
            got=brief(value),
        )
    value = _typed_band(value)
    return band(value) if isinstance(value, str | list | tuple) else _win_rate(value)


def _choices(value: Any) -> Band:
    try:
        low, high = choices_band(_typed_band(value))
    except (GridlinkError, OverflowError):
        raise GridlinkError(
            "choices must be a number of legal moves, a band such as [5, 7] or a ramp such as "
            f"{{ from = 12, to = 6 }}, not {brief(value)}",
            "bad_choices",
            got=brief(value),
        ) from None
    return low, min(high, MAX_MOVES)  # JSON has no infinity


def _fit_for_json(meta: dict[str, Any]) -> dict[str, Any]:
    """Dates become text."""
    try:
        json.dumps(meta, allow_nan=False, default=str)  # orjson would write null for inf and nan
        return dict(orjson.loads(orjson.dumps(meta)))
    except (orjson.JSONEncodeError, ValueError) as error:
        raise GridlinkError(f"JSON cannot hold it: {error}", "level_not_json", cause=str(error)) from None


Listed = Annotated[list[Item], Field(min_length=1), BeforeValidator(_listed)]


class Ends(BaseModel, Generic[Item]):
    """A ramp, as in `{ from = 4, via = [10], to = 6 }`."""

    model_config = ConfigDict(strict=True, extra="forbid")

    first: Item = Field(alias="from")
    via: Annotated[list[Item], BeforeValidator(_listed)] = []
    to: Item

    @model_validator(mode="before")
    @classmethod
    def _plain_keys(cls, table: dict[str, Any]) -> dict[str, Any]:
        return {_word(key): value for key, value in table.items()}

    @property
    def points(self) -> list[Item]:
        return [self.first, *self.via, self.to]


_BY_FORM = Discriminator(lambda value: "ramp" if isinstance(value, dict) else "plain")
_PLAIN, _RAMP = Tag("plain"), Tag("ramp")

Count = Annotated[int, Field(ge=0, le=MAX_LAYERS * MAX_BOARD_SIDE**2)]
Kinds = Annotated[Count, Field(ge=1)]
Size = Annotated[tuple[int, int], PlainValidator(size_from)]
Difficulty = Annotated[float | Band, PlainValidator(_difficulty)]
Choices = Annotated[Band, PlainValidator(_choices)]
_CountSetting = Annotated[Annotated[Listed[Count], _PLAIN] | Annotated[Ends[Count], _RAMP], _BY_FORM]


class Settings(BaseModel):
    """The keys of a stage."""

    model_config = ConfigDict(strict=True)

    count: Annotated[int, Field(ge=1)] | None = None
    name: str | None = None
    size: Annotated[Annotated[Listed[Size], _PLAIN] | Annotated[Ends[Size], _RAMP], _BY_FORM] = []
    shapes: Listed[str] = []
    kinds: Annotated[Annotated[Listed[Kinds], _PLAIN] | Annotated[Ends[Kinds], _RAMP], _BY_FORM] = []
    copies: Annotated[int, Field(ge=2)] | None = None
    sides: bool = False
    ice: _CountSetting = []
    stones: _CountSetting = []
    stacks: _CountSetting = []
    layers: Annotated[int, Field(ge=1, le=MAX_LAYERS)] | None = None
    gravity: Listed[Annotated[Any, PlainValidator(_gravity)]] = []
    max_turns: Annotated[Annotated[int, Field(ge=0)] | None, BeforeValidator(_turns)] = None
    outside: bool = True
    difficulty: (
        Annotated[Annotated[Difficulty, _PLAIN] | Annotated[Ends[Difficulty], _RAMP], _BY_FORM] | None
    ) = None
    curve: Listed[Difficulty] = []
    tolerance: Annotated[float, PlainValidator(_win_rate)] = WIN_RATE_REACH
    choices: Annotated[Annotated[Choices, _PLAIN] | Annotated[Ends[Choices], _RAMP], _BY_FORM] | None = None
    nearest: bool = False
    ratings: bool = True
    meta: Annotated[dict[str, Any], AfterValidator(_fit_for_json)] = {}

    @classmethod
    def checked(cls, table: Any) -> Self:
        """The settings of a TOML table, or an error about the first key that is wrong."""
        try:
            return cls.model_validate(cls._with_known_keys(table))
        except ValidationError as error:
            raise _refusal(error.errors()[0]) from None

    def under(self, top: "Settings") -> Self:
        """These settings, with what they leave open taken from the top of the recipe."""
        own = self.model_fields_set
        replaced = own.union(*(group for group in _ALTERNATIVES if group & own))
        inherited = (top.model_fields_set & Settings.model_fields.keys()) - replaced
        return self.model_copy(
            update={key: getattr(top, key) for key in inherited} | {"meta": top.meta | self.meta}
        )

    @classmethod
    def _with_known_keys(cls, table: Any) -> dict[str, Any]:
        if not isinstance(table, dict):
            raise GridlinkError(
                f"each stage is a [[stage]] table, not {brief(table)}", "bad_stage", got=brief(table)
            )
        settings, known = {}, sorted(cls.model_fields)
        for written, value in table.items():
            key = _SYNONYMS.get(_word(written), _word(written))
            if key not in known:
                raise GridlinkError(
                    f"{brief(written)} is not a key here; {_advice(key, known)}",
                    "unknown_key",
                    got=brief(written),
                )
            if key in settings:
                raise GridlinkError(f"{key} is given twice", "repeated_key", name=key)
            settings[key] = value
        for group in _ALTERNATIVES:
            if group <= settings.keys():
                raise GridlinkError(
                    f"give {' or '.join(sorted(group))}, not both", "conflicting_options", names=sorted(group)
                )
        return settings


class TopSettings(Settings):
    """The keys above the first stage."""

    seed: int = 0
    stage: Listed[Any] = [{}]


def _advice(key: str, known: list[str]) -> str:
    if key == "seed":
        return "put it above the first [[stage]]"
    if key in ("rows", "cols", "columns"):
        return 'write size = "8x18" for 8 rows and 18 columns'
    close = get_close_matches(key, known, n=1)
    return (
        f"did you mean {close[0]}?"
        if close
        else f"the keys are {', '.join(known)}; your own go under [stage.meta]"
    )


def _refusal(details: ErrorDetails) -> GridlinkError:
    name, context = str(details["loc"][0]), details.get("ctx", {})
    if isinstance(error := context.get("error"), GridlinkError):
        error.values["name"] = name
        return error if str(error).startswith(name) else error.within(name)
    code, sentence = _REFUSALS.get(details["type"], ("bad_setting", "{name} cannot be {got}"))
    values = {"name": name, "got": brief(details["input"])}
    values |= {
        ours: context[theirs] for theirs, ours in (("ge", "least"), ("le", "most")) if theirs in context
    }
    if name == "max_turns":
        sentence = sentence.replace("{name}", '{name}, unless "none",')
    return GridlinkError(sentence.format(**values, key=brief(details["loc"][-1])), code, **values)
