"""Random numbers. Every generator is a record inside a state or a policy; none is global."""

import hashlib
import operator
import secrets

from ..compiler.primitives import loaded_die, mix
from ..compiler.rules import rule
from .core import Random

SEED_BITS = 63


def seed_from(seed: int | None) -> int:
    """A user's seed as 63 bits. None takes one from the operating system."""
    if seed is None:
        return secrets.randbits(SEED_BITS)
    try:
        number = operator.index(seed)
    except TypeError:
        number = -1
    if number < 0:
        raise ValueError(f"a seed is a whole number from 0 up, or None, not {seed!r}")
    if number >> SEED_BITS:
        return int.from_bytes(hashlib.sha256(str(number).encode()).digest()[:8]) >> 1
    return number


@rule
def episode_seed(seed: int, slot: int, episode: int) -> int:
    return mix(mix(seed, slot), episode)


@rule
def reseed(random: Random, seed: int) -> None:
    random.key = seed
    random.draws = 0


@rule
def random_bits(random: Random) -> int:
    random.draws += 1
    return mix(random.key, random.draws)


@rule
def below(random: Random, limit: int) -> int:
    """A uniform number from 0 to `limit - 1`, for a limit up to 2**16."""
    return (random_bits(random) >> 16) * limit >> 47


@rule
def uniform(random: Random) -> float:
    """A uniform number from 0 up to, but not including, 1."""
    return (random_bits(random) >> 10) / 9007199254740992


@rule
def roll(random: Random, sides: int) -> int:
    """Like `below`, but a rules test can fix the result."""
    fixed = loaded_die()
    return fixed if fixed >= 0 else below(random, sides)
