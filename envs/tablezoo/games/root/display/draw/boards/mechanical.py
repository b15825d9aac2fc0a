"""The Mechanical Marquise's Schedule of Orders."""

from functools import lru_cache

from tablezoo.engine import kit
from tablezoo.engine.drawing import Canvas, palette

from ....rules import actions
from ....rules.components import MECHANICAL, NONE, ORDERS
from ....rules.factions.mechanical import birdsong_points
from ..cards import Face, card_back, draw_card
from ..view import View
from .parts import Size, blank, inlay


def board(view: View, faction: int, size: Size) -> Canvas:
    mechanical = view.state.mechanical
    slots = [mechanical.orders.slots[index] for index in range(mechanical.orders.size)]
    orders = tuple(
        view.face(slot.card) if view.seat is None or kit.knows(slot, view.seat) else None
        for slot in slots
    )
    current = None if mechanical.order == NONE else view.face(mechanical.order)
    return _board(size, orders, current, birdsong_points(view.state))


@lru_cache(maxsize=256)
def _board(size: Size, orders: tuple[Face | None, ...], current: Face | None, due: int) -> Canvas:
    canvas = blank(MECHANICAL, size)
    note, rest = canvas.box.cut_bottom(18, 3)
    canvas.text(f"Would score {due} VP in Birdsong", note, 12.5, face="bold")
    box, rest = rest.cut_left(72, 4)

    now = inlay(canvas, box, "Carrying out", active=current is not None)
    place = now.body._replace(height=min(now.body.height - 18, 120))
    place = place._replace(y=now.body.centre[1] - place.height / 2 - 9)
    if current is None:
        now.slot(place)
    else:
        draw_card(now, place, current)

    schedule = inlay(canvas, rest, "Schedule of Orders")
    row = schedule.body._replace(y=place.y, height=place.height)
    for position, spot in enumerate(row.columns(ORDERS, 3)):
        schedule.label(position + 1, spot.centre[0], spot.bottom + 10, 12, palette.FAINT)
        if position >= len(orders):
            schedule.slot(spot)
        elif (order := orders[position]) is None:
            back = card_back(int(spot.width), int(spot.height))
            schedule.stamp(back, spot, actions=actions.ORDER + position)
        else:
            draw_card(schedule, spot, order, (actions.ORDER + position,))
    return canvas
