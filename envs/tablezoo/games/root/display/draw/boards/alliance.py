"""The Alliance's sympathy track, supporters, bases and officers."""

from functools import lru_cache

from tablezoo.engine.drawing import Box, Canvas, palette

from ....rules import actions
from ....rules.components import ALLIANCE, CLEARING_SUITS, Phase, Piece, Suit
from ....rules.factions.alliance import SYMPATHY_COST, SYMPATHY_POINTS
from ...names import spoken
from ..cards import card_back, draw_suit_counts
from ..pieces import counter, suit_disc
from ..view import View
from .parts import Size, blank, draw_track, draw_warriors, inlay


def board(view: View, faction: int, size: Size) -> Canvas:
    state, supporters = view.state, view.state.alliance.supporters
    return _board(
        size,
        state.map.count[Piece.SYMPATHY],
        tuple(state.map.count_by_suit[Piece.BASE]),
        supporters.size,
        view.by_suit(view.known(supporters)),
        state.alliance.officers,
        state.turn.actions if view.is_in(faction, Phase.EVENING) else 0,
    )


@lru_cache(maxsize=512)
def _board(
    size: Size,
    sympathy: int,
    bases: tuple[int, ...],
    supporters: int,
    known: tuple[int, ...],
    officers: int,
    operations: int,
) -> Canvas:
    canvas = blank(ALLIANCE, size)
    top, boxes = canvas.box.cut_top(size[1] * 0.45, 4)
    names, top = top.cut_left(56)
    costs, track = top.cut_top(14, 1)
    canvas.label("Cost", names.x, costs.centre[1], 11, palette.FAINT, align="left")
    canvas.label("Sympathy", names.x, track.centre[1], 11.5, align="left")
    for cost, cell in zip(SYMPATHY_COST, costs.columns(len(SYMPATHY_COST), 2), strict=True):
        canvas.label(cost, *cell.centre, 12, palette.FAINT)
    draw_track(canvas, track, ALLIANCE, Piece.SYMPATHY, sympathy, list(SYMPATHY_POINTS))

    box, boxes = boxes.cut_left(150, 4)
    stack = inlay(canvas, box, "Supporters")
    back, suits = stack.body.inset(4, 0).cut_left(36, 12)
    stack.stamp(card_back(36, int(back.height), str(supporters)), back)
    if any(known):
        draw_suit_counts(stack.group(tip="the supporters that are known"), suits, known)
    else:
        words = "face down" if supporters else "none"
        stack.text(words, suits, 11, palette.FAINT, align="centre", face="italic")

    box, boxes = boxes.cut_left(130, 4)
    camp = inlay(canvas, box, "Bases to place")
    for suit, place in enumerate(camp.body.columns(CLEARING_SUITS)):
        spot = Box.around(*place.centre, 30)
        tip = f"{spoken(Suit(suit))} base{', on the map' * bases[suit]}"
        if bases[suit]:
            camp.slot(spot, tip=tip)
        else:
            camp.stamp(counter(Piece.BASE, ALLIANCE), spot, tip=tip)
        camp.stamp(suit_disc(suit), Box.around(spot.right - 2, spot.y + 3, 16))

    title = f"Officers, {operations} used" if operations else "Officers"
    draw_warriors(inlay(canvas, boxes, title, [actions.TRAIN]), ALLIANCE, officers)
    return canvas
