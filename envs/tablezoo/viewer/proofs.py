"""Checks and sample pictures for people who draw a game. Provisional."""

from __future__ import annotations

import cmath
import math
import os
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..engine.drawing import Box, palette
from ..engine.drawing.lettering import ELLIPSIS, has_glyph
from ..engine.drawing.parts import Group, Part, Picture, Setting, Shape, Text, targets
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.state import State
from . import render
from .pictures import table_picture
from .storage import COLOUR, OUTLINE

__all__ = ["covered_words", "faults", "proof"]

SMALLEST_TEXT = 6
# Letters seldom fill their line's height, so boxes may touch by this share of it.
_SLACK = 0.08
_STRAY_PIXELS = 3


def _marks(
    group: Group, origin: complex = 0, turn: complex = 1
) -> Iterator[tuple[Shape | Text, complex, complex]]:
    """Each shape and text, with the origin and the scale and rotation that apply to it."""
    setting = group.setting
    origin += turn * complex(setting.x, setting.y)
    turn *= cmath.rect(setting.scale, math.radians(setting.rotate))
    for part in group.parts:
        if isinstance(part, Group):
            yield from _marks(part, origin, turn)
        else:
            yield part, origin, turn


def _extent(text: Text, origin: complex, turn: complex) -> Box:
    left = text.x - text.width * {"left": 0, "centre": 0.5, "right": 1}[text.align]
    half = text.size * (0.5 - _SLACK)
    corners = [
        origin + turn * complex(x, y)
        for x in (left + 0.2, left + text.width - 0.2)
        for y in (text.y - half, text.y + half)
    ]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _picture_faults(picture: Picture) -> Iterator[str]:
    texts: list[tuple[Box, str]] = []
    for mark, origin, turn in _marks(picture.root):
        for colour in (mark.fill, mark.stroke) if isinstance(mark, Shape) else (mark.colour,):
            if not re.fullmatch(COLOUR, colour):
                yield f"the colour {colour!r} is not written as #rrggbb"
        if isinstance(mark, Shape):
            if not re.fullmatch(OUTLINE, mark.outline):
                yield f"{mark.outline!r} is not path data"
            continue
        box = _extent(mark, origin, turn)
        name = f"{mark.words!r} at {box.x:.0f}, {box.y:.0f}"
        texts.append((box, name))
        if min(box.x, box.y) < 0 or box.right > picture.width or box.bottom > picture.height:
            yield f"{name} leaves the canvas"
        if mark.words.endswith(ELLIPSIS):
            yield f"{name} is cut off"
        if mark.size * abs(turn) < SMALLEST_TEXT:
            yield f"{name} is smaller than {SMALLEST_TEXT} pixels"
        if not all(map(has_glyph, mark.words)):
            yield f"{name} has a sign that the font lacks"
    texts.sort()
    for index, (box, name) in enumerate(texts):
        for other, other_name in texts[index + 1 :]:
            if other.x >= box.right:
                break
            if other.y < box.bottom and box.y < other.bottom:
                yield f"{name} overlaps {other_name}"


def faults(state: State, seat: int | None) -> list[str]:
    """What is wrong with one drawing: its text, its size, or a hidden fact that shows in it."""
    picture = table_picture(state, seat)
    found = list(_picture_faults(picture))
    if picture[:2] != table_picture(state.game.new(0), None)[:2]:
        found.append("the canvas changes size")
    if seat is not None and any(
        table_picture(state.resample(seat, seed), seat) != picture for seed in (1, 2)
    ):
        found.append(f"the drawing depends on something that seat {seat} does not know")
    return found


def _lit(group: Group, shapes: bool) -> Group:
    """With every text white, and every shape black or left out."""
    parts: list[Part] = []
    for part in group.parts:
        if isinstance(part, Group):
            parts.append(_lit(part, shapes))
        elif isinstance(part, Text):
            parts.append(part._replace(colour=palette.WHITE))
        elif shapes:
            fill, stroke = (colour and "#000000" for colour in (part.fill, part.stroke))
            parts.append(part._replace(fill=fill, stroke=stroke, pattern=""))
    return Group(group.setting, tuple(parts))


def covered_words(state: State, seat: int | None) -> list[str]:
    """Texts over which a shape or a line is drawn. It paints the table twice, so it is slow."""
    picture = table_picture(state, seat)
    ground = Shape(f"M0 0H{picture.width}V{picture.height}H0Z", "#000000")
    bare, whole = (
        np.asarray(render.to_image(picture._replace(root=root)).convert("L"), int)
        for root in (Group(Setting(), (ground, _lit(picture.root, each))) for each in (False, True))
    )
    hidden, found = (bare > 128) & (whole < 0.35 * bare), []
    for mark, origin, turn in _marks(picture.root):
        if isinstance(mark, Text):
            box = _extent(mark, origin, turn)
            rows, columns = (
                slice(max(int(start), 0), math.ceil(stop))
                for start, stop in ((box.y, box.bottom), (box.x, box.right))
            )
            if hidden[rows, columns].sum() > _STRAY_PIXELS:
                found.append(f"{mark.words!r} at {box.x:.0f}, {box.y:.0f} is covered")
    return found


def proof(game: Game, folder: str | os.PathLike[str], seed: int = 0, checks: int = 20) -> None:
    """Play one game, save four pictures of it, and print its faults and unclickable actions."""
    random, states = np.random.default_rng(seed), [game.new(seed)]
    while not (state := states[-1].clone()).done:
        at_random = random.random() < 0.2
        state.apply(
            random.choice(state.legal_actions())
            if at_random
            else internals(state).scripted_action()
        )
        states.append(state)
    for name, share in {"early": 0.05, "middle": 0.5, "late": 0.9}.items():
        chosen = states[int(share * len(states))]
        render.save(chosen, chosen.player, Path(folder) / f"{game.name}-{name}.png")
    render.save(state, None, Path(folder) / f"{game.name}-end.png")

    found: dict[str, str] = {}
    buttons: set[str] = set()
    for state in states[:: max(1, len(states) // checks)]:
        for seat in (state.player, (state.player + 1) % game.players, None):
            for fault in faults(state, None if state.done else seat):
                found.setdefault(fault, f"step {state.steps}, seat {seat}")
        if not state.done:
            for fault in covered_words(state, state.player):
                found.setdefault(fault, f"step {state.steps}, seat {state.player}")
            drawn = set(targets(table_picture(state, state.player).root))
            buttons |= {
                internals(game).spec.actions.parts(a)[0] for a in set(state.legal_actions()) - drawn
            }
    print(*(f"{place}: {fault}" for fault, place in found.items()), sep="\n")
    print(f"{len(found)} faults. Actions left to buttons: {', '.join(sorted(buttons)) or 'none'}")
