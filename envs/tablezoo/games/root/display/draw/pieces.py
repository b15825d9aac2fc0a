"""Suits, warriors, buildings, tokens and items. Each has a shape as well as a colour."""

from functools import cache, lru_cache

from tablezoo.engine.drawing import Canvas, palette

from ...rules.components import (
    BUILDINGS,
    DAMAGED,
    EXHAUSTED,
    SECOND_VAGABOND,
    Piece,
    is_vagabond,
)


def _disc(x: float, y: float, radius: float) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:g} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0Z"


def _eyes(across: float, y: float) -> str:
    return _disc(-across, y, 1.2) + _disc(across, y, 1.2)


SUIT_COLOURS = ("#c8452f", "#ecd04a", "#f0a878", "#7cc0dc")
SUIT_ICONS = (
    "M-8-10-3-4H3L8-10 8.5-1 10 2 0 10-10 2-8.5-1Z" + _eyes(3.6, 1),
    "M-4.5 0C-10-12-1-15-1-2H1C1-15 10-12 4.5 0C10 5 6 10 0 10S-10 5-4.5 0Z" + _eyes(2.6, 4.2),
    "M-5.5 1A4.9 4.9 0 1 1-1-4H1A4.9 4.9 0 1 1 5.5 1Q5 6 0 9.5-5 6-5.5 1Z" + _eyes(2.3, 2),
    "M-10-4-2-1C-2-9 6-10 7.5-5L11-3.5 7.5-2Q8 7-1 7.5T-10-4Z" + _disc(4, -4, 1.2),
)

FACTION_COLOURS = (
    *("#e8892f", "#3569bd", "#2f8a45", "#d5d7d4", "#4a4650", "#cfd645", "#4cc2bb"),
    "#e8892f",
)
_WING = "M10-9Q9-3 4-2L7-1Q5 3 0 3L3 4.5Q-1 8-6 6L-9 10-10 8Q-9-7 10-9Z"
_WAVES = "M-10-6Q-5-11 0-6T10-6V-1Q5 4 0-1T-10-1ZM-10 3Q-5-2 0 3T10 3V8Q5 13 0 8T-10 8Z"
EMBLEMS = ("paw", _WING, "leaf", "star", "moon", "eye", _WAVES, "gear")
# Outlines in a box of FIGURE's size.
FIGURE = (26, 34)
_CAT = "M2 33V2L8 6H18L24 2V33Z"
_CLOAK = "M1 33 7 18A9.5 9.5 0 1 1 19 18L25 33Z"
_OUTLINES = (
    _CAT,
    "M3 33V13Q3 7 6 5L3 1 13 3Q20 3 22 9L26 13 23 15V33Z",
    "M3 33V11A5 5 0 1 1 10 4.5H16A5 5 0 1 1 23 11V33Z",
    _CLOAK,
    _CLOAK,
    "M2 33V16Q2 7 13 0 24 7 24 16V33Z",
    "M1 33 3 26V12A10 10 0 0 1 23 12V26L25 33Z",
    _CAT,
)

PIECE_ICONS = (
    "M0-10 2-6.5 7-7 6-3 10 0 6.5 2 7 7 3 6 0 10-2 6.5-7 7-6 3-10 0-6.5-2-7-7-3-6Z"
    + _disc(0, 0, 2),
    "M-10-6H9V-2Q3-1 3 3L7 7H-5L-1 3Q-1-1-4-1-9-2-10-6Z",
    "flag",
    "M0-10 10-2H6V5H1.5V10H-1.5V5H-6V-2H-10Z" + _disc(0, -1, 2.6),
    "M-1 10V2Q-7 1-7-8L-3-5 0-10 3-5 7-8Q7 1 1 2V7L8 3Q7 10-1 10Z",
    "M0-9 10 8H3L0 0-3 8H-10Z",
    "".join(_disc(x, y, 4.6) + _disc(x, y, 1.5) for x, y in ((-5, 4), (5, 4), (0, -4.6))),
    "tower",
    "heart",
    "house",
)
RUIN = "M-9 9V-4L-6-8-3-5V5H2V-1L5 1 8-3V9Z"

ITEM_ICONS = (
    "M-7-9H2V0L9 3Q10 5 10 9H-1L-2 7V9H-7Z",
    "M-5-10H5L2.5-5H-2.5ZM-2.5-3.5H2.5C12 3 10 10 0 10S-12 3-2.5-3.5Z",
    "M0-11 3-6.5Q8-5 11 1L9 2Q6-3 1.5-3.5V10H-1.5V-3.5Q-6-3-9 2L-11 1Q-8-5-3-6.5Z",
    "hammer",
    "sword",
    "M-9-5H5V-4C12-5 12 4 4 4Q3 6 1 7H7V9H-10V7H-5Q-9 4-9-5ZM5-2V2C9 2 9-2 5-2Z",
    "M-9-8H5V-4H-9ZM-5-2.5H9V1.5H-5ZM-8 3H6V7H-8Z",
    "M1-11Q7-4 4-1H-4Q-6-4-3-7L-2-5ZM-5 0H5L2 3 1 11H-1L-2 3Z",
)
TILE = 26


def shade(colour: str, share: float = 0.6) -> str:
    return palette.mix(colour, palette.BLACK, share)


@lru_cache(maxsize=512)
def figure(faction: int, count: int | None = None) -> Canvas:
    """A faction's warrior with a number on it, or its pawn."""
    colour = FACTION_COLOURS[faction]
    piece = Canvas(*FIGURE, colour)
    edge = palette.CHALK if faction == SECOND_VAGABOND else shade(colour, 0.75)
    piece.path(_OUTLINES[faction], colour, stroke=edge, stroke_width=1.3)
    if is_vagabond(faction):
        piece.icon(EMBLEMS[faction], 13, 10.5, 13)
        piece.label("V2" if faction == SECOND_VAGABOND else "V", 13, 26, 12, face="bold")
    elif count is None:
        piece.icon(EMBLEMS[faction], 13, 19, 16)
    else:
        piece.icon(EMBLEMS[faction], 13, 11.5, 10)
        piece.label(count, 13, 25, 15, face="bold")
    return piece


@cache
def marker(faction: int) -> Canvas:
    piece = Canvas(TILE, TILE, FACTION_COLOURS[faction])
    piece.circle(13, 13, 12, piece.ground, stroke=palette.CHALK, stroke_width=1.5)
    piece.icon(EMBLEMS[faction], 13, 13, 16)
    return piece


@cache
def suit_disc(suit: int) -> Canvas:
    piece = Canvas(TILE, TILE, SUIT_COLOURS[suit])
    piece.circle(13, 13, 12.5, piece.ground, stroke=shade(piece.ground))
    piece.icon(SUIT_ICONS[suit], 13, 13, 17)
    return piece


@lru_cache(maxsize=128)
def counter(kind: int, owner: int, count: int = 1) -> Canvas:
    """A square building or a round token."""
    piece = Canvas(TILE, TILE, FACTION_COLOURS[owner])
    if kind == Piece.WOOD:
        piece.ground = palette.BROWN
    radius = 3 if kind < BUILDINGS else 13
    piece.rect(piece.box.inset(0.5), piece.ground, radius, stroke=shade(piece.ground, 0.75))
    if count > 1:
        piece.icon(PIECE_ICONS[kind], 13, 7, 10)
        piece.label(count, 13, 18.5, 13, face="bold")
    else:
        piece.icon(PIECE_ICONS[kind], 13, 13, 19 if kind < BUILDINGS else 16)
    return piece


@cache
def item_tile(item: int, condition: int = 0) -> Canvas:
    """Dark when exhausted, and with a red, broken corner when damaged."""
    piece = Canvas(TILE, TILE, "#5d6468" if condition & EXHAUSTED else "#efe2bf")
    piece.rect(piece.box.inset(0.5), piece.ground, 4, stroke=palette.BLACK)
    piece.icon(ITEM_ICONS[item], 13, 13, 18)
    if condition & DAMAGED:
        piece.polygon([(15, 1), (25, 1), (25, 11), (21, 8), (20, 4)], palette.RED)
    return piece
