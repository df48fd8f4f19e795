"""What every command prints with: lines of JSON, notes on standard error, moves and pictures."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import typer

from gridlink.grid.printable import printable

if TYPE_CHECKING:
    from gridlink.link.board import Board

Item = TypeVar("Item")


def print_json(value: object) -> None:
    """One line. Kana are readable where the output is UTF-8, and escaped elsewhere."""
    is_utf8 = getattr(sys.stdout, "encoding", None) == "utf-8"
    print(printable(json.dumps(value, ensure_ascii=not is_utf8)))


def print_file(contents: str) -> None:
    """What another command may read back is UTF-8. A terminal gets text that it can show safely."""
    if sys.stdout.isatty():
        print(re.sub("[^\t\r\n]+", lambda text: printable(text[0]), contents), end="")
    else:
        typer.echo(contents.encode(), nl=False)


def note(message: str) -> None:
    """A note that cannot be shown does not change the command's result."""
    with suppress(OSError):
        print(f"gridlink: {printable(' '.join(message.split()))}", file=sys.stderr, flush=True)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def move_text(cells: Iterable[tuple[int, int]]) -> str:
    """Cells as `gridlink link` takes them."""
    return " to ".join(f"{row},{col}" for row, col in cells)


def titled(boards: Sequence[Item], as_json: bool) -> Iterator[Item]:
    """Where there are several boards, prints each one's number before its answer."""
    for number, board in enumerate(boards, 1):
        if len(boards) > 1 and not as_json:
            print("\n" * (number > 1) + f"Board {number}")
        yield board


def save_svg(path: Path | None, board: "Board", **marks: Any) -> None:
    if path:
        from gridlink.files.svg import to_svg
        from gridlink.files.writing import write_atomically

        write_atomically(path, to_svg(board, **marks))
