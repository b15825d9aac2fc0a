"""Cards of the shared deck. A smaller card says less, and its tooltip says it all."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from tablezoo.engine.drawing import Box, Canvas, palette, text_width
from tablezoo.engine.kit import capitalised, each_copy

from ...card_set import CardEntry
from ...rules.components import ANY, Effect, Item, Suit
from ..names import CARD_EFFECTS, spoken
from .pieces import SUIT_COLOURS, SUIT_ICONS, item_tile, shade, suit_disc

BACK = "#39553a"
_GAP = 4


class Face(NamedTuple):
    name: str
    suit: int
    effect: Effect
    cost: tuple[int, ...]
    item: Item | None
    points: int


def face_of(card: CardEntry) -> Face:
    return Face(card.name, card.suit, card.effect, card.cost.symbols(), card.item, card.points)


def sentence(words: str) -> str:
    return f"{capitalised(words)}."


def _effect(face: Face) -> str:
    if face.item is None:
        return sentence(CARD_EFFECTS[face.effect])
    return sentence(f"{spoken(face.item)} and {face.points} VP")


@lru_cache(maxsize=256)
def tip_of(face: Face) -> str:
    symbols = zip(face.cost, ("fox", "rabbit", "mouse", "any"), strict=True)
    cost = " + ".join(f"{count} {suit}" for count, suit in symbols if count)
    return f"{face.name} ({spoken(Suit(face.suit))}){cost and ', costs '}{cost}. {_effect(face)}"


def _draw_cost(card: Canvas, box: Box, face: Face) -> None:
    symbols = each_copy(face.cost)
    for suit, place in zip(symbols, box.pack(len(symbols), 18, 18, 1), strict=True):
        if suit == ANY:
            card.token("", *place.centre, place.width, palette.GREY, icon="spark")
        else:
            card.stamp(suit_disc(suit), place)


def _name(face: Face, width: float) -> str:
    """Text wraps only at spaces, so a long hyphenated name is broken here."""
    hyphen = face.name.find("-", len(face.name) // 2 - 1) + 1
    if hyphen and " " not in face.name and text_width(face.name, 11) > width:
        return f"{face.name[:hyphen]}\n{face.name[hyphen:]}"
    return face.name


def _draw_full(card: Canvas, face: Face) -> None:
    colour = SUIT_COLOURS[face.suit]
    head, body = card.box.cut_top(30)
    card.rect(head, colour, 5)
    card.rect(head.cut_bottom(6)[0], colour)
    mark, title = head.inset(4, 2).cut_left(18, 3)
    card.icon(SUIT_ICONS[face.suit], *mark.centre, 18, palette.ink_on(colour))
    card.text(_name(face, title.width), title, 12, palette.ink_on(colour), face="bold", smallest=7)
    body = body.inset(5, 4)
    if any(face.cost):
        cost, body = body.cut_bottom(18, 2)
        _draw_cost(card, cost, face)
    if face.item is None:
        card.text(_effect(face), body, 12, valign="top", smallest=7)
    else:
        picture, words = body.cut_top(body.height - 18)
        card.stamp(item_tile(face.item), Box.around(*picture.centre, min(42, picture.height - 2)))
        card.text(f"{spoken(face.item)}, {face.points} VP", words, 12, align="centre")


def _draw_small(card: Canvas, face: Face) -> None:
    colour, width, height = SUIT_COLOURS[face.suit], card.box.width, card.box.height
    if height < 40:
        head, name = card.box.cut_left(14)
    else:
        head, name = card.box.cut_top(18)
    card.rect(head, colour, 4)
    x = head.x + min(head.width / 2, 10)
    card.icon(SUIT_ICONS[face.suit], x, head.centre[1], 13, palette.ink_on(colour))
    if height >= 40 and face.item is not None:
        card.stamp(item_tile(face.item), (width - 18, 1, 16, 16))
    if height >= 70 and any(face.cost):
        cost, name = name.cut_bottom(20)
        _draw_cost(card, cost.inset(3), face)
    card.text(_name(face, name.width - 4), name.inset(2, 1), 11, align="centre", smallest=6.5)


@lru_cache(maxsize=1024)
def card_face(face: Face, width: int, height: int) -> Canvas:
    named = height >= 20 and width >= (50 if height >= 40 else 62)
    card = Canvas(width, height, palette.PAPER if named else SUIT_COLOURS[face.suit])
    card.rect(card.box, card.ground, 5)
    if not named:
        card.icon(SUIT_ICONS[face.suit], *card.box.centre, min(width, height, 28) * 0.8)
    elif width >= 78 and height >= 96:
        _draw_full(card, face)
    else:
        _draw_small(card, face)
    card.rect(card.box, None, 5, stroke=shade(SUIT_COLOURS[face.suit]))
    return card


@lru_cache(maxsize=256)
def card_back(width: int, height: int, words: str = "") -> Canvas:
    card = Canvas(width, height)
    back = card.card_back(card.box, words, colour=BACK)
    if not words:
        back.icon("tree", *back.box.centre, min(width, height) * 0.5, "#9db77f")
    return card


def draw_card(
    canvas: Canvas, box: Box, face: Face, actions: tuple[int, ...] = (), note: str = ""
) -> None:
    card = card_face(face, int(box.width), int(box.height))
    place = (box.x, box.y, card.box.width, card.box.height)
    canvas.stamp(card, place, tip=note + tip_of(face), actions=actions)


def spread(box: Box, count: int, widest: float) -> list[Box]:
    """Places for cards, which get narrower, and then take more rows, to fit."""
    rows = 1
    while box.width / ceil(max(count, 1) / rows) < 55 and box.height / (rows + 1) >= 22:
        rows += 1
    columns = ceil(max(count, 1) / rows)
    box = box._replace(width=min(box.width, columns * (widest + _GAP) - _GAP))
    gap = _GAP if box.width / columns > 24 else 0
    return [place for row in box.rows(rows, _GAP) for place in row.columns(columns, gap)][:count]


def draw_suit_counts(canvas: Canvas, box: Box, counts: tuple[int, ...]) -> None:
    """How many cards of each suit: in a row, or two by two if the box is narrow."""
    rows = box.rows(1 if box.width >= 130 else 2)
    places = [place for row in rows for place in row.columns(len(counts) // len(rows))]
    for suit, (count, place) in enumerate(zip(counts, places, strict=True)):
        y = place.centre[1]
        canvas.stamp(suit_disc(suit), Box.around(place.x + 9, y, 17))
        canvas.label(count, place.x + 20, y, 12, align="left", face="bold")
