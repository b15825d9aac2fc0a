"""Small shapes as path data, each centred on 0, 0 in a square of side 20."""

from math import cos, pi, sin


def _spokes(*radii: float, count: int, down: float = 0) -> str:
    """A polygon whose corners take these radii in turn, `count` times around."""
    corners = len(radii) * count
    points = ((radii[n % len(radii)], 2 * pi * n / corners) for n in range(corners))
    return "M" + " ".join(f"{r * sin(a):.1f} {down - r * cos(a):.1f}" for r, a in points) + "Z"


def disc(x: float, y: float, radius: float) -> str:
    arc = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{x - radius:g} {y:g}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0Z"


ICONS = {
    "circle": disc(0, 0, 9),
    "ring": disc(0, 0, 9) + disc(0, 0, 5),
    "square": "M-8-8H8V8H-8Z",
    "triangle": "M0-9 10 8H-10Z",
    "diamond": "M0-10 9 0 0 10-9 0Z",
    "pentagon": _spokes(10, count=5, down=1),
    "hexagon": _spokes(10, count=6),
    "star": _spokes(10.5, 4.6, count=5, down=1),
    "spark": _spokes(10, 3.6, count=4),
    "sun": _spokes(10, 6.2, count=10),
    "gear": _spokes(10, 10, 7, 7, count=7) + disc(0, 0, 3),
    "plus": "M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3Z",
    "cross": "M-9-6-6-9 0-3 6-9 9-6 3 0 9 6 6 9 0 3-6 9-9 6-3 0Z",
    "check": "M-10 1-7-2-3 2 7-8 10-5-3 8Z",
    "arrow": "M-9-3H1V-8L10 0 1 8V3H-9Z",
    "heart": "M0 9C-16-2-7-14 0-5 7-14 16-2 0 9Z",
    "shield": "M0-10 8-7V0Q8 7 0 10-8 7-8 0V-7Z",
    "sword": "M10-10 9-5-1 4 2 7 0 9-3.5 5.5-8 10-10 8-5.5 3.5-9 0-7-2-4 1 5-9Z",
    "crown": "M-10-6-5 0 0-9 5 0 10-6 8 8H-8Z",
    "drop": "M0-10Q7-1 7 3A7 7 0 0 1-7 3Q-7-1 0-10Z",
    "flame": "M1-10Q2-5 6-1C10 5 5 10 0 10S-10 5-6-3Q-5 0-3 1-5-6 1-10Z",
    "leaf": "M9-9Q10 9-5 7L-8 10-9 9 2-2-7 5Q-9-10 9-9Z",
    "moon": "M2-9A9 9 0 1 0 9 4 8 8 0 0 1 2-9Z",
    "bolt": "M4-10-7 2H-1L-4 10 7-3H1Z",
    "skull": "M-5 10V5A9 8.2 0 1 1 5 5V10H2.5V7H1V10H-1V7H-2.5V10Z"
    + disc(-3.5, -1, 2.4)
    + disc(3.5, -1, 2.4),
    "eye": "M-10 0Q0-13 10 0 0 13-10 0Z" + disc(0, 0, 4.4) + disc(0, 0, 2.2),
    "flag": "M-8-10H-6V-9H9L5-4 9 1H-6V10H-8Z",
    "tower": "M-8-10H-4.5V-7H-1.8V-10H1.8V-7H4.5V-10H8V-4L6-2 7 10H2V4H-2V10H-7L-6-2-8-4Z",
    "house": "M0-10 10 0H7V9H2V3H-2V9H-7V0H-10Z",
    "tree": "M0-10 6-2H3L9 6H2V10H-2V6H-9L-3-2H-6Z",
    "mountain": "M-10 8-3-8 2 1 5-3 10 8Z",
    "pawn": "M-8 10Q-7 3-2.5-1A4.8 4.8 0 1 1 2.5-1Q7 3 8 10Z",
    "key": "M-1.5-1.5H10V5H7.5V1.5H6V4H3.5V1.5H-1.5A4.4 4.4 0 1 1-1.5-1.5Z" + disc(-5.6, 0, 1.8),
    "hourglass": "M-7-10H7V-6L1.5 0 7 6V10H-7V6L-1.5 0-7-6Z",
    "hammer": "M-8-9H5L9-5V-2H2V10H-2V-2H-8Z",
    "card": "M-7-10H7V10H-7ZM0-5-4 0 0 5 4 0Z",
    "paw": "M0-1C4-1 10 9 3 9H-3C-10 9-4-1 0-1Z"
    + "".join(disc(x, y, 2.4) for x, y in ((-7.5, -1.5), (-3, -6.5), (3, -6.5), (7.5, -1.5))),
}
