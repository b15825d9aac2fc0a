"""What is printed on a card, in place of its number."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, rule

from ..rules.state import COLOURS, RANKS, ROYAL_ROW, Card, CardType, Pick, State, colours_on
from .scales import soft


class CardFacts(Record):
    ranks: Annotated[
        Array[float], RANKS, "1 for its rank, or each that it hits: Accord, 1 to 5, Tower to Duke"
    ]
    colours: Annotated[
        Array[float],
        COLOURS,
        "1 for each of grey, blue, green, red, yellow, purple and orange that it shows; once it "
        "is turned, -1 for a second colour on its lower field",
    ]
    points: Annotated[float, "half at 6"]
    royal: Annotated[float, "1 for a Royal"]
    shadow: Annotated[float, "1 for a Shadow"]
    fate: Annotated[float, "1 for a Fate card"]
    aegis: Annotated[float, "1 for an Aegis"]
    armageddon: Annotated[
        float, "for an Armageddon card, the cards that it takes a court, half at 1"
    ]
    picks_lowest: Annotated[float, "1 if it takes the lowest of its ranks"]
    picks_highest: Annotated[float, "1 if it takes the highest"]
    passes_left: Annotated[float, "1 if the card taken goes to the next seat"]
    draws: Annotated[float, "1 if those who lose a card may draw one"]


@rule
def describe_card(state: State, card: Card, out: CardFacts) -> None:
    if card.type == CardType.COURT:
        out.ranks[card.rank] = 1
        _flag(out.colours, colours_on(card))
        out.points = soft(card.points[state.expansion], 6)
        out.royal = 1.0 if card.tier == ROYAL_ROW else 0.0
        out.shadow = 1.0 if card.shadow else 0.0
        return
    _flag(out.ranks, card.targets)
    out.fate = 1.0 if card.type == CardType.FATE else 0.0
    out.aegis = 1.0 if card.type == CardType.AEGIS else 0.0
    if card.type == CardType.ARMAGEDDON:
        out.armageddon = soft(card.count, 1)
        out.picks_lowest = 1.0 if card.pick == Pick.LOWEST else 0.0
        out.picks_highest = 1.0 if card.pick == Pick.HIGHEST else 0.0
        out.passes_left = 1.0 if card.passes_left else 0.0
        out.draws = 1.0 if card.draws else 0.0


@rule
def describe_turned_card(state: State, card: Card, way: int, out: CardFacts) -> None:
    describe_card(state, card, out)
    kit.clear(out.colours)
    out.colours[card.face[way] & 7] = -1
    out.colours[card.face[way] >> 3] = 1


@rule
def _flag(columns: Array[float], bits: int) -> None:
    while bits:
        columns[kit.lowest_bit(bits)] = 1
        bits &= bits - 1
