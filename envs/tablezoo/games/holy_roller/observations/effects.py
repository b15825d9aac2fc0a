"""An effect as columns: what it does, to which evil, and how much."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, rule

from ..rules.state import Effect
from ..rules.vocabulary import Target, Verb

TYPES = int(Target.ANY)
MOST_AMOUNT = 9

_USES = (
    {Verb.DEFEAT},
    {Verb.DEFEAT_STACK},
    {Verb.ATTACK},
    {Verb.BLESS},
    {Verb.REROLL_DIE, Verb.REROLL_ALL},
    {Verb.ROLL_EXTRA},
    {Verb.GAIN_DIE},
    {Verb.REMOVE_DIE, Verb.MOVE_DIE, Verb.SWAP_DICE},
    {Verb.DRAW},
    {Verb.RECOVER},
)
USES = len(_USES)
USE_WORDS = (
    "defeat, defeat a stack, attack, bless, reroll, roll extra, gain a die, shift locked dice, "
    "draw, recover"
)
# The column of each helpful verb. Every other verb, and no verb, has the one after the last.
USE_OF = kit.constant(
    [
        next((use for use, verbs in enumerate(_USES) if verb in verbs), USES)
        for verb in range(max(Verb) + 1)
    ]
)


class Use(Record):
    """An artifact's effect, an ability or a benefit."""

    verb: Annotated[Array[float], USES, USE_WORDS]
    only: Annotated[Array[float], TYPES, "it reaches only physical, mental or metaphysical evil"]
    amount: Annotated[float, "its amount, out of 9"]


@rule
def describe_use(effect: Effect, out: Use) -> None:
    if effect.verb:
        out.verb[USE_OF[effect.verb]] = 1
        out.amount = effect.amount * (1 / MOST_AMOUNT)
        if effect.target != Target.ANY:
            out.only[effect.target] = 1


@rule
def printed_defeats(effect: Effect) -> int:
    """The cards that an effect defeats if it has the targets."""
    return effect.amount if effect.verb in (Verb.DEFEAT, Verb.DEFEAT_STACK) else 0
