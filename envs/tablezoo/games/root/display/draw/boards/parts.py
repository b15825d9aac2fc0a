"""The tracks, boxes and small cards that several boards print."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from tablezoo.engine.drawing import Box, Canvas, palette

from ....rules.components import Piece
from ...names import spoken
from ..pieces import FACTION_COLOURS, FIGURE, PIECE_ICONS, figure, shade

Size = tuple[float, float]


def ground_of(faction: int) -> str:
    return palette.mix("#26343a", FACTION_COLOURS[faction], 0.13)


def blank(faction: int, size: Size) -> Canvas:
    return Canvas(*size, ground_of(faction))


def inlay(
    board: Canvas,
    box: Box,
    title: str = "",
    actions: Iterable[int] = (),
    tip: str = "",
    active: bool = False,
) -> Canvas:
    """A box printed on a board, with its title at the top."""
    area = board.fit(box, box.width, box.height, actions=actions, tip=tip)
    area.ground = shade(board.ground, 0.35)
    area.rect(area.box, area.ground, 5, stroke=palette.GOLD if active else None, stroke_width=2)
    area.body = area.box.inset(3)
    if title:
        head, area.body = area.body.cut_top(12, 2)
        area.text(title, head, 11, palette.GOLD if active else palette.FAINT, align="centre")
    return area


def draw_warriors(area: Canvas, faction: int, count: int) -> None:
    box = Box.around(*area.body.centre, FIGURE[0], min(FIGURE[1], area.body.height))
    area.stamp(figure(faction, count), box, opacity=1 if count else 0.45)


def new_draws(bonus: Iterable[int]) -> list[int]:
    """The spaces of a track that add a card to the draw, from the bonus by pieces placed."""
    return [space for space, (before, after) in enumerate(pairwise(bonus)) if after > before]


def draw_track(
    board: Canvas,
    box: Box,
    faction: int,
    piece: int,
    placed: int,
    points: Sequence[int],
    draws: Sequence[int] = (),
    when: str = "",
) -> None:
    """Pieces leave a track from the left. Each space shows its VP, which score `when`."""
    colour, name = FACTION_COLOURS[faction], spoken(Piece(piece)).title()
    for space, cell in enumerate(box.columns(len(points), 2)):
        waiting = space >= placed
        more = ", and one more card each Evening" * (space in draws)
        tip = f"{name} {space + 1}, {'yet to place' if waiting else 'placed'}: "
        tip += f"{points[space]} VP{when}{more}"
        spot = board.fit(cell, cell.width, cell.height, tip=tip)
        spot.ground = colour if waiting else shade(board.ground, 0.35)
        spot.rect(spot.box, spot.ground, 4, stroke=shade(spot.ground, 0.4))
        x, y = spot.box.centre
        if waiting and cell.height > cell.width:
            spot.icon(PIECE_ICONS[piece], x, y - 8, 15)
            y += 9
        elif waiting:
            spot.icon(PIECE_ICONS[piece], x - 9, y, 15)
            x += 8
        ink = None if waiting else palette.FAINT
        spot.label(f"+{points[space]}", x, y, 12.5, ink, face="bold")
        if space in draws:
            above = min(4, cell.height / 2 - 12)
            spot.icon("card", cell.width - 4, above, 11, palette.CHALK, stroke=palette.INK)


def portrait(size: Size, faction: int, title: str, words: str, icon: str) -> Canvas:
    """A leader's or a character's card."""
    canvas = Canvas(*size)
    card = canvas.card(canvas.box, title, colour=FACTION_COLOURS[faction], band=19)
    used = card.text(words, card.body.inset(-1), 11.5, valign="top", smallest=7, tip=words)
    spare = card.body.cut_top(used, 2)[1]
    if spare.height > 22:
        ink = palette.mix(shade(FACTION_COLOURS[faction], 0.3), palette.PAPER, 0.4)
        card.icon(icon, *spare.centre, min(spare.height - 4, 52), ink)
    return canvas
