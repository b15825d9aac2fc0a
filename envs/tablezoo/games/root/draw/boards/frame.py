"""What every board has: a name, a score, a supply, a hand, and crafted cards and items."""

from functools import lru_cache

from tablezoo.engine import kit
from tablezoo.engine.drawing import Box, Canvas, palette

from ... import actions
from ...components import (
    CONDITIONS,
    CULT,
    MECHANICAL,
    USABLE_EFFECTS,
    Faction,
    is_vagabond,
)
from ...names import FACTION_NAMES, counted, item_name
from ...steps import Step
from ..cards import card_back, draw_card, spread
from ..pieces import EMBLEMS, FACTION_COLOURS, TILE, item_tile, shade
from ..view import View, each_copy, members
from . import alliance, cult, eyrie, marquise, mechanical, riverfolk, vagabond
from .parts import ground_of

BOARD_WIDTH = 400
_HEAD, _LABEL = 27, 46
_PRINTED = {
    Faction.MARQUISE: marquise.board,
    Faction.EYRIE: eyrie.board,
    Faction.ALLIANCE: alliance.board,
    Faction.VAGABOND: vagabond.board,
    Faction.SECOND_VAGABOND: vagabond.board,
    Faction.CULT: cult.board,
    Faction.RIVERFOLK: riverfolk.board,
    Faction.MECHANICAL_MARQUISE: mechanical.board,
}


@lru_cache(maxsize=64)
def _backing(faction: int, height: float, active: bool) -> Canvas:
    canvas = Canvas(BOARD_WIDTH, height)
    canvas.panel(canvas.box, fill=ground_of(faction), active=active)
    return canvas


@lru_cache(maxsize=1024)
def _head(faction: int, player: str, score: str, supply: int, active: bool) -> Canvas:
    head, y = Canvas(BOARD_WIDTH - 6, _HEAD - 3, FACTION_COLOURS[faction]), _HEAD / 2 - 1.5
    head.rect(head.box, head.ground, 7)
    x = 6.0
    if active:
        head.token("", 13, y, 21, palette.GOLD, icon="arrow")
        x += 20
    head.icon(EMBLEMS[faction], x + 9, y, 17)
    x += 29 + head.label(FACTION_NAMES[faction], x + 23, y, 15, align="left", face="bold")
    head.label(player, x, y + 1, 11, align="left")
    x = head.box.right - 2
    x -= 6 + head.badge(score, x, y, palette.TABLE, size=13, align="right")
    if not is_vagabond(faction):
        tip = f"{counted(supply, 'warrior')} in supply"
        head.label(f"supply {supply}", x, y + 1, 11, align="right", tip=tip)
    return head


def _draw_head(canvas: Canvas, view: View, faction: int) -> None:
    board = view.state.boards[faction]
    player = f"player_{board.seat}{' (you)' * (board.seat == view.seat)}"
    score = f"{board.points} VP{', done' * board.finished}"
    if not board.scoring:
        score = "coalition" if is_vagabond(faction) else "dominance"
    head = _head(
        faction, "" if faction == MECHANICAL else player, score, board.supply, faction == view.mover
    )
    picks = view.live((actions.FACTION + faction, actions.AID + faction))
    canvas.stamp(head, (3, 3, head.box.width, head.box.height), actions=picks)


def _draw_shelf(canvas: Canvas, box: Box, faction: int, words: str) -> Box:
    canvas.rect(box.inset(-2, -1), shade(ground_of(faction), 0.2), 5)
    canvas.label(words, box.x + 1, box.centre[1], 11, palette.FAINT, align="left")
    return box.cut_left(_LABEL)[1]


def _draw_hand(canvas: Canvas, box: Box, view: View, faction: int) -> None:
    hand = view.state.boards[faction].hand
    room = _draw_shelf(canvas, box, faction, f"Hand {hand.size}")
    known = view.known(hand)
    revealed = kit.cards_in(view.state.cult.revealed) if faction == CULT else []
    if hidden := hand.size - len(known):
        width, shown = int(box.height * 0.72), len(known) + len(revealed)
        pitch = min(width + 3, ((80 if shown else room.width) - width) / max(hidden - 1, 1))
        backs, room = room.cut_left(pitch * (hidden - 1) + width, 4)
        back = card_back(width, int(box.height))
        for index in range(hidden):
            canvas.stamp(back, (backs.x + pitch * index, box.y, width, back.box.height))
    places = spread(room, len(known) + len(revealed), 84)
    for index, (card, place) in enumerate(zip(known + revealed, places, strict=True)):
        if index < len(known):
            draw_card(canvas, place, view.face(card))
        else:
            draw_card(canvas.group(opacity=0.6), place, view.face(card), note="Revealed: ")
            canvas.token("", place.right - 6, place.y + 3, 14, palette.TABLE, icon="eye")


def _draw_crafted(canvas: Canvas, box: Box, view: View, faction: int) -> None:
    board = view.state.boards[faction]
    room = _draw_shelf(canvas, box, faction, "For sale" if faction == MECHANICAL else "Crafted")
    if items := each_copy(board.items):
        shelf, room = room.cut_left(min(len(items) * (TILE + 2), 140), 2)
        offered = view.step == Step.TAKE_ITEM and view.ask.subject == faction
        places = shelf.pack(len(items), TILE, TILE, 2, centred=True)
        for item, place in zip(items, places, strict=True):
            take = actions.ITEM + item * CONDITIONS if offered else None
            canvas.stamp(item_tile(item), place, tip=item_name(item, 0), actions=take)
    faces = [view.face(card) for card in members(board.play_area)]
    for face, place in zip(faces, spread(room, len(faces), 84), strict=True):
        usable = faction == view.mover and face.effect < USABLE_EFFECTS
        draw_card(canvas, place, face, view.live([actions.USE + face.effect]) if usable else ())


def draw_board(canvas: Canvas, view: View, faction: int) -> None:
    height = canvas.box.height
    canvas.stamp(_backing(faction, height, faction == view.mover), canvas.box)
    _draw_head(canvas, view, faction)

    shelf = 25 if height < 250 else int(height * 0.155)
    crafted, room = canvas.box.inset(8, 6).cut_top(_HEAD - 2)[1].cut_bottom(shelf, 4)
    _draw_crafted(canvas, crafted, view, faction)
    if faction != MECHANICAL:
        hand, room = room.cut_bottom(shelf, 5)
        _draw_hand(canvas, hand, view, faction)
    canvas.stamp(_PRINTED[Faction(faction)](view, faction, (room.width, room.height)), room)
