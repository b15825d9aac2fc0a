"""tablezoo replay"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from ._shared import (
    force_flag,
    json_flag,
    parse_seat,
    print_json,
    refuse_other_format,
    refuse_to_overwrite,
)

if TYPE_CHECKING:
    from tablezoo.viewer.replay import Replay

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", type=_FILE)
@click.option("--seat", help="Show what this seat or role saw, rather than everything.")
@click.option(
    "--step", type=int, help="Print the position after this many actions; -1 is the last."
)
@click.option("--html", type=_FILE, help="Write one page that needs no other file.")
@click.option("--gif", type=_FILE, help="Write an animation.")
@click.option("--fps", type=click.FloatRange(0.1, 50), default=2, help="The GIF's speed.")
@click.option("--width", type=click.IntRange(100), default=900, help="The GIF's greatest width.")
@click.option(
    "--frames", type=click.IntRange(2), default=200, help="A longer game skips steps in the GIF."
)
@click.option("--verify", is_flag=True, help="Play it again, and name the first difference.")
@force_flag
@json_flag
def command(
    file: Path,
    seat: str | None,
    step: int | None,
    html: Path | None,
    gif: Path | None,
    verify: bool,
    force: bool,
    as_json: bool,
    **animation: Any,
) -> None:
    """Step through the replay in FILE, export it or verify it.

    When the output is not a terminal, the whole game is printed as a log.
    """
    from tablezoo.engine.support.files import write_atomically
    from tablezoo.viewer import export
    from tablezoo.viewer.printing import find_seat
    from tablezoo.viewer.replay import load
    from tablezoo.viewer.table import watching

    if step is not None and (html or gif or verify or as_json):
        raise click.UsageError("--step prints one position, so use it alone or with --seat.")
    outputs = [path for path in (html, gif) if path]
    if len({path.resolve() for path in (file, *outputs)}) <= len(outputs):
        raise click.UsageError("give the replay, --html and --gif each a path of its own.")
    refuse_other_format(html, "--html", ".html")
    refuse_other_format(gif, "--gif", ".gif")
    for name in () if gif else animation:
        if click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"--{name} works only with --gif.")
    for path in outputs:
        refuse_to_overwrite(path, force)
    replay, wanted = load(file), parse_seat(seat)
    viewer = None if wanted is None else find_seat(wanted, len(replay.seats), replay.roles)

    if html:
        write_atomically(html, export.html(replay, viewer))
    if gif:
        write_atomically(gif, export.gif(replay, viewer, progress=_tracked, **animation))
    if outputs or verify or as_json:
        _report(file, replay, outputs, verify, as_json)
    elif step is not None:
        click.echo(watching.position(replay, step, viewer))
    elif sys.stdin.isatty() and sys.stdout.isatty():
        watching.browse(replay, viewer)
    else:
        click.echo(watching.transcript(replay, viewer))


def _tracked(steps: list[int]) -> Iterator[int]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    quiet = not console.is_terminal
    yield from track(steps, "Drawing", console=console, transient=True, disable=quiet)


def _report(file: Path, replay: Replay, written: list[Path], verify: bool, as_json: bool) -> None:
    from tablezoo.viewer.replay import first_difference

    difference = first_difference(replay) if verify else None
    if as_json:
        bulky = {"card_set", "rules", "terms", "size", "steps", "parts"}
        facts = replay.model_dump(mode="json", exclude=bulky)
        verdict = {"verified": difference is None, "difference": difference} if verify else {}
        print_json({**facts, **verdict, "written": list(map(str, written))})
    else:
        for path in written:
            click.echo(f"Wrote {path}")
        if difference:
            click.echo(f"{file} differs at {difference}")
        elif verify:
            click.echo(f"{file}: all {len(replay.actions)} steps play again as recorded.")
    if difference:
        sys.exit(1)
