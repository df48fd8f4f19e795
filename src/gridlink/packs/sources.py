"""Finding the levels to check in packs, board files and folders, without holding a pack in memory."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from hashlib import file_digest
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, NamedTuple

from gridlink.files.board_json import Entry, entry_from_json
from gridlink.files.boards import parse_entries
from gridlink.files.folders import board_files
from gridlink.files.json_text import json_values
from gridlink.files.reading import check_contents, decode, naming, read_file, read_input
from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.limits import MAX_FILE_BYTES


class LevelFile(NamedTuple):
    name: str
    path: Path

    def digest(self) -> str:
        with self.path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()


class Source(NamedTuple):
    """One level of a file. A line of JSON stays unread, so that workers share the reading."""

    file: str
    number: int
    content: Entry | bytes
    size: float
    """Its share of the file's bytes."""

    def entry(self) -> Entry:
        return self.content if isinstance(self.content, Entry) else entry_from_json(_json_of(self.content))


@contextmanager
def level_files(names: Iterable[str], passed_over: Callable[[Path], None]) -> Iterator[list[LevelFile]]:
    """The files that these paths stand for. Each is read twice, so a pipe is first copied to disk."""
    with ExitStack() as stack:
        files = []
        for name in names:
            if name != "-" and Path(name).is_dir():
                files += [LevelFile(str(path), path) for path in board_files(Path(name), passed_over)]
            elif name != "-" and Path(name).is_file():
                files.append(LevelFile(name, Path(name)))
            else:
                copy = Path(stack.enter_context(TemporaryDirectory()), "levels")
                data, shown_name = read_input(name)
                files.append(LevelFile(shown_name, copy))
                with naming(shown_name, file=shown_name):
                    check_contents(data)
                copy.write_bytes(data)
        yield files


def sources(files: Iterable[LevelFile], encoding: str | None) -> Iterator[Source]:
    for name, path in files:
        with path.open("rb") as file:
            yield from (
                _lines(name, file) if _is_json_lines(file) else _entries(name, read_file(path), encoding)
            )


def _is_json_lines(file: BinaryIO) -> bool:
    """Whether the file starts with a whole board object on a line of its own."""
    try:
        first = _json_of(file.readline(MAX_FILE_BYTES))
    except GridlinkError:
        return False
    finally:
        file.seek(0)
    return isinstance(first, dict) and "grid" in first


def _json_of(line: bytes) -> Any:
    try:
        values = [value for _, value in islice(json_values(decode(line, "utf-8").text.rstrip()), 2)]
    except GridlinkError as error:
        # The caller knows the line's place in its file.
        error.args = (re.sub("^line 1[,:] ", "", str(error)),)
        error.values.pop("line", None)
        raise
    if len(values) != 1:
        raise GridlinkError("each line must hold one level", "not_one_level")
    return values[0]


def _lines(name: str, file: BinaryIO) -> Iterator[Source]:
    lines = iter(lambda: file.readline(MAX_FILE_BYTES + 1), b"")
    for number, line in enumerate((line for line in lines if not line.isspace()), 1):
        if len(line) > MAX_FILE_BYTES:
            raise LimitError(
                f"the line is past the limit of {MAX_FILE_BYTES >> 20} MB",
                "level_too_large",
                limit=MAX_FILE_BYTES,
            ).within(f"{name}, level {number}", file=name, level=number)
        yield Source(name, number, line, len(line))


def _entries(name: str, data: bytes, encoding: str | None) -> Iterator[Source]:
    entries = list(parse_entries(data, name=name, encoding=encoding))
    return (Source(name, number, entry, len(data) / len(entries)) for number, entry in enumerate(entries, 1))
