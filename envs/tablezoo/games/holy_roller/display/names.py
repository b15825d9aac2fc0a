"""The words for cards, dice and effects."""

from collections import Counter
from collections.abc import Callable, Sequence

from tablezoo.engine import kit

from ..card_set import Artifact, Die, Effect, Evil, Saint, Scene
from ..rules.state import ATTACK, FACES, MAX_COST, UNROLLED
from ..rules.vocabulary import Face, Target, Verb, Window

# In these, {n} is the amount, {s} its plural ending, {dice} its dice and {type} the target.
_EFFECTS = {
    Verb.REVEAL: "reveal {n} more evil card{s}",
    Verb.LOWER_LIMIT: "dice limits are {n} lower",
    Verb.SILENCE: "abilities cannot be used",
    Verb.PROTECT: "only dice defeat {type}evil",
    Verb.REMOVE_DIE: "exhaust {dice} on {other}{type}evil",
    Verb.STEAL_DIE: "takes {dice} of no use against it from other {type}evil",
    Verb.REROLL_LOCKED: "reroll every die on evil",
    Verb.EXHAUST_DIE: "the active saint exhausts {dice} showing a symbol",
    Verb.DISCARD: "the active saint discards {n} artifact{s}",
    Verb.DEFEAT: "defeat {n} {other}{type}evil card{s}",
    Verb.DEFEAT_STACK: "defeat up to {n} card{s} of one {other}{type}stack",
    Verb.ATTACK: "all your dice, blanks too, become {attack}s",
    Verb.BLESS: "turn up to {n} of your symbols into {attack}s",
    Verb.REROLL_DIE: "reroll up to {n} of your dice",
    Verb.REROLL_ALL: "reroll all your dice",
    Verb.ROLL_EXTRA: "take and roll {dice} from the exhausted pool",
    Verb.GAIN_DIE: "a saint gains a die",
    Verb.MOVE_DIE: "move {dice} from {type}evil to other evil that needs it",
    Verb.SWAP_DICE: "swap dice among evil cards",
    Verb.DRAW: "draw {n} artifact{s}",
    Verb.RECOVER: "take {n} artifact{s} from the discards",
}
_LIFTING: dict[int, str] = {
    Verb.REMOVE_DIE: "to exhaust",
    Verb.STEAL_DIE: "to be stolen",
    Verb.MOVE_DIE: "to move",
    Verb.SWAP_DICE: "to swap",
}


def type_word(target: int) -> str:
    """With a space after it, or nothing for any type."""
    return "" if target == Target.ANY else f"{Target(target).name.title()} "


def face_word(face: int) -> str:
    if face == UNROLLED:
        return "unrolled"
    if face >= ATTACK:
        return f"{type_word(face - ATTACK) or 'generic '}attack"
    return "blank" if face == Face.BLANK else Face(face).name.title()


def faces_words(die: Die) -> str:
    return kit.listed([f"{count} {face_word(face)}" for face, count in Counter(die.faces).items()])


def effect_words(effect: Effect | None, of_evil: bool = False) -> str:
    if effect is None:
        return "nothing"
    many = effect.amount > 1
    return _EFFECTS[effect.verb].format(
        n=effect.amount,
        s="s" * many,
        dice=f"{effect.amount} dice" if many else "1 die",
        type=type_word(effect.target),
        attack=face_word(ATTACK + effect.target),
        other="other " * of_evil,
    )


def evil_words(evil: Evil) -> str:
    triggers = {
        "on entry": evil.entry,
        "ongoing": evil.ongoing,
        "in Resolve": evil.resolve,
        "benefit": evil.benefit,
    }
    return "; ".join(f"{when}: {effect_words(e, True)}" for when, e in triggers.items() if e)


def _in_window(window: Window) -> str:
    return "" if window == Window.ANY else f", in {window.name.title()}"


def artifact_words(artifact: Artifact) -> str:
    return effect_words(artifact.effect) + _in_window(artifact.when)


def ability_words(saint: Saint) -> str:
    if saint.ability is None:
        return "no ability"
    price = f"exhaust {saint.price} of your symbols to " if saint.price else ""
    how_often = f"once per {kit.word(saint.once_per)}{_in_window(saint.when)}"
    return f"{price}{effect_words(saint.ability)} ({how_often})"


def saint_at(scene: Scene, seat: int) -> Saint:
    return scene.card_set.saints[scene.state.core.roles[seat]]


def _name(cards: Sequence[Evil | Artifact], index: int, what: str) -> str:
    """The action space has room for more cards than most sets hold."""
    return cards[index].name if index < len(cards) else f"unused {what} {index}"


def kind_word(scene: Scene, kind: int) -> str:
    dice = scene.card_set.dice
    return dice[kind].name if kind < len(dice) else f"unused kind {kind}"


def die_word(scene: Scene, code: int) -> str:
    return f"{kind_word(scene, code // FACES)} {face_word(code % FACES)}"


def _symbol_on_evil(scene: Scene, place: int) -> str:
    evil, slot = divmod(place, MAX_COST)
    face = scene.cards.evil[evil].cost[slot]
    return f"{face_word(face)} on {_name(scene.card_set.evil, evil, 'evil')}"


def _neighbour(scene: Scene, places: int) -> str:
    core = scene.state.core
    if places >= core.players:
        return f"empty seat {places}"
    return saint_at(scene, (max(core.player, 0) + places) % core.players).name


NAMES: dict[str, Callable[[Scene, int], str]] = {
    "seat": lambda scene, seat: f"player_{seat} ({saint_at(scene, seat).name})",
    "neighbour": _neighbour,
    "evil": lambda scene, evil: _name(scene.card_set.evil, evil, "evil"),
    "artifact": lambda scene, card: _name(scene.card_set.artifacts, card, "artifact"),
    "kind": kind_word,
    "die": die_word,
    "face": lambda scene, face: face_word(face),
    "symbol_on_evil": _symbol_on_evil,
    "target": lambda scene, target: f"one {type_word(target)}",
    "lifting": lambda scene, verb: _LIFTING.get(verb, "to swap it with"),
    "entry": lambda scene, evil: effect_words(scene.card_set.evil[evil].entry, True),
    "resolve": lambda scene, evil: effect_words(scene.card_set.evil[evil].resolve, True),
    "benefit": lambda scene, evil: effect_words(scene.card_set.evil[evil].benefit, True),
    "effect": lambda scene, card: effect_words(scene.card_set.artifacts[card].effect),
    "ability": lambda scene, seat: ability_words(saint_at(scene, seat)),
}
