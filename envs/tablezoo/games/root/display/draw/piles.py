"""What belongs to nobody: the deck, the discards, the item supply, dominance cards and quests."""

from functools import lru_cache

from tablezoo.engine.drawing import Box, Canvas, palette
from tablezoo.engine.kit import each_copy, members_of

from ...rules import actions
from ...rules.components import ITEM_SUPPLY, MECHANICAL, NONE, SUITS, VAGABOND, Item
from ..names import spoken
from .cards import card_back, draw_card, draw_suit_counts
from .pieces import SUIT_COLOURS, SUIT_ICONS, item_tile, shade
from .view import View

_CAPTION = 19


@lru_cache(maxsize=128)
def _area(width: float, height: float, title: str) -> Canvas:
    area = Canvas(width, height, palette.PANEL)
    area.rect(area.box, area.ground, 8)
    area.text(title, (6, 3, width - 10, 14), 11, palette.FAINT, face="bold")
    return area


def _inside(box: Box) -> Box:
    return Box(box.x + 5, box.y + _CAPTION, box.width - 10, box.height - _CAPTION - 5)


def _draw_area(canvas: Canvas, box: Box, title: str) -> Box:
    canvas.stamp(_area(box.width, box.height, title), box)
    return _inside(box)


@lru_cache(maxsize=256)
def _discards(width: float, height: float, counts: tuple[int, ...]) -> Canvas:
    canvas = Canvas(width, height, palette.PANEL)
    draw_suit_counts(canvas, _draw_area(canvas, canvas.box, f"Discards: {sum(counts)}"), counts)
    return canvas


@lru_cache(maxsize=128)
def _supply(width: float, height: float, left: tuple[int, ...]) -> Canvas:
    canvas = Canvas(width, height, palette.PANEL)
    room = _draw_area(canvas, canvas.box, "Item supply")
    stocked = [item for item in Item if ITEM_SUPPLY[item]]
    for item, column in zip(stocked, room.columns(len(stocked), 1), strict=True):
        for copy, place in enumerate(column.rows(2, 1)[: ITEM_SUPPLY[item]]):
            if copy < left[item]:
                canvas.stamp(item_tile(item), place, tip=f"{spoken(item)}: an item to craft")
            else:
                canvas.stamp(item_tile(item, 1), place, tip=f"{spoken(item)}: taken", opacity=0.25)
    return canvas


@lru_cache(maxsize=64)
def _quest(width: float, height: float, name: str, suit: int, items: tuple[int, ...]) -> Canvas:
    card = Canvas(width, height, palette.PAPER)
    card.rect(card.box, card.ground, 5, stroke=shade(SUIT_COLOURS[suit]))
    band, rest = card.box.cut_left(20, 2)
    card.rect(band, SUIT_COLOURS[suit], 5)
    card.icon(SUIT_ICONS[suit], *band.centre, 15, palette.ink_on(SUIT_COLOURS[suit]))
    title, needs = rest.inset(1, 2).cut_top(19, 1)
    card.text(name, title, 11, align="centre", face="bold", smallest=7)
    for item, place in zip(items, needs.pack(2, 22, 22, 3, centred=True), strict=True):
        card.stamp(item_tile(item), place)
    return card


def _draw_quests(canvas: Canvas, box: Box, view: View) -> None:
    shared = view.state.shared
    room = _draw_area(canvas, box, f"Quests ({shared.quests.size} more)")
    for position, place in enumerate(room.columns(len(shared.open_quests), 4)):
        if shared.open_quests[position] == NONE:
            canvas.slot(place)
            continue
        quest = view.scene.card_set.quests[shared.open_quests[position]]
        canvas.stamp(
            _quest(place.width, place.height, quest.name, quest.suit, quest.items),
            place,
            tip=f"{quest.label}: {' + '.join(map(spoken, quest.items))}",
            actions=actions.QUEST + position,
        )


def draw_piles(canvas: Canvas, box: Box, view: View) -> None:
    shared, with_quests = view.state.shared, VAGABOND in view.factions
    if with_quests:
        quests, box = box.cut_right(330, 4)
        _draw_quests(canvas, quests, view)

    deck, box = box.cut_left(48 if with_quests else 80, 4)
    room = _draw_area(canvas, deck, "Deck")
    back = card_back(int(room.width), int(room.height), str(shared.deck.size))
    canvas.stamp(back, room, actions=actions.DRAW)

    pile, box = box.cut_left(86 if with_quests else 180, 4)
    discards = each_copy(shared.discards)
    counts = _discards(pile.width, pile.height, view.by_suit(discards))
    canvas.stamp(counts, pile, tip=f"Discards: {view.listed(discards)}")

    # Two factions play without dominance cards.
    if len(view.factions) > 2 or MECHANICAL in view.factions:
        beside, box = box.cut_right(104 if with_quests else 290, 4)
        room = _draw_area(canvas, beside, "Spies" if MECHANICAL in view.factions else "Dominance")
        places = room.columns(SUITS, 2)
        for face in map(view.face, members_of(shared.available)):
            draw_card(canvas, places[face.suit], face, (actions.TAKE_AVAILABLE + face.suit,))
    canvas.stamp(_supply(box.width, box.height, tuple(shared.item_supply)), box)
