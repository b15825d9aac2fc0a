"""The Cult's gardens, Outcast, acolytes and Lost Souls."""

from functools import lru_cache

from tablezoo.engine.drawing import Box, Canvas, palette
from tablezoo.engine.kit import counted, each_copy

from ....rules import actions
from ....rules.components import CLEARING_SUITS, CULT, NONE, Piece, Suit
from ....rules.factions.cult import (
    CRUSADE_COST,
    DRAW_BONUS,
    GARDEN_POINTS,
    SANCTIFY_COST,
    conspiracy_cost,
)
from ....rules.steps import Step
from ...names import spoken
from ..cards import draw_suit_counts
from ..pieces import suit_disc
from ..view import View
from .parts import Size, blank, draw_track, draw_warriors, inlay, new_draws

_WORTH = 54


def board(view: View, faction: int, size: Size) -> Canvas:
    cult = view.state.cult
    souls = each_copy(cult.lost_souls)
    return _board(
        size,
        tuple(view.state.map.count_by_suit[Piece.GARDEN]),
        cult.outcast,
        cult.hated,
        cult.acolytes,
        tuple(conspiracy_cost(view.state, cost) for cost in (CRUSADE_COST, SANCTIFY_COST)),
        view.by_suit(souls),
        view.listed(souls),
        view.step == Step.FIRST_OUTCAST,
    )


def _draw_gardens(canvas: Canvas, row: Box, suit: int, placed: int) -> None:
    """Only what a card scores now can be clicked, as the track shows what it will score later."""
    box, track = row.cut_left(_WORTH, 4)
    name, points = spoken(Suit(suit)), GARDEN_POINTS[placed]
    tip = f"With {counted(placed, f'{name} garden')}, a {name} card scores {points} VP"
    worth = inlay(canvas, box, actions=[actions.SCORE + suit], tip=tip)
    worth.stamp(suit_disc(suit), Box.around(12, box.height / 2, 19))
    worth.label(f"{points} VP", 24, box.height / 2, 12, align="left", face="bold")
    later, draws = list(GARDEN_POINTS)[1:], new_draws(DRAW_BONUS)
    draw_track(canvas, track, CULT, Piece.GARDEN, placed, later, draws, f" for a {name} card")


@lru_cache(maxsize=512)
def _board(
    size: Size,
    gardens: tuple[int, ...],
    outcast: int,
    hated: bool,
    acolytes: int,
    prices: tuple[int, ...],
    souls: tuple[int, ...],
    their_names: str,
    picking: bool,
) -> Canvas:
    canvas = blank(CULT, size)
    tracks, side = canvas.box.cut_left(_WORTH + 172, 6)
    heading, tracks = tracks.cut_top(14, 2)
    canvas.label("A card scores", 0, heading.centre[1], 11, palette.FAINT, align="left")
    canvas.label("Gardens", heading.right, heading.centre[1], 11, palette.FAINT, align="right")
    for suit, row in enumerate(tracks.rows(CLEARING_SUITS, 3)):
        _draw_gardens(canvas, row, suit, gardens[suit])

    top, bottom = side.cut_top(side.height * 0.56, 4)
    box, top = top.cut_left(96, 4)
    title = "Outcast" if outcast == NONE else spoken(Suit(outcast))
    if outcast != NONE:
        title = f"{'Hated' if hated else 'Outcast'}: {title}"
    area = inlay(canvas, box, title, active=hated)
    for suit, place in enumerate(area.body.columns(CLEARING_SUITS)):
        chosen = suit == outcast or picking
        area.stamp(
            suit_disc(suit),
            Box.around(*place.centre, 31 if chosen else 18),
            opacity=1 if chosen else 0.4,
            actions=actions.SUIT + suit if picking else None,
        )
    tip = f"Acolytes: {acolytes}. It takes {prices[0]} to crusade or convert, "
    tip += f"{prices[1]} to sanctify."
    draw_warriors(inlay(canvas, top, "Acolytes", [actions.SACRIFICE], tip), CULT, acolytes)
    pile = inlay(canvas, bottom, "Lost Souls", tip=f"Lost Souls: {their_names}")
    draw_suit_counts(pile, pile.body.inset(4, 0), souls)
    return canvas
