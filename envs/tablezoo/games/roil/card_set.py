"""A card set as people write it, and its packing for the rules."""

from collections.abc import Iterable
from itertools import accumulate, permutations
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, model_validator

from tablezoo.engine import kit

from .options import Options
from .rules.state import (
    ACCORD,
    DEALT,
    DECK,
    DRAWN,
    DUKE,
    KINDS,
    PIECES,
    RANKS,
    ROYAL_ROW,
    TOWER,
    Card,
    Cards,
    CardType,
    Colour,
    Pick,
    State,
)

RANK_WORDS = ("accord", "1", "2", "3", "4", "5", "tower", "prince", "queen", "king", "duke")
TARGETS: dict[str, Iterable[int]] = {
    **{word: [rank] for rank, word in enumerate(RANK_WORDS)},
    "peasant": range(1, 4),
    "minor": range(1, TOWER),
    "royal": range(TOWER, RANKS),
    "any": range(RANKS),
}


def _rank(typed: Any) -> int:
    return kit.index_of(str(typed), RANK_WORDS, "rank")


def _target(typed: Any) -> str:
    return list(TARGETS)[kit.index_of(str(typed), list(TARGETS), "target")]


def _colours(typed: Any) -> Any:
    return typed.split("/") if isinstance(typed, str) else typed


Rank = Annotated[int, BeforeValidator(_rank), PlainSerializer(RANK_WORDS.__getitem__)]
Colours = Annotated[tuple[Annotated[Colour, kit.ByName("colour")], ...], BeforeValidator(_colours)]
Targets = Annotated[tuple[Annotated[str, BeforeValidator(_target)], ...], kit.COMMA_SEPARATED]


class AnyCard(kit.Model):
    name: kit.Name
    core: int = Field(default=0, ge=0, le=DECK)
    expansion: int = Field(default=0, ge=0, le=DECK)

    @property
    def copies(self) -> int:
        return self.core + self.expansion

    @model_validator(mode="after")
    def _has_copies(self) -> Self:
        if not self.model_fields_set & {"core", "expansion"}:
            raise ValueError("it has no copies. Give it core = 1 or expansion = 1, or remove it.")
        return self

    def pack(self, card: Card) -> None:
        card.copies[0], card.copies[1] = self.core, self.copies


class CourtCard(AnyCard):
    rank: Rank
    colours: Colours
    points: int | None = Field(default=None, ge=0, le=50)

    @property
    def is_shadow(self) -> bool:
        return self.colours == (Colour.GREY,)

    @model_validator(mode="after")
    def _has_its_fields(self) -> Self:
        if len(set(self.colours)) < len(self.colours):
            raise ValueError("a colour appears twice. Name each once.")
        if self.rank == ACCORD and len(self.colours) not in (2, 3):
            raise ValueError('an Accord shows two or three colours, like "blue/green/red".')
        if self.rank != ACCORD and len(self.colours) not in (1, 2):
            raise ValueError('a card shows one or two colours, like "blue" or "blue/green".')
        return self

    def pack(self, card: Card) -> None:
        super().pack(card)
        pairs = list(permutations(self.colours, 2)) or [(self.colours[0], self.colours[0])]
        for way, (upper, lower) in enumerate(pairs):
            card.face[way] = 8 * upper + lower
            card.faces |= 1 << card.face[way]
        card.ways = len(pairs)
        card.rank = self.rank
        card.tier = min(self.rank, ROYAL_ROW)
        card.shadow = self.is_shadow
        card.has_grey = Colour.GREY in self.colours
        card.points[0] = self.rank if self.points is None else self.points
        card.points[1] = 0 if self.is_shadow else card.points[0]


class Fate(AnyCard):
    targets: Targets = Field(min_length=1)

    def pack(self, card: Card) -> None:
        super().pack(card)
        card.type = CardType.FATE
        card.targets = sum({1 << rank for word in self.targets for rank in TARGETS[word]})


class Armageddon(Fate):
    pick: Annotated[Pick, kit.ByName("pick")] = Pick.ANY
    count: Annotated[int, Field(ge=1, le=PIECES)] | Literal["all"] = 1
    passes_left: bool = False
    draws: bool = False

    @model_validator(mode="after")
    def _passes_one(self) -> Self:
        if self.passes_left and self.count != 1:
            raise ValueError("only one card can be passed left. Set count = 1.")
        return self

    def pack(self, card: Card) -> None:
        super().pack(card)
        card.type = CardType.ARMAGEDDON
        card.pick = self.pick
        card.count = PIECES if self.count == "all" else self.count
        card.passes_left = self.passes_left
        card.draws = self.draws


class Aegis(AnyCard):
    def pack(self, card: Card) -> None:
        super().pack(card)
        card.type = CardType.AEGIS


def _if_any(aegis: Aegis | None) -> Aegis | None:
    return aegis if aegis and aegis.copies else None


class Ending(kit.Model):
    royals: int = Field(default=4, ge=1, le=12)
    minor_rows: int = Field(default=3, ge=1, le=5)
    completion_bonus: int = Field(default=10, ge=0, le=100)
    perfect_bonus: int = Field(default=10, ge=0, le=100)
    reshuffles: int = Field(default=4, ge=0, le=10)


class CardSet(kit.CardSetModel):
    court: Annotated[tuple[CourtCard, ...], kit.WITH_COPIES, Field(min_length=1)]
    fate: Annotated[tuple[Fate, ...], kit.WITH_COPIES] = ()
    armageddon: Annotated[tuple[Armageddon, ...], kit.WITH_COPIES] = ()
    aegis: Annotated[Aegis | None, AfterValidator(_if_any)] = None
    ending: Ending = Ending()

    @property
    def cards(self) -> tuple[AnyCard, ...]:
        """Every kind of card, in the order of its number."""
        return (*self.court, *self.fate, *self.armageddon, *([self.aegis] if self.aegis else []))

    @model_validator(mode="after")
    def _fits(self) -> Self:
        kit.check_unique((card.name for card in self.cards), "the card")
        kit.check_capacity(len(self.cards), KINDS, "kinds of card", self.cards[-1].name)
        kit.check_capacity(sum(card.copies for card in self.court), PIECES, "court cards")
        kit.check_capacity(sum(card.copies for card in self.cards), DECK, "cards")
        shadows: dict[int, str] = {}
        for card in self.court:
            if card.is_shadow and shadows.setdefault(card.rank, card.name) != card.name:
                raise ValueError(
                    f"{shadows[card.rank]!r} and {card.name!r} are Shadow cards of one rank. "
                    "Keep one and give it more copies."
                )
        return self


Scene = kit.Scene[State, Cards, CardSet, Options]


def configure(scene: Scene) -> None:
    _pack(scene.card_set, scene.cards)
    state, options = scene.state, scene.options
    state.expansion = int(options.expansion)
    state.house_rule = options.house_rule
    state.hands_to_play = options.hands
    size = sum(card.copies[state.expansion] for card in scene.cards.card)
    if size < (needed := options.players * (DEALT + DRAWN)):
        raise ValueError(
            f"{options.players} players need at least {needed} cards, and the card set "
            f"{scene.card_set.name!r} has {size} with these options. Add copies."
        )


def _pack(card_set: CardSet, cards: Cards) -> None:
    cards.kinds = len(card_set.cards)
    for kind, card in enumerate(card_set.cards):
        card.pack(cards.card[kind])
    for rank in range(DUKE + 1):
        cards.shadow_of[rank] = kit.NO_CARD
    firsts = accumulate((card.copies for card in card_set.court), initial=0)
    for kind, (court_card, first) in enumerate(zip(card_set.court, firsts, strict=False)):
        cards.card[kind].first_piece = first
        for piece in range(first, first + court_card.copies):
            cards.card_of[piece] = kind
        if court_card.is_shadow:
            cards.shadow_of[court_card.rank] = kind
    cards.aegis = cards.kinds - 1 if card_set.aegis else kit.NO_CARD
    ending = card_set.ending
    cards.royals_needed = ending.royals
    cards.rows_needed = ending.minor_rows
    cards.completion_bonus = ending.completion_bonus
    cards.perfect_bonus = ending.perfect_bonus
    cards.reshuffles = ending.reshuffles
