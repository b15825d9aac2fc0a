"""The Quest's terms, its endings, and the pauses between its kingdoms and before a retry."""

from collections.abc import Sequence

from tablezoo.engine import kit

from ..card_set import Scene
from ..rules.state import HEROES, Suit
from . import text
from .explanations import explain, question
from .names import hero_name, ranked

_RETRY = "Defeat: the chapter starts again. Retries left: {}"
_FRAGMENT = "The Fragment of {suit} is recovered"


def terms(scene: Scene) -> dict[str, str]:
    state = scene.state
    restored = "that you began it with" if state.retries_keep_chapter_hearts else "of the start"
    words = {
        "Heart": f"Your life, up to {scene.card_set.max_hearts}. With none left you are defeated.",
        "kingdom, chapter": "One suit's 18 cards. You cross it from its 0 to its Ace.",
        "Fragment": "The prize on each kingdom's Ace. It gives 1 XP, and the last wins the game.",
        "rank, Jack, Queen, King, Joker": "A card's place in its suit, shown in its corner. Only "
        "the 0, 1, 9 and Ace have rules of their own. The deck is listed by rank, not in order.",
        "no effect": "Landing on this card costs nothing more than the move there.",
        "Ace": "The last card of the deck. It gives the Fragment once the 9 is cleared.",
        "cleared": "The 9 is cleared when you land on it with the item that it needs.",
        "explore, exploring": "To draw two cards, and lay them in the free spaces to the right of "
        "your card and below it.",
        "leave play, leaving play": "A move that is always open: lose 1 Heart, and go to the 0, or "
        "to the 1 if it is in play.",
        "Ladder": "From this card you may also climb to the card above, at no cost.",
        "Tunnel": "From this card you may also go to any card in play, for 1 Heart.",
        "Snowflake": "Landing on this card costs 1 Heart, every time. Armour does not help.",
        "needs, penalty": "Without the item that a card needs, you lose the Hearts that it names, "
        "and get none of its rewards.",
        "backtrack": "To be sent back to the card that you came from.",
        "damage": "Hearts that you lose on every landing, less 1 for each piece of armour.",
        "armour": "An item that takes 1 off every card's damage.",
        "item": "What some cards need. It is never used up, and you keep it to the end.",
        "reward": "A card's Hearts, item and XP. It gives them only once, even after a retry.",
        "XP, XP box, bonus": "Experience. Each XP checks a box, and some boxes earn a bonus.",
        "retry, retries": "After a defeat the kingdom is reshuffled, and you start it again. You "
        f"keep your items, and it restores the Hearts {restored}.",
        "flag": "It marks the card that you need next: the item for the 9, the 9, or the Ace.",
    }
    if state.core.players == HEROES:
        words["ally"] = (
            "The other hero. You win or lose together. On one card you share its damage, and say "
            "who takes its rewards."
        )
        words["wait"] = "To stay on a 0, 1, 9 or Ace in place of moving, at no cost."
    for bonus in scene.card_set.bonuses:
        gains = kit.listed(text.rewards(scene, bonus))
        words[bonus.name] = f"A bonus of XP box {bonus.box}, which gives {gains}."
    return words | {
        item.name: _use_of(scene, index) for index, item in enumerate(scene.card_set.items)
    }


def _use_of(scene: Scene, item: int) -> str:
    card_set = scene.card_set
    wanting = [
        card.name
        for suit in Suit
        for card in card_set.kingdom(suit)
        if card.needs and card_set.item_index(card.needs) == item
    ]
    kind = "Armour" if card_set.items[item].armour else "An item"
    return kind + f" that is needed at {kit.listed(wanting)}" * bool(wanting) + "."


def _kingdom(suit: int) -> str:
    return Suit(suit).name.title()


def _last_heart(scene: Scene) -> str:
    state, seats = scene.state, range(scene.state.core.players)
    fallen = [f"{hero_name(scene, s)} on {ranked(scene, state.heroes[s].card)}" for s in seats]
    return (
        f"No Heart was left for {kit.listed(fallen)}, in the Kingdom of {_kingdom(state.kingdom)}"
    )


def why(scene: Scene, story: Sequence[kit.Event]) -> str:
    state = scene.state
    if state.fragments == state.kingdoms:
        return f"The Fragment of {_kingdom(state.kingdom)} was the last one needed."
    found = f"{state.fragments} of {kit.counted(state.kingdoms, 'Fragment')}"
    return f"{_last_heart(scene)}, and no retry either. The quest ends with {found}."


def score_parts(scene: Scene, seat: int, story: Sequence[kit.Event]) -> dict[str, int]:
    state = scene.state
    return {
        f"Fragment of {_kingdom(suit)}": int(suit < state.fragments)
        for suit in range(state.kingdoms)
    }


def pause(scene: Scene, event: kit.Event) -> kit.Pause | None:
    state = scene.state
    if event.wording == _RETRY:
        left = ("no retry is", "1 retry is")[state.retries]
        again = f"The kingdom is reshuffled for another try, after which {left} left."
        return kit.Pause("Defeat", f"{_last_heart(scene)}. {again}")
    if event.wording == _FRAGMENT and state.fragments < state.kingdoms:
        onward = f"Hearts and items carry over to the Kingdom of {_kingdom(state.kingdom + 1)}."
        return kit.Pause(event.text, onward)
    return None


GUIDE = kit.Guide(
    explain=explain, question=question, terms=terms, why=why, score_parts=score_parts, pause=pause
)
