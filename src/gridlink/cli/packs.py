"""Commands on many levels: pack, check and survey."""

import typer

app = typer.Typer()
