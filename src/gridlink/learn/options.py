"""A learner's choices for a round."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from gridlink.learn.kana import Romanisation
from gridlink.learn.kana_study import Mode
from gridlink.learn.memory import Name
from gridlink.learn.puzzles import Difficulty
from gridlink.learn.sizes import Size
from gridlink.link.rules import Rules


class Options(BaseModel, frozen=True):
    """With no `sets` of kana, rows open as they are learned. A `deck` takes the place of the kana."""

    mode: Mode = "hiragana-katakana"
    sets: Annotated[list[Name], Field(max_length=100)] = []
    deck: Name | None = None
    romanisation: Romanisation = "hepburn"
    size: Size = "auto"
    difficulty: Difficulty | None = None
    gravity: Annotated[str, AfterValidator(lambda name: Rules(gravity=name).gravity)] = "none"
