"""Commands on one board file: link, solve, deal and the like."""

import typer

app = typer.Typer()
