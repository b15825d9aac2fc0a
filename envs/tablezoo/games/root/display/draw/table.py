"""Where everything lies: the woodland, piles and hand on the left, and the boards on the right."""

from math import ceil

from tablezoo.engine.drawing import Canvas

from ...card_set import Scene
from .boards import BOARD_WIDTH, draw_board
from .hand import draw_hand
from .map import draw_map
from .piles import draw_piles
from .scenery import MAP_HEIGHT, MAP_WIDTH
from .status import draw_battle, draw_scores, draw_turn
from .view import View

_HEIGHT, _MARGIN, _GAP = 920, 8, 6
_MOST_IN_A_COLUMN = 4


def draw(scene: Scene, seat: int | None) -> Canvas:
    view = View(scene, seat)
    columns = ceil(len(view.factions) / _MOST_IN_A_COLUMN)
    rows = ceil(len(view.factions) / columns)
    zoom = 1.25 if rows == 2 else 1
    canvas = Canvas(2 * _MARGIN + MAP_WIDTH + columns * (BOARD_WIDTH * zoom + _GAP), _HEIGHT)

    left, right = canvas.box.inset(_MARGIN).cut_left(MAP_WIDTH, _GAP)
    turn, left = left.cut_top(26, 4)
    woodland, left = left.cut_top(MAP_HEIGHT, 4)
    scores, left = left.cut_top(38, 4)
    piles, hand = left.cut_top(70, 4)
    draw_turn(canvas, turn, view)
    draw_map(canvas, woodland, view)
    draw_battle(canvas, woodland, view)
    draw_scores(canvas, scores, view)
    draw_piles(canvas, piles, view)
    draw_hand(canvas, hand, view)

    places = [box for row in right.rows(rows, _GAP) for box in row.columns(columns, _GAP)]
    for faction, box in zip(view.factions, places, strict=False):
        board = canvas.fit(box, BOARD_WIDTH, int(box.height / zoom), most=zoom)
        draw_board(board, view, faction)
    return canvas
