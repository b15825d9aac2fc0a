"""Roil's terms, its endings, and the pause between two hands."""

from collections.abc import Sequence

from tablezoo.engine import kit

from ..card_set import Scene
from ..rules.scoring import bonus_for, is_complete, score
from ..rules.state import DRAWN, HAND_LIMIT, SMALLEST_COURT
from .explanations import explain, question

_HAND_SCORED = "{seat} scores {} in court, for a total of {}"


def terms(scene: Scene) -> dict[str, str]:
    cards = scene.cards
    words = {
        "court": f"A player's grid of cards, with one rank in each row. It starts with "
        f"{SMALLEST_COURT} connected cards, and touching edges must have one colour.",
        "complete": f"A court with {cards.royals_needed} Royals and {cards.rows_needed} minor "
        f"rows, the lowest being the 1s. It ends the hand and earns {cards.completion_bonus} "
        f"points, and {cards.perfect_bonus} more if it has every rank from 1 to King.",
        "Royal": "A Tower (T, 6 points), Prince (P, 7), Queen (Q, 8), King (K, 9) or Duke (D, 10). "
        "All Royals share the top row.",
        "minor": "A card of rank 1 to 5. It scores its rank.",
        "peasant": "A card of rank 1 to 3.",
        "Accord": "A card with two rings that lies between two Royals and joins their colours. It "
        "scores nothing. At the open end of a row, a Royal has to follow it at once.",
        "Shadow": "An all-grey card. Lay it as a wild card, or spend it to steal.",
        "grey": "The wild colour. Touching grey fields take the first colour that reaches them.",
        "steal": "To spend a Shadow and take a card of lower rank from another court.",
        "Fate, strike": "A card that strikes one card of a named rank in any court, your own "
        "included, and discards it.",
        "threatened": "A Fate or Armageddon card is about to hit this court, at each bolt.",
        "collapse": f"A court that loses a card keeps one connected group of {SMALLEST_COURT} or "
        "more. With no such group it collapses, and its cards return to its owner's hand.",
        "skip, skipped": "A new row goes above or below the whole court, so a rank left out "
        "between two rows can never be laid.",
        "follow": f"A new court needs {SMALLEST_COURT} cards at once, and an Accord a Royal on "
        "each side. Until then, you can do nothing but lay the next card.",
        "banked": "Points that can no longer be lost: earlier hands, and a complete court's bonus.",
        "reshuffle": "When the draw pile is empty, the discards become a new one. After "
        f"{cards.reshuffles} reshuffles, an empty pile ends the hand.",
        "end turn": f"You discard down to {HAND_LIMIT} cards, and the next player draws {DRAWN}.",
        "way up, ways up": "A card of two colours can be turned. The colour named first is on its "
        "top and left edges.",
    }
    if scene.state.expansion:
        words["Armageddon"] = (
            "A card that hits every court, your own too. Each owner chooses what to give up."
        )
        words["Aegis, shield"] = "A card that answers a Fate or Armageddon and shields one court."
    return words


def _why_the_hand_ended(scene: Scene) -> str:
    seats = range(scene.state.core.players)
    complete = [f"player_{s}" for s in seats if is_complete(scene.cards, scene.state.courts[s])]
    if not complete:
        return "The draw pile ran out for the last time."
    return f"{kit.listed(complete)} completed {'their courts' if complete[1:] else 'a court'}."


def why(scene: Scene, story: Sequence[kit.Event]) -> str:
    best = max(score(scene.state, scene.cards, seat) for seat in range(scene.state.core.players))
    return f"{_why_the_hand_ended(scene)} The highest total wins, and that is {best}."


def score_parts(scene: Scene, seat: int, story: Sequence[kit.Event]) -> dict[str, int]:
    state, court = scene.state, scene.state.courts[seat]
    # A bonus is banked only as the hand ends, which a forfeit may forestall.
    scored = bool(story) and story[-1].wording == _HAND_SCORED
    bonus = bonus_for(scene.cards, court.ranks) * (scored and is_complete(scene.cards, court))
    earlier = {"Earlier hands": state.banked[seat] - bonus} if state.hands_played else {}
    return {**earlier, "Cards in court": court.points, "Complete court": bonus}


def pause(scene: Scene, event: kit.Event) -> kit.Pause | None:
    state, number = scene.state, scene.state.hands_played + 1
    all_scored = event.wording == _HAND_SCORED and event.values[0] == state.core.players - 1
    if not all_scored or number == state.hands_to_play:
        return None
    reason = f"{_why_the_hand_ended(scene)} These points are banked, and all cards are dealt anew."
    return kit.Pause(f"Hand {number} of {state.hands_to_play} is over", reason)


GUIDE = kit.Guide(
    explain=explain, question=question, terms=terms, why=why, score_parts=score_parts, pause=pause
)
