"""`gridlink play`: the game, the lab and the HTTP API."""

import typer

app = typer.Typer()
