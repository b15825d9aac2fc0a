"""The Riverfolk's prices, trade posts and funds."""

from functools import lru_cache

from tablezoo.engine.drawing import Box, Canvas, palette
from tablezoo.engine.kit import counted, listed

from ....rules import actions
from ....rules.components import (
    CLEARING_SUITS,
    NONE,
    PIECE_LIMIT,
    RIVERFOLK,
    SERVICES,
    TOP_PRICE,
    Piece,
    Service,
)
from ....rules.steps import Step
from ...names import FACTION_NAMES, spoken
from ..pieces import FACTION_COLOURS, FIGURE, counter, figure, suit_disc
from ..view import View
from .parts import Size, blank, inlay

_POSTS = "Trade posts: each one that is placed leaves a space for crafting"


def board(view: View, faction: int, size: Size) -> Canvas:
    company = view.state.riverfolk
    return _board(
        size,
        tuple(company.prices),
        tuple(company.posts_placed),
        (tuple(company.payments), tuple(company.funds), tuple(company.committed)),
        view.ask.subject if view.step == Step.SET_PRICE else NONE,
        view.step in (Step.COMMIT_FUND, Step.SPEND_FUND),
    )


def _draw_service(canvas: Canvas, box: Box, service: Service, price: int, pricing: bool) -> None:
    name, y = spoken(service).title(), box.height / 2
    tip = f"{name}: for sale at {counted(price, 'warrior')}" if price else f"{name}: no price yet"
    tip += f". The prices are {listed([str(each + 1) for each in range(TOP_PRICE)])}."
    row = inlay(canvas, box, actions=[actions.BUY + service], tip=tip, active=pricing)
    row.label(name, 5, y, 11.5, align="left")
    for each, cell in enumerate(row.box.cut_left(78)[1].inset(2).columns(TOP_PRICE), 1):
        x, radius = cell.centre[0], min(11, y - 1)
        spot = row.group(x, y, actions=actions.NUMBER + each if pricing else None)
        spot.circle(0, 0, radius, FACTION_COLOURS[RIVERFOLK] if each == price else None)
        if each == price:
            spot.label(each, 0, 0, 14, palette.INK, face="bold")
        else:
            spot.label(each, 0, 0, 11, palette.FAINT)


def _draw_posts(canvas: Canvas, box: Box, placed: tuple[int, ...]) -> None:
    area = inlay(canvas, box, "Trade posts", tip=_POSTS)
    for suit, track in enumerate(area.body.columns(CLEARING_SUITS, 4)):
        mark, *spaces = track.columns(1 + PIECE_LIMIT[Piece.TRADE_POST])
        area.stamp(suit_disc(suit), Box.around(*mark.centre, 16))
        for index, space in enumerate(spaces):
            if index < placed[suit]:
                area.circle(*space.centre, 5, None, stroke=palette.FAINT)
            else:
                area.stamp(counter(Piece.TRADE_POST, RIVERFOLK), space)


@lru_cache(maxsize=512)
def _board(
    size: Size,
    prices: tuple[int, ...],
    posts: tuple[int, ...],
    warriors: tuple[tuple[int, ...], ...],
    pricing: int,
    paying: bool,
) -> Canvas:
    canvas = blank(RIVERFOLK, size)
    left, right = canvas.box.cut_left(190, 5)
    tracks, services = left.cut_bottom(max(40, size[1] * 0.3), 3)
    for service, row in zip(Service, services.rows(SERVICES, 2), strict=True):
        _draw_service(canvas, row, service, prices[service], pricing == service)
    _draw_posts(canvas, tracks, posts)

    titles = ("Payments", "Funds", "Committed")
    for title, counts, row in zip(titles, warriors, right.rows(len(titles), 3), strict=True):
        area = inlay(canvas, row, tip=f"{title}: {counted(sum(counts), 'warrior')}")
        area.label(title, 5, row.height / 2, 11, palette.FAINT, align="left")
        colours = [faction for faction, count in enumerate(counts) if count]
        room = Box(64, (row.height - FIGURE[1]) / 2, row.width - 66, FIGURE[1])
        for faction, place in zip(colours, room.pack(len(colours), *FIGURE, 2), strict=True):
            area.stamp(
                figure(faction, counts[faction]),
                place,
                tip=f"{title}: {counted(counts[faction], f'{FACTION_NAMES[faction]} warrior')}",
                actions=actions.FACTION + faction if paying and title == "Funds" else None,
            )
    return canvas
