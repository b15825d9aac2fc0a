"""The colours that all tables share. A colour is always written "#rrggbb"."""

from functools import lru_cache

TABLE = "#1d2f36"
PANEL = "#29414a"
EDGE = "#48656f"
CHALK = "#f4f0e6"
FAINT = "#a9bec4"
PAPER = "#f8f2e2"
INK = "#22262b"
PENCIL = "#6b675e"
CARD_BACK = "#5a4a78"
GOLD = "#f2c14e"
"""Marks whose turn it is, and what the current decision is about."""

RED = "#cf4a3e"
ORANGE = "#e8892f"
YELLOW = "#efd04f"
GREEN = "#3b8a4c"
TEAL = "#1f8a88"
BLUE = "#3d78c9"
PURPLE = "#8a5cb8"
PINK = "#e58ab0"
BROWN = "#8d6540"
GREY = "#8d949a"
WHITE = "#ffffff"
BLACK = "#15171a"

SEATS = (BLUE, ORANGE, GREEN, PURPLE, RED, TEAL)
SEAT_ICONS = ("circle", "triangle", "square", "diamond", "star", "hexagon")


@lru_cache(maxsize=1024)
def mix(colour: str, other: str, share: float = 0.5) -> str:
    """`colour` with a share of `other` stirred in: `mix(RED, PAPER, 0.8)` is a pale red."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@lru_cache(maxsize=1024)
def ink_on(colour: str) -> str:
    """Dark or light, whichever reads better on this colour."""
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(colour[1:]))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.24 else CHALK
