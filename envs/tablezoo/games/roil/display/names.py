"""The words for the placeholders in actions and events."""

from collections.abc import Callable

from tablezoo.engine import kit

from ..card_set import RANK_WORDS, Scene
from ..rules.grid import LEFT
from ..rules.state import Colour
from ..rules.steps import Step

_VERBS = {
    Step.STEAL: "steal",
    Step.AIM: "strike",
    Step.SACRIFICE: "give up",
    Step.KEEP: "keep the group of",
}
_PASSES = {Step.TURN: "end turn"}


def card_name(scene: Scene, kind: int) -> str:
    return scene.card_set.cards[kind].name


def colour_name(colour: int) -> str:
    return kit.word(Colour(colour))


def current_step(scene: Scene) -> Step:
    return Step(kit.current(scene.state.core).step)


def _way(scene: Scene, way: int) -> str:
    held = scene.state.held
    if held == kit.NO_CARD or way >= scene.cards.card[held].ways:
        return f" way {way + 1}"
    card = scene.cards.card[held]
    upper, lower = divmod(card.face[way], 8)
    return f" as {colour_name(upper)}/{colour_name(lower)}" if card.ways > 1 else ""


def _piece(scene: Scene, number: int) -> str:
    if number >= sum(card.copies for card in scene.card_set.court):
        raise IndexError(number)
    piece, kind = scene.state.pieces[number], scene.cards.card_of[number]
    if piece.column == 0:
        return card_name(scene, kind)
    place = f"player_{piece.seat}, column {piece.column - LEFT + 1}"
    # Two copies of a Shadow may stand in for different ranks in one column.
    if piece.rank != scene.cards.card[kind].rank:
        place += f", as {RANK_WORDS[piece.rank].title()}"
    return f"{card_name(scene, kind)} ({place})"


def _shadow(scene: Scene, index: int) -> str:
    kind = scene.cards.shadow_of[index + 1]
    if kind == kit.NO_CARD:
        raise IndexError(index)
    return card_name(scene, kind)


def _court(scene: Scene, place: int) -> str:
    core = scene.state.core
    ask = kit.current(core)
    verb = "shield" if ask.step == Step.ANSWER else "lay in"
    owner = kit.seat_after(core, ask.seat, place)
    return f"{verb} own court" if place == 0 else f"{verb} the court of player_{owner}"


NAMES: dict[str, Callable[[Scene, int], str]] = {
    "card": card_name,
    "cards": lambda scene, count: kit.counted(count, "card"),
    "way": _way,
    "piece": _piece,
    "shadow": _shadow,
    "court": _court,
    "verb": lambda scene, _: _VERBS.get(current_step(scene), "choose"),
    "pass": lambda scene, _: _PASSES.get(current_step(scene), "pass"),
}
