"""A game's action space, declared as named blocks."""

from bisect import bisect_right
from dataclasses import dataclass
from math import prod


@dataclass(frozen=True)
class Block:
    start: int
    shape: tuple[int, ...]
    wording: str


class Actions:
    """Hands out action numbers.

    `PLAY = ACTIONS.add("play {card} on {seat}", CARDS, SEATS)` reserves `CARDS * SEATS` actions,
    and `PLAY + card * SEATS + seat` is one of them.
    """

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.count = 0

    def add(self, wording: str, *shape: int) -> int:
        start = self.count
        self.blocks.append(Block(start, shape, wording))
        self.count += prod(shape)
        return start

    def parts(self, action: int) -> tuple[str, tuple[int, ...]]:
        """An action's wording, and the values for its placeholders."""
        block = self.blocks[bisect_right(self.blocks, action, key=lambda b: b.start) - 1]
        rest, values = action - block.start, []
        for length in reversed(block.shape):
            rest, value = divmod(rest, length)
            values.append(value)
        return block.wording, tuple(reversed(values))
