"""The table, and the rules in brief, for people and language models."""

from collections import Counter

from tablezoo.engine import kit

from ..card_set import Scene
from ..rules.dice import die_code
from ..rules.evil import dice_limit
from ..rules.state import EXHAUSTED, FOOTHOLD, GATHERED, HELD, LOCKED, Die
from ..rules.vocabulary import Phase
from .names import (
    ability_words,
    artifact_words,
    die_word,
    evil_words,
    face_word,
    kind_word,
    saint_at,
    type_word,
)

_SUMMARY = """\
Holy Roller is cooperative: the saints win or lose together. Evil cards pile up, and when the \
seventh seal breaks there is a final battle. The team wins if fewer evil cards than players remain.

A turn has three phases. Summon: reveal one evil card, plus one for each broken seal. Copies of an \
evil form a stack. Entry effects fire for every card, and ongoing effects count once per stack. \
Deploy: the active saint fills up to their dice limit from the shared exhausted pool, picks up any \
unspent dice that they want to reroll, and rolls at least one die. Then any saint may place \
unspent dice on evil that still needs those symbols. Placed dice stay locked there. In Summon and \
Deploy, saints may also play artifacts and use abilities. A saint acts until they pass, and the \
phase ends when all have passed in a row. Resolve: {resolve} Then each blank is exhausted \
and draws an artifact. Unspent symbols are kept for later turns.

The artifact deck hides seven seals. Each of the first six summons evil equal to the number of \
players times the broken seals. {clock} In advanced play, a stack that reaches {foothold} cards \
also breaks a seal.

A generic attack pays for any symbol on evil of its type, and is lost if not placed that turn. \
Defeating a card by an effect gives its benefit too, and exhausts the dice on its stack.

In the final battle no more evil comes and its effects stop. Every die, wherever it lies, pays for \
any one symbol, and every artifact in a hand defeats one card. Benefits still apply. The team also \
loses if all dice stay locked on evil for a round with no evil left to come.

Good play spends dice on cheap evil that the team can finish at once, aims artifacts at dear evil \
and tall stacks, and claims benefits while they have targets. Most artifacts defeat several cards \
if played before the seventh seal, and only one after it."""

RULES_SUMMARY = _SUMMARY.format(
    resolve="each fully paid stack loses one card, which gives its benefit, and the stack's dice "
    "are exhausted.",
    clock="So blanks are the game's clock, and every symbol that is wasted is lost for good.",
    foothold="four",
)
RULES_SUMMARY_V1 = _SUMMARY.format(
    resolve="every card that is paid for leaves and gives its benefit, and its dice are exhausted. "
    "Dice may pay for several cards of a stack.",
    clock="Defeated evil is shuffled into a new deck, so every turn brings more and delay does not "
    "pay. The team loses at once if a card is due while every evil card is in play. On the easier "
    "levels the final battle comes at an earlier seal, which the table shows.",
    foothold="five",
)


def _dice_at(scene: Scene, place: int) -> list[Die]:
    dice = (scene.state.dice[index] for index in range(scene.state.dice_count))
    return sorted((die for die in dice if die.place == place), key=die_code)


def _show_dice(scene: Scene, place: int) -> str:
    return ", ".join(die_word(scene, die_code(die)) for die in _dice_at(scene, place))


def _evil_lines(scene: Scene) -> list[str]:
    lines = []
    for kind, evil in enumerate(scene.card_set.evil):
        stack = scene.state.stacks[kind]
        if stack.count == 0:
            continue
        cost = " + ".join(map(face_word, evil.cost))
        line = f"  {stack.count} x {evil.name} ({type_word(evil.type).strip()}): {cost}"
        if stack.dice:
            status = f"needs {stack.missing} more" if stack.missing else "paid"
            if stack.paid_cards > 1 or (stack.paid_cards and stack.missing):
                status = f"{stack.paid_cards} paid" + f", the next {status}" * bool(stack.missing)
            line += f" [{_show_dice(scene, LOCKED + kind)}; {status}]"
        lines.append(". ".join(filter(None, [line, evil_words(evil)])))
    return lines


def shown_limit(scene: Scene, owner: int) -> int:
    """While setting up, the limit is what the saint will have once their dice are chosen."""
    if scene.state.core.turns == 0:
        return saint_at(scene, owner).dice
    return dice_limit(scene.state, scene.cards, owner)


def _saint_lines(scene: Scene, owner: int, seat: int | None) -> list[str]:
    saint, card = scene.state.saints[owner], saint_at(scene, owner)
    limit = shown_limit(scene, owner)
    notes = [ability_words(card) + ", used" * saint.ability_used]
    notes += [] if card.gains_dice else ["cannot gain dice"]
    lines = [
        f"player_{owner}, {card.name}: {'; '.join(notes)}",
        f"  dice (limit {limit}): {_show_dice(scene, HELD + owner) or 'none'}",
    ]
    seen = kit.cards_in(saint.hand, seat)
    for kind, copies in Counter(seen).items():
        artifact = scene.card_set.artifacts[kind]
        lines.append(f"  {copies} x {artifact.name}: {artifact_words(artifact)}")
    if hidden := saint.hand.size - len(seen):
        lines.append(f"  {hidden} x unseen artifact")
    return lines


def text(scene: Scene, seat: int | None) -> str:
    state, card_set = scene.state, scene.card_set
    phase = Phase(state.phase).name.replace("_", " ").title()
    when = f"Turn {state.core.turns}, player_{state.active}, {phase}"
    foothold = f", at {state.foothold} cards" * (state.foothold != FOOTHOLD)
    advanced = f" (advanced play{foothold})"
    lines = [
        f"{when if state.core.turns else 'Setting up'}. Seals broken: {state.seals} of "
        + f"{state.last_seal}{advanced * state.advanced}",
        f"Decks: {state.evil_deck.size} evil, {state.artifact_deck.size} artifacts and seals",
        f"Evil in play: {state.evil_left} (at most {state.core.players - 1} may remain at the end)",
        *_evil_lines(scene),
    ]
    for owner in range(state.core.players):
        lines += _saint_lines(scene, owner, seat)
    if state.phase == Phase.FINAL_BATTLE:
        lines.append(f"Generic dice: {len(_dice_at(scene, GATHERED))}")
    else:
        pool = Counter(kind_word(scene, die.kind) for die in _dice_at(scene, EXHAUSTED))
        faces = (f"{die.name} ({', '.join(map(face_word, die.faces))})" for die in card_set.dice)
        lines += [
            f"Exhausted dice: {kit.tallied(pool.items())}",
            f"Kinds of dice: {'; '.join(faces)}",
        ]
    discards = {card.name: state.discards[kind] for kind, card in enumerate(card_set.artifacts)}
    return "\n".join([*lines, f"Discarded artifacts: {kit.tallied(discards.items())}"])
