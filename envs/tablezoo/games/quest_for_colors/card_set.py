"""The card set as owners type it, and how it is packed for the rules."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from tablezoo.engine import kit

from .options import LEVELS, Options, OptionsV1
from .rules.state import (
    ACE,
    BONUSES,
    ITEMS,
    MAX_DAMAGE,
    MAX_HEARTS,
    NINE,
    NO_ITEM,
    RANK_NAMES,
    XP_BOXES,
    ZERO,
    Cards,
    State,
    Suit,
)

Rank = Annotated[int, BeforeValidator(lambda typed: kit.index_of(str(typed), RANK_NAMES, "rank"))]
Amount = Annotated[int, Field(ge=0, le=MAX_DAMAGE)]


class ItemEntry(kit.Model):
    name: kit.Name
    armour: bool = False


class HeroEntry(kit.Model):
    hearts: int = Field(ge=1, le=MAX_HEARTS)
    items: tuple[kit.Name, ...] = ()


class BonusEntry(kit.Model):
    name: kit.Name
    box: int = Field(ge=1, le=XP_BOXES)
    hearts: Amount = 0
    item: kit.Name | None = None

    @model_validator(mode="after")
    def _gives_something(self) -> Self:
        if not self.hearts and not self.item:
            raise ValueError("this bonus gives nothing. Add hearts or an item.")
        return self


class CardEntry(kit.Model):
    rank: Rank
    name: kit.Name
    needs: kit.Name | None = None
    penalty: Amount = 0
    backtrack: bool = False
    damage: Amount = 0
    hearts: Amount = 0
    item: kit.Name | None = None
    xp: Amount = 0
    ladder: bool = False
    snowflake: bool = False
    tunnel: bool = False

    @model_validator(mode="after")
    def _suits_its_rank(self) -> Self:
        if self.rank == ZERO and any((self.needs, self.damage, self.hearts, self.item, self.xp)):
            raise ValueError("a 0 card carries only icons. Move its effects to another card.")
        if self.rank == NINE and not self.needs:
            raise ValueError('a 9 is cleared with an item. Add needs = "ITEM".')
        if self.rank == ACE and self.needs:
            raise ValueError("an Ace needs the 9 cleared and nothing else. Remove needs.")
        if (self.penalty or self.backtrack) and not self.needs and self.rank != ACE:
            raise ValueError(
                "penalty and backtrack follow a failed condition. Add needs, or use damage."
            )
        return self


class CardSet(kit.CardSetModel):
    max_hearts: int = Field(ge=1, le=MAX_HEARTS)
    items: tuple[ItemEntry, ...]
    alec: HeroEntry
    mia: HeroEntry
    bonuses: tuple[BonusEntry, ...] = ()
    hearts: tuple[CardEntry, ...]
    clovers: tuple[CardEntry, ...]
    diamonds: tuple[CardEntry, ...]
    spades: tuple[CardEntry, ...]

    def kingdom(self, suit: int) -> list[CardEntry]:
        """A kingdom's cards by rank."""
        return sorted(getattr(self, kit.word(Suit(suit))), key=lambda card: card.rank)

    def item_index(self, name: str | None) -> int:
        names = [item.name for item in self.items]
        return NO_ITEM if name is None else kit.index_of(name, names, "item")

    def item_bits(self, names: tuple[str, ...]) -> int:
        return sum({1 << self.item_index(name) for name in names})

    def card_names(self) -> list[str]:
        return [card.name for suit in Suit for card in self.kingdom(suit)]

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        for entries, capacity, what in (
            (self.items, ITEMS, "items"),
            (self.bonuses, BONUSES, "bonuses"),
        ):
            kit.check_capacity(len(entries), capacity, what, entries[-1].name if entries else "")
        kit.check_unique((item.name for item in self.items), "item")
        for box in range(1, XP_BOXES + 1):
            names = (bonus.name for bonus in self.bonuses if bonus.box == box)
            kit.check_unique(names, f"in XP box {box}, the bonus")
        for who, hero in (("alec", self.alec), ("mia", self.mia)):
            if hero.hearts > self.max_hearts:
                raise ValueError(f"{who} starts with more than max_hearts. Raise max_hearts.")
        for owner, name in self._item_references():
            try:
                self.item_index(name)
            except ValueError as error:
                raise ValueError(f"{owner}: {error}") from None
        for suit in Suit:
            self._check_ranks(suit)
            self._check_nine_can_be_cleared(suit)
        kit.check_unique(self.card_names(), "card")
        return self

    def _item_references(self) -> Iterator[tuple[str, str | None]]:
        yield from (("alec", name) for name in self.alec.items)
        yield from (("mia", name) for name in self.mia.items)
        yield from ((f"bonus {bonus.name!r}", bonus.item) for bonus in self.bonuses)
        for suit in Suit:
            for card in self.kingdom(suit):
                yield from (
                    (f"{kit.word(suit)} {card.name!r}", name) for name in (card.needs, card.item)
                )

    def _check_ranks(self, suit: Suit) -> None:
        for rank, label in enumerate(RANK_NAMES):
            names = [repr(card.name) for card in self.kingdom(suit) if card.rank == rank]
            if not names:
                raise ValueError(f"{kit.word(suit)} has no card of rank {label}. Add one.")
            if len(names) > 1:
                raise ValueError(
                    f"{kit.word(suit)}: {' and '.join(names)} share the rank {label}. Keep one."
                )

    def source_of(self, suit: int, item: int) -> int:
        """The rank that gives an item before the chapter's end; one with no condition if any."""
        givers = [card for card in self.kingdom(suit)[:ACE] if self.item_index(card.item) == item]
        return min(givers, key=lambda card: bool(card.needs)).rank if givers else kit.NO_CARD

    def _check_nine_can_be_cleared(self, suit: Suit) -> None:
        kingdom = self.kingdom(suit)
        always_held = self.item_bits(self.alec.items) & self.item_bits(self.mia.items)
        card, asked = kingdom[NINE], {NINE}
        while card.needs and not always_held >> self.item_index(card.needs) & 1:
            source = self.source_of(suit, self.item_index(card.needs))
            if source == kit.NO_CARD or source in asked:
                raise ValueError(
                    f"{kit.word(suit)} {card.name!r} needs {card.needs!r}, which cannot be found "
                    f"first, so the 9 cannot be cleared. Give it on another card of this kingdom."
                )
            card = kingdom[source]
            asked.add(source)


Scene = kit.Scene[State, Cards, CardSet, Options]


def configure(scene: Scene) -> None:
    state, options = scene.state, scene.options
    state.kingdoms = options.kingdoms
    state.retries = options.difficulty
    _pack_sheets(scene.card_set, scene.cards)
    for seat in range(options.players):
        state.core.roles[seat] = options.hero ^ seat
        state.heroes[seat].retry_hearts = scene.cards.starting_hearts[options.hero ^ seat]
    for suit in Suit:
        _pack_kingdom(scene.card_set, suit, scene.cards)


def configure_v1(scene: Scene) -> None:
    configure(scene)
    assert isinstance(scene.options, OptionsV1)
    state, level = scene.state, LEVELS[scene.options.level]
    state.repeats_cost_hearts = state.retries_keep_chapter_hearts = True
    state.kingdoms = min(state.kingdoms, level.kingdoms)
    for seat in range(scene.options.players):
        hero = state.heroes[seat]
        hero.retry_hearts = min(hero.retry_hearts + level.extra_hearts, scene.cards.max_hearts)


def _pack_sheets(card_set: CardSet, cards: Cards) -> None:
    cards.max_hearts = card_set.max_hearts
    cards.armour = card_set.item_bits(tuple(item.name for item in card_set.items if item.armour))
    for role, hero in enumerate((card_set.alec, card_set.mia)):
        cards.starting_hearts[role] = hero.hearts
        cards.starting_items[role] = card_set.item_bits(hero.items)
    for index, bonus in enumerate(card_set.bonuses):
        _pack(card_set, bonus, cards.bonuses[index])


def _pack_kingdom(card_set: CardSet, suit: Suit, cards: Cards) -> None:
    for index in range(len(card_set.items)):
        cards.source[suit][index] = card_set.source_of(suit, index)
    for entry in card_set.kingdom(suit):
        card = cards.kingdoms[suit][entry.rank]
        _pack(card_set, entry, card)
        if card.needs != NO_ITEM and entry.rank != NINE:
            with_item = card.hearts + card.xp + (card.item != NO_ITEM) - card.damage
            cards.at_stake[suit][card.needs] += max(0, with_item + card.penalty + card.backtrack)
        for index, item in enumerate(card_set.items):
            cards.at_stake[suit][index] += item.armour and card.damage > 0


def _pack(card_set: CardSet, entry: kit.Model, record: Any) -> None:
    for key, value in entry:
        if key not in ("name", "rank"):
            setattr(record, key, card_set.item_index(value) if key in ("needs", "item") else value)
