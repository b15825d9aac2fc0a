"""Moves, battles and removals, which all factions share."""

from itertools import product

from tablezoo.engine import kit
from tablezoo.engine.kit import counted, has, members_of

from ...rules.actions import BATTLE, CARD, FACTION, ITEM, MOVE, NUMBER, PASS, PIECE, USE
from ...rules.battle import AMBUSH_HITS, DIE_FACES, attack_strength, defenders, own_strength
from ...rules.board import owner_of, shift_warriors
from ...rules.components import (
    ALLIANCE,
    CONDITIONS,
    CULT,
    EYRIE,
    FACTIONS,
    NONE,
    Effect,
    Item,
    Leader,
    Phase,
    Piece,
    is_vagabond,
    matching,
)
from ...rules.deck import in_play, suits_in
from ...rules.factions.eyrie import birds_in_decree, current_column
from ...rules.hits import opponent
from ...rules.removal import SWEEP_DAMAGE, is_hostile, remove_all_enemies
from ...rules.state import Side
from ...rules.steps import Step
from ...rules.woodland import DESTINATION, ORIGIN, SUIT_OF
from ..descriptions import ITEM_USES
from ..names import item_name, spoken
from .decision import (
    Choice,
    Decision,
    asks,
    either,
    explains,
    matching_card,
    meaning,
    suit_at,
    the,
)

_ROLLS = list(product(range(DIE_FACES), repeat=2))
_LOSSES = {
    Piece.GARDEN: "The Cult discards a random card.",
    Piece.BASE: "The Alliance loses the supporters that match it, and half its officers.",
    Piece.KEEP: "The keep is never rebuilt.",
    Piece.TRADE_POST: "The post is gone for good, and the Riverfolk lose half their Funds.",
}


def _outrage(choice: Choice, faction: int, clearing: int) -> str:
    """What it costs a faction to enter a clearing with sympathy, or to remove the token."""
    if faction == ALLIANCE or not has(choice.state.map.holding[Piece.SYMPATHY], clearing):
        return ""
    card = matching_card(SUIT_OF[clearing])
    if faction != choice.faction:
        return f"That causes Outrage, for which {the(faction)} owes the Alliance {card}."
    if suits_in(choice.cards, choice.board.hand) & matching(SUIT_OF[clearing]):
        return f"That causes Outrage: you must give the Alliance {card}."
    return "That causes Outrage: the Alliance sees your hand, and draws a supporter."


def turmoil_follows(choice: Choice) -> str:
    """For a step of the Decree that involves no roll."""
    before, after = choice.state, choice.after
    if choice.faction != EYRIE or before.turn.phase != Phase.DAYLIGHT:
        return ""
    stuck = (
        after.core.turns == before.core.turns
        and kit.current(after.core).step == Step.RESOLVE_DECREE
        and current_column(after) != NONE
        and PASS in kit.actions_in(after.core.legal)
    )
    fallen = after.eyrie.deposed != before.eyrie.deposed and not after.decided
    lost = min(birds_in_decree(before), choice.board.points)
    costs = f", which costs {lost} VP" * (lost > 0)
    return f"The Decree cannot then be finished, so turmoil follows{costs}." * (stuck or fallen)


def _marches(choice: Choice, faction: int, origin: int, destination: int, count: int) -> str:
    after = choice.imagined()
    shift_warriors(after, faction, origin, -count)
    shift_warriors(after, faction, destination, count)
    left = after.map.clearings[origin].warriors[faction]
    goes = f"{counted(count, 'warrior')} {'goes' if count == 1 else 'go'}"
    stays = f"{left} {'stays' if left == 1 else 'stay'}" if left else "none stays"
    told = f"{goes} from {origin + 1} to {destination + 1}, and {stays}."
    return " ".join(filter(None, (told, choice.rule_changes(after), turmoil_follows(choice))))


def move(choice: Choice) -> str:
    """The first step of a move, which picks the route."""
    origin, destination = ORIGIN[choice.action - MOVE], DESTINATION[choice.action - MOVE]
    count = choice.state.map.clearings[origin].warriors[choice.faction]
    if count == 1:
        told = _marches(choice, choice.faction, origin, destination, 1)
    else:
        route = f"from {origin + 1} to {destination + 1}"
        told = f"You then choose how many of your {count} warriors go {route}."
    return f"{told} {_outrage(choice, choice.faction, destination)}".strip()


@explains(Step.HOW_MANY)
def _how_many(choice: Choice) -> kit.Meaning:
    origin, destination, faction = choice.ask.subject, choice.ask.target, choice.ask.amount
    return meaning(
        _marches(choice, faction, origin, destination, choice.action - NUMBER),
        _outrage(choice, faction, destination),
    )


def _is_cobblers(decision: Decision) -> bool:
    return decision.state.turn.phase == Phase.EVENING


@asks(Step.OPTIONAL_MOVE)
def _ask_optional_move(decision: Decision) -> str:
    which = "the Cobbler's free move" if _is_cobblers(decision) else "the second move of your march"
    return f"make {which}, or pass"


@explains(Step.OPTIONAL_MOVE)
def _optional_move(choice: Choice) -> kit.Meaning:
    if choice.action != PASS:
        return meaning(move(choice), "This move is free.")
    if _is_cobblers(choice):
        return meaning("You do without the Cobbler's move in this turn.")
    return meaning("Your march ends after one move.")


def _hits(higher: bool, strength: int, extra: int) -> str:
    hits = [min(max(roll) if higher else min(roll), strength) + extra for roll in _ROLLS]
    if min(hits) == max(hits):
        return counted(hits[0], "hit") if hits[0] else "no hits"
    return f"{min(hits)} to {max(hits)} hits ({sum(hits) / len(hits):.1f} on average)"


def _attack(choice: Choice, attacker: int, defender: int, clearing: int) -> str:
    state, own = choice.state, attacker == choice.faction
    attack = attack_strength(state, attacker, defender, clearing)
    defence = own_strength(state, defender, clearing)
    extra = (defence == 0) + (attacker == EYRIE and state.eyrie.leader == Leader.COMMANDER)
    dealt = _hits(defender != ALLIANCE, attack, extra)
    taken = _hits(defender == ALLIANCE, defence, 0)
    s = "" if own else "s"
    sentences = [
        f"{choice.name(attacker)} attack{s} {choice.name(defender)} in {clearing + 1}.",
        f"Before any cards, {'you' if own else 'it'} deal{s} {dealt} and take{s} {taken}.",
    ]
    if own:
        sentences += _risks(choice, defender, clearing)
    return " ".join(map(kit.capitalised, filter(None, sentences)))


def _risks(choice: Choice, defender: int, clearing: int) -> list[str]:
    state, here = choice.state, choice.state.map.clearings[clearing]
    scouted = choice.has_in_play(Effect.SCOUTING_PARTY)
    ambush = state.boards[defender].hand.size > 0 and not scouted
    usable = [
        name
        for name, effect in (("Armorers", Effect.ARMORERS), ("Sappers", Effect.SAPPERS))
        if in_play(state, choice.cards, defender, effect)
    ]
    return [
        f"An ambush would deal you {AMBUSH_HITS} hits first." * ambush,
        f"The defender has {kit.listed(usable)}." * bool(usable),
        "Each Cult warrior that falls becomes an acolyte."
        * (defender == CULT and here.warriors[CULT] > 0),
        "Removing the sympathy causes Outrage."
        * (defender == ALLIANCE and here.pieces[Piece.SYMPATHY] > 0),
        f"Removing a warrior makes {the(defender)} hostile."
        * (here.warriors[defender] > 0 and angers(choice, defender)),
    ]


def angers(choice: Choice, faction: int) -> bool:
    """Whether a Vagabond would make a new enemy by removing one of a faction's warriors."""
    return is_vagabond(choice.faction) and not is_hostile(choice.state, choice.faction, faction)


def battle(choice: Choice) -> str:
    """The first step of a battle, which picks the clearing."""
    clearing = choice.action - BATTLE
    enemies = members_of(defenders(choice.state, choice.faction, clearing))
    if len(enemies) == 1:
        return _attack(choice, choice.faction, enemies[0], clearing)
    return f"You then choose whom to attack in {clearing + 1}: {either(map(the, enemies))}."


def _is_crusade(decision: Decision) -> bool:
    return decision.state.turn.phase == Phase.BIRDSONG


@asks(Step.OPTIONAL_BATTLE)
def _ask_optional_battle(decision: Decision) -> str:
    which = "end your crusade with a" if _is_crusade(decision) else "fight Command Warren's"
    return f"{which} free battle, or pass"


@explains(Step.OPTIONAL_BATTLE)
def _optional_battle(choice: Choice) -> kit.Meaning:
    if choice.action != PASS:
        return meaning(battle(choice), "This battle is free.")
    if _is_crusade(choice):
        return meaning("Your crusade ends without a battle.")
    return meaning("You do without Command Warren's battle in this turn, and Daylight goes on.")


@asks(Step.DEFENDER)
def _ask_defender(decision: Decision) -> str:
    attacker = decision.ask.target
    attacks = "to attack" if attacker == decision.faction else f"{the(attacker)} attacks"
    return f"choose whom {attacks} in {decision.ask.subject + 1}"


@explains(Step.DEFENDER)
def _defender(choice: Choice) -> kit.Meaning:
    return meaning(_attack(choice, choice.ask.target, choice.action - FACTION, choice.ask.subject))


@explains(Step.BATTLE_ALLY)
def _battle_ally(choice: Choice) -> kit.Meaning:
    if choice.action == PASS:
        return meaning("You fight alone.")
    ally = choice.action - FACTION
    count = own_strength(choice.state, ally, choice.state.battle.clearing)
    return meaning(
        f"With {counted(count, 'warrior')} of {the(ally)}, you can roll that many more hits.",
        "They may take hits for you, but if they take more than your items do, it turns hostile.",
    )


@asks(Step.AMBUSH)
def _ask_ambush(decision: Decision) -> str:
    fight = decision.state.battle
    attacks = f"{the(fight.attacker.faction)} attacks you in {fight.clearing + 1}"
    return f"{attacks}: play a {suit_at(fight.clearing)} or bird ambush if you have one, or pass"


@explains(Step.AMBUSH)
def _ambush(choice: Choice) -> kit.Meaning:
    fight = choice.state.battle
    if choice.action == PASS:
        return meaning("You play no ambush, and the battle goes on to the roll.")
    return meaning(
        f"{the(fight.attacker.faction)} takes {AMBUSH_HITS} hits before the roll, unless it "
        "answers with an ambush of its own. If no attacker is left, the battle ends.",
        cost=f"your {choice.card(choice.action - CARD)}",
    )


@asks(Step.FOIL_AMBUSH)
def _ask_foil(decision: Decision) -> str:
    suit = suit_at(decision.state.battle.clearing)
    return f"you are ambushed: cancel it with a {suit} or bird ambush if you have one, or pass"


@explains(Step.FOIL_AMBUSH)
def _foil(choice: Choice) -> kit.Meaning:
    if choice.action == PASS:
        return meaning(f"You take {AMBUSH_HITS} hits before the roll.")
    cost = f"your {choice.card(choice.action - CARD)}"
    return meaning("The ambush deals no hits, and the battle goes on to the roll.", cost=cost)


@explains(Step.ENLIST_ARBITER)
def _arbiter(choice: Choice) -> kit.Meaning:
    if choice.action == PASS:
        return meaning("You defend without the Arbiter.")
    arbiter = choice.action - FACTION
    swords = own_strength(choice.state, arbiter, choice.state.battle.clearing)
    return meaning(
        f"His swords let you roll up to {counted(swords, 'more hit')}.",
        choice.gives(arbiter, 1),
        warning="He has no undamaged sword to lend." * (swords == 0),
    )


def _sides(decision: Decision) -> tuple[Side, Side]:
    """The decider's side, and then the other."""
    fight = decision.state.battle
    attacking = fight.attacker.faction == decision.faction
    return (fight.attacker, fight.defender) if attacking else (fight.defender, fight.attacker)


@asks(Step.BATTLE_CARDS)
def _ask_battle_cards(decision: Decision) -> str:
    dealt, taken = (side.rolled + side.extra for side in _sides(decision))
    return f"you deal {counted(dealt, 'hit')} and take {taken}: use a crafted card, or pass"


@explains(Step.BATTLE_CARDS)
def _battle_card(choice: Choice) -> kit.Meaning:
    own, foe = _sides(choice)
    dealt, taken = own.rolled + own.extra, foe.rolled + foe.extra
    if choice.action == PASS:
        return meaning(f"As it stands, you deal {counted(dealt, 'hit')} and take {taken}.")
    if choice.action == USE + Effect.ARMORERS:
        return meaning(
            f"You take {counted(foe.extra, 'hit')} in place of {taken}.",
            cost="your Armorers",
            warning="No hit was rolled against you." * (foe.rolled == 0),
        )
    more = f"You deal {counted(dealt + 1, 'hit')} in place of {dealt}."
    if choice.action == USE + Effect.SAPPERS:
        return meaning(more, cost="your Sappers")
    return meaning(more, choice.gives(foe.faction, 1), "You keep the card.")


def removal(choice: Choice, piece: int, clearing: int) -> str:
    """What follows when the decider removes a building or token."""
    if piece == Piece.SYMPATHY:
        return _outrage(choice, choice.faction, clearing)
    return _LOSSES.get(Piece(piece), "")


@explains(Step.LOSE_PIECE)
def _lose_piece(choice: Choice) -> kit.Meaning:
    piece, fight = Piece(choice.action - PIECE), choice.state.battle
    remover = fight.instigator
    if remover == NONE:
        remover = opponent(choice.state, choice.faction)
    scored = choice.state.boards[remover].scoring and has(choice.board.enemies, remover)
    return meaning(
        f"Your {spoken(piece)} in {fight.clearing + 1} is removed.",
        f"{the(remover)} scores for it." * scored,
        f"{the(remover)} causes Outrage." if piece == Piece.SYMPATHY else _LOSSES.get(piece, ""),
    )


@explains(Step.VAGABOND_HIT)
def _vagabond_hit(choice: Choice) -> kit.Meaning:
    if choice.action >= ITEM:
        return damage(choice)
    fight = choice.state.battle
    return meaning(
        f"A warrior of {the(fight.ally)} falls in place of an item.",
        f"Your ally has then taken {counted(fight.ally_losses + 1, 'hit')}, and your items "
        f"{fight.item_losses}. If it ends the battle with more, it turns hostile.",
    )


@explains(Step.DAMAGE)
def damage(choice: Choice) -> kit.Meaning:
    item, condition = divmod(choice.action - ITEM, CONDITIONS)
    return meaning(
        f"You cannot use your {item_name(item, condition)} until you repair it.",
        ITEM_USES[Item(item)],
    )


def sweep(choice: Choice, clearings: int) -> tuple[str, bool]:
    """A revolt, a Favor or Scorched Earth: what it removes, and whether that is anything."""
    before, after, losses = choice.state, choice.imagined(), []
    for clearing in members_of(clearings):
        remove_all_enemies(after, choice.faction, clearing)
    for faction in range(FACTIONS):
        count = sum(
            was.warriors[faction] - now.warriors[faction]
            for was, now in zip(before.map.clearings, after.map.clearings, strict=True)
        )
        lost = [counted(count, "warrior")] * (count > 0)
        for piece in Piece:
            gone = before.map.count[piece] - after.map.count[piece]
            if gone and owner_of(before, piece) == faction:
                mass = piece in (Piece.WOOD, Piece.SYMPATHY)
                lost.append(f"{gone} {spoken(piece)}" if mass else counted(gone, spoken(piece)))
        if lost:
            hostile = ", and turns hostile" * (count > 0 and angers(choice, faction))
            losses.append(f"{the(faction)} loses {kit.listed(lost)}{hostile}.")
        hit = has(choice.board.enemies, faction) and before.boards[faction].occupied & clearings
        if is_vagabond(faction) and hit:
            losses.append(f"{the(faction)} damages {SWEEP_DAMAGE} items.")
    if not losses:
        return "No enemy piece is there to remove.", False
    points, outraged = after.losses.points[choice.faction], after.losses.sympathy > 0
    losses += [choice.scores(points) * (points > 0), "That causes Outrage." * outraged]
    return " ".join(map(kit.capitalised, filter(None, losses))), True
