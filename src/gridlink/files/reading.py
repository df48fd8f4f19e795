"""Files as bytes, bytes as text, and errors that say where they happened."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from charset_normalizer import from_bytes

from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.limits import MAX_FILE_BYTES

FilePath = str | os.PathLike[str]


# Unicode, and what Excel saves on Chinese, Japanese and Western Windows.
LIKELY_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp932", "cp1252"]
_FENCED = re.compile(r"^ *+```++\w*+ *+(\n[^`]*+)```++ *+$", re.MULTILINE)


class Decoded(NamedTuple):
    text: str
    encoding: str | None


def check_path(path: FilePath) -> None:
    """Refuses a stream, a number, bytes, and a name that no file can have."""
    with suppress(TypeError, UnicodeError):
        if isinstance(os.fspath(path), str) and b"\0" not in os.fsencode(path):
            return
    got = f"{path!r:.60}"
    raise GridlinkError(f"a file's path is needed, not {got}", "not_a_path", got=got)


def read_file(path: FilePath) -> bytes:
    check_path(path)
    try:
        with Path(path).open("rb") as file:
            return read_stream(file)
    except OSError as error:
        raise GridlinkError(
            f"cannot read {path}: {error.strerror}", "cannot_read", file=str(path), cause=error.strerror
        ) from None


def read_input(file: str) -> tuple[bytes, str]:
    """The contents of a file, or of standard input for "-", and the name to call it by."""
    if file != "-":
        return read_file(file), file
    if sys.stdin is None:
        raise GridlinkError("standard input is closed", "input_closed")
    return read_stream(sys.stdin.buffer), "standard input"


def read_stream(stream: BinaryIO) -> bytes:
    """Reads no further than `check_contents` needs, so an endless stream is refused like a huge file."""
    return stream.read(MAX_FILE_BYTES + 1)


def check_contents(data: bytes | str, limit: int = MAX_FILE_BYTES) -> None:
    if not isinstance(data, bytes | str):
        raise GridlinkError(
            f"the contents must be bytes or text, not {type(data).__name__}",
            "bad_contents",
            got=type(data).__name__,
        )
    if len(data) > limit:
        raise LimitError(
            f"the file is larger than the limit of {limit // 2**20} MB", "file_too_large", limit=limit
        )


def decode(data: bytes | str, encoding: str | None = None) -> Decoded:
    """The text, with \\n for every line end, and the encoding that it was in."""
    if isinstance(data, str):
        text, encoding = data, None
    else:
        encoding = encoding or _encoding_of(data)
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            raise GridlinkError(
                f"the file is not {encoding} text: see byte {error.start + 1}",
                "wrong_encoding",
                encoding=encoding,
                byte=error.start + 1,
            ) from None
        except (LookupError, TypeError, ValueError):
            raise GridlinkError(
                f"{encoding!r} is not an encoding; try utf-8, gbk or cp932",
                "unknown_encoding",
                got=repr(encoding),
            ) from None
    if "\0" in text:
        raise GridlinkError("the file is not text or an xlsx workbook; save it as UTF-8", "binary_file")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text.replace("\ufeff", "").removesuffix("\x1a"), encoding)


def _encoding_of(data: bytes) -> str:
    # Boards and word lists are not prose, so no sample is judged as such: with one, "é è" in UTF-8 loses to
    # GBK. Without, UTF-8 wins if it fits, and otherwise the encoding that gives the fewest characters.
    # A list may well have "charset=cp932" among its words, so nothing in it counts as a declaration.
    match = from_bytes(
        data, cp_isolation=LIKELY_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if match is None:
        raise GridlinkError(
            "the file is not text in a known encoding; save it as UTF-8", "undetected_encoding"
        )
    return match.encoding


def unfenced(text: str) -> str:
    """What is copied from a chat comes in code fences. Without them, the lines keep their numbers."""
    return _FENCED.sub(r"\1", text) if "```" in text else text


@contextmanager
def naming(place: str, /, **values: Any) -> Iterator[None]:
    """Puts `place` before the message of any error about the input, and `values` among its own."""
    try:
        yield
    except GridlinkError as error:
        if place:
            error.within(place, **values)
        raise
