"""What each move costs and does, for the saint who could make it."""

from collections.abc import Callable

from tablezoo.engine import kit
from tablezoo.engine.kit import Pending, counted

from ..card_set import Effect, Scene
from ..rules.actions import (
    CHOOSE_ARTIFACT,
    CHOOSE_DIE,
    CHOOSE_EVIL,
    CHOOSE_SAINT,
    DEFEAT,
    PASS,
    PLACE,
    PLACE_ATTACK,
    PLAY,
    ROLL,
    SPEND_DICE,
    TAKE,
    USE_ABILITY,
)
from ..rules.dice import ATTACKS, BLANKS, SYMBOLS, count_dice, faces_at
from ..rules.locked_dice import SWAP_BACK
from ..rules.state import ATTACK, FACES, GATHERED, HELD, MAX_COST, SEALS, UNROLLED
from ..rules.steps import Step
from ..rules.vocabulary import Phase, Verb
from . import names
from .names import die_word, effect_words, face_word, saint_at

Meaning = kit.Meaning


def question(scene: Scene) -> str | None:
    ask = kit.current(scene.state.core)
    if ask.step == Step.KEEP_OR_REROLL and not faces_at(scene.state, HELD + ask.seat) >> UNROLLED:
        return "choose an unspent die to reroll, since you must roll at least one"
    return None


def explain(trial: kit.Trial[Scene]) -> Meaning:
    scene, ask = trial.before, kit.current(trial.before.state.core)
    if trial.action != PASS:
        return _BY_STEP[Step(ask.step)](scene, ask, trial.action)
    if ask.step not in (Step.SUMMON_WINDOW, Step.DEPLOY_WINDOW):
        return Meaning(effect="You make no more use of this.")
    # Saints who can only pass are skipped, so the trial tells whether anyone is asked after this.
    later = trial.after.state.core
    if later.turns == scene.state.core.turns and kit.current(later).step == ask.step:
        return Meaning(effect="The next saint may act. You are asked again only if someone does.")
    return _last_pass(scene, ask)


def _say(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def _evil(scene: Scene, kind: int) -> str:
    return scene.card_set.evil[kind].name


def _benefit(scene: Scene, kind: int) -> str:
    benefit = scene.card_set.evil[kind].benefit
    return f"Its benefit: {effect_words(benefit, True)}." if benefit else ""


def _seal_risk(scene: Scene) -> str:
    seals, cards = SEALS - scene.state.seals, scene.state.artifact_deck.size
    return f"{seals} of the {cards} cards in the artifact deck are seals"


def _does(scene: Scene, effect: Effect) -> str:
    risk = f"{_seal_risk(scene)}."
    return _say(kit.capitalised(effect_words(effect)) + ".", risk * (effect.verb == Verb.DRAW))


def _take_die(scene: Scene, ask: Pending, action: int) -> Meaning:
    faces = f"Its faces: {names.faces_words(scene.card_set.dice[action - TAKE])}."
    if ask.step == Step.NEW_DIE:
        return Meaning(effect=f"You add this die to the game. {faces}")
    return Meaning(effect=f"You take it from the exhausted pool, to roll. {faces}")


def _gain_die(scene: Scene, ask: Pending, action: int) -> Meaning:
    seat = kit.seat_after(scene.state.core, ask.seat, action - CHOOSE_SAINT)
    return Meaning(effect=f"{saint_at(scene, seat).name} gains a die, and 1 more dice limit.")


def _keep_or_reroll(scene: Scene, ask: Pending, action: int) -> Meaning:
    if action != ROLL:
        face = face_word((action - CHOOSE_DIE) % FACES)
        return Meaning(cost=f"the {face} that it shows", effect="You pick this die up to roll it.")
    rolled, kept = (count_dice(scene.state, HELD + ask.seat, f) for f in (1 << UNROLLED, SYMBOLS))
    keeps = f", and keep {counted(kept, 'symbol')}" * bool(kept)
    return Meaning(effect=f"You roll {_dice(rolled)}{keeps}.")


def _last_pass(scene: Scene, ask: Pending) -> Meaning:
    state = scene.state
    if ask.step == Step.SUMMON_WINDOW:
        return Meaning(effect="Summon ends, and the active saint rolls.")
    paid = kit.listed([_evil(scene, kind) for kind in kit.members_of(state.paid)])
    blanks = sum(count_dice(state, HELD + seat, BLANKS) for seat in range(state.core.players))
    draws = f"The blanks draw {counted(blanks, 'card')}, and {_seal_risk(scene)}."
    attacks = count_dice(state, HELD + ask.seat, ATTACKS)
    could_attack = any(action >= PLACE_ATTACK for action in kit.actions_in(state.core.legal))
    return Meaning(
        effect=_say("Resolve follows.", f"Dice defeat {paid}." * bool(paid), draws * bool(blanks)),
        cost=f"your {counted(attacks, 'attack')}" if attacks else "",
        warning="You could still place an attack, which is otherwise lost." * could_attack,
    )


def _place(scene: Scene, kind: int, die: str) -> Meaning:
    missing = scene.state.stacks[kind].missing - 1
    if missing:
        more = f"{missing} more {'die' if missing == 1 else 'dice'}"
        effect = f"It stays locked on {_evil(scene, kind)}, which then needs {more}."
    else:
        pays = f"That pays for one {_evil(scene, kind)}, which is defeated in Resolve."
        effect = _say(pays, _benefit(scene, kind))
    return Meaning(cost=f"your {die}", effect=effect)


def _window(scene: Scene, ask: Pending, action: int) -> Meaning:
    if action >= PLACE_ATTACK:
        return _place(scene, action - PLACE_ATTACK, "attack")
    if action >= PLACE:
        kind, slot = divmod(action - PLACE, MAX_COST)
        return _place(scene, kind, face_word(scene.cards.evil[kind].cost[slot]))
    if action == USE_ABILITY:
        saint = saint_at(scene, ask.seat)
        assert saint.ability
        costs = [f"{saint.price} of your symbols"] * bool(saint.price)
        costs.append(f"your ability for this {kit.word(saint.once_per)}")
        return Meaning(cost=kit.listed(costs), effect=_does(scene, saint.ability))
    artifact = scene.card_set.artifacts[action - PLAY]
    effect = artifact.effect
    in_vain = effect.verb == Verb.ATTACK and not scene.state.helps[ATTACK + effect.target]
    return Meaning(
        cost=f"your {artifact.name}",
        effect=_does(scene, effect),
        warning="No evil in play can take these attacks, so your dice would be lost." * in_vain,
    )


def _which_die(scene: Scene, ask: Pending, action: int) -> Meaning:
    return _place(scene, ask.subject, die_word(scene, action - CHOOSE_DIE))


def _claim_benefit(scene: Scene, ask: Pending, action: int) -> Meaning:
    benefit = effect_words(scene.card_set.evil[action - CHOOSE_EVIL].benefit, True)
    return Meaning(effect=f"This benefit comes now, and the others after it: {benefit}.")


def _defeats(scene: Scene, kind: int, cards: int = 1) -> str:
    state, stack = scene.state, scene.state.stacks[kind]
    freed = f"The {_dice(stack.dice)} on it {'is' if stack.dice == 1 else 'are'} exhausted."
    return _say(
        f"You defeat {cards} of {stack.count} {_evil(scene, kind)}, "
        f"which leaves {state.evil_left - cards} evil in play.",
        freed * bool(stack.dice),
        _benefit(scene, kind),
    )


def _defeat(scene: Scene, ask: Pending, action: int) -> Meaning:
    kind, most = action - DEFEAT, ask.amount if ask.step == Step.DEFEAT_STACK else 1
    return Meaning(effect=_defeats(scene, kind, min(most, scene.state.stacks[kind].count)))


def _own_die(scene: Scene, ask: Pending, action: int) -> Meaning:
    face = (action - CHOOSE_DIE) % FACES
    if ask.step == Step.BLESS:
        effect = f"It becomes a {face_word(ATTACK + ask.target)}, to place in this turn."
    elif ask.step == Step.REROLL_DIE:
        effect = "You roll it again."
    else:
        effect = "It goes to the exhausted pool."
    return Meaning(
        cost=f"the {face_word(face)} that it shows" * bool(SYMBOLS >> face & 1), effect=effect
    )


def _lifted(scene: Scene, ask: Pending) -> str:
    """What becomes of a die that an effect takes off a stack."""
    if ask.extra == Verb.REMOVE_DIE:
        return "goes to the exhausted pool"
    if ask.extra == Verb.STEAL_DIE:
        return f"goes to {_evil(scene, ask.subject)}, where it pays for nothing"
    if ask.extra == SWAP_BACK:
        return f"swaps places with the {die_word(scene, scene.state.lifted)}"
    if ask.extra == Verb.MOVE_DIE:
        return "moves to other evil that needs it"
    return "swaps places with a die on other evil"


def _lift_from(scene: Scene, ask: Pending, action: int) -> Meaning:
    return Meaning(effect=f"A die on {_evil(scene, action - CHOOSE_EVIL)} {_lifted(scene, ask)}.")


def _lift_die(scene: Scene, ask: Pending, action: int) -> Meaning:
    return Meaning(effect=f"This die leaves {_evil(scene, ask.target)}, and {_lifted(scene, ask)}.")


def _move_to(scene: Scene, ask: Pending, action: int) -> Meaning:
    return Meaning(effect=_place(scene, action - CHOOSE_EVIL, "die").effect)


def _discard(scene: Scene, ask: Pending, action: int) -> Meaning:
    name = scene.card_set.artifacts[action - CHOOSE_ARTIFACT].name
    return Meaning(cost=f"your {name}", effect="It is discarded, and does nothing.")


def _recover(scene: Scene, ask: Pending, action: int) -> Meaning:
    artifact = scene.card_set.artifacts[action - CHOOSE_ARTIFACT]
    final_battle = scene.state.phase == Phase.FINAL_BATTLE
    use = "defeat 1 evil card" if final_battle else names.artifact_words(artifact)
    return Meaning(effect=f"{artifact.name} joins your hand: {use}.")


def _strike(scene: Scene, ask: Pending, action: int) -> Meaning:
    state = scene.state
    if action >= SPEND_DICE:
        kind = action - SPEND_DICE
        cost = f"{scene.cards.evil[kind].size} of the {count_dice(state, GATHERED)} gathered dice"
    else:
        kind, hand = action - DEFEAT, state.saints[ask.seat].hand
        spent = scene.card_set.artifacts[kit.top_of(hand).card].name
        which = f"1 of your {hand.size} artifacts" if hand.size > 1 else "your last artifact"
        cost = f"{which}, {spent}"
    return Meaning(cost=cost, effect=_defeats(scene, kind))


_BY_STEP: dict[Step, Callable[[Scene, Pending, int], Meaning]] = {
    Step.NEW_DIE: _take_die,
    Step.TAKE_DIE: _take_die,
    Step.KEEP_OR_REROLL: _keep_or_reroll,
    Step.SUMMON_WINDOW: _window,
    Step.DEPLOY_WINDOW: _window,
    Step.WHICH_DIE: _which_die,
    Step.CLAIM_BENEFIT: _claim_benefit,
    Step.DEFEAT: _defeat,
    Step.DEFEAT_STACK: _defeat,
    Step.BLESS: _own_die,
    Step.REROLL_DIE: _own_die,
    Step.EXHAUST_DIE: _own_die,
    Step.LIFT_FROM: _lift_from,
    Step.LIFT_DIE: _lift_die,
    Step.MOVE_TO: _move_to,
    Step.GAIN_DIE: _gain_die,
    Step.DISCARD: _discard,
    Step.RECOVER: _recover,
    Step.STRIKE: _strike,
}
