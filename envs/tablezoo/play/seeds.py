"""Where policies get their chances from. None of it tells them anything of the deal."""

import hashlib

from ..engine.compiler.machine_code import Ints
from ..engine.compiler.primitives import as_record, mix
from ..engine.compiler.rules import rule
from ..engine.rules.chance import reseed
from ..engine.rules.core import MAX_PLAYERS, Random

# Two words for each seat's generator.
RANDOM_WORDS = 2 * MAX_PLAYERS
_BOT_STREAM = -7


def policy_seed(game_seed: int, seat: int) -> int:
    """The seed for a user's `reset`. It is a one-way hash, since the game's seed fixes the deal."""
    return int.from_bytes(hashlib.sha256(f"{game_seed} {seat}".encode()).digest()[:4])


@rule
def seed_bots(randoms: Ints, game_seed: int) -> None:
    for seat in range(MAX_PLAYERS):
        reseed(as_record(Random, randoms[2 * seat :]), mix(mix(game_seed, _BOT_STREAM), seat))
