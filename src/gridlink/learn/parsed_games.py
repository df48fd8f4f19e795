"""The latest games, kept as objects so that a move need not parse its game again."""

from collections import OrderedDict

from gridlink.learn.database import stored
from gridlink.learn.game import Game

# Some 25 MB of usual games. The largest built-in board is well within the length.
_MOST_GAMES, _LONGEST_TEXT = 500, 12_000

# A game is found by its stored JSON, so one that another server has changed is simply not found.
# Each use is one operation on the dictionary, which threads may share.
_games: OrderedDict[str, Game] = OrderedDict()


def take(text: str) -> Game:
    """The game that `text` describes. It is the caller's alone, to change or to drop."""
    return _games.pop(text, None) or stored(Game, text)


def keep(text: str, game: Game) -> None:
    """The caller must not use `game` after this."""
    if len(text) <= _LONGEST_TEXT:
        _games[text] = game
        if len(_games) > _MOST_GAMES:
            _games.popitem(last=False)
