"""What the page is told about a game. It is handed the legal moves and their lines, and knows no rules."""

from typing import Any

from gridlink.grid.cells import Cell
from gridlink.learn.game import Game
from gridlink.learn.puzzles import Layout, Pair, cells_of
from gridlink.link.board import Board

# The page sends any pair that is not listed to the server, so a crowded board loses only a little speed.
_MOVES_LISTED = 64


def position_view(game: Game) -> dict[str, Any]:
    """What a move can change."""
    layout, board = game.layout, game.board
    return {
        "round": game.id,
        "revision": game.revision,
        "layout": layout,
        "moves": [_move(board, layout, a, b) for a, b in board.moves()[:_MOVES_LISTED]],
        "canUndo": bool(game.played),
        "outlook": None if game.plan is None else "solvable",
        "summary": _summary(game) if game.won else None,
    }


def whole_view(game: Game) -> dict[str, Any]:
    """Call this off the event loop: it runs, and so may compile, every kernel that a move will need."""
    position, puzzle = position_view(game), game.puzzle
    game.layouts(game.layout, [move["pair"] for move in position["moves"][:1]])
    return position | {
        "origin": game.origin,
        "title": game.title,
        "day": game.day,
        "options": game.options,
        "subject": puzzle.subject,
        "cards": puzzle.cards,
        "newCards": game.new_cards,
        "tiles": puzzle.tiles,
        "sided": puzzle.sided,
        "gravity": puzzle.rules.gravity,
        "turns": puzzle.rules.max_turns,
        "seconds": game.seconds,
    }


def solution_view(game: Game, start: Layout, plan: list[Pair]) -> list[dict[str, Any]]:
    """Each move of a solution, with the layout that it is played on."""
    steps = []
    for layout, (a, b) in zip(game.layouts(start, plan), plan, strict=False):
        cells = cells_of(layout)
        steps.append({"layout": layout, **_move(game.puzzle.board(layout), layout, cells[a], cells[b])})
    return steps


def _move(board: Board, layout: Layout, a: Cell, b: Cell) -> dict[str, Any]:
    link = board.link(a, b)
    return {"pair": (layout[a[0]][a[1]], layout[b[0]][b[1]]), "line": link and link.corners}


def _summary(game: Game) -> dict[str, Any]:
    reviews = game.evidence.reviews()
    return {
        "seconds": game.seconds,
        "recalled": sum(reviews.values()),
        "confused": sorted(game.evidence.confused),
        "untested": [card for card in range(len(game.puzzle.cards)) if card not in reviews],
    }
