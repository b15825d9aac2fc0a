"""The art of the cards. Each house has an emblem as well as a colour."""

from functools import lru_cache
from typing import NamedTuple

from tablezoo.engine import kit
from tablezoo.engine.drawing import Box, Canvas, palette

from ...card_set import CourtCard, Fate, Scene
from ...rules.state import ACCORD, DUKE, KING, PRINCE, QUEEN, TOWER, CardType, Colour, points_of
from ..names import card_name, colour_name
from ..text import effect_of

WIDTH, HEIGHT = 60, 66
LARGE = (92, 126)
_RADIUS = 6
# How far the colour that a grey field has taken reaches in from its edges.
_RIM = 6
# The scales below which a face's letters, and a large card's words, could not be read.
_LETTERED, _WORDED = 0.26, 0.8

_HOUSES: dict[int, tuple[str, str]] = {
    Colour.GREY: ("#b4b9bf", "moon"),
    Colour.BLUE: (palette.BLUE, "drop"),
    Colour.GREEN: (palette.GREEN, "leaf"),
    Colour.RED: (palette.RED, "flame"),
    Colour.YELLOW: (palette.YELLOW, "sun"),
    Colour.PURPLE: (palette.PURPLE, "heart"),
    Colour.ORANGE: (palette.ORANGE, "eye"),
}
_LETTERS = {TOWER: "T", PRINCE: "P", QUEEN: "Q", KING: "K", DUKE: "D"}
_TYPES: dict[int, tuple[str, str]] = {
    CardType.FATE: ("#3a3346", "sword"),
    CardType.ARMAGEDDON: ("#6e2230", "skull"),
    CardType.AEGIS: (palette.TEAL, "shield"),
}
# The half of a card that has its top and left edges.
_UPPER_HALF = (
    f"M1.8 {HEIGHT - 1.8:g}A6 6 0 0 1 0 {HEIGHT - 6}V6A6 6 0 0 1 6 0H{WIDTH - 6}"
    f"A6 6 0 0 1 {WIDTH - 1.8:g} 1.8Z"
)


class Face(NamedTuple):
    """A court card as it is seen. Colours run from the top left.

    `taken` holds the colours that grey fields have become, and `stands_as` the rank of the card
    that a Shadow replaced.
    """

    rank: int
    colours: tuple[int, ...]
    taken: tuple[int, ...] = (Colour.GREY,) * 3
    stands_as: int = 0


def _letter(rank: int) -> str:
    return _LETTERS.get(rank, str(rank))


def _emblem(art: Canvas, x: float, y: float, size: float, colour: int, taken: int) -> None:
    if colour == Colour.GREY and taken != Colour.GREY:
        fill, icon = _HOUSES[taken]
        art.icon(icon, x, y, size, fill, stroke=palette.INK)
    else:
        ground, icon = _HOUSES[colour]
        art.icon(icon, x, y, size, palette.ink_on(ground))


def _paint_fields(art: Canvas, face: Face) -> None:
    (upper, lower), grey = face.colours, _HOUSES[Colour.GREY][0]
    fields = list(zip(face.colours, face.taken, strict=False))
    if upper == lower:
        art.rect(art.box, _HOUSES[upper or face.taken[0]][0], _RADIUS)
        if upper == Colour.GREY:
            art.rect(art.box.inset(_RIM), grey, 2)
    else:
        across, down = WIDTH * (1 - _RIM / HEIGHT), HEIGHT * (1 - _RIM / WIDTH)
        halves = art.group(), art.group(WIDTH, HEIGHT, rotate=180)
        for half, (colour, taken) in zip(halves, fields, strict=True):
            half.path(_UPPER_HALF, _HOUSES[colour or taken][0])
            if colour == Colour.GREY:
                half.polygon([(_RIM, _RIM), (across, _RIM), (_RIM, down)], grey)
        art.line([(2, HEIGHT - 2), (WIDTH - 2, 2)], stroke=palette.BLACK)
    _emblem(art, 12.5, 13.5, 14, *fields[0])
    _emblem(art, WIDTH - 12.5, HEIGHT - 13.5, 14, *fields[1])


def _paint_accord(art: Canvas, face: Face) -> None:
    """Upright bands, since only its sides touch anything."""
    bands = art.box.columns(len(face.colours))
    for index in (0, len(bands) - 1, *range(1, len(bands) - 1)):
        band, colour, taken = bands[index], face.colours[index], face.taken[index]
        fill = _HOUSES[colour or taken][0]
        art.rect(band, fill, _RADIUS)
        # Square off the corners that meet another band.
        left = band.x + (_RADIUS if index == 0 else 0)
        right = band.right - (_RADIUS if index == len(bands) - 1 else 0)
        art.rect((left, 0, right - left, HEIGHT), fill)
        if colour == Colour.GREY:
            art.rect(band.inset(4), _HOUSES[Colour.GREY][0], 2)
        _emblem(art, band.centre[0], 13, 14, colour, taken)
    art.rect(Box.around(WIDTH / 2, 42, 44, 26), palette.PAPER, 13, stroke=palette.BLACK)
    for x in (-6, 6):
        art.circle(WIDTH / 2 + x, 42, 8.5, stroke=palette.INK, stroke_width=2.6)


@lru_cache(maxsize=2048)
def _court_face(face: Face, lettered: bool) -> Canvas:
    art = Canvas(WIDTH, HEIGHT)
    if face.rank == ACCORD:
        _paint_accord(art, face)
    else:
        _paint_fields(art, face)
        x, y = art.box.centre
        seal = palette.PAPER if any(face.colours) else palette.INK
        if (face.stands_as or face.rank) >= TOWER:
            art.icon("crown", x, y - 19, 15, palette.GOLD, stroke=palette.BLACK)
        art.circle(x, y, 15, seal, stroke=palette.BLACK)
        if lettered:
            art.label(_letter(face.rank), x, y, 24, palette.ink_on(seal), face="bold")
    art.rect(art.box, None, _RADIUS, stroke=palette.BLACK, stroke_width=1.2)
    return art


def put_face(canvas: Canvas, box: Box, face: Face) -> None:
    scale = box.width / WIDTH
    canvas.stamp(_court_face(face, scale >= _LETTERED), box)
    if face.stands_as and scale >= 0.52:
        tag = canvas.group(box.x, box.y, scale=scale, ground=palette.PAPER)
        tag.rect((2, HEIGHT - 17, 28, 15), palette.PAPER, 4, stroke=palette.BLACK)
        tag.label(f"as {_letter(face.stands_as)}", 16, HEIGHT - 9.5, 12, face="bold")


class Card(NamedTuple):
    """A card outside the courts, in plain values that a cache can hold."""

    name: str
    type: int
    face: Face | None
    mark: str
    effect: str
    tip: str


def tip_of(scene: Scene, kind: int) -> str:
    card, name = scene.card_set.cards[kind], card_name(scene, kind)
    if not isinstance(card, CourtCard):
        return f"{name}:\n{kit.capitalised(effect_of(scene, kind))}."
    what = (
        "an Accord" if card.rank == ACCORD else "a Royal" if card.rank >= TOWER else "a minor card"
    )
    points = kit.counted(points_of(scene.state, scene.cards, kind), "point")
    steals = " Or it steals a card of lower rank." * (card.is_shadow and card.rank > 1)
    colours = kit.listed([colour_name(colour) for colour in card.colours])
    return f"{name}: {what} in {colours}. It scores {points} in a court.{steals}"


def card_of(scene: Scene, kind: int) -> Card:
    card, face, mark = scene.card_set.cards[kind], None, ""
    packed = scene.cards.card[kind]
    if isinstance(card, CourtCard):
        face = Face(card.rank, card.colours if len(card.colours) > 1 else card.colours * 2)
    elif isinstance(card, Fate):
        one_rank = packed.type == CardType.FATE and packed.targets.bit_count() == 1
        rank = packed.targets.bit_length() - 1
        mark = _letter(rank) if one_rank and rank != ACCORD else card.name[:2]
    return Card(card.name, packed.type, face, mark, effect_of(scene, kind), tip_of(scene, kind))


@lru_cache(maxsize=512)
def _small(card: Card, lettered: bool) -> Canvas:
    if card.face:
        return _court_face(card.face, lettered)
    colour, icon = _TYPES[card.type]
    art, marked = Canvas(WIDTH, HEIGHT, colour), lettered and card.mark
    art.rect(art.box, colour, _RADIUS, stroke=palette.FAINT, stroke_width=1.5)
    art.icon(icon, WIDTH / 2, 20 if marked else HEIGHT / 2, 28 if marked else 38)
    if marked:
        art.label(card.mark, WIDTH / 2, 50, 24, face="bold")
    return art


@lru_cache(maxsize=512)
def _large(card: Card) -> Canvas:
    art = Canvas(*LARGE, palette.PAPER)
    if card.face:
        art.rect(art.box, palette.PAPER, 8, stroke=palette.BLACK)
        picture, caption = art.box.inset(4).cut_top(92, 1)
        art.stamp(_court_face(card.face, True), picture)
        art.text(card.name, caption, 11.5, align="centre", face="bold")
        return art
    colour, icon = _TYPES[card.type]
    art.rect(art.box, colour, 8, stroke=palette.FAINT)
    picture, rest = art.box.inset(4).cut_top(30)
    title, words = rest.cut_top(18, 1)
    art.icon(icon, *picture.centre, 26, palette.CHALK)
    art.text(card.name, title, 13, palette.CHALK, align="centre", face="bold")
    art.rect(words, palette.PAPER, 5)
    art.text(kit.capitalised(card.effect), words.inset(3), 11.5, align="centre")
    return art


def lay_out(room: Box, count: int, large: bool) -> list[Box]:
    """Places for cards: with their words if those are wanted and could be read."""
    places = room.pack(count, *LARGE, gap=5)
    if large and places and places[0].width >= _WORDED * LARGE[0]:
        return places
    return room.pack(count, WIDTH, HEIGHT, gap=5)


def put_card(canvas: Canvas, box: Box, card: Card, actions: tuple[int, ...] = ()) -> None:
    large = box.width > WIDTH + 1
    art = _large(card) if large else _small(card, box.width / WIDTH >= _LETTERED)
    canvas.stamp(art, box, tip=card.tip, actions=actions)
