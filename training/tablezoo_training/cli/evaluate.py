"""tablezoo evaluate"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from ._arena import print_table, ray_option, seed_option, showing_progress, workers_option
from ._shared import game_options, json_flag, parse_seat, print_json

if TYPE_CHECKING:
    from ..arena.evaluation import Evaluation


@click.command()
@click.argument("game")
@click.argument("policy")
@click.option("--against", multiple=True, metavar="POLICY")
@click.option("--with", "partners", multiple=True, metavar="POLICY")
@click.option("--seat")
@click.option("--games", type=click.IntRange(1), default=1000)
@seed_option
@game_options
@workers_option
@ray_option
@json_flag
def command(
    game: str,
    policy: str,
    against: tuple[str, ...],
    partners: tuple[str, ...],
    seat: str | None,
    options: dict[str, Any],
    as_json: bool,
    **settings: Any,
) -> None:
    """Measure POLICY in GAME, with 95% intervals."""
    import tablezoo

    from ..arena import evaluate

    with showing_progress(policy) as progress:
        result = evaluate(
            tablezoo.load(game, **options),
            policy,
            against or None,
            partners=partners or None,
            seat=parse_seat(seat),
            progress=progress,
            **settings,
        )
    if as_json:
        print_json(result.to_dict())
    else:
        _show(result)


def _show(result: Evaluation) -> None:
    click.echo(result)
    click.echo(
        f"Mean return {result.mean_return:.3f}, score {result.mean_score:.1f}, "
        f"{result.mean_steps:.0f} steps a game; {result.truncations} truncated, "
        f"{result.forfeits} forfeited. {result.deals:,} deals from seed {result.seed}."
    )
    parts = {f"seat {seat}": won for seat, won in result.by_seat.items()}
    if len(parts) == 1 or not (result.against or result.partners):
        parts = {}
    if parts := parts | result.by_role:
        rows = [(name, f"{won.games:,}", won.percent()) for name, won in parts.items()]
        print_table(("As", "Games", "Wins (95% interval)"), rows)
