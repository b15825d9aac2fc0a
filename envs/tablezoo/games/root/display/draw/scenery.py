"""The printed map: where the clearings lie, and the paths, river and trees between them."""

import cmath
import math
from functools import cache

from tablezoo.engine.drawing import Canvas, palette

from ...rules.woodland import PATHS, RIVERS

MAP_WIDTH, MAP_HEIGHT = 760, 590
# Points are complex numbers. The clearings come first, and then a glade in each forest.
CENTRES = (
    *(78 + 72j, 684 + 138j, 684 + 522j, 76 + 486j, 462 + 68j, 686 + 326j),
    *(482 + 484j, 284 + 528j, 74 + 262j, 306 + 182j, 488 + 298j, 262 + 348j),
    *(250 + 92j, 180 + 222j, 560 + 216j, 134 + 366j, 278 + 424j, 408 + 376j, 632 + 402j),
)
HALF_WIDTH, HALF_HEIGHT = 63, 53
FOREST_FLOOR = "#3c5a37"
_EARTH, _WATER = "#cdb486", "#5aa6cf"
_LEAVES = ("#2d4a2d", "#547240", "#7f7a38", "#2d4a2d", "#93642f", "#47683b")
# How far the middle of a link bows out, to the right of the way from its lower number.
_BOWS = {(1, 5): -22, (1, 10): 8, (2, 10): -6, (4, 7): -26, (4, 9): -8, (3, 6): 8, (3, 11): -8}
_BOWS |= {(10, 11): -14, (7, 11): 10, (3, 7): -10, (4, 8): 10, (7, 8): -8, (9, 12): -8}


def along(origin: int, destination: int, share: float) -> complex:
    """A point on the path or river between two clearings."""
    if origin > destination:
        origin, destination, share = destination, origin, 1 - share
    start, way = CENTRES[origin], CENTRES[destination] - CENTRES[origin]
    bow = _BOWS.get((origin + 1, destination + 1), 0) * 4 * share * (1 - share)
    return start + way * share + way / abs(way) * 1j * bow


def _course(link: tuple[int, int]) -> list[complex]:
    return [along(link[0] - 1, link[1] - 1, step / 14) for step in range(15)]


def reach(offset: complex) -> float:
    """Less than 1 inside a clearing, for an offset from its centre."""
    across, down = abs(offset.real) / HALF_WIDTH, abs(offset.imag) / HALF_HEIGHT
    return math.pow(across**2.8 + down**2.8, 1 / 2.8)


@cache
def rim(clearing: int) -> tuple[tuple[float, float], ...]:
    """A clearing's uneven edge, around 0, 0."""
    points = []
    for step in range(48):
        angle = step * math.tau / 48
        ray = cmath.rect(1, angle)
        point = ray / reach(ray) * (1 + 0.022 * math.sin(5 * angle + 2 * clearing))
        points.append((point.real, point.imag))
    return tuple(points)


def _plant_trees(canvas: Canvas, taken: list[complex]) -> None:
    groves = dict.fromkeys(_LEAVES, "")
    for row in range(MAP_HEIGHT // 26):
        for column in range(MAP_WIDTH // 24 - 1):
            scatter = (row * 37 + column * 101) ** 2 % 211
            x, y = 18 + 24 * column + 10 * (row % 2) + scatter % 5, 19 + 26 * row + scatter % 4
            spot = complex(x, y)
            if all(abs(spot - point) > 17 for point in taken):
                crown = "l6 9h-3l6 9h-7v4h-4v-4h-7l6-9h-3Z"
                if scatter % 3 == 0:
                    crown = "c10 0 12 16 1.5 17v5h-3v-5c-10.5-1-8.5-17 1.5-17Z"
                groves[_LEAVES[scatter // 3 % len(_LEAVES)]] += f"M{x} {y - 11}{crown}"
    for colour, outline in groves.items():
        canvas.path(outline, colour, opacity=0.8)


@cache
def scenery() -> Canvas:
    canvas = Canvas(MAP_WIDTH, MAP_HEIGHT, FOREST_FLOOR)
    canvas.rect(canvas.box, FOREST_FLOOR, 10, stroke=palette.BLACK)
    _plant_trees(canvas, [point for link in PATHS + RIVERS for point in _course(link)])
    for links, colour, width in ((RIVERS, _WATER, 13), (PATHS, _EARTH, 9)):
        for link in links:
            points = [(point.real, point.imag) for point in _course(link)]
            canvas.line(points, stroke=palette.mix(colour, palette.BLACK), stroke_width=width + 3)
            canvas.line(points, stroke=colour, stroke_width=width)
            if links is RIVERS:
                ripples = (f"M{x - 4:.0f} {y:.0f}q2-3 4 0t4 0" for x, y in points)
                canvas.path("".join(ripples), stroke="#d6eefa", stroke_width=1.2)
    return canvas
