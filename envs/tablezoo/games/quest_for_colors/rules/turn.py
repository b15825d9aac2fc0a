"""Turns, chapters, defeat and retries."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Pending, rule, tell

from .exploration import lay
from .repetition import forget_positions, has_stood, remember_position
from .state import ACE, ONE, ZERO, Cards, State
from .steps import FLOW, Step


@rule
def restore_hearts(state: State) -> None:
    for seat in range(state.core.players):
        hero = state.heroes[seat]
        hero.hearts = hero.retry_hearts
        tell("{seat} sets out with {hearts}", seat, hero.hearts)


@rule
def begin_chapter(state: State) -> None:
    tell("The Kingdom of {suit} begins on {ranked}", state.kingdom, ZERO)
    deck = state.deck
    kit.clear(deck)
    for rank in range(ONE, ACE):
        kit.put_on_top(deck, rank, known=0)
    kit.shuffle(deck, state.core.random)
    kit.insert_at(deck, 0, ACE, known=kit.EVERYONE)
    kit.clear(state.tableau)
    lay(state.tableau, ZERO, 0, 0)
    state.nine_cleared = False
    for hero in state.heroes:
        hero.card = ZERO
    forget_positions(state)
    begin_turn(state)


@rule
def begin_turn(state: State) -> None:
    core = state.core
    kit.count_turn(core)
    remember_position(state)
    kit.push(core, Step.END_TURN)
    kit.push(core, Step.MOVEMENT)
    for seat in range(core.players - 1, -1, -1):
        state.heroes[seat].arrived = False
        state.heroes[seat].came_from = ZERO
        kit.push(core, Step.EXPLORE, seat)


@FLOW.run(Step.END_TURN)
def end_turn(state: State, cards: Cards, ask: Pending) -> None:
    core = state.core
    if not (
        state.nine_cleared and state.heroes[0].card == state.heroes[core.players - 1].card == ACE
    ):
        charge_for_repeating(state)
        if not ends_in_defeat(state):
            begin_turn(state)
        return
    state.fragments += 1
    tell("The Fragment of {suit} is recovered", state.kingdom)
    if state.fragments == state.kingdoms:
        tell("The quest is won")
        kit.end_together(core, True)
    else:
        kit.push(core, Step.END_CHAPTER)
        kit.push(core, Step.CLAIM_REWARDS, 0, ACE)


@rule
def charge_for_repeating(state: State) -> None:
    """Both editions count such turns, for `reward="score"`. Only version 1 takes Hearts."""
    if has_stood(state, 0, state.heroes[0].card, state.heroes[1].card):
        state.repeats += 1
        if state.repeats_cost_hearts:
            tell("The turn has only brought back an earlier position")
            for seat in range(state.core.players):
                lose_hearts(state, seat, 1)


@FLOW.run(Step.END_CHAPTER)
def end_chapter(state: State, cards: Cards, ask: Pending) -> None:
    state.kingdom += 1
    state.rewards_taken = 0
    if state.retries_keep_chapter_hearts:
        for hero in state.heroes:
            hero.retry_hearts = hero.hearts
    begin_chapter(state)


@rule
def lose_hearts(state: State, seat: int, hearts: int) -> None:
    hero = state.heroes[seat]
    lost = min(hearts, hero.hearts)
    if lost > 0:
        hero.hearts -= lost
        forget_positions(state)
        tell("{seat} loses {hearts} and has {}", seat, lost, hero.hearts)


@rule
def ends_in_defeat(state: State) -> bool:
    """If no hero has a Heart left, retry the chapter or end the adventure."""
    if state.heroes[0].hearts + state.heroes[1].hearts > 0:
        return False
    if state.retries == 0:
        tell("Defeat, with no retry left")
        kit.end_together(state.core, False)
    else:
        state.retries -= 1
        tell("Defeat: the chapter starts again. Retries left: {}", state.retries)
        kit.drop_pending(state.core)
        restore_hearts(state)
        begin_chapter(state)
    return True
