"""The progress bar of long commands."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gridlink.cli.output import note


@contextmanager
def progress_bar(title: str, total: float) -> Iterator[Callable[[float], None]]:
    """Gives a function that advances the bar. The bar is drawn only if standard error is a terminal."""
    try:
        if not sys.stderr.isatty():
            yield lambda amount: None
            return
        from rich.console import Console
        from rich.progress import Progress

        # Lines for the same terminal pass above the bar. Lines for a file or a pipe must not be diverted.
        console = Console(stderr=True, soft_wrap=True)
        with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
            task = progress.add_task(title, total=total)
            yield lambda amount: progress.advance(task, amount)
    except KeyboardInterrupt:
        note("stopped; run the same command again to resume")
        raise
