"""The entry point. Command modules import only Typer at the top, so that `--help` stays quick."""

import gc
import io
import logging
import os
import sys
from typing import Annotated, NoReturn

import typer

from gridlink.cli import boards, convert, dealing, decks, packs, pick, play
from gridlink.cli.output import note
from gridlink.grid.errors import GridlinkError

BAD_INPUT = 2
INTERRUPTED = 130

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for module in (play, boards, dealing, convert, pick, packs, decks):
    app.add_typer(module.app)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"gridlink {version('gridlink')}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["--help", "-h"]})
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Lianliankan links, solving, dealing and picking, and a kana game."""


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.stderr and sys.stderr.isatty():
        compiling = logging.getLogger("gridlink.compile")
        compiling.setLevel(logging.INFO)
        compiling.addHandler(_CompileNotice())
    status = run(sys.argv[1:])
    # Spares the interpreter a last collection through all of Numba's objects.
    gc.freeze()
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Runs a command and gives its exit status. Whatever is wrong with the input becomes one line."""
    try:
        status = app(arguments or ["--help"], prog_name="gridlink", standalone_mode=False)
        print(end="", flush=True)
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except typer.TyperException as error:
        note(error.format_message())
    except GridlinkError as error:
        note(str(error))
    except MemoryError:
        note("there is not enough memory for this")
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            note(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
        _abandon_output()
        return 1 if isinstance(error, BrokenPipeError) else BAD_INPUT
    else:
        return status if isinstance(status, int) else 0
    return BAD_INPUT


def _abandon_output() -> None:
    """Python flushes standard output as it exits, and would report the same failure again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _CompileNotice(logging.Handler):
    """Explains the wait, once, however many kernels compile."""

    def emit(self, record: logging.LogRecord) -> None:
        self.setLevel(logging.CRITICAL)
        note("compiling what this command needs; later runs start at once")
