"""Draw a set's dice, saints, artifacts and evil at random. `balance` then sets their numbers."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")
# A card or an effect, with the keys of a card set.
Card = dict[str, Any]

PLAYER_COUNTS = range(1, 6)
_SYMBOLS = ("song", "prayer", "symbol", "sword", "garment", "relic", "potion")
_DICE = ("ivory", "iron", "gold", "cedar", "silver", "amber", "jet", "clay")
_SAINTS = (
    "Agnes", "Ambrose", "Barbara", "Benedict", "Brigid", "Cecilia", "Clare", "Columba", "Francis",
    "Helena", "Hilda", "Jerome", "Monica", "Nicholas", "Patrick", "Sebastian",
)  # fmt: skip
_ARTIFACTS = (
    "Banner", "Bell", "Candle", "Censer", "Chalice", "Crown", "Crozier", "Harp", "Icon", "Keys",
    "Lamp", "Lance", "Mantle", "Manna", "Myrrh", "Psalter", "Ring", "Scroll", "Shield", "Staff",
)  # fmt: skip
_EVIL = {
    "physical": (
        "Arson", "Beast", "Blight", "Drought", "Earthquake", "Flood", "Hail", "Locusts", "Pillage",
        "Poison", "Riot", "Siege",
    ),
    "mental": (
        "Apathy", "Cowardice", "Deceit", "Dread", "Flattery", "Folly", "Hatred", "Malice", "Scorn",
        "Slander", "Spite", "Vanity",
    ),
    "metaphysical": (
        "Abyss", "Darkness", "Dragon", "Fiend", "Haunting", "Hex", "Imp", "Leviathan", "Omen",
        "Serpent", "Sorcery", "Wraith",
    ),
}  # fmt: skip
TYPES = tuple(_EVIL)


class Chance:
    """Python promises the same numbers in every version only from `random()`, so all use that."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def between(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def one_of(self, *items: T) -> T:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def dealt(self, items: Sequence[T]) -> Iterator[T]:
        """The items without end, each once before any comes again."""
        while True:
            yield from self.shuffled(items)


@dataclass
class Draft:
    dice: list[Card]
    saints: list[Card]
    artifacts: list[Card]
    evil: list[Card]
    # The evil whose copies `balance` sets: more of the first is easier, and of the second harder.
    rewarding: list[Card]
    dear: list[Card]


def _effect(verb: str, target: str = "any", amount: int = 1) -> Card:
    effect = {"verb": verb, "target": target, "amount": amount}
    return {key: value for key, value in effect.items() if value not in ("any", 1)}


def draft(seed: int) -> Draft:
    chance = Chance(seed)
    dice, saints, artifacts = _dice(chance), _saints(chance), _artifacts(chance)
    faces = Counter(face for die in dice for face in die["faces"] if face != "blank")
    # Costs are dealt from the dice's faces, so a symbol is wanted about as often as it is rolled.
    symbols, types = chance.dealt([*faces.elements()]), chance.dealt(TYPES)
    names = {kind: chance.dealt(_EVIL[kind]) for kind in TYPES}

    def evil(cost: Iterable[str], copies: int, effects: Card) -> Card:
        kind = next(types)
        card = {"name": next(names[kind]), "type": kind, "cost": [*cost]}
        return card | {"copies": [copies for _ in PLAYER_COUNTS], **effects}

    # The first two groups are most of the deck, and each has as many kinds of every type.
    rewarding = [
        evil(islice(symbols, size), 1, {"benefit": benefit}) for size, benefit in _rewards(chance)
    ]
    dear = [
        evil(islice(symbols, size), 1, chance.one_of({}, {"entry": _effect("remove_die", target)}))
        for size, target in zip((2, 3, chance.between(2, 4)), chance.shuffled(TYPES), strict=True)
    ]
    cheap = [
        evil([face], chance.between(3, 5), chance.one_of({}, {}, {"benefit": _small_boon(chance)}))
        for face in faces
    ]
    # Lasting harm that only a rare symbol could end would decide the game alone.
    common = [face for face, _ in faces.most_common(2)]
    harmful = []
    for effects in _harms(chance):
        size = chance.one_of(1, 2, 2, 2)
        cost = chance.shuffled(common)[:size] if "ongoing" in effects else islice(symbols, size)
        harmful.append(card := evil(cost, chance.between(2, 4), effects))
        if card.get("ongoing") == _effect("protect"):
            card |= {"ongoing": _effect("protect", card["type"]), "cost": common[:1]}
    shuffled = chance.shuffled(rewarding + dear + cheap + harmful)
    return Draft(dice, saints, artifacts, shuffled, rewarding, dear)


def _dice(chance: Chance) -> list[Card]:
    blanks = [chance.one_of(2, 2, 3)] * chance.between(3, 4)
    blanks[0] = chance.one_of(blanks[0], blanks[0], 5 - blanks[0])
    symbols = chance.shuffled(_SYMBOLS)[: chance.between(5, 7)]
    spare = sum(6 - count for count in blanks) - len(symbols)
    faces = iter(chance.shuffled(symbols + [chance.one_of(*symbols) for _ in range(spare)]))
    return [
        {"name": name, "faces": sorted(next(faces) for _ in range(6 - count)) + ["blank"] * count}
        for name, count in zip(chance.shuffled(_DICE), chance.shuffled(blanks), strict=False)
    ]


def _saints(chance: Chance) -> list[Card]:
    types, some = chance.dealt(TYPES), chance.between
    gifts: list[Card] = [
        {"dice": 4, "gains_dice": False},
        {"dice": 3, "gains_dice": False, "ability": _effect("move_die"), "once_per": "turn"},
        {"ability": _effect("bless", amount=some(1, 2))},
        {"ability": _effect("bless", next(types), 2), "once_per": "turn"},
        {"ability": _effect("bless", next(types), some(1, 3))},
        {"ability": _effect("reroll_die", amount=some(1, 2))},
        {"ability": _effect("reroll_all")},
        {"ability": _effect("roll_extra", amount=some(1, 2))},
        {"ability": _effect("draw"), "price": 2},
        {"ability": _effect("defeat"), "price": 2},
        {"ability": _effect("defeat", next(types)), "price": 1},
        {"ability": _effect("defeat", next(types), 2), "price": 2},
        {"ability": _effect("defeat_stack", next(types), 2), "price": some(1, 2)},
    ]
    chosen = chance.shuffled(gifts)[: some(7, 10)]
    names = chance.dealt(_SAINTS)
    return [{"name": f"Saint {next(names)}", **gift} for gift in chosen]


def _artifacts(chance: Chance) -> list[Card]:
    some, types = chance.between, chance.dealt(TYPES)
    kinds = [(some(2, 5), _effect("gain_die"))]
    for verb, untyped, typed in (
        ("defeat", some(3, 7), some(2, 4)),
        ("defeat_stack", some(2, 6), 1),
    ):
        kinds.append((untyped, _effect(verb, amount=some(3, 5))))
        kinds += [(typed + some(0, 1), _effect(verb, kind, some(3, 5))) for kind in TYPES]
    on_dice = [_effect("attack", next(types)) for _ in TYPES]
    on_dice += [_effect("attack"), _effect("bless", amount=3), _effect("reroll_die", amount=3)]
    on_dice += [_effect("roll_extra", amount=2), _effect("draw", amount=2)]
    kinds += [(some(1, 2), effect) for effect in chance.shuffled(on_dice)[: some(2, 4)]]
    names = chance.dealt(_ARTIFACTS)
    return [
        {"name": next(names), "copies": copies, "effect": effect}
        for copies, effect in chance.shuffled(kinds)
    ]


def _rewards(chance: Chance) -> list[tuple[int, Card]]:
    """Evil that defeats other evil as it leaves: the size of its cost, and its benefit."""
    types, some = chance.dealt(TYPES), chance.between
    # The first three are each of another type, and so are the last three.
    strong = [(some(2, 4), _effect("defeat", amount=2))]
    strong += [(some(1, 2), _effect("defeat")), (some(1, 3), _effect("defeat"))]
    weak = [(some(1, 2), _effect("defeat", next(types))) for _ in TYPES]
    weak += [(some(2, 3), _effect("defeat_stack", amount=2)), (some(1, 3), _effect("defeat"))]
    return chance.shuffled(strong) + chance.shuffled(weak)[:3]


def _small_boon(chance: Chance) -> Card:
    return _effect(chance.one_of("remove_die", "move_die", "swap_dice"))


def _harms(chance: Chance) -> list[Card]:
    harms: list[Card] = [
        {"ongoing": _effect("reveal")},
        {"ongoing": _effect("lower_limit")},
        {"ongoing": _effect("silence")},
        {"ongoing": _effect("protect")},
        {"entry": _effect("reveal")},
        {"entry": _effect("reveal", amount=2), "benefit": _effect("defeat")},
        {"entry": _effect("exhaust_die")},
        {"entry": _effect("discard"), "benefit": _effect("recover")},
        {"entry": _effect("reroll_locked"), "benefit": _small_boon(chance)},
        {"entry": _effect("steal_die")},
        {"resolve": _effect(chance.one_of("steal_die", "remove_die"))},
    ]
    return chance.shuffled(harms)[: chance.between(5, 8)]
