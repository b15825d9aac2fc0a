"""How the game stands: the turn, the score track and the battle being fought."""

import cmath
import math
from functools import lru_cache

from tablezoo.engine.drawing import Box, Canvas, palette
from tablezoo.engine.kit import counted

from ...rules.actions import TAKE_POINTS
from ...rules.components import DOMINANCE_POINTS, NONE, WINNING_POINTS, Phase
from ..names import FACTION_NAMES, spoken
from .pieces import figure, marker
from .view import View

_PHASE_ICONS = {Phase.BIRDSONG: "spark", Phase.DAYLIGHT: "sun", Phase.EVENING: "moon"}
_PLAQUE = (216, 62)


@lru_cache(maxsize=256)
def _turn(box: Box, title: str, faction: int, phase: int, notes: tuple[str, ...]) -> Canvas:
    canvas, y = Canvas(box.width, box.height), box.height / 2
    x = 2.0
    if faction != NONE:
        canvas.stamp(marker(faction), Box.around(13, y, 24))
        x = 32
    x += 10 + canvas.label(title, x, y, 16, align="left", face="bold")
    for note in notes:
        x += 4 + canvas.badge(note, x, y, palette.TEAL, size=11)
    x = box.width
    for each, icon in reversed(_PHASE_ICONS.items()):
        colour = palette.GOLD if each == phase else palette.PANEL
        name, size = spoken(each).title(), 13 if each == phase else 11
        x -= 4 + canvas.badge(name, x, y, colour, icon=icon, size=size, align="right")
    return canvas


def draw_turn(canvas: Canvas, box: Box, view: View) -> None:
    state, turn = view.state, view.state.turn
    faction = NONE if turn.phase == Phase.SETUP else turn.faction
    title = "Setup" if faction == NONE else f"Turn {state.turns}: {FACTION_NAMES[faction]}"
    notes = (
        f"Game {state.setting.games_won + 1}" if state.setting.campaign else "",
        "Riverboats" if turn.riverboats else "",
        "Mercenaries" if turn.mercenaries else "",
    )
    canvas.stamp(_turn(box, title, faction, turn.phase, tuple(filter(None, notes))), box)


@lru_cache(maxsize=4)
def _track(box: Box) -> Canvas:
    canvas = Canvas(box.width, box.height)
    for points, cell in enumerate(canvas.box.columns(WINNING_POINTS + 1, 1.5)):
        marked = points in (DOMINANCE_POINTS, WINNING_POINTS)
        canvas.rect(cell, palette.EDGE if points % 5 == 0 else palette.PANEL, 4)
        ink = palette.GOLD if marked else palette.FAINT
        canvas.label(points, cell.centre[0], 8, 11, ink, face="bold" if marked else "regular")
    return canvas


@lru_cache(maxsize=256)
def _scores(box: Box, scores: tuple[tuple[int, int], ...]) -> Canvas:
    canvas = Canvas(box.width, box.height)
    canvas.stamp(_track(box), canvas.box)
    for space, cell in enumerate(canvas.box.columns(WINNING_POINTS + 1, 1.5)):
        here = [score for score in scores if min(score[1], WINNING_POINTS) == space]
        x, y = cell.cut_top(14)[1].centre
        # Tied markers shrink, and stand in a ring.
        size, radius = (23, 0) if len(here) == 1 else (19 - len(here), 5 + len(here) / 6)
        for index, (faction, points) in enumerate(here):
            step = cmath.rect(radius, math.tau * (index / len(here) - 0.375))
            place = Box.around(x + step.real, y + step.imag, size)
            canvas.stamp(marker(faction), place, tip=f"{FACTION_NAMES[faction]}: {points} VP")
    return canvas


def draw_scores(canvas: Canvas, box: Box, view: View) -> None:
    boards = [(faction, view.state.boards[faction]) for faction in view.factions]
    scores = tuple((faction, board.points) for faction, board in boards if board.scoring)
    canvas.stamp(_scores(box, scores), box, actions=TAKE_POINTS)


@lru_cache(maxsize=256)
def _battle(clearing: int, sides: tuple[tuple[int, int, int, int], ...]) -> Canvas:
    plaque = Canvas(*_PLAQUE, "#4a1f1b")
    plaque.rect(plaque.box, plaque.ground, 8, stroke="#ff5a3c", stroke_width=2)
    plaque.label(f"Battle in {clearing + 1}", _PLAQUE[0] / 2, 12, 13, face="bold")
    halves = Box(6, 22, _PLAQUE[0] - 12, 34).columns(2, 4)
    roles = (("attacks", "sword"), ("defends", "shield"))
    for (faction, helper, rolled, extra), half, (verb, icon) in zip(
        sides, halves, roles, strict=True
    ):
        tip = f"{FACTION_NAMES[faction]} {verb}: {counted(rolled, 'rolled hit')}, {extra} extra"
        side = plaque.group(half.x, half.y, tip=tip)
        side.stamp(figure(faction), (0, 0, 26, 34))
        if helper != NONE:
            side.stamp(marker(helper), (14, -8, 16, 16), tip=f"with {FACTION_NAMES[helper]}")
        side.icon(icon, 39, 9, 13)
        side.label(verb, 49, 9, 12, align="left")
        if rolled or extra:
            hits = f"{rolled} + {extra} hits" if extra else counted(rolled, "hit")
            side.label(hits, 32, 26, 14, palette.GOLD, align="left", face="bold")
    return plaque


def draw_battle(canvas: Canvas, woodland: Box, view: View) -> None:
    battle = view.state.battle
    if battle.under_way:
        helped = ((battle.attacker, battle.ally), (battle.defender, battle.arbiter))
        sides = tuple((side.faction, helper, side.rolled, side.extra) for side, helper in helped)
        corner = (woodland.right - _PLAQUE[0] - 5, woodland.y + 5, *_PLAQUE)
        canvas.stamp(_battle(battle.clearing, sides), corner)
