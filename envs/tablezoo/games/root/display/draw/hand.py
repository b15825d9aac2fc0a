"""The viewer's hand, and beside it whatever else the decision asks them to choose from."""

from functools import lru_cache

from tablezoo.engine.drawing import Box, Canvas, palette
from tablezoo.engine.kit import counted

from ...rules import actions
from ...rules.components import (
    CARD_KINDS,
    CHARACTERS,
    COLUMNS,
    CONDITIONS,
    ITEMS,
    LEADERS,
    MOST_WARRIORS,
    NONE,
    Effect,
)
from ...rules.steps import Step
from ..names import FACTION_NAMES, item_name
from .boards.eyrie import leader_card
from .boards.vagabond import character_card
from .cards import draw_card, spread
from .pieces import item_tile
from .view import View

_CARD_WIDTH = 118
# Decisions about cards that are not in the hand.
_OTHER_CARDS = {
    Step.SPEND_SUPPORTER: "Supporters",
    Step.DISCARD_SUPPORTER: "Supporters",
    Step.BUY_CARD: "The Riverfolk's hand",
    Step.DAY_LABOR: "Discards",
    Step.CARRY_CARD: "Crafted cards",
}
# For each kind of choice: its title, its block of actions, and the width of one option.
_CHOICES = {
    **{step: (title, actions.CARD, CARD_KINDS, 100) for step, title in _OTHER_CARDS.items()},
    Step.LEADER: ("Leaders", actions.LEADER, LEADERS, 104),
    Step.CHARACTER: ("Characters", actions.CHARACTER, CHARACTERS, 96),
    Step.LOOT_RUIN: ("In the ruin", actions.ITEM, ITEMS * CONDITIONS, 70),
    Step.HOW_MANY: ("How many?", actions.NUMBER, MOST_WARRIORS + 1, 14),
}


@lru_cache(maxsize=256)
def _tray(width: float, height: float, title: str, note: str, active: bool) -> Canvas:
    canvas = Canvas(width, height)
    canvas.panel(canvas.box, title, note=note, active=active)
    return canvas


def _draw_tray(canvas: Canvas, box: Box, title: str, note: str = "", active: bool = False) -> Box:
    canvas.stamp(_tray(box.width, box.height, title, note, active), box)
    return box.inset(8, 7).cut_top(24)[1]


def _draw_choices(canvas: Canvas, box: Box, view: View, step: Step) -> Box:
    """Returns the room that is left for the hand."""
    title, block, size, width = _CHOICES[step]
    options = [action - block for action in sorted(view.live(range(block, block + size)))]
    tray, rest = box.cut_right(min(max(200, 12 + len(options) * (width + 4)), 570), 4)
    room = _draw_tray(canvas, tray, title, active=True)
    places = spread(room, len(options), width)
    if step in (Step.HOW_MANY, Step.LOOT_RUIN):
        side = 40 if step == Step.HOW_MANY else width
        places = room.pack(len(options), side, side, centred=True)
    for option, place in zip(options, places, strict=True):
        action = block + option
        if step == Step.HOW_MANY:
            canvas.token(option, *place.centre, place.width, actions=action)
        elif step == Step.LOOT_RUIN:
            item = option // CONDITIONS
            canvas.stamp(item_tile(item), place, tip=item_name(item, 0), actions=action)
        elif step in _OTHER_CARDS:
            draw_card(canvas, place, view.face(option), (action,))
        else:
            card = leader_card if step == Step.LEADER else character_card
            canvas.stamp(card(option, place.width, place.height), place, actions=action)
    return rest


def _uses(view: View, card: int) -> tuple[int, ...]:
    entry = view.scene.card_set.cards[card]
    decree = actions.DECREE + entry.suit * COLUMNS
    uses = [actions.CRAFT + card, *range(decree, decree + COLUMNS)]
    if view.step not in _OTHER_CARDS:
        uses.append(actions.CARD + card)
    if entry.effect in (Effect.DOMINANCE, Effect.SPY):
        uses.append(actions.ACTIVATE + entry.suit)
    return view.live(uses)


def draw_hand(canvas: Canvas, box: Box, view: View) -> None:
    """With everything shown, the hand is that of whoever decides."""
    faction = view.mover if view.seat is None else view.state.setting.faction_at[view.seat]
    if faction == NONE:
        faction = view.factions[0]
    if view.step in _CHOICES:
        box = _draw_choices(canvas, box, view, view.step)
    cards = view.known(view.state.boards[faction].hand)
    title = f"Hand: {FACTION_NAMES[faction]}" if view.seat is None else "Your hand"
    room = _draw_tray(canvas, box, title, counted(len(cards), "card"))
    for card, place in zip(cards, spread(room, len(cards), _CARD_WIDTH), strict=True):
        draw_card(canvas, place, view.face(card), _uses(view, card))
    if not cards:
        canvas.label("no cards", *room.centre, 13, palette.FAINT, face="italic")
