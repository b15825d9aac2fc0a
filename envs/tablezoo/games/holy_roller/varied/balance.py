"""Set a draft's numbers so that the script is expected to win a little under half of its games.

The estimate is linear in counts made from the cards, and no game is played. It uses only the
arithmetic that gives the same result on every machine: `math.fsum`, and the four operations.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle

from .draft import PLAYER_COUNTS, TYPES, Card, Draft
from .weights import WEIGHTS

# The probit of a win rate of 42%, which lies midway between those of 10% and 80%.
TARGET = -0.21
_MOST_COPIES, _MOST_CARDS = 15, 160
_WEAKEST, _STRONGEST = 2, 8
# Artifacts are set for a lone saint, with a deck this far along from the hardest to the easiest.
# More saints face larger waves, and get an easier deck.
_SOLO_DECK = 0.12


def balance(cards: Draft, target: Callable[[], float] = lambda: TARGET) -> None:
    """Choose the artifacts' amounts for all players, and then a deck of evil for each number."""
    decks = list(_decks(cards))

    def with_deck(deck: list[int], players: int) -> float:
        for card, copies in zip(cards.rewarding + cards.dear, deck, strict=True):
            card["copies"][players - 1] = copies
        return estimate(cards, players)

    def with_amounts(amounts: list[int]) -> float:
        for effect, amount in zip(_defeats(cards), amounts, strict=True):
            effect["amount"] = amount
        return with_deck(decks[int(_SOLO_DECK * len(decks))], 1)

    _settle(_amounts(cards), with_amounts, target())
    for players in PLAYER_COUNTS:
        _settle(decks, partial(with_deck, players=players), target())


def _settle(steps: list[list[int]], take: Callable[[list[int]], float], target: float) -> None:
    """Take the step that comes nearest to the target. Each is easier than the one before."""
    above = bisect_left(steps, target, key=take)
    take(min(steps[max(above - 1, 0) : above + 1], key=lambda step: abs(take(step) - target)))


def _defeats(cards: Draft) -> list[Card]:
    return [card["effect"] for card in cards.artifacts if "defeat" in card["effect"]["verb"]]


def _amounts(cards: Draft) -> list[list[int]]:
    """The artifacts' amounts from weak to strong, one at a time, keeping their differences."""
    drawn = [effect["amount"] for effect in _defeats(cards)]
    return [
        [
            min(max(amount + shift + (index < raised), _WEAKEST), _STRONGEST)
            for index, amount in enumerate(drawn)
        ]
        for shift in range(-3, 5)
        for raised in range(len(drawn))
    ]


def _decks(cards: Draft) -> Iterator[list[int]]:
    """The copies of the rewarding and the dear evil, from hard to easy, one card at a time."""
    rewarding, dear = len(cards.rewarding), len(cards.dear)
    deck = [0] * rewarding + [42 // dear] * dear
    others = sum(card["copies"][0] for card in cards.evil) - rewarding - dear
    added, removed = cycle(range(rewarding)), cycle(range(rewarding, rewarding + dear))
    for step in range(rewarding * _MOST_COPIES):
        if others + sum(deck) == _MOST_CARDS:
            return
        deck[next(added)] += 1
        yield [*deck]
        if step % 4 == 3:
            deck[next(removed)] -= 1
            yield [*deck]


def estimate(cards: Draft, players: int) -> float:
    """The probit of the script's win rate."""
    terms = count_terms(cards, players).items()
    return math.fsum(WEIGHTS[name][players - 1] * value for name, value in terms)


def _label(effect: Card) -> str:
    """An effect that reaches one type of evil is worth less than one that reaches all."""
    typed = "target" in effect and "defeat" in effect["verb"]
    return str(effect["verb"] + "_typed" * typed)


def count_terms(cards: Draft, players: int) -> dict[str, float]:
    """What the estimate weighs. Most terms are amounts for each evil card that will come."""
    blanks = [die["faces"].count("blank") for die in cards.dice]
    blank = sum(blanks) / (6 * len(blanks))
    gains = sum(card["copies"] for card in cards.artifacts if card["effect"]["verb"] == "gain_die")
    start = sum(saint.get("dice", 2) for saint in cards.saints) / len(cards.saints)
    draws = 7 * (sum(card["copies"] for card in cards.artifacts) + 8) / 8
    turns = draws / (blank * (start + gains / (2 * players)))
    arrivals = 21 * players + 4 * turns
    symbols = draws * (1 - blank) / blank / arrivals

    terms: dict[str, float] = defaultdict(float)
    terms["constant"], terms["brevity"], terms["symbols"] = 1, 100 / arrivals, symbols
    terms["gains"], terms["starting_dice"] = gains / 4, start
    terms["kinds_of_dice"], terms["uneven_blanks"] = len(blanks), blank * 6 - min(blanks)
    faces = Counter(face for die in cards.dice for face in die["faces"])
    terms["kinds_of_symbols"] = len(faces)
    for card in cards.artifacts:
        effect = card["effect"]
        amount = effect.get("amount", 1)
        if effect["verb"] != "gain_die":
            terms[f"artifact_{_label(effect)}"] += card["copies"] * amount / arrivals
        if effect["verb"] == "defeat_stack":
            terms["artifact_tall_stack"] += card["copies"] * amount * amount / (5 * arrivals)
    for saint in cards.saints:
        if ability := saint.get("ability"):
            terms[f"ability_{_label(ability)}"] += ability.get("amount", 1) / len(cards.saints)
    terms["draws"] = draws / 40
    total = sum(card["copies"][players - 1] for card in cards.evil)
    deck = [(card, card["copies"][players - 1] / total) for card in cards.evil]
    for card, share in deck:
        _count_evil(card, share, symbols, faces, terms)
    _count_types(deck, terms)
    return terms


def _count_types(deck: list[tuple[Card, float]], terms: dict[str, float]) -> None:
    """An effect on one type matters by the evil of that type, and by that evil's benefits."""
    cards, defeats = dict.fromkeys(TYPES, 0.0), dict.fromkeys(TYPES, 0.0)
    for card, share in deck:
        cards[card["type"]] += share
        if "defeat" in card.get("benefit", {}).get("verb", ""):
            defeats[card["type"]] += share * card["benefit"].get("amount", 1)
    terms["commonest_type"] = max(cards.values())
    for card, share in deck:
        for trigger in ("ongoing", "benefit"):
            if target := card.get(trigger, {}).get("target"):
                terms[f"{trigger}_reach"] += share * cards[target]
                terms[f"{trigger}_chain"] += share * defeats[target]
                if trigger == "benefit":
                    terms["benefit_own_type"] += share * (target == card["type"])


def _count_evil(
    card: Card, share: float, symbols: float, faces: Counter[str], terms: dict[str, float]
) -> None:
    size = len(card["cost"])
    rarity = math.fsum(2 / faces[symbol] for symbol in card["cost"])
    terms["cost"] += share * size
    terms["fours"] += share * (size == 4)
    terms["singles"] += share * (size == 1)
    terms["singles_paid"] += share * (size == 1) * symbols
    terms["concentration"] += share * share
    for trigger in ("entry", "ongoing", "resolve", "benefit"):
        if effect := card.get(trigger):
            amount = share * effect.get("amount", 1)
            terms[f"{trigger}_{_label(effect)}"] += amount
            if trigger == "ongoing":
                terms[f"has_{effect['verb']}"] += 1
                terms[f"rarity_of_{effect['verb']}"] += share * rarity
            if "defeat" in effect["verb"]:
                terms["benefit_per_symbol"] += amount / rarity
                terms["benefit_cards"] += share
