"""The deck and the quests as users write them, and how they are packed for the rules."""

from collections import Counter
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from tablezoo.engine import kit

from .options import Options
from .rules.components import (
    CARD_KINDS,
    DECK,
    ITEM_SUPPLY,
    NONE,
    PERSISTENT_EFFECTS,
    QUESTS,
    Effect,
    Item,
    Suit,
)
from .rules.state import Cards, State

# Six hands, three supporters and five orders are dealt before the first turn.
_FEWEST_CARDS = 26
_ACTIVATED = (Effect.DOMINANCE, Effect.SPY)
_UNCRAFTABLE = (Effect.AMBUSH, *_ACTIVATED)

_Symbols = Annotated[int, Field(ge=0, le=4)]
_Suit = Annotated[Suit, kit.ByName("suit")]
_Item = Annotated[Item, kit.ByName("item")]


class Cost(kit.Model):
    fox: _Symbols = 0
    rabbit: _Symbols = 0
    mouse: _Symbols = 0
    any: _Symbols = 0

    def symbols(self) -> tuple[int, ...]:
        return self.fox, self.rabbit, self.mouse, self.any


class CardEntry(kit.Model):
    name: kit.Name
    suit: _Suit
    effect: Annotated[Effect, kit.ByName("effect")]
    copies: int = Field(default=1, ge=0, le=DECK)
    cost: Cost = Cost()
    item: _Item | None = None
    points: int = Field(default=0, ge=0, le=9)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        effect = kit.word(self.effect)
        if self.effect in _UNCRAFTABLE and any(self.cost.symbols()):
            raise ValueError(f"{effect} cards cannot be crafted. Remove the cost.")
        if self.effect not in _UNCRAFTABLE and not any(self.cost.symbols()):
            raise ValueError("a card that is crafted needs a cost. Add one, such as { fox = 1 }.")
        if self.effect == Effect.ITEM and (self.item is None or not ITEM_SUPPLY[self.item]):
            supplied = ", ".join(kit.word(item) for item in Item if ITEM_SUPPLY[item])
            raise ValueError(
                f"an item card needs an item from the supply. Choose from: {supplied}."
            )
        if self.effect != Effect.ITEM and (self.item is not None or self.points):
            raise ValueError(f"only item cards have an item and points, not {effect}. Remove them.")
        if self.effect == Effect.FAVOR and self.suit == Suit.BIRD:
            raise ValueError("a favor clears the clearings of its suit. Use fox, rabbit or mouse.")
        return self


class QuestEntry(kit.Model):
    name: kit.Name
    suit: _Suit
    items: tuple[_Item, ...] = Field(min_length=2, max_length=2)

    @model_validator(mode="after")
    def _in_a_clearing(self) -> Self:
        if self.suit == Suit.BIRD:
            raise ValueError("a quest is done in a clearing of its suit. Use fox, rabbit or mouse.")
        return self

    @property
    def label(self) -> str:
        return f"{self.name} ({kit.word(self.suit)})"


class CardSet(kit.CardSetModel):
    cards: Annotated[tuple[CardEntry, ...], kit.WITH_COPIES, Field(min_length=1)]
    quests: tuple[QuestEntry, ...] = ()

    @model_validator(mode="after")
    def _fits(self) -> Self:
        kit.check_unique(self.labels, "card")
        kit.check_unique((quest.label for quest in self.quests), "quest")
        kit.check_capacity(len(self.cards), CARD_KINDS, "kinds of card", self.cards[-1].name)
        kit.check_capacity(len(self.quests), QUESTS, "quests")
        copies: Counter[Effect] = Counter()
        for card in self.cards:
            copies[card.effect] += card.copies
        # Dominance and spy cards are never in one deck together.
        largest = copies.total() - min(copies[effect] for effect in _ACTIVATED)
        kit.check_capacity(largest, DECK, "cards in the deck")
        always = copies.total() - sum(copies[effect] for effect in (*_ACTIVATED, Effect.FAVOR))
        if always < _FEWEST_CARDS:
            raise ValueError(
                f"the deck needs {_FEWEST_CARDS} cards besides dominance, spy and favor cards, "
                f"and has {always}. Add copies."
            )
        self._check_one_per_suit()
        return self

    def _check_one_per_suit(self) -> None:
        """Two of one suit could be swapped for each other without end."""
        seen: set[tuple[Effect, Suit]] = set()
        for card in self.cards:
            if card.effect in _ACTIVATED and (card.copies > 1 or (card.effect, card.suit) in seen):
                raise ValueError(
                    f"{card.name!r} makes a second {kit.word(card.suit)} {kit.word(card.effect)} "
                    "card. Keep one of each suit."
                )
            seen.add((card.effect, card.suit))

    @cached_property
    def labels(self) -> list[str]:
        """Each card's name, with its suit where several cards share the name."""
        uses = Counter(kit.fold(card.name) for card in self.cards)
        return [
            card.name if uses[kit.fold(card.name)] == 1 else f"{card.name} ({kit.word(card.suit)})"
            for card in self.cards
        ]


Scene = kit.Scene[State, Cards, CardSet, Options]


def configure(scene: Scene) -> None:
    _pack(scene.card_set, scene.cards)
    setting, options = scene.state.setting, scene.options
    setting.factions = options.faction_bits()
    setting.law = options.rules == "law"
    setting.campaign = options.campaign
    for index, character in enumerate([*options.characters, NONE, NONE][:2]):
        setting.characters[index] = character


def _pack(card_set: CardSet, cards: Cards) -> None:
    for index, entry in enumerate(card_set.cards):
        card = cards.kinds[index]
        card.suit, card.effect, card.copies = entry.suit, entry.effect, entry.copies
        card.item, card.points = entry.item or 0, entry.points
        card.symbols = sum(entry.cost.symbols())
        for suit, count in enumerate(entry.cost.symbols()):
            card.cost[suit] = count
        cards.of_suit[entry.suit] |= 1 << index
        cards.with_effect[entry.effect] |= 1 << index
        if entry.effect < PERSISTENT_EFFECTS:
            cards.persistent |= 1 << index
    cards.quest_count = len(card_set.quests)
    for index, given in enumerate(card_set.quests):
        quest = cards.quests[index]
        quest.suit = given.suit
        quest.first, quest.second = given.items
