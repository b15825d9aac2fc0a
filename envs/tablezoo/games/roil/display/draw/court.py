"""One court as a grid of cards, with ghosts on the places where the chosen card may go."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from tablezoo.engine import kit
from tablezoo.engine.drawing import Box, Canvas, palette

from ...card_set import RANK_WORDS, Scene
from ...rules.actions import CHOOSE
from ...rules.collapse import Groups, find_groups
from ...rules.grid import LEFT, Grid, colour_of, put
from ...rules.laying import place_of
from ...rules.state import ROW_OF, ROYAL_ROW, TIERS
from ...rules.steps import Step
from .faces import HEIGHT, WIDTH, Face, put_face, tip_of

_GAP = 3
_LARGEST = 1.5
# Room is kept for this many rows, so that most courts have cards of one size.
_FEWEST_ROWS = 4
# The room for the ranks at the left and the column numbers on top.
_MARGIN, _HEADING = 22, 18


class _Cell(NamedTuple):
    rank: int
    column: int
    colours: int
    printed: int
    tip: str
    actions: tuple[int, ...]
    doomed: bool = False


def draw_court(canvas: Canvas, box: Box, scene: Scene, owner: int, sees_offer: bool) -> None:
    laid, ghosts = _laid(scene, owner), _ghosts(scene, owner) if sees_offer else ()
    if laid or ghosts:
        rows = scene.state.courts[owner].rows
        canvas.stamp(_grid(laid, ghosts, rows, box.width, box.height), box)
    else:
        canvas.slot(Box.around(*box.centre, 190, 80), "No court. It takes three connected cards.")


def _laid(scene: Scene, owner: int) -> tuple[_Cell, ...]:
    state, cards, ask = scene.state, scene.cards, kit.current(scene.state.core)
    court, groups, cells = state.courts[owner], None, []
    if ask.step == Step.KEEP and ask.seat == owner:
        groups = kit.scratch(Groups)
        find_groups(state, cards, owner, groups)
    for index in range(court.first, court.first + court.size):
        number = state.laid[index]
        piece, kind = state.pieces[number], cards.card_of[number]
        card, tip = cards.card[kind], tip_of(scene, kind)
        if piece.rank != card.rank:
            tip += f" It stands as a {RANK_WORDS[piece.rank].title()}."
        if piece.doomed:
            tip += " The bolt means that it is about to be hit."
        # A click on any card of a group keeps that group.
        chosen = groups.leader_of[number] - 1 if groups else number
        actions = (CHOOSE + chosen,) if chosen >= 0 else ()
        colours = card.face[piece.way]
        cells.append(
            _Cell(piece.rank, piece.column, colours, card.rank, tip, actions, piece.doomed)
        )
    return tuple(cells)


def _ghosts(scene: Scene, owner: int) -> tuple[_Cell, ...]:
    core, ask = scene.state.core, kit.current(scene.state.core)
    if ask.step != Step.PLACE or ask.target != owner:
        return ()
    card, offers = scene.cards.card[ask.subject], defaultdict(list)
    for action in kit.actions_in(core.legal):
        offers[place_of(action)[0]].append(action)
    ghosts = []
    for column, actions in offers.items():
        tip = f"Column {column - LEFT + 1}: a place for the card being played"
        tip += f", which fits {len(actions)} ways up" if actions[1:] else ""
        colours = card.face[place_of(actions[0])[1]]
        ghosts.append(_Cell(card.rank, column, colours, card.rank, tip, tuple(actions)))
    return tuple(ghosts)


def _faces(laid: tuple[_Cell, ...], rows: int) -> list[Face]:
    """The cards, with the colours that their grey fields have taken."""
    grid, faces = kit.scratch(Grid), []
    grid.rows = rows
    for cell in laid:
        put(grid, min(cell.rank, ROYAL_ROW), cell.column, cell.colours)
    for cell in laid:
        row = ROW_OF[cell.rank]
        taken = colour_of(grid.upper[row][cell.column]), colour_of(grid.lower[row][cell.column])
        stands_as = cell.rank if cell.rank != cell.printed else 0
        faces.append(Face(cell.printed, divmod(cell.colours, 8), taken, stands_as))
    return faces


@lru_cache(maxsize=256)
def _grid(
    laid: tuple[_Cell, ...], ghosts: tuple[_Cell, ...], rows: int, width: float, height: float
) -> Canvas:
    canvas = Canvas(width, height, palette.PANEL)
    in_use = {ROW_OF[cell.rank] for cell in ghosts}
    shown = [row for row in range(TIERS - 1, 0, -1) if rows >> row & 1 or row in in_use]
    taken = [cell.column for cell in laid + ghosts]
    columns = range(min(taken), max(taken) + 1)

    scale = min(
        _LARGEST,
        (width - _MARGIN) / ((WIDTH + _GAP) * len(columns)),
        (height - _HEADING) / ((HEIGHT + _GAP) * max(len(shown), _FEWEST_ROWS)),
    )
    across, down = (WIDTH + _GAP) * scale, (HEIGHT + _GAP) * scale
    left = (width + _MARGIN - across * len(columns)) / 2
    top = (height + _HEADING - down * len(shown)) / 2

    def place(cell: _Cell) -> Canvas:
        x, y = columns.index(cell.column) * across, shown.index(ROW_OF[cell.rank]) * down
        spot = canvas.group(left + x, top + y, tip=cell.tip, actions=cell.actions)
        spot.box = Box(0, 0, WIDTH * scale, HEIGHT * scale)
        return spot

    for index, column in enumerate(columns):
        x = left + index * across + WIDTH * scale / 2
        canvas.label(column - LEFT + 1, x, top - 10, min(15, across * 0.7), palette.FAINT)
    for index, row in enumerate(shown):
        y = top + index * down + HEIGHT * scale / 2
        if row == ROYAL_ROW:
            canvas.icon(
                "crown", left - 12, y, 16, palette.FAINT, tip="Crown: the row of the Royals"
            )
        else:
            canvas.label(row, left - 12, y, 16, palette.FAINT, face="bold")
    for cell, face in zip(laid, _faces(laid, rows), strict=True):
        spot = place(cell)
        put_face(spot, spot.box, face)
        if cell.doomed:
            spot.rect(spot.box, None, 6 * scale, stroke=palette.WHITE, stroke_width=3)
            x, y, size = spot.box.width - 11 * scale, 12 * scale, 28 * scale
            spot.token("", x, y, size, palette.BLACK, icon="bolt")
    for cell in ghosts:
        _draw_ghost(place(cell), cell, scale)
    return canvas


def _draw_ghost(spot: Canvas, cell: _Cell, scale: float) -> None:
    put_face(spot.group(opacity=0.45), spot.box, Face(cell.printed, divmod(cell.colours, 8)))
    spot.rect(spot.box.inset(1), None, 6 * scale, stroke=palette.GOLD, stroke_width=2, dash=5)
    if len(cell.actions) > 1:
        # Two arrows: the card may lie more than one way up here.
        mark = spot.group(spot.box.width - 12 * scale, 12 * scale, scale=scale)
        mark.circle(0, 0, 10, palette.GOLD)
        mark.icon("arrow", 1, -3.5, 10, palette.INK)
        mark.icon("arrow", -1, 3.5, 10, palette.INK, rotate=180)
