"""Holy Roller's terms, its endings, and the pause before the final battle."""

from collections.abc import Sequence

from tablezoo.engine import kit

from ..card_set import Scene
from ..rules.vocabulary import Phase, Target
from . import names
from .explanations import explain, question

_FINAL_BATTLE = "The final battle begins: {} dice against {} evil"


def terms(scene: Scene) -> dict[str, str]:
    state = scene.state
    several = "Dice may pay for several of its cards in a turn."
    one = "Dice defeat at most one of its cards in a turn."
    words = {
        "evil": "The cards that the team must defeat. Each shows the symbols that dice must pay.",
        "type, Physical, Mental, Metaphysical": "Evil is Physical, Mental or Metaphysical. Many "
        "effects reach only one type.",
        "stack": f"All copies of one evil. {several if state.dice_defeat_several else one}",
        "active saint": "The saint whose turn it is. Only they roll, but every saint may act.",
        "Summon": "A turn's first phase: 1 evil card is revealed, and 1 more for each broken seal.",
        "Deploy": "The second phase: the active saint rolls, and then all may place dice on evil.",
        "Resolve": "The last phase: evil that is paid for is defeated, evil with a Resolve effect "
        "acts, and each blank draws from the artifact deck.",
        "symbol, Song, Prayer, Sword, Garment, Relic, Potion": "A die may show a Song, Prayer, "
        "Symbol, Sword, Garment, Relic or Potion. It pays for the same on evil, and waits for a "
        "later turn if it is not placed.",
        "blank": "A face with no symbol. In Resolve its die is exhausted, and its holder draws "
        "from the artifact deck.",
        "attack, generic": "A die that pays for any symbol on evil of its type, or if generic on "
        "any evil. It is lost if it is not placed in that turn.",
        "unspent": "A die that a saint holds, and has not placed.",
        "unrolled": "A die that waits to be rolled. It shows an hourglass.",
        "locked": "A die on evil. It comes back only when that evil is defeated.",
        "no use": "This die pays for nothing where it lies, but is locked there all the same.",
        "stolen": "Taken by one evil from another, on which the die was locked.",
        "exhaust, exhausted pool": "Used dice go to this shared pool. The active saint takes dice "
        "from it, up to their limit.",
        "limit": "The most dice that a saint may hold when they roll. Some evil makes it lower.",
        "entry": "An effect that happens each time a copy of this evil is revealed.",
        "ongoing": "An effect that lasts while this evil is in play, once for the whole stack.",
        "benefit": "What the team gains each time it defeats a copy of this evil.",
        "vanquished": "Defeated, and discarded.",
        "artifact": "A card that you play once for its effect. In the final battle each one "
        "defeats a single evil card instead.",
        "ability, silenced": "A saint's own power, for once in each turn or round. While evil "
        "has silenced it, it cannot be used.",
        "swap": "To let two locked dice on different evil change places.",
        "setting up": "Before the first turn, each saint chooses the kinds of their dice.",
        "round": "One turn for each saint.",
        "seal, wave": "Seven hide in the artifact deck. One that is drawn brings a wave of "
        f"evil. Number {state.last_seal} starts the final battle.",
        "final battle, gathered": "The end of the game. All dice are gathered, and each pays for "
        f"any symbol. The team wins if at most {state.core.players - 1} evil is left.",
    }
    if state.empty_deck_loses:
        words["evil deck"] = "The team loses at once if an evil card is due and none is left."
    if not state.open_hands:
        words["unseen"] = "An artifact in another saint's hand, which only they know."
    if state.advanced:
        words["advanced, foothold"] = f"A stack that reaches {state.foothold} cards breaks a seal."
    for die in scene.card_set.dice:
        words[die.name] = f"A kind of die. Its faces: {names.faces_words(die)}."
    return words


def why(scene: Scene, story: Sequence[kit.Event]) -> str:
    state = scene.state
    if state.reveals:
        return "An evil card was due, and none was left to turn over."
    if state.phase != Phase.FINAL_BATTLE:
        return "Every die was locked on evil, and a whole round could free none."
    return (
        f"The final battle left {kit.counted(state.evil_left, 'evil card')} in play, "
        f"and a win allows at most {state.core.players - 1}."
    )


def score_parts(scene: Scene, seat: int, story: Sequence[kit.Event]) -> dict[str, int]:
    stacks = list(zip(scene.card_set.evil, scene.state.stacks, strict=False))
    return {
        f"{names.type_word(target)}evil left": -sum(s.count for e, s in stacks if e.type == target)
        for target in range(Target.ANY)
    }


def pause(scene: Scene, event: kit.Event) -> kit.Pause | None:
    if event.wording != _FINAL_BATTLE:
        return None
    state = scene.state
    return kit.Pause(
        "The last seal is broken",
        f"The final battle begins. All {state.dice_count} dice are gathered, and each pays for any "
        f"symbol. Each artifact defeats one card. Of {state.evil_left} evil, at most "
        f"{state.core.players - 1} may be left.",
    )


GUIDE = kit.Guide(
    explain=explain, question=question, terms=terms, why=why, score_parts=score_parts, pause=pause
)
