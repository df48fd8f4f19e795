"""`python -m benchmarks`: prints Markdown tables."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import (
    api,
    campaign,
    chart,
    classroom,
    commands,
    course,
    hints,
    javascript,
    library,
    pages,
    paths,
    peers,
    teaching,
    trails,
    word_lists,
)

PARTS = {
    "python": library,
    "javascript": javascript,
    "hints": hints,
    "commands": commands,
    "http": api,
    "pages": pages,
    "course": course,
    "class": classroom,
    "teaching": teaching,
    "paths": paths,
    "trails": trails,
    "lists": word_lists,
    "campaign": campaign,
}


def main(
    parts: Annotated[
        list[str] | None, typer.Argument(help=f"Any of peers, {', '.join(PARTS)}. By default, all.")
    ] = None,
    peer: Annotated[
        list[str] | None,
        typer.Option(help="A command that prints a JSON object of microseconds for jobs. May be repeated."),
    ] = None,
    boards: Annotated[
        Path | None, typer.Option(help="8×18 boards for us and the peers; else fresh ones.")
    ] = None,
    release: Annotated[Path | None, typer.Option(help="A checkout of a release, to time beside us.")] = None,
    svg: Annotated[Path | None, typer.Option(help="Draw the ratios beside the peers here.")] = None,
) -> None:
    """Time gridlink through Python, JavaScript, the command line, HTTP and the page."""
    parts = parts or ["peers", *PARTS]
    if unknown := set(parts) - {"peers", *PARTS}:
        raise typer.BadParameter(f"there is no part called {min(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        for part in parts:
            if part != "peers":
                PARTS[part].run(Path(folder))
                continue
            ratios = peers.run(Path(folder), peer or [], boards, release)
            if svg:
                svg.write_text(chart.chart(ratios), encoding="utf-8")


typer.run(main)
