"""What every board has: a heading with its score and supply, its own print, and two shelves."""

from functools import lru_cache

from tablezoo.engine.drawing import Canvas, palette
from tablezoo.engine.kit import counted

from ....rules import actions
from ....rules.components import MECHANICAL, Faction, is_vagabond
from ...names import FACTION_NAMES
from ..pieces import EMBLEMS, FACTION_COLOURS
from ..view import View
from . import alliance, cult, eyrie, marquise, mechanical, riverfolk, vagabond
from .parts import ground_of
from .shelves import crafted_shelf, hand_shelf

BOARD_WIDTH = 400
_HEAD = 27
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
    done = board.finished and view.state.core.cooperative
    score = f"{board.points} VP{', done' if done else ''}"
    if not board.scoring:
        score = "coalition" if is_vagabond(faction) else "dominance"
    head = _head(
        faction, "" if faction == MECHANICAL else player, score, board.supply, faction == view.mover
    )
    picks = view.live((actions.FACTION + faction, actions.AID + faction))
    canvas.stamp(head, (3, 3, head.box.width, head.box.height), actions=picks)


def draw_board(canvas: Canvas, view: View, faction: int) -> None:
    height = canvas.box.height
    canvas.stamp(_backing(faction, height, faction == view.mover), canvas.box)
    _draw_head(canvas, view, faction)

    shelf = 25 if height < 250 else int(height * 0.155)
    crafted, room = canvas.box.inset(8, 6).cut_top(_HEAD - 2)[1].cut_bottom(shelf, 4)
    canvas.stamp(crafted_shelf(view, faction, crafted[2:]), crafted)
    if faction != MECHANICAL:
        hand, room = room.cut_bottom(shelf, 5)
        canvas.stamp(hand_shelf(view, faction, hand[2:]), hand)
    canvas.stamp(_PRINTED[Faction(faction)](view, faction, room[2:]), room)
