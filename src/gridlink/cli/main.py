"""The entry point. Command modules import only Typer at the top, so that `--help` stays quick."""

import sys

import typer

from gridlink.cli import boards, decks, packs, pick, play
from gridlink.grid.errors import GridlinkError

app = typer.Typer(
    help="Lianliankan links, solving, dealing and picking, and a kana game.", add_completion=False
)
for module in (play, boards, pick, packs, decks):
    app.add_typer(module.app)


def main() -> None:
    try:
        app()
    except GridlinkError as error:
        print(f"gridlink: {error}", file=sys.stderr)
        sys.exit(2)
