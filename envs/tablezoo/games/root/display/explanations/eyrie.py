"""The Eyrie Dynasties."""

from tablezoo.engine import kit
from tablezoo.engine.kit import counted, members_of

from ...rules.actions import BATTLE, CARD, DECREE, LEADER, MOVE, PASS, PLACE, RECRUIT, SUIT
from ...rules.battle import battle_sites
from ...rules.board import placeable, shift_warriors
from ...rules.components import BIRD, COLUMNS, EYRIE, NONE, SUITS, Column, Leader, Piece
from ...rules.crafting import symbols_left
from ...rules.factions.eyrie import (
    BUILD_ROOST,
    DRAW_BONUS,
    NEW_ROOST_WARRIORS,
    ROOST_POINTS,
    birds_in_decree,
    current_column,
    roost_sites,
)
from ...rules.movement import destinations
from ...rules.steps import Step
from ...rules.woodland import OF_SUIT, ORIGIN, SUIT_OF
from ..descriptions import COLUMN_RULES, leader_rules
from ..names import spoken
from . import warfare
from .cards import closes_crafting, still_craftable
from .decision import Choice, Decision, asks, either, explains, meaning, numbers, suit_name


def _title(column: int) -> str:
    return spoken(Column(column)).title()


def _clearing_of(suit: int) -> str:
    return "any clearing" if suit == BIRD else f"a {suit_name(suit)} clearing"


@explains(Step.LEADER)
def _leader(choice: Choice) -> kit.Meaning:
    return meaning(leader_rules(choice.action - LEADER))


@asks(Step.ADD_TO_DECREE)
def _ask_addition(decision: Decision) -> str:
    if decision.ask.subject == 0:
        return "add a card to a column of the Decree, which you must then carry out in every turn"
    return f"add a second card to the Decree{' (not another bird)' * decision.ask.target}, or pass"


def _sites(choice: Choice, column: int) -> int:
    """Where a column's action could be taken, as the map stands."""
    state = choice.state
    if column == Column.RECRUIT:
        return (
            state.map.holding[Piece.ROOST] & placeable(state, EYRIE) if choice.board.supply else 0
        )
    if column == Column.MOVE:
        origins = members_of(choice.board.occupied)
        return sum(1 << origin for origin in origins if destinations(state, EYRIE, origin))
    return battle_sites(state, EYRIE) if column == Column.BATTLE else roost_sites(state)


@explains(Step.ADD_TO_DECREE)
def _addition(choice: Choice) -> kit.Meaning:
    if choice.action == PASS:
        return meaning("You add nothing more, and go on to carry out the Decree.")
    suit, column = divmod(choice.action - DECREE, COLUMNS)
    sites = numbers(_sites(choice, column) & OF_SUIT[suit])
    duty = f"In this turn and every later one you must {COLUMN_RULES[Column(column)]}"
    # Recruit comes first, so only a new roost could still make it possible.
    doomed = not sites and column == Column.RECRUIT and choice.state.map.count[Piece.ROOST] > 0
    now = f"You could now do so in {either(sites)}." if sites else "You could not do so now."
    return meaning(
        f"{duty} {_clearing_of(suit)}, or fall into turmoil.",
        now * (not doomed),
        "A bird card costs 1 VP in turmoil." * (suit == BIRD and choice.board.scoring),
        cost=f"a {suit_name(suit)} card",
        warning="You cannot recruit there, so you would fall into turmoil in this turn." * doomed,
    )


@explains(Step.DECREE_CARD)
def _decree_card(choice: Choice) -> kit.Meaning:
    card, column = choice.card(choice.action - CARD), _title(choice.ask.target)
    return meaning(
        f"{card} joins the {column} column, where only its suit counts.", cost="the card"
    )


@explains(Step.NEW_ROOST)
def _new_roost(choice: Choice) -> kit.Meaning:
    warriors = counted(min(NEW_ROOST_WARRIORS, choice.board.supply), "warrior")
    site = choice.action - PLACE + 1
    return meaning(
        f"You have no roost left, so you start again in {site}, with one and {warriors}."
    )


@asks(Step.RESOLVE_DECREE)
def _ask_decree(decision: Decision) -> str:
    state, column = decision.state, current_column(decision.state)
    if column == NONE:
        return "the Decree is done: end Daylight"
    left = state.eyrie.unresolved[column]
    cards = kit.listed([f"{left[suit]} {suit_name(suit)}" for suit in range(SUITS) if left[suit]])
    crafts = not state.turn.acted and symbols_left(state, EYRIE) > 0
    return f"{'craft first, then ' * crafts}resolve the Decree's {_title(column)} cards: {cards}"


def _resolves(choice: Choice, column: int, clearing: int) -> str:
    left = choice.state.eyrie.unresolved[column]
    suits = either(suit_name(suit) for suit in (SUIT_OF[clearing], BIRD) if left[suit])
    return f"It resolves a {suits} {_title(column)} card."


@explains(Step.RESOLVE_DECREE)
def _resolve(choice: Choice) -> kit.Meaning:
    action, column = choice.action, current_column(choice.state)
    roosts = choice.state.map.count[Piece.ROOST]
    if action == PASS and column == NONE:
        scores = f"your roosts score {ROOST_POINTS[roosts]} VP, and " * choice.board.scoring
        return meaning(choice.evening(scores + choice.draw_step(DRAW_BONUS[roosts])))
    if action == PASS:
        lost = min(birds_in_decree(choice.state), choice.board.points)
        return meaning(
            f"No {_title(column)} card that is left can be resolved.",
            "Your leader is deposed, you choose another, and Daylight ends.",
            still_craftable(choice),
            cost=f"{lost} VP for the Decree's birds, and " * (lost > 0) + "the whole Decree",
        )
    if column == Column.MOVE:
        clearing, does = ORIGIN[action - MOVE], [warfare.move(choice)]
    elif column == Column.BATTLE:
        clearing, does = action - BATTLE, [warfare.battle(choice)]
    elif column == Column.RECRUIT:
        clearing = action - RECRUIT
        does = [*_recruits(choice, clearing), warfare.turmoil_follows(choice)]
    else:
        clearing = action - BUILD_ROOST
        does = [
            f"You build a roost in {clearing + 1}.",
            f"With {roosts + 1}, you score {ROOST_POINTS[roosts + 1]} VP in each Evening."
            * choice.board.scoring,
            "You draw 1 more card in each Evening." * (DRAW_BONUS[roosts + 1] > DRAW_BONUS[roosts]),
            warfare.turmoil_follows(choice),
        ]
    return meaning(_resolves(choice, column, clearing), *does, closes_crafting(choice))


def _recruits(choice: Choice, clearing: int) -> list[str]:
    wanted = 2 if choice.state.eyrie.leader == Leader.CHARISMATIC else 1
    count, after = min(wanted, choice.board.supply), choice.imagined()
    shift_warriors(after, EYRIE, clearing, count)
    short = ", though the Charismatic needs 2" * (count < wanted)
    placed = f"You place {counted(count, 'warrior')} in {clearing + 1}{short}."
    return [placed, choice.rule_changes(after)]


@asks(Step.WHICH_DECREE_CARD)
def _ask_which_card(decision: Decision) -> str:
    suit = suit_name(decision.ask.target)
    return f"choose whether that resolves a {suit} or a bird {_title(decision.ask.subject)} card"


@explains(Step.WHICH_DECREE_CARD)
def _which_card(choice: Choice) -> kit.Meaning:
    suit, column = choice.action - SUIT, _title(choice.ask.subject)
    kept = choice.ask.target if suit == BIRD else BIRD
    return meaning(
        f"A {suit_name(suit)} {column} card is done for this turn.",
        f"The {suit_name(kept)} card is still to be resolved, in {_clearing_of(kept)}.",
        warfare.turmoil_follows(choice) * (choice.ask.subject != Column.BATTLE),
        warning="A bird can be resolved anywhere, so it is the one to leave." * (suit == BIRD),
    )
