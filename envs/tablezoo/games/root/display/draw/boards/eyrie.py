"""The Eyrie's leader, roosts and Decree."""

from functools import lru_cache

from tablezoo.engine.drawing import Box, Canvas, palette
from tablezoo.engine.kit import has

from ....rules import actions
from ....rules.components import COLUMNS, EYRIE, NONE, SUITS, Column, Leader, Piece, Suit
from ....rules.factions.eyrie import DRAW_BONUS, ROOST_POINTS, VIZIERS, current_column
from ....rules.steps import Step
from ...names import LEADER_EFFECTS, spoken
from ..cards import sentence
from ..pieces import SUIT_COLOURS, SUIT_ICONS, shade
from ..view import View
from .parts import Size, blank, draw_track, inlay, new_draws, portrait

_Decree = tuple[tuple[int, ...], ...]
_LEADER_ICONS = ("hammer", "flag", "sword", "crown")


def board(view: View, faction: int, size: Size) -> Canvas:
    eyrie, column = view.state.eyrie, current_column(view.state)
    decree = tuple(map(tuple, eyrie.decree))
    left = decree if column == NONE else tuple(map(tuple, eyrie.unresolved))
    roosts, picking = view.state.map.count[Piece.ROOST], view.step == Step.WHICH_DECREE_CARD
    return _board(size, eyrie.leader, eyrie.deposed, roosts, decree, left, column, picking)


@lru_cache(maxsize=32)
def leader_card(leader: int, width: float, height: float) -> Canvas:
    viziers = " and ".join(spoken(Column(column)).title() for column in VIZIERS[leader])
    words = sentence(LEADER_EFFECTS[leader]) + (f"\nViziers: {viziers}." if height > 110 else "")
    return portrait(
        (width, height), EYRIE, spoken(Leader(leader)).title(), words, _LEADER_ICONS[leader]
    )


def _draw_cards(area: Canvas, box: Box, suit: int, count: int, left: int, picking: bool) -> None:
    """One suit's cards in a column of the Decree."""
    cards = area.fit(
        box,
        box.width,
        box.height,
        tip=f"{count} {spoken(Suit(suit))}, {left} to resolve",
        actions=actions.SUIT + suit if picking else None,
    )
    cards.ground = SUIT_COLOURS[suit] if left else shade(SUIT_COLOURS[suit], 0.6)
    cards.rect(cards.box, cards.ground, 3)
    y = box.height / 2
    cards.icon(SUIT_ICONS[suit], 12, y, min(17, box.height - 2))
    words = f"{left} of {count}" if 0 < left < count else str(count)
    cards.label(words, 24, y, 12 if words != str(count) else 13, align="left", face="bold")
    if not left:
        cards.icon("check", box.width - 11, y, 12)


@lru_cache(maxsize=512)
def _board(
    size: Size,
    leader: int,
    deposed: int,
    roosts: int,
    decree: _Decree,
    unresolved: _Decree,
    current: int,
    picking: bool,
) -> Canvas:
    canvas = blank(EYRIE, size)
    side, rest = canvas.box.cut_left(92, 5)
    fallen = [spoken(each).title() for each in Leader if has(deposed, each)]
    if fallen:
        note, side = side.cut_bottom(34, 2)
        canvas.text(f"Deposed: {', '.join(fallen)}", note, 10, palette.FAINT, smallest=7)
    if leader == NONE:
        canvas.slot(side, "no leader")
    else:
        canvas.stamp(leader_card(leader, side.width, side.height), side)

    track, columns = rest.cut_top(max(24, size[1] * 0.19), 4)
    points, draws = list(ROOST_POINTS)[1:], new_draws(DRAW_BONUS)
    draw_track(canvas, track, EYRIE, Piece.ROOST, roosts, points, draws, " in each Evening")
    for column, box in zip(Column, columns.columns(COLUMNS, 3), strict=True):
        add = [actions.DECREE + suit * COLUMNS + column for suit in range(SUITS)]
        now = column == current
        area = inlay(canvas, box, spoken(column).title(), add, active=now)
        if leader != NONE and column in list(VIZIERS[leader]):
            area.icon("crown", 8, 9, 9, palette.GOLD, tip="One bird here is a Loyal Vizier")
        held = [suit for suit in range(SUITS) if decree[column][suit]]
        for suit, place in zip(held, area.body.rows(SUITS, 2), strict=False):
            counts = decree[column][suit], unresolved[column][suit]
            _draw_cards(area, place, suit, *counts, picking and now)
    return canvas
