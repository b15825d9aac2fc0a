"""tablezoo play"""

from __future__ import annotations

import contextlib
import ipaddress
import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ._shared import game_options, parse_seat

if TYPE_CHECKING:
    from tablezoo.viewer.table.human_game import HumanGame


@click.command()
@click.argument("game")
@click.option("--seat", default="0", help="Your seat, as a number or a role.  [default: 0]")
@click.option(
    "--against",
    "--with",
    "others",
    multiple=True,
    default=["scripted"],
    metavar="POLICY",
    help="The policy in the other seats. Repeat it to name each, round the table from yours.  "
    "[default: scripted]",
)
@click.option("--hint", default="search", show_default=True, metavar="POLICY", help="Who advises.")
@click.option("--seed", type=click.IntRange(0), help="Fixes the first deal.")
@game_options
@click.option(
    "--replays",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="replays",
    show_default=True,
    help="The folder for saved games.",
)
@click.option("--terminal", "in_terminal", is_flag=True, help="Play here, without a browser.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), help="By default 8765, or any if it is taken."
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
def command(
    game: str,
    seat: str,
    options: dict[str, Any],
    in_terminal: bool,
    host: str,
    port: int | None,
    no_browser: bool,
    **table: Any,
) -> None:
    """Play GAME yourself, against policies or beside them."""
    import tablezoo
    from tablezoo.engine.support.extras import require
    from tablezoo.viewer.table import terminal
    from tablezoo.viewer.table.human_game import HumanGame

    loaded = tablezoo.load(game, **options)
    if not in_terminal:
        try:
            require("web", "starlette", "uvicorn")
        except ValueError as error:
            raise ValueError(f"{error}\nOr play with --terminal.") from None
    human = HumanGame(loaded, seat=parse_seat(seat) or 0, **table)
    if in_terminal:
        terminal.play(human)
    else:
        _serve(human, host, port, not no_browser)


def _serve(human: HumanGame, host: str, port: int | None, browse: bool) -> None:
    from tablezoo.viewer.table.server import TableServer

    server = TableServer(human, host, port)
    if not ipaddress.ip_address(server.address).is_loopback:
        click.echo("Warning: anyone who can reach this port can play your seat.", err=True)
    click.echo(f"The table is at {server.url} (Ctrl-C ends it)")
    # Without a desktop, Linux would start a text browser in this very terminal.
    desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)
    if browse and desktop:
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        server.run()
