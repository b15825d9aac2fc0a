"""The table in words, as one seat sees it."""

from collections.abc import Iterable, Iterator

from tablezoo.engine import kit
from tablezoo.engine.kit import counted, has, members_of

from ..card_set import Scene
from ..rules.components import (
    ALLIANCE,
    CONDITIONS,
    CULT,
    EYRIE,
    MARQUISE,
    MECHANICAL,
    NONE,
    RIVERFOLK,
    SECOND_VAGABOND,
    VAGABOND,
    Character,
    Column,
    Faction,
    Item,
    Leader,
    Phase,
    Piece,
    Relationship,
    Service,
    Suit,
    is_vagabond,
)
from ..rules.factions.alliance import SYMPATHY_COST, SYMPATHY_POINTS
from ..rules.factions.cult import GARDEN_POINTS
from ..rules.factions.eyrie import ROOST_POINTS
from ..rules.factions.items import room_left
from ..rules.factions.marquise import BUILD_POINTS, BUILDING_KINDS, WOOD_COST
from ..rules.factions.mechanical import birdsong_points
from ..rules.woodland import BY_FOREST, BY_PATH, BY_RIVER, CLEARINGS, PLACES, RUIN_AT, SUIT_OF
from .names import (
    CARD_EFFECTS,
    FACTION_NAMES,
    LEADER_EFFECTS,
    SPECIAL_EFFECTS,
    SPECIALS,
    card_name,
    item_name,
    place_name,
    spoken,
)

RULES_SUMMARY = """\
The first to reach 30 victory points (VP) wins. In cooperative play every seat must reach \
30 before the Mechanical Marquise does. A turn is Birdsong, Daylight and Evening, and usually ends \
with a draw and a discard down to five cards. Bird cards match any suit, except in the Cult's \
rituals.

You rule a clearing where your warriors plus buildings outnumber those of each other faction. To \
move you must rule one end of the path. In battle two dice show 0 to 3: the attacker deals the \
higher and the defender the lower, each capped by their warriors there, with one more hit against \
a defender with none. Warriors fall first. Each enemy building or token removed scores 1 VP. \
Crafting activates your crafting pieces in clearings of the cost's suits. With 10 VP you may give \
up your score for a dominance card, and win by starting a turn ruling three clearings of its suit \
(bird: opposite corners).

Marquise: sawmills make wood. Craft with workshops, then take three actions (battle, two moves, \
recruit, build with connected wood for VP, overwork), and one more per bird card spent.

Eyrie: add one or two cards to the Decree, craft with roosts, then carry out every card in a \
matching clearing: recruit, move, battle, build. A failure is turmoil, which costs 1 VP per bird \
card and the whole Decree. Roosts score each Evening. They rule on ties.

Alliance: spend supporters to spread sympathy for VP, or to revolt, which clears a sympathetic \
clearing and founds a base. Mobilize cards as supporters, train officers, and take one Evening \
operation per officer. Whoever enters or removes sympathy gives it a card. It defends with the \
higher die.

Vagabond: refresh items, slip, then exhaust items to move (boot), battle (sword), strike \
(crossbow), explore ruins (torch), craft or repair (hammer), complete quests, or aid others with \
cards for VP and their items. Hits damage items, which a night in a forest repairs. Removing a \
warrior makes its faction hostile; its pieces then score in his battles.

Cult: discards decide the Outcast suit, where acolytes (fallen defenders) crusade, convert or \
sanctify. Reveal a card to recruit or build a garden in its own suit, or a bird to sacrifice; \
spend one to score that suit's gardens. A garden rules its clearing.

Riverfolk: others pay warriors for its cards, Riverboats or Mercenaries. Those become funds, to \
commit (move, battle, draw, craft) or spend (recruit; a trade post, worth 2 VP, for two of the \
ruler's colour). With a post on the map, every two idle funds score 1 VP a turn.

Mechanical Marquise: scores 2 VP per clearing that it rules with three warriors, then \
battles, moves and recruits by its next order card.

You declare an action first, and then pick its card, number or target."""


def _listed(parts: Iterable[str], separator: str = ", ") -> str:
    return separator.join(parts) or "none"


def _counts(names: Iterable[str], counts: Iterable[int]) -> list[str]:
    return [f"{count} {name}" for name, count in zip(names, counts, strict=False) if count]


def _places(members: int) -> str:
    return " ".join(str(place + 1) for place in range(CLEARINGS) if has(members, place))


def _described(scene: Scene, card: int) -> str:
    entry = scene.card_set.cards[card]
    cost = " + ".join(_counts(("fox", "rabbit", "mouse", "any"), entry.cost.symbols()))
    gives = f"{spoken(entry.item)} and {entry.points} VP" if entry.item is not None else None
    effect = gives or CARD_EFFECTS[entry.effect]
    return f"{card_name(scene, card)} [{spoken(entry.suit)}{cost and '; costs '}{cost}: {effect}]"


def _pile(scene: Scene, title: str, pile: kit.Pile, seat: int | None) -> Iterator[str]:
    known = kit.cards_in(pile, seat)
    yield f"  {title}: {counted(pile.size, 'card')}"
    yield from (f"    {_described(scene, card)}" for card in known)


def _by_name(scene: Scene, copies: Iterable[int]) -> str:
    return kit.tallied(zip(scene.card_set.labels, copies, strict=False))


def _clearing(scene: Scene, clearing: int, seat: int | None) -> str:
    state = scene.state
    here = state.map.clearings[clearing]
    things = _counts(FACTION_NAMES, here.warriors) + _counts(map(spoken, Piece), here.pieces)
    for faction in (VAGABOND, SECOND_VAGABOND):
        if state.vagabonds[faction - VAGABOND].place == clearing:
            things.append(FACTION_NAMES[faction])
    if has(state.map.ruins, clearing):
        ruin = state.shared.ruin_items[RUIN_AT[clearing]]
        seen = [spoken(Item(item)) for item in kit.cards_in(ruin, seat)]
        things.append(f"ruin ({', '.join(seen)})" if seen else "ruin")
    if has(state.map.scorched, clearing):
        things.append("scorched earth")
    river = f", river {_places(BY_RIVER[clearing])}" if BY_RIVER[clearing] else ""
    ruler = "nobody" if here.ruler == NONE else FACTION_NAMES[here.ruler]
    return (
        f"{clearing + 1:2} {spoken(Suit(SUIT_OF[clearing]))} (paths {_places(BY_PATH[clearing])}"
        f"{river}; {here.free_slots} free), ruled by {ruler}: {_listed(things)}"
    )


def _marquise(scene: Scene, faction: int, seat: int | None) -> Iterator[str]:
    state = scene.state
    built = {piece: state.map.count[piece] for piece in range(BUILDING_KINDS)}
    yield "  next: " + _listed(
        f"{spoken(Piece(piece))} {WOOD_COST[count]} wood for {BUILD_POINTS[piece][count]} VP"
        for piece, count in built.items()
        if count < len(WOOD_COST)
    )
    if (state.turn.faction, state.turn.phase) == (faction, Phase.DAYLIGHT):
        yield f"  actions left: {state.turn.actions}"


def _eyrie(scene: Scene, faction: int, seat: int | None) -> Iterator[str]:
    eyrie, roosts = scene.state.eyrie, scene.state.map.count[Piece.ROOST]
    if eyrie.leader != NONE:
        yield f"  leader: {spoken(Leader(eyrie.leader)).title()} ({LEADER_EFFECTS[eyrie.leader]})"
    deposed = _listed(spoken(leader).title() for leader in Leader if has(eyrie.deposed, leader))
    yield f"  {counted(roosts, 'roost')} for {ROOST_POINTS[roosts]} VP a turn; deposed: {deposed}"
    for title, table in (("Decree", eyrie.decree), ("unresolved", eyrie.unresolved)):
        columns = {spoken(column): _counts(map(spoken, Suit), table[column]) for column in Column}
        if any(columns.values()):
            yield f"  {title}: " + "; ".join(f"{c} {', '.join(n)}" for c, n in columns.items() if n)


def _alliance(scene: Scene, faction: int, seat: int | None) -> Iterator[str]:
    state = scene.state
    placed, supporters = state.map.count[Piece.SYMPATHY], state.alliance.supporters
    suits = [scene.card_set.cards[card].suit for card in kit.cards_in(supporters, seat)]
    known = _listed(_counts(map(spoken, Suit), map(suits.count, Suit)))
    yield f"  officers: {state.alliance.officers}; supporters: {supporters.size} (known: {known})"
    if placed < len(SYMPATHY_COST):
        cost = counted(SYMPATHY_COST[placed], "supporter")
        yield f"  next sympathy: {SYMPATHY_POINTS[placed]} VP for {cost} (+1 against 3 warriors)"
    if (state.turn.faction, state.turn.phase) == (faction, Phase.EVENING):
        yield f"  operations taken: {state.turn.actions}"


def _vagabond(scene: Scene, faction: int, seat: int | None) -> Iterator[str]:
    state = scene.state
    vagabond = state.vagabonds[faction - VAGABOND]
    if (character := vagabond.character) != NONE:
        place = "" if vagabond.place == NONE else f" in {place_name(vagabond.place)}"
        special = f"{SPECIALS[character]}: {SPECIAL_EFFECTS[character]}"
        yield f"  {spoken(Character(character)).title()}{place} ({special})"
    held = [
        f"{count} {item_name(item, condition)}"
        for condition in range(CONDITIONS)
        for item in Item
        if (count := vagabond.items[item][condition])
    ]
    yield f"  items: {_listed(held)}; room for {room_left(vagabond)} more"
    yield "  relationships: " + _listed(
        f"{FACTION_NAMES[other]} {spoken(Relationship(vagabond.relationships[other]))}"
        + (
            f" (aided {aids})"
            if (aids := state.turn.aids[other]) and state.turn.faction == faction
            else ""
        )
        for other in Faction
        if has(state.setting.factions, other) and not is_vagabond(other)
    )
    yield f"  quests done: {_listed(_counts(map(spoken, Suit), vagabond.quests_done))}"
    if vagabond.partner != NONE:
        yield f"  in a coalition with {FACTION_NAMES[vagabond.partner]}"


def _cult(scene: Scene, faction: int, seat: int | None) -> Iterator[str]:
    cult, gardens = scene.state.cult, scene.state.map.count_by_suit[Piece.GARDEN]
    if cult.outcast != NONE:
        outcast = ("Hated " if cult.hated else "") + spoken(Suit(cult.outcast))
        yield f"  Outcast: {outcast}; acolytes: {cult.acolytes}"
    yield "  a card scores: " + ", ".join(
        f"{spoken(Suit(suit))} {GARDEN_POINTS[count]}" for suit, count in enumerate(gardens)
    )
    yield f"  Lost Souls: {_by_name(scene, cult.lost_souls)}"
    if cult.revealed.size:
        yield from _pile(scene, "revealed", cult.revealed, None)


def _riverfolk(scene: Scene, faction: int, seat: int | None) -> Iterator[str]:
    company = scene.state.riverfolk
    yield "  prices: " + ", ".join(f"{spoken(s).title()} {company.prices[s]}" for s in Service)
    for title in ("payments", "funds", "committed"):
        yield f"  {title}: {_listed(_counts(FACTION_NAMES, getattr(company, title)))}"
    yield f"  trade posts placed: {_listed(_counts(map(spoken, Suit), company.posts_placed))}"


def _mechanical(scene: Scene, faction: int, seat: int | None) -> Iterator[str]:
    mechanical = scene.state.mechanical
    slots = [mechanical.orders.slots[index] for index in range(mechanical.orders.size)]
    yield f"  would score {birdsong_points(scene.state)} VP"
    yield "  orders: " + _listed(
        _described(scene, slot.card) if seat is None or kit.knows(slot, seat) else "?"
        for slot in slots
    )
    if mechanical.order != NONE:
        yield f"  carrying out: {_described(scene, mechanical.order)}"


_BOARDS = {
    MARQUISE: _marquise,
    EYRIE: _eyrie,
    ALLIANCE: _alliance,
    VAGABOND: _vagabond,
    SECOND_VAGABOND: _vagabond,
    CULT: _cult,
    RIVERFOLK: _riverfolk,
    MECHANICAL: _mechanical,
}


def _faction(scene: Scene, faction: Faction, seat: int | None) -> Iterator[str]:
    board = scene.state.boards[faction]
    player = "automatic" if faction == MECHANICAL else f"player_{board.seat}"
    score = f"{board.points} VP" if board.scoring else "no score"
    supply = "" if is_vagabond(faction) else f", {counted(board.supply, 'warrior')} in supply"
    you = ", you" if board.seat == seat else ""
    yield f"{FACTION_NAMES[faction]} ({player}{you}): {score}{supply}"
    yield from _BOARDS[faction](scene, faction, seat)
    if items := _counts(map(spoken, Item), board.items):
        yield f"  crafted items: {', '.join(items)}"
    yield from (f"  in play: {_described(scene, card)}" for card in members_of(board.play_area))
    if faction != MECHANICAL:
        yield from _pile(scene, "hand", board.hand, seat)


def _shared(scene: Scene) -> Iterator[str]:
    shared = scene.state.shared
    if has(scene.state.setting.factions, VAGABOND):
        yield "Forests: " + "; ".join(
            f"{place_name(forest).removesuffix(' forest')} {_places(BY_FOREST[forest])}"
            for forest in range(CLEARINGS, PLACES)
        )
        quests = [scene.card_set.quests[quest] for quest in shared.open_quests if quest != NONE]
        yield "Quests: " + _listed(f"{q.label} {' + '.join(map(spoken, q.items))}" for q in quests)
    yield f"Item supply: {_listed(_counts(map(spoken, Item), shared.item_supply))}"
    yield f"Deck: {shared.deck.size}. Discards: {_by_name(scene, shared.discards)}"
    if shared.available:
        yield "Available: " + _listed(
            card_name(scene, card) for card in members_of(shared.available)
        )


def _moment(scene: Scene) -> Iterator[str]:
    state = scene.state
    turn, battle = state.turn, state.battle
    game = f"Game {state.setting.games_won + 1}. " if state.setting.campaign else ""
    bought = [s for s in ("riverboats", "mercenaries") if getattr(turn, s)]
    services = f", with {' and '.join(bought).title().replace('And', 'and')}" if bought else ""
    phase = spoken(Phase(turn.phase)).title()
    yield f"{game}Turn {state.turns}: {FACTION_NAMES[turn.faction]}, {phase}{services}"
    if battle.under_way:
        attacker, defender = (
            f"{FACTION_NAMES[side.faction]} ({side.rolled} rolled hits, {side.extra} extra)"
            if side.rolled or side.extra
            else FACTION_NAMES[side.faction]
            for side in (battle.attacker, battle.defender)
        )
        yield f"Battle in {battle.clearing + 1}: {attacker} attacks {defender}"


def text(scene: Scene, seat: int | None) -> str:
    lines = [*_moment(scene), *(_clearing(scene, clearing, seat) for clearing in range(CLEARINGS))]
    lines += _shared(scene)
    faction = scene.state.setting.faction_at[0]
    for _ in range(scene.state.setting.factions.bit_count()):
        lines += _faction(scene, Faction(faction), seat)
        faction = scene.state.boards[faction].next
    return "\n".join(lines)
