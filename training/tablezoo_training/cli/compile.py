"""`tablezoo compile`"""

from __future__ import annotations

import click

from tablezoo.engine.compiler.disk_cache import cache_root

from ..compiling import fill_cache


@click.command()
@click.argument("games", nargs=-1)
@click.option("--workers", type=click.IntRange(1), help="Processes. [default: the cores]")
def command(games: tuple[str, ...], workers: int | None) -> None:
    """Compile GAMES, or every game, so that no later start has to.

    Run it while building an image, or once on a cluster's shared disk. The code is kept in
    TABLEZOO_CACHE, or else in your user cache folder, and suits this kind of CPU.
    """
    for part, seconds in fill_cache(games, workers):
        click.echo(f"{seconds:6.1f} s  {part}")
    click.echo(f"The compiled code is in {cache_root()}")
