"""`gridlink deck`: word lists."""

import typer

app = typer.Typer()
