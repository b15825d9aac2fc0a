"""The Vagabonds' quests and their rewards."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, rule, tell

from ..actions import DRAW, TAKE_POINTS
from ..board import vagabond_of
from ..components import NONE, OPEN_QUESTS
from ..deck import draw
from ..scoring import score_points
from ..state import Cards, State, Vagabond
from ..steps import FLOW, Step, push, who
from .items import exhaust, ready

QUEST_CARDS = 2


@rule
def lay_out_quests(state: State, cards: Cards) -> None:
    """Two Vagabonds share them (R10.1, R11.7)."""
    for quest in range(cards.quest_count):
        kit.put_on_top(state.shared.quests, quest, 0)
    kit.shuffle(state.shared.quests, state.core.random)
    for position in range(OPEN_QUESTS):
        _turn_up_quest(state, position)


@rule
def _turn_up_quest(state: State, position: int) -> None:
    if state.shared.quests.size > 0:
        state.shared.open_quests[position] = kit.take_top(state.shared.quests)
        tell("The quest {quest} is turned up", state.shared.open_quests[position])


@rule
def can_pay_for_quest(cards: Cards, vagabond: Vagabond, quest: int) -> bool:
    first, second = cards.quests[quest].first, cards.quests[quest].second
    return ready(vagabond, first) > (1 if first == second else 0) and ready(vagabond, second) > 0


@rule
def complete_quest(state: State, cards: Cards, faction: int, position: int) -> None:
    """R10.17."""
    open_quests = state.shared.open_quests
    quest = cards.quests[open_quests[position]]
    tell("{faction} completes the quest {quest}", faction, open_quests[position])
    exhaust(state, faction, quest.first)
    exhaust(state, faction, quest.second)
    open_quests[position] = NONE
    vagabond_of(state, faction).quests_done[quest.suit] += 1
    push(state, Step.QUEST_REWARD, faction, quest.suit, position)


@FLOW.offer(Step.QUEST_REWARD, "draw two cards, or take points for the {suit} quest")
def offer_rewards(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    kit.allow(legal, DRAW)
    kit.allow(legal, TAKE_POINTS)


@FLOW.take(Step.QUEST_REWARD)
def take_reward(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == DRAW:
        draw(state, cards, who(ask), QUEST_CARDS)
    else:
        score_points(state, who(ask), vagabond_of(state, who(ask)).quests_done[ask.subject])
    _turn_up_quest(state, ask.target)
