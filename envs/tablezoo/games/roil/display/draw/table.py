"""The whole table: the courts above, and one hand and the piles below."""

from functools import lru_cache

from tablezoo.engine import kit
from tablezoo.engine.drawing import Box, Canvas, palette

from ...card_set import Scene
from ...rules.actions import COURT, DISCARD, DRAW, PASS, PLAY, STEAL_WITH
from ...rules.scoring import score
from ...rules.state import SEATS, CardType
from ...rules.steps import Step
from ..names import NAMES
from ..text import completion_status
from .court import draw_court
from .faces import LARGE, Card, card_of, lay_out, put_card

_GAP = 8
_ABOUT_A_CARD = (Step.AIM, Step.ANSWER, Step.SACRIFICE, Step.RECEIVE)
_MAY_PASS = (Step.TURN, Step.ANSWER, Step.RECEIVE, Step.REDRAW)


def draw(scene: Scene, seat: int | None) -> Canvas:
    state, players = scene.state, scene.state.core.players
    canvas = Canvas(*((1120, 800) if players <= 3 else (1300, 930)))
    near, courts = canvas.box.inset(10).cut_bottom(180, _GAP)
    rows = courts.rows(1 if players <= 3 else 2, _GAP)
    places = [box for row in rows for box in row.columns(-(-players // len(rows)), _GAP)]
    # The second row runs backwards, so that play goes clockwise.
    half = len(places) // 2
    places = places if len(rows) == 1 else places[:half] + places[: half - 1 : -1]
    for owner in range(players):
        _draw_seat(canvas, places[owner], scene, owner, seat)

    hand, rest = near.cut_left(near.width - 450, _GAP)
    piles, discards = rest.cut_left(206, _GAP)
    mover = state.turn if state.core.done else state.core.player
    _draw_hand(canvas, hand, scene, mover if seat is None else seat)
    _draw_piles(canvas, piles, scene)
    _draw_discards(canvas, discards, scene)
    return canvas


def _court_tip(scene: Scene, owner: int) -> str:
    court, banked = scene.state.courts[owner], scene.state.banked[owner]
    standing = f"{kit.counted(court.points, 'point')} in cards, {completion_status(scene, owner)}"
    return (
        f"The court of player_{owner}: {standing if court.size else 'not yet started'}."
        + f" {banked} more points are banked." * (banked > 0)
        + "\nColumns are numbered on top, and each row's rank stands at its left."
    )


def _draw_seat(canvas: Canvas, box: Box, scene: Scene, owner: int, seat: int | None) -> None:
    state, core, ask = scene.state, scene.state.core, kit.current(scene.state.core)
    points, banked = score(state, scene.cards, owner), state.banked[owner]
    chosen = ask.step in (Step.CHOOSE_COURT, Step.ANSWER)
    won = core.winners >> owner & 1
    panel = canvas.panel(
        box,
        f"player_{owner}{' (you)' if owner == seat else ''}{' wins' if won else ''}",
        note=f"{points} point{'' if points == 1 else 's'}"
        + (f", {banked} of them banked" if banked else ""),
        icon="crown" if won else None,
        colour=palette.GOLD,
        active=owner == core.player,
        tip=_court_tip(scene, owner),
        actions=COURT + kit.places_after(core, ask.seat, owner) if chosen else None,
    )
    foot, grid = panel.body.cut_bottom(30 if core.players > 3 else 44, 4)
    draw_court(panel, grid, scene, owner, seat in (None, core.player))

    status, held = foot.cut_right(130, 6)
    if state.threatened >> owner & 1:
        y = status.centre[1]
        panel.badge("threatened", status.right, y, palette.RED, icon="bolt", align="right")
    elif state.courts[owner].size:
        panel.text(completion_status(scene, owner), status, 15, palette.FAINT, align="right")
    if owner != seat:
        seen = kit.cards_in(state.hands[owner], seat)
        cards, unseen = tuple(card_of(scene, k) for k in seen), state.hands[owner].size - len(seen)
        panel.stamp(_row(cards, unseen, held.width, held.height), held)


@lru_cache(maxsize=256)
def _row(cards: tuple[Card, ...], unseen: int, width: float, height: float) -> Canvas:
    """Small cards, after one back that counts those not seen."""
    canvas = Canvas(width, height, palette.PANEL)
    room = canvas.box
    if unseen:
        back, room = room.cut_left(height * 0.9, 4)
        tip = f"Hand: {kit.counted(unseen, 'card')} that you have not seen"
        canvas.card_back(back, unseen, tip=tip)
    for card, place in zip(cards, lay_out(room, len(cards), large=False), strict=True):
        put_card(canvas, place, card)
    return canvas


def _actions_of(scene: Scene, kind: int) -> tuple[int, ...]:
    card = scene.cards.card[kind]
    if card.type == CardType.AEGIS and kit.current(scene.state.core).step == Step.ANSWER:
        return tuple(range(COURT, COURT + SEATS))
    steal = (STEAL_WITH + card.rank - 1,) if card.shadow else ()
    return (PLAY + kind, DISCARD + kind, *steal)


def _draw_hand(canvas: Canvas, box: Box, scene: Scene, owner: int) -> None:
    core, hand = scene.state.core, scene.state.hands[owner]
    deciding = owner == core.player
    panel = canvas.panel(box, f"Hand of player_{owner}")
    if deciding and kit.current(core).step in _MAY_PASS:
        words, right = NAMES["pass"](scene, 0), panel.body.right
        panel.badge(words, right, 18, palette.GOLD, size=17, align="right", actions=PASS)
    for index, place in enumerate(lay_out(panel.body, hand.size, large=True)):
        slot = hand.slots[index]
        actions = _actions_of(scene, slot.card) if deciding else ()
        spot = panel.group(place.x, place.y, actions=actions)
        put_card(spot, place._replace(x=0, y=0), card_of(scene, slot.card))
        if slot.known == kit.EVERYONE:
            tip = "Flag: everybody has seen this card"
            spot.token("", place.width - 9, 9, 17, palette.PAPER, icon="flag", tip=tip)


def _draw_piles(canvas: Canvas, box: Box, scene: Scene) -> None:
    state, ask = scene.state, kit.current(scene.state.core)
    note = f"hand {state.hands_played + 1} of {state.hands_to_play}"
    panel = canvas.panel(box, "Table", note=note)
    played, pile = panel.body.pack(2, *LARGE)
    kind = ask.subject if ask.step in _ABOUT_A_CARD else state.held
    if kind == kit.NO_CARD:
        panel.slot(played, "no card being played")
    else:
        put_card(panel, played, card_of(scene, kind))
        panel.rect(played, None, 8, stroke=palette.GOLD, stroke_width=3)
    caption, deck = pile.cut_bottom(18, 2)
    if state.deck.size:
        tip = f"Draw pile: {kit.counted(state.deck.size, 'card')}"
        panel.card_back(deck, state.deck.size, tip=tip, actions=DRAW)
    else:
        panel.slot(deck, "empty draw pile", actions=DRAW)
    left = scene.cards.reshuffles - state.reshuffles
    panel.text(f"reshuffles left: {left}", caption, 13, palette.FAINT, align="centre")


def _draw_discards(canvas: Canvas, box: Box, scene: Scene) -> None:
    state = scene.state
    panel = canvas.panel(box, "Discards", note=str(state.discard_count))
    kinds = [kind for kind, copies in enumerate(state.discards) for _ in range(copies)]
    cards = tuple(card_of(scene, kind) for kind in kinds)
    panel.stamp(_row(cards, 0, panel.body.width, panel.body.height), panel.body)
