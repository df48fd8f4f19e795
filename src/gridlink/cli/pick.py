"""`gridlink pick`: regions, paths and partitions."""

import typer

app = typer.Typer()
