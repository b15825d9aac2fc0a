"""A card set as people type it, and its packing for the rules."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from tablezoo.engine import kit

from .options import LEVELS, Options
from .rules import state as packed
from .rules.state import SEATS
from .rules.vocabulary import Face, Period, Target, Verb, Window

_HARMS = {
    Verb.REVEAL,
    Verb.REMOVE_DIE,
    Verb.STEAL_DIE,
    Verb.REROLL_LOCKED,
    Verb.EXHAUST_DIE,
    Verb.DISCARD,
}
_BOONS = {Verb.DEFEAT, Verb.DEFEAT_STACK, Verb.REMOVE_DIE, Verb.MOVE_DIE, Verb.SWAP_DICE, Verb.DRAW}
_ON_OWN_DICE = {Verb.ATTACK, Verb.BLESS, Verb.REROLL_DIE, Verb.REROLL_ALL, Verb.ROLL_EXTRA}
_NEED_NO_SYMBOL = {Verb.DEFEAT, Verb.DEFEAT_STACK, Verb.ATTACK}

# These limits are what makes every game end: evil never defeats evil, an artifact never brings
# back an artifact, and no ability is sure to remove a blank.
VERBS_OF = {
    "entry": _HARMS,
    "ongoing": {Verb.REVEAL, Verb.LOWER_LIMIT, Verb.SILENCE, Verb.PROTECT},
    "resolve": _HARMS,
    "benefit": _BOONS | {Verb.RECOVER},
    "effect": _BOONS | _ON_OWN_DICE | {Verb.GAIN_DIE},
    "ability": _BOONS | _ON_OWN_DICE - {Verb.ATTACK},
}
_TARGETED = {
    Verb.PROTECT,
    Verb.REMOVE_DIE,
    Verb.STEAL_DIE,
    Verb.MOVE_DIE,
    Verb.DEFEAT,
    Verb.DEFEAT_STACK,
    Verb.ATTACK,
    Verb.BLESS,
}
_UNCOUNTED = {
    Verb.SILENCE,
    Verb.PROTECT,
    Verb.REROLL_LOCKED,
    Verb.ATTACK,
    Verb.REROLL_ALL,
    Verb.GAIN_DIE,
    Verb.SWAP_DICE,
}
# A stack counts its owed benefits in one byte.
_MOST_RECURRING_COPIES = 127 // packed.SEALS


def _for_each_player_count(copies: Any) -> Any:
    if isinstance(copies, str) and "," in copies:
        copies = copies.split(",")
    numbers = copies if isinstance(copies, list | tuple) else [copies] * SEATS
    if any(isinstance(number, bool) for number in numbers):
        raise ValueError("copies takes a number, not true or false.")
    return numbers


Faces = Annotated[tuple[Annotated[Face, kit.ByName("face")], ...], kit.COMMA_SEPARATED]
Copies = Annotated[
    tuple[Annotated[int, Field(ge=0, le=30)], ...],
    Field(min_length=SEATS, max_length=SEATS),
    BeforeValidator(_for_each_player_count),
]
When = Annotated[Window, kit.ByName("phase")]


class Effect(kit.Model):
    verb: Annotated[Verb, kit.ByName("effect")]
    target: Annotated[Target, kit.ByName("target")] = Target.ANY
    amount: int = Field(default=1, ge=1, le=9)

    @model_validator(mode="after")
    def _no_idle_keys(self) -> Self:
        if self.target != Target.ANY and self.verb not in _TARGETED:
            raise ValueError(f"{kit.word(self.verb)} takes no target. Remove it.")
        if self.amount != 1 and self.verb in _UNCOUNTED:
            raise ValueError(f"{kit.word(self.verb)} takes no amount. Remove it.")
        return self


class _Card(kit.Model):
    name: kit.Name

    @model_validator(mode="after")
    def _verbs_suit_their_triggers(self) -> Self:
        for trigger, verbs in VERBS_OF.items():
            effect = getattr(self, trigger, None)
            if effect and effect.verb not in verbs:
                raise ValueError(
                    f"{trigger} cannot be {kit.word(effect.verb)}. "
                    f"Choose from: {', '.join(map(kit.word, sorted(verbs)))}."
                )
            on_own_dice = effect and effect.verb in _ON_OWN_DICE
            if on_own_dice and getattr(self, "when", None) == Window.SUMMON:
                raise ValueError('dice are rolled and changed in Deploy. Write when = "deploy".')
        return self


class Die(kit.Model):
    name: kit.Name
    faces: Faces = Field(min_length=packed.SIDES, max_length=packed.SIDES)

    @model_validator(mode="after")
    def _has_a_blank(self) -> Self:
        if Face.BLANK not in self.faces:
            raise ValueError('a die without a blank breaks no seal. Make one face "blank".')
        return self


class Saint(_Card):
    dice: int = Field(default=2, ge=1, le=6)
    gains_dice: bool = True
    ability: Effect | None = None
    once_per: Annotated[Period, kit.ByName("period")] = Period.ROUND
    price: int = Field(default=0, ge=0, le=6)
    when: When = Window.ANY


class Evil(_Card):
    type: Annotated[Target, kit.ByName("type")]
    cost: Faces = Field(min_length=1, max_length=packed.MAX_COST)
    copies: Copies
    entry: Effect | None = None
    ongoing: Effect | None = None
    resolve: Effect | None = None
    benefit: Effect | None = None

    @model_validator(mode="after")
    def _is_one_evil(self) -> Self:
        if self.type == Target.ANY:
            raise ValueError("an evil has one type. Choose from: physical, mental, metaphysical.")
        if Face.BLANK in self.cost:
            raise ValueError("a blank pays for nothing. Remove it from the cost.")
        return self


class Artifact(_Card):
    copies: int = Field(ge=0, le=packed.MAX_ARTIFACTS)
    effect: Effect
    when: When = Window.ANY


class CardSet(kit.CardSetModel):
    reshuffle_evil: bool = False
    empty_deck_loses: bool = False
    artifacts_in_summon: bool = False
    dice_defeat_several: bool = False
    foothold: int = Field(default=packed.FOOTHOLD, ge=2, le=30)
    dice: tuple[Die, ...] = Field(min_length=1)
    saints: tuple[Saint, ...] = Field(min_length=1)
    evil: tuple[Evil, ...] = Field(min_length=1)
    artifacts: tuple[Artifact, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        for cards, what, capacity in (
            (self.dice, "die", packed.DIE_KINDS),
            (self.saints, "saint", packed.SAINT_KINDS),
            (self.evil, "evil", packed.EVIL_KINDS),
            (self.artifacts, "artifact", packed.ARTIFACT_KINDS),
        ):
            kit.check_unique((card.name for card in cards), what)
            kit.check_capacity(len(cards), capacity, f"kinds of {what}", cards[-1].name)
        for column in range(SEATS):
            evil = sum(card.copies[column] for card in self.evil)
            what = f"evil cards in the {column + 1}-player deck"
            kit.check_capacity(evil, packed.MAX_EVIL, what, self.evil[-1].name)
        for artifact in self.artifacts:
            if kit.fold(artifact.name) in ("seal", "seals"):
                raise ValueError(f"the game adds the seven seals itself. Remove {artifact.name!r}.")
        artifacts = sum(card.copies for card in self.artifacts)
        kit.check_capacity(artifacts, packed.MAX_ARTIFACTS, "artifacts", self.artifacts[-1].name)
        dice = sum(sorted(saint.dice for saint in self.saints)[-SEATS:])
        dice += sum(card.copies for card in self.artifacts if card.effect.verb == Verb.GAIN_DIE)
        kit.check_capacity(dice, packed.MAX_DICE, "dice for five saints and gain_die artifacts")
        return self

    @model_validator(mode="after")
    def _owed_benefits_fit(self) -> Self:
        """A benefit that draws can break a seal, whose wave may bring the same evil back.

        Its unclaimed benefits then pile up, and their count must fit in a byte.
        """
        rewarding = [(card, card.benefit.verb) for card in self.evil if card.benefit]
        if self.reshuffle_evil and any(verb == Verb.DRAW for _, verb in rewarding):
            for card, _ in rewarding:
                if max(card.copies) > _MOST_RECURRING_COPIES:
                    raise ValueError(
                        f"with reshuffle_evil and a benefit that draws, {card.name!r} may have at "
                        f"most {_MOST_RECURRING_COPIES} copies. Lower its copies."
                    )
        return self

    @model_validator(mode="after")
    def _evil_can_be_fought(self) -> Self:
        effects = [saint.ability for saint in self.saints]
        effects += [artifact.effect for artifact in self.artifacts if artifact.copies]
        if all(face == Face.BLANK for die in self.dice for face in die.faces) and not any(
            effect and effect.verb in _NEED_NO_SYMBOL for effect in effects
        ):
            raise ValueError(
                "every face of every die is blank, and no artifact or ability defeats evil, so "
                f"there is no game to play. Put a symbol on the die {self.dice[0].name!r}."
            )
        return self


def rulings(card_set: CardSet) -> dict[str, bool | int]:
    """The keys that `configure` writes into the state, where they differ from their defaults."""
    keys = {"dice_defeat_several", "empty_deck_loses", "foothold"}
    return card_set.model_dump(include=keys, exclude_defaults=True)


Scene = kit.Scene[packed.State, packed.Cards, CardSet, Options]


def _pack_effect(into: packed.Effect, effect: Effect | None) -> None:
    if effect:
        into.verb, into.target, into.amount = effect.verb, effect.target, effect.amount


def _window(when: Window, effect: Effect | None) -> Window:
    return Window.DEPLOY if effect and effect.verb in _ON_OWN_DICE else when


def _pack_evil(cards: packed.Cards, kind: int, evil: Evil) -> None:
    card = cards.evil[kind]
    card.type, card.size = evil.type, len(evil.cost)
    for column, copies in enumerate(evil.copies):
        card.copies[column] = copies
    for slot, face in enumerate(evil.cost):
        card.cost[slot] = face
        card.slots[face] |= 1 << slot
    for trigger in ("entry", "ongoing", "resolve", "benefit"):
        _pack_effect(getattr(card, trigger), getattr(evil, trigger))
    cards.of_type[evil.type] |= 1 << kind
    cards.of_type[Target.ANY] |= 1 << kind
    if evil.ongoing:
        cards.with_ongoing[evil.ongoing.verb] |= 1 << kind
    cards.with_resolve |= bool(evil.resolve) << kind


def _pack(cards: packed.Cards, card_set: CardSet) -> None:
    cards.reshuffle = card_set.reshuffle_evil
    cards.die_kinds, cards.saint_kinds = len(card_set.dice), len(card_set.saints)
    cards.evil_kinds, cards.artifact_kinds = len(card_set.evil), len(card_set.artifacts)
    for kind, die in enumerate(card_set.dice):
        for side, face in enumerate(die.faces):
            cards.sides[kind][side] = face
    for kind, saint in enumerate(card_set.saints):
        card = cards.saints[kind]
        card.dice, card.gains_dice, card.price = saint.dice, saint.gains_dice, saint.price
        card.window, card.period = _window(saint.when, saint.ability), saint.once_per
        _pack_effect(card.ability, saint.ability)
    for kind, evil in enumerate(card_set.evil):
        _pack_evil(cards, kind, evil)
    for kind, artifact in enumerate(card_set.artifacts):
        cards.artifacts[kind].copies = artifact.copies
        window = _window(artifact.when, artifact.effect)
        widened = card_set.artifacts_in_summon and window == Window.DEPLOY
        cards.artifacts[kind].window = Window.ANY if widened else window
        _pack_effect(cards.artifacts[kind].effect, artifact.effect)


def configure(scene: Scene) -> None:
    state, options = scene.state, scene.options
    _pack(scene.cards, scene.card_set)
    state.advanced, state.open_hands = options.advanced, options.open_hands
    state.dice_defeat_several = scene.card_set.dice_defeat_several
    state.empty_deck_loses = scene.card_set.empty_deck_loses
    state.foothold, state.last_seal = scene.card_set.foothold, packed.SEALS
    names = [saint.name for saint in scene.card_set.saints]
    if len(names) < options.players:
        raise ValueError(
            f"the card set {scene.card_set.name!r} has {len(names)} saints, too few for "
            f"{options.players} players. Add saints, or lower players."
        )
    kit.check_unique(options.saints, "in the option saints,")
    state.saints_named = bool(options.saints)
    for seat, name in enumerate(options.saints):
        state.core.roles[seat] = kit.index_of(name, names, "saint")


def configure_v1(scene: kit.Scene[packed.State, packed.Cards, CardSet, Any]) -> None:
    configure(scene)
    state, level = scene.state, LEVELS[scene.options.level]
    state.version, state.last_seal, state.reveals = 1, level.last_seal, level.extra_evil
