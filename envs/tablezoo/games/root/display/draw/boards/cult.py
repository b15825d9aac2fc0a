"""The Cult's gardens, Outcast, acolytes and Lost Souls."""

from functools import lru_cache

from tablezoo.engine.drawing import Box, Canvas, palette
from tablezoo.engine.kit import each_copy

from ....rules import actions
from ....rules.components import CLEARING_SUITS, CULT, NONE, Piece, Suit
from ....rules.factions.cult import DRAW_BONUS, GARDEN_POINTS
from ....rules.steps import Step
from ...names import spoken
from ..cards import draw_suit_counts
from ..pieces import suit_disc
from ..view import View
from .parts import Size, blank, draw_track, draw_warriors, inlay, new_draws


def board(view: View, faction: int, size: Size) -> Canvas:
    cult = view.state.cult
    souls = each_copy(cult.lost_souls)
    return _board(
        size,
        tuple(view.state.map.count_by_suit[Piece.GARDEN]),
        cult.outcast,
        cult.hated,
        cult.acolytes,
        view.by_suit(souls),
        view.listed(souls),
        view.step == Step.FIRST_OUTCAST,
    )


@lru_cache(maxsize=512)
def _board(
    size: Size,
    gardens: tuple[int, ...],
    outcast: int,
    hated: bool,
    acolytes: int,
    souls: tuple[int, ...],
    their_names: str,
    picking: bool,
) -> Canvas:
    canvas = blank(CULT, size)
    tracks, side = canvas.box.cut_left(212, 6)
    heading, tracks = tracks.cut_top(14, 2)
    canvas.text("Gardens, and the VP for a card", heading, 11, palette.FAINT)
    points, draws = list(GARDEN_POINTS)[1:], new_draws(DRAW_BONUS)
    for suit, row in enumerate(tracks.rows(CLEARING_SUITS, 3)):
        line = canvas.group(actions=actions.SCORE + suit)
        mark, track = row.cut_left(24, 4)
        line.stamp(suit_disc(suit), mark)
        draw_track(line, track, CULT, Piece.GARDEN, gardens[suit], points, draws)

    top, bottom = side.cut_top(side.height * 0.56, 4)
    box, top = top.cut_left(106, 4)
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
    draw_warriors(inlay(canvas, top, "Acolytes", [actions.SACRIFICE]), CULT, acolytes)
    pile = inlay(canvas, bottom, "Lost Souls", tip=f"Lost Souls: {their_names}")
    draw_suit_counts(pile, pile.body.inset(4, 0), souls)
    return canvas
