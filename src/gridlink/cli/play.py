"""`gridlink play`: the game, the lab and the HTTP API."""

import io
import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from gridlink.limits import DEFAULT_MAX_DATA_BYTES

app = typer.Typer()


@app.command()
def play(
    host: Annotated[
        str | None,
        typer.Option(help="Listen here and print a QR code. 0.0.0.0 opens the server to a classroom."),
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8350, or the next free port.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
    data_dir: Annotated[
        Path | None, typer.Option(help="Where progress and decks are kept. By default, your data folder.")
    ] = None,
    max_data_mb: Annotated[
        int, typer.Option(min=1, help="The most that the data folder may hold, in MiB.")
    ] = DEFAULT_MAX_DATA_BYTES >> 20,
    public_url: Annotated[
        str | None, typer.Option(help="The address of a proxy in front, such as https://kana.example.org.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(help="A site whose pages may call the engine API, or * for any. May be repeated."),
    ] = None,
) -> None:
    """Start the kana game, the lab and the HTTP API."""
    from gridlink.web import network
    from gridlink.web.app import create_app
    from gridlink.web.serving import Server
    from gridlink.web.settings import LOOPBACK, Settings, origin_of

    public_origin = origin_of(public_url, "--public-url") if public_url else None
    origins = tuple(site if site == "*" else origin_of(site, "--allow-origin") for site in allow_origin or ())
    folder = _usable_folder(data_dir)
    with network.listen(host or LOOPBACK, port) as listener:
        bound = listener.getsockname()[:2]
        classroom = network.classroom_urls(*bound) if host else []
        settings = Settings(
            folder, host or LOOPBACK, public_origin, next(iter(classroom), None), origins, max_data_mb << 20
        )
        site = create_app(settings)
        network.allow_connections()

        url = network.own_url(*bound)
        if public_origin or host:
            _invite([public_origin] if public_origin else classroom)
        typer.echo(f"Play at {url}/\nThe lab is at {url}/lab and the API at {url}/docs\nCtrl-C stops.")
        try:
            Server(site, None if no_browser else f"{url}/").run([listener])
        except KeyboardInterrupt:
            # The server has shut down. The usual exit would dismantle LLVM under a compile, which aborts.
            os._exit(128 + signal.SIGINT)


def _usable_folder(chosen: Path | None) -> Path:
    from platformdirs import user_data_path

    from gridlink.grid.errors import GridlinkError

    folder = chosen.expanduser() if chosen else user_data_path("gridlink", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # On Windows, tempfile would try names almost for ever in a folder that is denied.
        probe = folder / f"probe-{os.urandom(6).hex()}"
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise GridlinkError(
            f"cannot keep data in {folder}: {cause}; choose another --data-dir",
            "cannot_keep_data",
            folder=str(folder),
            cause=cause,
        ) from None
    return folder


def _invite(urls: list[str]) -> None:
    if urls:
        _print_qr_code(f"{urls[0]}/")
        typer.echo(f"The class joins at {' or '.join(f'{url}/' for url in urls)}")
    else:
        typer.echo("This computer is on no network, so other devices cannot join.")


def _print_qr_code(url: str) -> None:
    import segno

    code, drawing = segno.make_qr(url), io.StringIO()
    if sys.stdout.encoding != "utf-8":
        code.terminal(border=2)
        return
    code.terminal(drawing, compact=True, border=2)
    for line in drawing.getvalue().splitlines():
        # Fixed colours, or a light terminal would show the code inverted.
        typer.secho(line, fg="bright_white", bg="black")
