"""The woodland, and everything that stands in it."""

import cmath
import math
from functools import cache, lru_cache
from typing import NamedTuple

from tablezoo.engine.drawing import Box, Canvas, palette
from tablezoo.engine.kit import counted, has

from ...rules import actions
from ...rules.board import owner_of
from ...rules.components import BUILDINGS, NONE, PIECES, VAGABOND, Item, Piece, Suit, is_vagabond
from ...rules.steps import Step
from ...rules.woodland import (
    CLEARINGS,
    DESTINATION,
    FORESTS,
    ORIGIN,
    PLACES,
    ROUTES,
    RUIN_AT,
    SLOTS,
    SUIT_OF,
)
from ..names import FACTION_NAMES, place_name, spoken
from .pieces import (
    FACTION_COLOURS,
    FIGURE,
    RUIN,
    SUIT_COLOURS,
    SUIT_ICONS,
    TILE,
    counter,
    figure,
    item_tile,
    marker,
    shade,
)
from .scenery import CENTRES, FOREST_FLOOR, along, reach, rim, scenery
from .view import View

_SIZE = (140, 124)
_GLADE = (68, 30)
# Where a clearing shows its suit and number, and its ruler.
_SIGN, _RULER = Box(-2, -5, 46, 22), Box(109, -5, 20, 30)
_ARROW, _OUTLINE = 20, 3
_ABOVE_THE_SIGNS = ((-4, 15), (-5, 1), (3, -8), (122, -8), (129, -4), (132, 4), (132, 24))
_IN_A_CLEARING = (
    *(actions.PLACE, actions.GO, actions.BATTLE, actions.RECRUIT, actions.OVERWORK),
    *(actions.REVOLT, actions.SPREAD, actions.ORGANIZE, actions.CONVERT, actions.SANCTIFY),
    actions.ESTABLISH,
    *(actions.BUILD + piece * CLEARINGS for piece in range(Piece.GARDEN + 1)),
)
_ABOUT_SUBJECT = (Step.DEFENDER, Step.CONVERT, Step.SANCTIFY, Step.ESCORT)
_ABOUT_BATTLE = (Step.BATTLE_ALLY, Step.ENLIST_ARBITER, Step.LOSE_PIECE, Step.VAGABOND_HIT)
_ABOUT_PAWN = (Step.STRIKE, Step.STEAL, Step.INSTIGATE, Step.VAGABOND_DAYLIGHT)


class _Contents(NamedTuple):
    warriors: tuple[int, ...]
    pawns: tuple[int, ...]
    pieces: tuple[int, ...]
    owners: tuple[int, ...]
    ruin: tuple[int, ...] | None  # the items known to lie under it
    ruler: int
    scorched: bool
    in_question: bool  # a faction or a piece here is to be picked


def _draw_slots(canvas: Canvas, clearing: int, here: _Contents) -> None:
    count = SLOTS[clearing]
    places = Box.around(70, 32, count * (TILE + 3) - 3, TILE).columns(count, 3)
    if here.ruin is not None:
        seen = ", ".join(spoken(Item(item)) for item in here.ruin)
        ruin = canvas.fit(places.pop(), TILE, TILE, tip=f"ruin{seen and ': '}{seen}")
        ruin.rect(ruin.box, "#6f6c66", 3, stroke=palette.INK)
        ruin.icon(RUIN, 13, 13, 19, palette.CHALK)
        for index, item in enumerate(here.ruin):
            ruin.stamp(item_tile(item), (19, 14 * index - 1, 14, 14))
    built = [kind for kind in range(BUILDINGS) for _ in range(here.pieces[kind])]
    for kind, place in zip(built, places, strict=False):
        _draw_piece(canvas, place, here, kind, 1)
    for place in places[len(built) :]:
        empty = palette.mix(canvas.ground, palette.WHITE, 0.4)
        canvas.rect(place.inset(1), empty, 3, stroke=shade(canvas.ground, 0.45), dash=3)


def _draw_piece(canvas: Canvas, box: Box, here: _Contents, kind: int, count: int) -> None:
    pick = actions.PIECE + kind if here.in_question else None
    tip = spoken(Piece(kind)) + (f" \N{MULTIPLICATION SIGN} {count}" if count > 1 else "")
    canvas.stamp(counter(kind, here.owners[kind], count), box, tip=tip, actions=pick)


def _draw_figures(canvas: Canvas, here: _Contents) -> None:
    standing = [faction for faction, count in enumerate(here.warriors) if count] + [*here.pawns]
    places = Box(11, 47, 118, 39).pack(len(standing), 30, 39, 1, centred=True)
    for faction, place in zip(standing, places, strict=True):
        count, name = here.warriors[faction], FACTION_NAMES[faction]
        canvas.stamp(
            figure(faction, count),
            place,
            tip=f"{name}: {counted(count, 'warrior')}" if count else name,
            actions=(actions.FACTION + faction, actions.AID + faction) if here.in_question else (),
        )


@lru_cache(maxsize=2048)
def _clearing(clearing: int, here: _Contents) -> Canvas:
    suit = SUIT_OF[clearing]
    ground = "#5b514b" if here.scorched else palette.mix("#eee0bb", SUIT_COLOURS[suit], 0.2)
    canvas = Canvas(*_SIZE, ground)
    edge = shade(ground) if here.ruler == NONE else FACTION_COLOURS[here.ruler]
    outline = [(70 + x, 62 + y) for x, y in rim(clearing)]
    # The browser outlines a target's first shape, which must clear the number and the ruler.
    canvas.polygon([*outline[-3:], *outline[:28], *_ABOVE_THE_SIGNS])
    canvas.polygon(outline, ground, stroke=edge, stroke_width=2 if here.ruler == NONE else 4.5)

    _draw_slots(canvas, clearing, here)
    _draw_figures(canvas, here)
    tokens = [kind for kind in range(BUILDINGS, PIECES) if here.pieces[kind]]
    places = Box(26, 87, 88, 24).pack(len(tokens), 24, 24, 1, centred=True)
    for kind, place in zip(tokens, places, strict=True):
        _draw_piece(canvas, place, here, kind, here.pieces[kind])
    if here.scorched:
        canvas.icon("flame", 116, 38, 20, palette.ORANGE, tip="scorched earth")

    sign = canvas.group(_SIGN.x, _SIGN.y, ground=SUIT_COLOURS[suit])
    sign.rect((0, 0, _SIGN.width, _SIGN.height), sign.ground, 11, stroke=shade(sign.ground, 0.7))
    sign.icon(SUIT_ICONS[suit], 13, 11, 16)
    sign.label(clearing + 1, 32, 11, 14, face="bold")
    if here.ruler != NONE:
        ruler = canvas.group(_RULER.centre[0], 13, tip=f"ruled by {FACTION_NAMES[here.ruler]}")
        ruler.icon("crown", 0, -11, 13, palette.GOLD, stroke=palette.INK)
        ruler.stamp(marker(here.ruler), Box.around(0, 2, 19))
    return canvas


@lru_cache(maxsize=64)
def _glade(forest: int, pawns: tuple[int, ...]) -> Canvas:
    canvas = Canvas(*_GLADE, shade(FOREST_FLOOR, 0.3))
    canvas.rect(canvas.box, canvas.ground, 15, opacity=0.9)
    if not pawns:
        name = list(FORESTS)[forest - CLEARINGS]
        canvas.label(name, *canvas.box.centre, 11.5, "#c5d6ae", face="italic")
    places = canvas.box.inset(0, -3).pack(len(pawns), *FIGURE, 2, centred=True)
    for faction, place in zip(pawns, places, strict=True):
        canvas.stamp(figure(faction), place, tip=FACTION_NAMES[faction])
    return canvas


def _is_clear_of_signs(spot: complex, clearing: int) -> bool:
    corner = CENTRES[clearing] - complex(*_SIZE) / 2
    x, y = (spot - corner).real, (spot - corner).imag
    gaps = (
        math.hypot(max(sign.x - x, 0, x - sign.right), max(sign.y - y, 0, y - sign.bottom))
        for sign in (_SIGN, _RULER)
    )
    return min(gaps) > _ARROW / 2 + _OUTLINE


@cache
def _signpost(route: int) -> tuple[Box, Canvas]:
    """An arrow at the edge of the clearing that a route leaves, beside any sign in its way."""
    origin, destination = ORIGIN[route], DESTINATION[route]
    course = [along(origin, destination, step / 100) for step in range(100)]
    step = next(n for n, point in enumerate(course) if reach(point - CENTRES[origin]) > 1.24)
    heading = cmath.phase(course[step + 1] - course[step])
    way = cmath.rect(1, heading)
    shifts = [complex(on, aside) for on in range(0, 24, 2) for aside in range(-30, 31, 2)]
    spots = (course[step] + way * shift for shift in sorted(shifts, key=abs))
    spot = next(
        spot
        for spot in spots
        if reach(spot - CENTRES[origin]) > 1.2 and _is_clear_of_signs(spot, origin)
    )
    arrow, middle = Canvas(_ARROW, _ARROW), _ARROW / 2
    arrow.circle(middle, middle, middle, palette.TABLE, stroke=palette.CHALK)
    arrow.icon("arrow", middle, middle, 13, rotate=math.degrees(heading))
    return Box.around(spot.real, spot.imag, _ARROW), arrow


@cache
def _burst(colour: str) -> Canvas:
    canvas = Canvas(160, 140)
    spikes = [(x, y, 1.04 + 0.16 * (n % 2)) for n, (x, y) in enumerate(rim(0))]
    canvas.polygon([(80 + x * far, 70 + y * far) for x, y, far in spikes], colour)
    return canvas


def _clearing_in_question(view: View) -> int:
    if view.step in _ABOUT_SUBJECT:
        return view.ask.subject
    if view.step in _ABOUT_BATTLE:
        return view.state.battle.clearing
    if view.step in _ABOUT_PAWN:
        return view.state.vagabonds[view.mover - VAGABOND].place
    return NONE


def _box(place: int, size: tuple[float, float]) -> Box:
    return Box.around(CENTRES[place].real, CENTRES[place].imag, *size)


def draw_map(canvas: Canvas, box: Box, view: View) -> None:
    state, woodland = view.state, canvas.group(box.x, box.y)
    woodland.stamp(scenery(), (0, 0, box.width, box.height))
    pawns: dict[int, tuple[int, ...]] = {}
    for faction in filter(is_vagabond, view.factions):
        place = state.vagabonds[faction - VAGABOND].place
        pawns[place] = (*pawns.get(place, ()), faction)

    for forest in range(CLEARINGS, PLACES):
        go = view.live((actions.PLACE + forest, actions.GO + forest))
        glade = _glade(forest, pawns.get(forest, ()))
        woodland.stamp(glade, _box(forest, _GLADE), tip=place_name(forest), actions=go)
    if state.battle.under_way:
        woodland.stamp(_burst("#ff5a3c"), _box(state.battle.clearing, (160, 140)))
    if view.step == Step.HOW_MANY:
        for end in (view.ask.subject, view.ask.target):
            woodland.stamp(_burst(palette.GOLD), _box(end, (160, 140)))

    owners = tuple(owner_of(state, piece) for piece in range(PIECES))
    in_question, ruins, scorched = _clearing_in_question(view), state.map.ruins, state.map.scorched
    for clearing, held in enumerate(state.map.clearings):
        ruin = None
        if has(ruins, clearing):
            ruin = tuple(view.known(state.shared.ruin_items[RUIN_AT[clearing]]))
        here = _Contents(
            tuple(held.warriors),
            pawns.get(clearing, ()),
            tuple(held.pieces),
            owners,
            ruin,
            held.ruler,
            has(scorched, clearing),
            clearing == in_question,
        )
        carried = [block + clearing for block in _IN_A_CLEARING]
        if here.in_question:
            carried += [actions.EXPLORE, actions.STRIKE]
        woodland.stamp(
            _clearing(clearing, here),
            _box(clearing, _SIZE),
            tip=f"{spoken(Suit(SUIT_OF[clearing]))} clearing {clearing + 1}",
            actions=view.live(carried),
        )

    for move in sorted(view.live(range(actions.MOVE, actions.MOVE + ROUTES))):
        route = move - actions.MOVE
        spot, arrow = _signpost(route)
        tip = f"move {ORIGIN[route] + 1} to {DESTINATION[route] + 1}"
        woodland.stamp(arrow, spot, tip=tip, actions=move)
