"""What each move costs and does, for the player who could make it."""

from typing import NamedTuple

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, counted, has

from ..card_set import Scene
from ..rules import exploration, movement, resolution
from ..rules.actions import (
    CHOOSE,
    EXPLORE,
    GIVE_HEARTS,
    GIVE_ITEM,
    LEAVE_PLAY,
    MOVE_RIGHT,
    PLACE_BELOW,
    REWARD,
    SKIP_EXPLORING,
    TAKE_DAMAGE,
    TUNNEL,
    UNDECIDED,
    WAIT,
)
from ..rules.state import ACE, HEROES, NINE, ally_of, card_of
from ..rules.steps import Step
from . import text
from .names import entry_of, hero_name, ranked

Trial = kit.Trial[Scene]


class Landing(NamedTuple):
    """`hearts` is all that a move costs: its fare, and the card's toll."""

    hearts: int
    words: str
    is_fatal: bool


def question(scene: Scene) -> str | None:
    step = kit.current(scene.state.core).step
    if step == Step.MOVE:
        return "move, which you must"
    return "explore, to lay new cards next to yours, or not" if step == Step.EXPLORE else None


def explain(trial: Trial) -> kit.Meaning:
    action, scene = trial.action, trial.before
    if action == EXPLORE:
        return _explore(trial)
    if action == SKIP_EXPLORING:
        return _skip(trial)
    if action < MOVE_RIGHT:
        return _place(trial)
    if action < GIVE_ITEM:
        return _move(trial, action)
    ally, ask = hero_name(scene, 1 - trial.seat), kit.current(scene.state.core)
    if action < GIVE_HEARTS:
        item = scene.card_set.items[action - GIVE_ITEM].name
        return kit.Meaning(effect=f"{ally} carries the {item} from now on. You still move.")
    if action < TAKE_DAMAGE:
        hearts = counted(action - GIVE_HEARTS, "Heart")
        return kit.Meaning(cost=hearts, effect=f"{ally} gets up with them. You still move.")
    if action < REWARD:
        return _share(trial, action - TAKE_DAMAGE, ask.amount)
    if action < CHOOSE:
        taker = hero_name(scene, trial.seat ^ (action - REWARD))
        gains = [
            *text.rewards(scene, entry_of(scene, ask.subject)),
            *["1 XP"] * (ask.subject == ACE),
        ]
        return kit.Meaning(effect=f"{taker} takes {kit.listed(gains)}.")
    gains = text.rewards(scene, scene.card_set.bonuses[action - CHOOSE])
    return kit.Meaning(effect=f"You take {kit.listed(gains)}. This box's other bonuses are lost.")


def _explore(trial: Trial) -> kit.Meaning:
    state = trial.before.state
    if state.deck.size == 1:
        effect = "You draw the last card, the Ace, and must place it."
    elif exploration.free_spaces(state.tableau, state.heroes[trial.seat].card) == 2:
        effect = "You draw two cards, and must place one to your right and the other below you."
    else:
        effect = "You draw two cards and must place one. The other goes back on the deck, face up."
    return kit.Meaning(effect=effect)


def _ways(scene: Scene, seat: int) -> list[int]:
    legal = kit.scratch(kit.Legal)
    movement.offer_ways(scene.state, scene.cards, scene.state.heroes[seat].card, legal)
    return kit.actions_in(legal)


def _skip(trial: Trial) -> kit.Meaning:
    scene, seat = trial.before, trial.seat
    ways = _ways(scene, seat)
    if len(ways) == 1 and scene.state.core.players == 1:
        forced = _move(trial, ways[0])
        effect = f"With no card to move to, you must leave play. {forced.effect}"
        return kit.Meaning(cost=forced.cost, effect=effect, warning="Exploring gives a free move.")
    if all(map(movement.fare, ways)):
        effect = "No card is laid, and every move that is left from here takes a Heart."
        return kit.Meaning(cost="at least 1 Heart when you move", effect=effect)
    return kit.Meaning(effect="No card is laid, and you choose among the moves that you have now.")


def _place(trial: Trial) -> kit.Meaning:
    scene, action = trial.before, trial.action
    state, ask = scene.state, kit.current(scene.state.core)
    rank, other = exploration.card_placed(action), exploration.other_card(ask, action)

    def lies(card: int, where: str) -> str:
        toll = _toll(scene, card, state.heroes[trial.seat].items)
        return f"{ranked(scene, card)} goes {where}, and would take {counted(toll, 'Heart')}."

    lines = [lies(rank, "to your right" if action < PLACE_BELOW else "below you")]
    if other != NO_CARD:
        both = exploration.free_spaces(state.tableau, state.heroes[trial.seat].card) == 2
        back = f"{ranked(scene, other)} goes back on the deck, face up."
        lines.append(lies(other, "below you") if both else back)
    return kit.Meaning(effect=" ".join(lines))


def _passes(scene: Scene, rank: int, items: int) -> bool:
    card = card_of(scene.state, scene.cards, rank)
    return resolution.meets_condition(card, rank, items, scene.state.nine_cleared)


def _toll(scene: Scene, rank: int, items: int) -> int:
    card = card_of(scene.state, scene.cards, rank)
    return resolution.toll(scene.cards, card, items, _passes(scene, rank, items))


def _welcome(scene: Scene, rank: int, items: int) -> str:
    """What a card does besides taking Hearts."""
    state, entry = scene.state, entry_of(scene, rank)
    if not _passes(scene, rank, items):
        lacking = "The 9 is not cleared" if rank == ACE else f"You lack the {entry.needs}"
        return f"{lacking}, so you get nothing{', and go back again' * entry.backtrack}."
    if rank == ACE:
        return (
            "You take the Fragment" + " once both heroes are there" * (state.core.players > 1) + "."
        )
    gains = [] if has(state.rewards_taken, rank) else text.rewards(scene, entry)
    opens = "It clears the 9, which opens the Ace." * (rank == NINE and not state.nine_cleared)
    return " ".join(filter(None, [opens, f"You gain {kit.listed(gains)}." * bool(gains)]))


def _landing(scene: Scene, seat: int, move: int) -> Landing:
    state, fare = scene.state, movement.fare(move)
    hero, ally = state.heroes[seat], ally_of(state, seat)
    rank = movement.destination(state, seat, move)
    paired = state.core.players == HEROES
    meets = paired and ally.move != UNDECIDED
    meets = meets and movement.destination(state, 1 - seat, ally.move) == rank
    items = hero.items | ally.items * meets
    toll = _toll(scene, rank, items)
    hearts_left = hero.hearts - fare - toll + meets * max(0, ally.hearts - movement.fare(ally.move))
    fare_words = "The Tunnel" if move >= TUNNEL else "Leaving play"
    shares = [f"{fare_words} takes 1 Heart."] * fare
    if toll:
        shares.append(f"The card takes {counted(toll, 'Heart')}{', which you may share' * meets}.")
    if hearts_left > 0:
        ending = _welcome(scene, rank, items)
    elif paired and ally.hearts > 0 and not meets:
        ending = "Alone there, you fall, and stay until your ally brings you Hearts."
    else:
        ending = "No Heart is left, so you are defeated" + ", and use a retry" * (state.retries > 0)
        ending += "."
    words = " ".join(filter(None, [f"You land on {ranked(scene, rank)}.", *shares, ending]))
    return Landing(fare + toll, words, hearts_left <= 0)


def _move(trial: Trial, move: int) -> kit.Meaning:
    scene, seat = trial.before, trial.seat
    state, hero = scene.state, scene.state.heroes[seat]
    if move == WAIT:
        landing = Landing(0, f"You stay on {ranked(scene, hero.card)}, which does nothing.", False)
    else:
        landing = _landing(scene, seat, move)
    hearts, words, warning = landing.hearts, landing.words, ""
    if state.repeats_cost_hearts and trial.after.state.repeats > state.repeats:
        hearts += 1
        words += " This only brings back an earlier position, which takes 1 Heart from each hero."
    if move == LEAVE_PLAY + hero.card and not _welcome(scene, hero.card, hero.items):
        warning = "You are on this card already."
    elif landing.is_fatal and any(
        way == WAIT or not _landing(scene, seat, way).is_fatal for way in _ways(scene, seat)
    ):
        warning = "Another move would leave you a Heart."
    cost = f"{counted(hearts, 'Heart')}, and you have {hero.hearts}" if hearts else ""
    return kit.Meaning(cost=cost, effect=words, warning=warning)


def _share(trial: Trial, share: int, loss: int) -> kit.Meaning:
    state, name = trial.before.state, hero_name(trial.before, 1 - trial.seat)
    own, allys = state.heroes[trial.seat].hearts, ally_of(state, trial.seat).hearts
    rest = min(loss - share, allys)
    return kit.Meaning(
        cost=counted(share, "Heart") if share else "",
        effect=f"{name} loses {counted(rest, 'Heart')}. "
        f"That leaves you {own - share}, and {name} {allys - rest}.",
    )
