"""The Marquise's building tracks, wood and actions."""

from functools import lru_cache

from tablezoo.engine.drawing import Box, Canvas, palette

from ....rules import actions
from ....rules.components import MARQUISE, PIECE_LIMIT, Phase, Piece
from ....rules.factions.marquise import BUILD_POINTS, BUILDING_KINDS, DRAW_BONUS, WOOD_COST
from ...names import spoken
from ..pieces import counter
from ..view import View
from .parts import Size, blank, draw_track, inlay, new_draws


def board(view: View, faction: int, size: Size) -> Canvas:
    count = view.state.map.count
    built = tuple(count[piece] for piece in range(BUILDING_KINDS))
    left = view.state.turn.actions if view.is_in(faction, Phase.DAYLIGHT) else None
    return _board(size, built, count[Piece.WOOD], left)


@lru_cache(maxsize=256)
def _board(size: Size, built: tuple[int, ...], wood: int, actions_left: int | None) -> Canvas:
    canvas = blank(MARQUISE, size)
    side, tracks = canvas.box.cut_right(76, 6)
    heading, tracks = tracks.cut_top(16, 2)
    name, costs = heading.cut_left(62)
    canvas.label("Wood cost", 0, name.centre[1], 11, palette.FAINT, align="left")
    for cost, cell in zip(WOOD_COST, costs.columns(len(WOOD_COST), 2), strict=True):
        canvas.label(cost, *cell.centre, 12, palette.FAINT)
    for piece, row in enumerate(tracks.rows(BUILDING_KINDS, 3)):
        recruits = piece == Piece.RECRUITER
        line = canvas.group(actions=actions.RECRUIT_ALL if recruits else None)
        line.label(f"{spoken(Piece(piece)).title()}s", 0, row.centre[1], 11.5, align="left")
        draws = new_draws(DRAW_BONUS) if recruits else []
        points = list(BUILD_POINTS[piece])
        draw_track(line, row.cut_left(62)[1], MARQUISE, piece, built[piece], points, draws)

    top, bottom = side.rows(2, 4)
    turn = inlay(canvas, top, "Actions left", [actions.EXTRA_ACTION])
    left = "\N{EN DASH}" if actions_left is None else actions_left
    turn.label(left, *turn.body.centre, 22, face="bold")
    spare = PIECE_LIMIT[Piece.WOOD] - wood
    tip = f"Wood on map: {wood}. Only this can be spent. Sawmills can make {spare} more."
    pile = inlay(canvas, bottom, "Wood on map", tip=tip)
    x, y = pile.body.centre
    pile.stamp(counter(Piece.WOOD, MARQUISE), Box.around(x - 11, y, 24))
    pile.label(wood, x + 14, y, 18, face="bold")
    return canvas
