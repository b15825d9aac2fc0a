"""The Vagabond: his items, travels, Aid, quests and characters."""

from tablezoo.engine import kit
from tablezoo.engine.kit import counted, each_copy, has, members_of

from ...rules.actions import (
    AID,
    CARD,
    CHARACTER,
    DRAW,
    EXPLORE,
    FACTION,
    GO,
    ITEM,
    PASS,
    PIECE,
    PLACE,
    QUEST,
    SPECIAL,
    STRIKE,
)
from ...rules.battle import defenders
from ...rules.board import owner_of, vagabond_of
from ...rules.components import (
    CONDITIONS,
    DAMAGED,
    EXHAUSTED,
    FACTIONS,
    SECOND_VAGABOND,
    Character,
    Item,
    Piece,
    Relationship,
    is_vagabond,
)
from ...rules.factions.aid import AIDS_NEEDED, RELATIONSHIP_POINTS, aid_points
from ...rules.factions.characters import HIDEOUT_REPAIRS, STARTING_ITEMS
from ...rules.factions.items import ANY_DAMAGED, count_items, on_track, ready, room_left
from ...rules.factions.quests import QUEST_CARDS
from ...rules.factions.ruins import may_find_item
from ...rules.factions.travel import hostile_clearings
from ...rules.state import Vagabond
from ...rules.steps import Step
from ...rules.woodland import BY_FOREST, CLEARINGS, EVERYWHERE, SUIT_OF
from ..descriptions import ITEM_USES, SPECIAL_RULES, an_item, items_listed
from ..names import SPECIALS, item_name, place_name, spoken
from . import warfare
from .cards import gift_to, still_craftable, takes_blind
from .decision import (
    Choice,
    Decision,
    asks,
    either,
    explains,
    matching_card,
    meaning,
    numbers,
    suit_at,
    suit_name,
    the,
)


def _own(decision: Decision) -> Vagabond:
    return vagabond_of(decision.state, decision.faction)


def _exhausted(*items: int) -> str:
    return f"{items_listed(items)}, exhausted" if items else ""


@explains(Step.CHARACTER)
def _character(choice: Choice) -> kit.Meaning:
    character = choice.action - CHARACTER
    return meaning(
        f"He starts with {items_listed(each_copy(STARTING_ITEMS[character]))}.",
        f"{SPECIALS[character]}: {SPECIAL_RULES[character]}",
    )


@explains(Step.FIRST_FOREST)
def _first_forest(choice: Choice) -> kit.Meaning:
    forest = choice.action - PLACE
    beside = BY_FOREST[forest] & EVERYWHERE
    ruins = numbers(beside & choice.state.map.ruins)
    return meaning(
        f"You start in the {place_name(forest)}, next to {kit.listed(numbers(beside))}.",
        f"You can explore a ruin in {either(ruins)}." if ruins else "",
    )


def _goes(choice: Choice, place: int) -> str:
    if place >= CLEARINGS:
        rest = "If you are still there in Evening, all your damaged items are repaired."
        return f"You go to the {place_name(place)}. {rest}"
    state = choice.state
    quests = [
        choice.scene.card_set.quests[quest].name
        for quest in state.shared.open_quests
        if quest >= 0 and choice.cards.quests[quest].suit == SUIT_OF[place]
    ]
    return " ".join(
        [f"You go to {suit_at(place)} clearing {place + 1}."]
        + ["It has a ruin."] * has(state.map.ruins, place)
        + ([f"The quest {either(quests)} can be done there."] if quests else [])
    )


def _walk(choice: Choice, boots: int) -> kit.Meaning:
    place = choice.action - GO
    hostile = has(hostile_clearings(choice.state, choice.faction), place)
    return meaning(
        _goes(choice, place),
        "The hostile warriors there cost you 1 boot." * hostile,
        cost=_exhausted(*[Item.BOOT] * (boots + hostile)),
    )


@asks(Step.SLIP)
def _ask_slip(decision: Decision) -> str:
    return "slip for free to an adjacent clearing or forest, or pass to stay"


@explains(Step.SLIP, Step.COBBLER_WALK)
def _free_move(choice: Choice) -> kit.Meaning:
    place = _own(choice).place
    if choice.action == PASS:
        return meaning(f"You stay in {'the ' * (place >= CLEARINGS)}{place_name(place)}.")
    if choice.step == Step.COBBLER_WALK:
        return _walk(choice, 0)
    return meaning(_goes(choice, choice.action - GO), "A slip costs no boot.")


@explains(Step.ESCORT)
def _escort(choice: Choice) -> kit.Meaning:
    if choice.action == PASS:
        return meaning("You go alone.")
    ally, origin = choice.action - FACTION, choice.ask.subject
    count = counted(choice.state.map.clearings[origin].warriors[ally], "warrior")
    return meaning(f"You bring up to {count} of {the(ally)} to {choice.ask.target + 1}, for free.")


@asks(Step.VAGABOND_DAYLIGHT)
def _ask_daylight(decision: Decision) -> str:
    return "exhaust ready items to take actions, or end Daylight"


@explains(Step.VAGABOND_DAYLIGHT)
def _daylight(choice: Choice) -> kit.Meaning:
    action = choice.action
    if action == PASS:
        return _end_daylight(choice)
    if action == SPECIAL:
        return _special(choice)
    if action < GO:
        return meaning(warfare.battle(choice), cost=_exhausted(Item.SWORD))
    if action < EXPLORE:
        return _walk(choice, 1)
    if action == EXPLORE:
        return _explore(choice)
    if action < QUEST:
        return _aid(choice, action - AID)
    if action < STRIKE:
        quest = choice.cards.quests[choice.state.shared.open_quests[action - QUEST]]
        points = _own(choice).quests_done[quest.suit] + 1
        reward = f"You then choose between {points} VP and {QUEST_CARDS} cards."
        cards = f"You may then draw {QUEST_CARDS} cards."
        return meaning(
            reward if choice.board.scoring else cards, cost=_exhausted(quest.first, quest.second)
        )
    if action == STRIKE:
        return meaning(*_any_strike(choice), cost=_exhausted(Item.CROSSBOW))
    repairs = "You repair one damaged item. If it is exhausted, it stays so."
    return meaning(repairs, cost=_exhausted(Item.HAMMER))


def _end_daylight(choice: Choice) -> kit.Meaning:
    own = _own(choice)
    rests = own.place >= CLEARINGS and count_items(own, ANY_DAMAGED) > 0
    if rests:
        return meaning(choice.evening("you repair all your items in the forest, and then draw"))
    return meaning(
        choice.evening(choice.draw_step(on_track(own, Item.COINS))),
        f"You must then give up {counted(-room_left(own), 'item')} for good."
        * (room_left(own) < 0),
        still_craftable(choice),
    )


def _explore(choice: Choice) -> kit.Meaning:
    cost = _exhausted(Item.TORCH)
    if not may_find_item(choice.state, choice.faction, _own(choice).place):
        warning = "You have seen that it holds nothing that you may take."
        return meaning("You look into the ruin again.", cost=cost, warning=warning)
    if has(choice.state.setting.factions, SECOND_VAGABOND):
        takes = "You take an item from the ruin, unless you have a ruin item of that kind."
        return meaning(takes, "An item scores 1 VP." * choice.board.scoring, cost=cost)
    takes = "You take the item that the ruin hides, and its slot is cleared for building."
    return meaning(takes, choice.scores(1), cost=cost)


def _aid(choice: Choice, other: int) -> kit.Meaning:
    state, own = choice.state, _own(choice)
    standing, points = own.relationships[other], aid_points(state, choice.faction, other)
    if is_vagabond(other) or standing == Relationship.HOSTILE:
        progress = "It scores no VP, and improves no relationship."
    elif standing == Relationship.ALLIED:
        progress = choice.scores(points)
    elif points:
        reached = spoken(Relationship(standing + 1))
        progress = f"Your relationship becomes {reached}. {choice.scores(points)}".strip()
    else:
        more = counted(AIDS_NEEDED[standing] - state.turn.aids[other] - 1, "more Aid")
        worth = f", for {RELATIONSHIP_POINTS[standing]} VP" * choice.board.scoring
        progress = f"With {more} in this turn, your relationship improves{worth}."
    items = [an_item(item) for item, count in enumerate(state.boards[other].items) if count]
    return meaning(
        f"{the(other)} gets the card.",
        gift_to(other),
        progress,
        f"You may take {either(items)} from it." if items else "",
        cost=f"{matching_card(SUIT_OF[own.place])}, and any one item, exhausted",
    )


@explains(Step.GIVE_AID)
def _give_aid(choice: Choice) -> kit.Meaning:
    card, other = choice.card(choice.action - CARD), choice.ask.target
    return meaning(f"{the(other)} gets {card}.", gift_to(other), cost="the card")


@explains(Step.TAKE_ITEM, Step.LOOT_RUIN)
def _take_item(choice: Choice) -> kit.Meaning:
    looting = choice.step == Step.LOOT_RUIN
    if choice.action == PASS:
        return meaning(
            "You already have a ruin item of each kind here." * looting, "You take nothing."
        )
    item = Item((choice.action - ITEM) // CONDITIONS)
    return meaning(f"You gain {an_item(item)}.", choice.scores(1) * looting, ITEM_USES[item])


@explains(Step.QUEST_REWARD)
def _quest_reward(choice: Choice) -> kit.Meaning:
    suit = choice.ask.subject
    done = _own(choice).quests_done[suit]
    if choice.action == DRAW:
        return meaning(f"You draw {QUEST_CARDS} cards, and score nothing for the quest.")
    return meaning(
        f"You have done {counted(done, f'{suit_name(suit)} quest')}.",
        choice.scores(done),
        warning="You keep no score, so you would get nothing." * (not choice.board.scoring),
    )


def _strike_warrior(choice: Choice, owner: int) -> list[str]:
    hostile = ", which turns hostile" * warfare.angers(choice, owner)
    return [f"You remove a warrior of {the(owner)}{hostile}.", "A warrior scores no VP."]


def _strike_piece(choice: Choice, piece: int) -> list[str]:
    return [
        f"You remove {the(owner_of(choice.state, piece))}'s {spoken(Piece(piece))}.",
        choice.scores(1),
        warfare.removal(choice, piece, _own(choice).place),
    ]


def _any_strike(choice: Choice) -> list[str]:
    """A lone target is struck without a further decision, so it is named here."""
    state, enemies = choice.state, choice.board.enemies
    here = state.map.clearings[_own(choice).place]
    armies = [other for other in range(FACTIONS) if here.warriors[other] and has(enemies, other)]
    unguarded = [
        piece
        for piece in Piece
        if here.pieces[piece]
        and has(enemies, owner := owner_of(state, piece))
        and owner not in armies
    ]
    if len(armies) + len(unguarded) > 1:
        return ["You then choose an enemy warrior to remove, or a piece that no warrior guards."]
    return _strike_warrior(choice, armies[0]) if armies else _strike_piece(choice, unguarded[0])


@explains(Step.STRIKE)
def _strike(choice: Choice) -> kit.Meaning:
    if choice.action < PIECE:
        return meaning(*_strike_warrior(choice, choice.action - FACTION))
    return meaning(*_strike_piece(choice, choice.action - PIECE))


def _special(choice: Choice) -> kit.Meaning:
    own, cost = _own(choice), _exhausted(Item.TORCH)
    if own.character == Character.THIEF:
        return meaning("You take a random card from a player with a piece here.", cost=cost)
    if own.character == Character.TINKER:
        card = matching_card(SUIT_OF[own.place])
        return meaning(f"You take {card} of your choice from the discard pile.", cost=cost)
    if own.character == Character.RANGER:
        count = min(count_items(own, ANY_DAMAGED), HIDEOUT_REPAIRS)
        repairs = f"You repair {counted(count, 'item')}, and your Daylight ends."
        return meaning(repairs, cost=cost, warning="No item is damaged." * (count == 0))
    if own.character == Character.VAGRANT:
        return meaning(
            "You choose an attacker and a defender in your clearing.",
            "You score each building and token that their battle removes." * choice.board.scoring,
            cost=cost,
        )
    losses, any_lost = warfare.sweep(choice, 1 << own.place)
    return meaning(
        losses * any_lost,
        f"No piece can ever enter {own.place + 1} again, nor can you once you leave.",
        cost="your torch, for good",
        warning=losses * (not any_lost),
    )


@explains(Step.STEAL)
def _steal(choice: Choice) -> kit.Meaning:
    return meaning(takes_blind(choice, choice.action - FACTION))


@explains(Step.DAY_LABOR)
def _day_labor(choice: Choice) -> kit.Meaning:
    return meaning(f"{choice.card(choice.action - CARD)} joins your hand, in sight of everyone.")


@explains(Step.INSTIGATE)
def _instigate(choice: Choice) -> kit.Meaning:
    attacker, clearing = choice.action - FACTION, _own(choice).place
    enemies = members_of(defenders(choice.state, attacker, clearing))
    attacks = "attack" if attacker == choice.faction else "attacks"
    whom = either(map(choice.name, enemies)) + ", as you choose" * (len(enemies) > 1)
    return meaning(f"{choice.name(attacker)} {attacks} {whom}, in {clearing + 1}.")


@explains(Step.REFRESH, Step.REPAIR, Step.EXHAUST, Step.DROP_ITEM)
def _change_item(choice: Choice) -> kit.Meaning:
    item, condition = divmod(choice.action - ITEM, CONDITIONS)
    name, use = item_name(item, condition), ITEM_USES[Item(item)]
    if choice.step == Step.DROP_ITEM:
        return meaning("It leaves the game for good.", use, cost=f"your {name}")
    if choice.step == Step.EXHAUST:
        left = ready(_own(choice), item) - 1
        return meaning(f"That leaves you {left or 'none'} ready.", use, cost=_exhausted(item))
    still = {EXHAUSTED: "exhausted", DAMAGED: "damaged"}.get(
        condition ^ (EXHAUSTED if choice.step == Step.REFRESH else DAMAGED)
    )
    if still:
        return meaning(f"You still cannot use your {spoken(Item(item))}, which stays {still}.")
    return meaning(f"You can use your {spoken(Item(item))} again.", use)
