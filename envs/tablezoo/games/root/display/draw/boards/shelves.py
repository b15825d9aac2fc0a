"""The two rows at the foot of a board: the hand, and what has been crafted."""

from functools import lru_cache

from tablezoo.engine import kit
from tablezoo.engine.drawing import Box, Canvas, palette
from tablezoo.engine.kit import each_copy, members_of

from ....rules import actions
from ....rules.components import CONDITIONS, CULT, MECHANICAL, READY, USABLE_EFFECTS
from ....rules.steps import Step
from ...names import item_name
from ..cards import Face, card_back, draw_card, spread
from ..pieces import TILE, item_tile, shade
from ..view import View
from .parts import Size, blank

_CARD_WIDTH = 84


def _shelf(faction: int, size: Size, title: str) -> tuple[Canvas, Box]:
    shelf = blank(faction, size)
    shelf.rect(shelf.box.inset(-2, -1), shade(shelf.ground, 0.2), 5)
    shelf.label(title, 1, size[1] / 2, 11, palette.FAINT, align="left")
    return shelf, shelf.box.cut_left(46)[1]


@lru_cache(maxsize=1024)
def _hand(
    faction: int, size: Size, count: int, known: tuple[Face, ...], revealed: tuple[Face, ...]
) -> Canvas:
    shelf, room = _shelf(faction, size, f"Hand {count}")
    faces = known + revealed
    if hidden := count - len(known):
        back = card_back(int(room.height * 0.72), int(room.height))
        width = back.box.width
        pitch = min(width + 3, ((80 if faces else room.width) - width) / max(hidden - 1, 1))
        backs, room = room.cut_left(pitch * (hidden - 1) + width, 4)
        for index in range(hidden):
            shelf.stamp(back, back.box._replace(x=backs.x + pitch * index))
    for index, place in enumerate(spread(room, len(faces), _CARD_WIDTH)):
        if index < len(known):
            draw_card(shelf, place, faces[index])
        else:
            draw_card(shelf.group(opacity=0.6), place, faces[index], note="Revealed: ")
            shelf.token("", place.right - 6, place.y + 3, 14, palette.TABLE, icon="eye")
    return shelf


def hand_shelf(view: View, faction: int, size: Size) -> Canvas:
    hand = view.state.boards[faction].hand
    revealed = kit.cards_in(view.state.cult.revealed) if faction == CULT else []
    known = tuple(map(view.face, view.known(hand)))
    return _hand(faction, size, hand.size, known, tuple(map(view.face, revealed)))


@lru_cache(maxsize=512)
def _crafted(
    faction: int,
    size: Size,
    counts: tuple[int, ...],
    faces: tuple[Face, ...],
    offered: bool,
    deciding: bool,
) -> Canvas:
    shelf, room = _shelf(faction, size, "For sale" if faction == MECHANICAL else "Crafted")
    if items := each_copy(counts):
        box, room = room.cut_left(min(len(items) * (TILE + 2), 140), 2)
        places = box.pack(len(items), TILE, TILE, 2, centred=True)
        for item, place in zip(items, places, strict=True):
            take = actions.ITEM + item * CONDITIONS if offered else None
            shelf.stamp(item_tile(item), place, tip=item_name(item, READY), actions=take)
    for face, place in zip(faces, spread(room, len(faces), _CARD_WIDTH), strict=True):
        usable = deciding and face.effect < USABLE_EFFECTS
        draw_card(shelf, place, face, (actions.USE + face.effect,) if usable else ())
    return shelf


def crafted_shelf(view: View, faction: int, size: Size) -> Canvas:
    board = view.state.boards[faction]
    faces = tuple(map(view.face, members_of(board.play_area)))
    offered = view.step == Step.TAKE_ITEM and view.ask.subject == faction
    return _crafted(faction, size, tuple(board.items), faces, offered, faction == view.mover)
