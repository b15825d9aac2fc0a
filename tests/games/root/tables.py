"""Set up Root positions in the game's words. Clearings have their printed numbers, 1 to 12."""

from functools import cache

import tablezoo
from tablezoo.engine import kit
from tablezoo.games.root.display.names import item_name, spoken
from tablezoo.games.root.rules import battle, board, scoring, setup, turn
from tablezoo.games.root.rules.components import (
    CONDITIONS,
    DAMAGED,
    EXHAUSTED,
    MECHANICAL,
    NONE,
    VAGABOND,
    Character,
    Column,
    Faction,
    Item,
    Leader,
    Phase,
    Piece,
    Relationship,
    Suit,
)
from tablezoo.games.root.rules.factions import eyrie
from tablezoo.games.root.rules.factions.characters import STARTING_ITEMS
from tablezoo.games.root.rules.steps import Step, push
from tablezoo.games.root.rules.woodland import CLEARINGS, FORESTS, RUIN_AT, SUIT_OF
from tablezoo.testing import Table

_STARTS = {
    "turn": (Step.START_TURN, Phase.BIRDSONG),
    "birdsong": (Step.BIRDSONG, Phase.BIRDSONG),
    "daylight": (Step.DAYLIGHT, Phase.DAYLIGHT),
    "evening": (Step.EVENING, Phase.EVENING),
}
_PHASES = {"birdsong": turn.BIRDSONG, "daylight": turn.DAYLIGHT, "evening": turn.EVENING}

MM = "mechanical_marquise"
# Cards for tests that need only a suit. One crafting piece cannot pay for any of them.
FOXES = ["Foxfolk Steel", "Protection Racket", "Stand and Deliver!", "Tax Collector"]
RABBITS = ["Bake Sale", "Better Burrow Bank", "Cobbler", "Command Warren"]
MICE = ["Investments", "Scouting Party", "Sword", "Favor of the Mice"]
BIRDS = ["Arms Trader", "Brutal Tactics", "Royal Claim"]
FOX, RABBIT, MOUSE, BIRD = FOXES[0], RABBITS[0], MICE[0], BIRDS[0]


def member(enum, name):
    return list(enum)[kit.index_of(name, [kit.word(m) for m in enum], enum.__name__)]


def faction_of(name):
    """`vagabond` and `second_vagabond` are the two Vagabonds."""
    return member(Faction, name)


def place_of(place):
    return place - 1 if isinstance(place, int) else CLEARINGS + list(FORESTS).index(place)


def _by_name(enum, counts):
    return {kit.word(name): count for name, count in zip(enum, counts, strict=True) if count}


@cache
def load(factions, **options):
    return tablezoo.load("root", factions=factions, **options)


def new_table(factions="marquise,eyrie", seed=0, **options):
    """A real game, at its first decision of setup."""
    return RootTable(load(factions, **options), seed)


def empty_table(factions="marquise,eyrie", seed=0, **options):
    """A map with only its ruins, empty hands, and turns in the order that `factions` lists.

    The Eyrie have no leader until `lead`. Each Vagabond is in the north forest with no character
    and no items until `character`. The Outcast is fox, and each service costs 1.
    """
    table = new_table(factions, seed, **options)
    table.empty(factions.split(","))
    return table


def vagabond_table(place, *items, factions="vagabond,marquise,eyrie", **options):
    """A Vagabond who has no character, and just these items."""
    table = empty_table(factions, **options)
    table.put(place, vagabond=1)
    table.equip(*items)
    return table


def reach_thirty(table, *factions):
    """Score what each faction lacks, and play on to the next decision."""
    for faction in factions:
        table.run(
            scoring.score_points, table.state, faction_of(faction), 30 - table.points(faction)
        )
    table.carry_on()


class RootTable(Table):
    """Edits keep every piece and card accounted for, so `check()` holds afterwards."""

    checked = False

    def do(self, *names):
        super().do(*names)
        if self.checked:
            self.check()

    def empty(self, names):
        state, order = self.state, []
        for faction in map(faction_of, names):
            order.append(faction + 1 if faction in order else faction)
        for seat, faction in enumerate(f for f in order if f != MECHANICAL):
            state.setting.faction_at[seat] = faction
        setup.lay_out(state, self.cards)
        for faction, following in zip(order, order[1:] + order[:1], strict=True):
            state.boards[faction].next = following
            if faction in (Faction.VAGABOND, Faction.SECOND_VAGABOND):
                board.put_pawn(state, faction, place_of("north"))
        state.cult.outcast = Suit.FOX
        kit.fill(state.riverfolk.prices, 1)
        self.clear_pending()
        self.events.clear()
        self.checked = True

    # Setting up.
    def board(self, faction):
        return self.state.boards[faction_of(faction)]

    def vagabond(self, faction="vagabond"):
        return self.state.vagabonds[faction_of(faction) - VAGABOND]

    def put(self, clearing, **pieces):
        """`put(5, marquise=2, sawmill=1, vagabond=1)`: a faction's name stands for its warriors."""
        for name, count in pieces.items():
            if name.upper() in Piece.__members__:
                board.shift_pieces(self.state, member(Piece, name), place_of(clearing), count)
            elif name.endswith("vagabond"):
                board.put_pawn(self.state, faction_of(name), place_of(clearing))
            else:
                board.shift_warriors(self.state, faction_of(name), place_of(clearing), count)

    def card(self, name):
        return kit.index_of(name, self.scene.card_set.labels, "card")

    def from_deck(self, name):
        deck = self.state.shared.deck
        return kit.remove_at(deck, kit.find(deck, self.card(name)))

    def give(self, faction, *names):
        for name in names:
            kit.add_to_hand(
                self.board(faction).hand, self.from_deck(name), self.board(faction).viewers
            )

    def crafted(self, faction, *names):
        for name in names:
            self.board(faction).play_area |= 1 << self.from_deck(name)

    def stack_deck(self, *names):
        """The first name is drawn first."""
        for card in reversed([self.from_deck(name) for name in names]):
            kit.put_on_top(self.state.shared.deck, card, 0)

    def discard(self, *names):
        for name in names:
            self.state.shared.discards[self.from_deck(name)] += 1

    def lose_souls(self, *names):
        for name in names:
            self.state.cult.lost_souls[self.from_deck(name)] += 1

    def thin_deck(self, *names):
        """Leave only these cards in the deck. The rest vanish, so invariants go unchecked."""
        kept = [self.from_deck(name) for name in reversed(names)]
        kit.clear(self.state.shared.deck)
        for card in kept:
            kit.put_on_top(self.state.shared.deck, card, 0)
        self.checked = False

    def set_points(self, **points):
        for faction, count in points.items():
            self.board(faction).points = count

    def set_outcast(self, suit, hated=False):
        self.state.cult.outcast, self.state.cult.hated = member(Suit, suit), hated

    def set_prices(self, *prices):
        """For a Hand Card, Riverboats and Mercenaries."""
        for service, price in enumerate(prices):
            self.state.riverfolk.prices[service] = price

    def trade_posts(self, *clearings):
        for clearing in clearings:
            self.put(clearing, trade_post=1)
            self.state.riverfolk.posts_placed[SUIT_OF[place_of(clearing)]] += 1

    def stock(self, faction, *items):
        """Move items from the supply to a Crafted Items box."""
        for item in items:
            self.state.shared.item_supply[member(Item, item)] -= 1
            self.board(faction).items[member(Item, item)] += 1

    def hide(self, clearing, *items):
        """Change what lies under a ruin."""
        shared = self.state.shared
        ruin = shared.ruin_items[RUIN_AT[place_of(clearing)]]
        while ruin.size:
            shared.items_gone[kit.take_top(ruin)] += 1
        for item in items:
            shared.items_gone[member(Item, item)] -= 1
            kit.add_to_hand(ruin, member(Item, item), 0)

    def open_quests(self, *labels):
        """Turn up these three quests instead."""
        shared, known = self.state.shared, [quest.label for quest in self.scene.card_set.quests]
        for quest in shared.open_quests:
            kit.insert_at(shared.quests, 0, quest, 0)
        for position, label in enumerate(labels):
            index = kit.find(shared.quests, known.index(label))
            shared.open_quests[position] = kit.remove_at(shared.quests, index)

    def support(self, *names):
        for name in names:
            eyes = self.board("alliance").viewers
            kit.add_to_hand(self.state.alliance.supporters, self.from_deck(name), eyes)

    def schedule(self, *names):
        """Add orders for the Mechanical Marquise, from left to right."""
        for name in names:
            kit.put_on_top(self.state.mechanical.orders, self.from_deck(name), 0)

    def lead(self, leader):
        eyrie.appoint(self.state, member(Leader, leader))

    def decree(self, column, *names):
        for card in map(self.from_deck, names):
            self.state.eyrie.cards[card] += 1
            self.state.eyrie.decree[member(Column, column)][self.cards.kinds[card].suit] += 1

    def officers(self, count):
        self.board("alliance").supply -= count
        self.state.alliance.officers += count

    def acolytes(self, count):
        self.board("cult").supply -= count
        self.state.cult.acolytes += count

    def funds(self, box="funds", **colours):
        """`funds(marquise=2)`, or `funds("payments", riverfolk=1)`."""
        for colour, count in colours.items():
            self.board(colour).supply -= count
            getattr(self.state.riverfolk, box)[faction_of(colour)] += count

    def character(self, name, faction="vagabond"):
        """Give a Vagabond a character and its starting items."""
        vagabond = self.vagabond(faction)
        vagabond.character = member(Character, name)
        for item in Item:
            vagabond.items[item][0] += STARTING_ITEMS[vagabond.character][item]

    def equip(self, *items, faction="vagabond"):
        """`equip("boot", "damaged exhausted sword")`. They are borrowed from beyond the game."""
        for words in map(str.split, items):
            item = member(Item, words[-1])
            condition = DAMAGED * ("damaged" in words) + EXHAUSTED * ("exhausted" in words)
            self.vagabond(faction).items[item][condition] += 1
            self.state.shared.items_gone[item] -= 1

    def relate(self, other, relationship, faction="vagabond"):
        self.vagabond(faction).relationships[faction_of(other)] = member(Relationship, relationship)

    def begin(self, faction, phase="daylight"):
        """Play from `turn`, `birdsong`, `daylight` or `evening` to the next decision."""
        step, self.state.turn.phase = _STARTS[phase]
        self.state.turn.faction = faction_of(faction)
        self.clear_pending()
        push(self.state, step, faction_of(faction))
        self.carry_on()

    def only(self, faction, phase="daylight"):
        """Play just a faction's own rules for one phase of a fresh turn, until it is `over`."""
        kit.clear(self.state.turn)
        self.state.turn.faction, self.state.turn.phase = faction_of(faction), _STARTS[phase][1]
        self._stop_afterwards()
        self.run(_PHASES[phase], faction_of(faction), self.state, self.cards, faction_of(faction))
        self.carry_on()
        if self.checked:
            self.check()

    def _stop_afterwards(self):
        self.clear_pending()
        push(self.state, Step.CORNER, self.state.setting.faction_at[0])

    def battle(self, attacker, defender, clearing, rolls=()):
        """Fight in the attacker's Daylight. Afterwards it is `over`."""
        self.state.turn.faction, self.state.turn.phase = faction_of(attacker), Phase.DAYLIGHT
        self.rolls += rolls
        self._stop_afterwards()
        sides = faction_of(attacker), faction_of(defender)
        self.run(battle.start_battle, self.state, self.cards, *sides, place_of(clearing), NONE)
        self.carry_on()

    # Looking.
    @property
    def asked(self):
        """The faction that must decide."""
        return kit.word(Faction(self.state.setting.faction_at[self.player]))

    @property
    def over(self):
        """Whether `only` or `battle` has no decision left."""
        return self.step == Step.CORNER

    @property
    def moment(self):
        """Whose turn it is, and its phase."""
        now = self.state.turn
        return kit.word(Faction(now.faction)), kit.word(Phase(now.phase))

    def offers(self, start):
        """How the legal actions that start with these words go on. Clearings are numbers."""
        names = [name for name in self.legal() if name.startswith(f"{start} ")]
        ends = [name.removeprefix(f"{start} ") for name in names]
        return {int(end) if end.isdigit() else end for end in ends}

    def where(self, name):
        """How many of a faction's warriors, or of a piece, each clearing holds."""
        counts = {number: self.at(number).get(name) for number in range(1, CLEARINGS + 1)}
        return {number: count for number, count in counts.items() if count}

    def pawn(self, faction="vagabond"):
        place = self.vagabond(faction).place
        return place + 1 if place < CLEARINGS else list(FORESTS)[place - CLEARINGS]

    def supply(self, faction):
        return self.board(faction).supply

    def returns(self):
        factions = (kit.word(Faction(faction)) for faction in self.state.setting.faction_at)
        return dict(zip(factions, self.position.returns(), strict=False))

    def winners(self):
        return {faction for faction, outcome in self.returns().items() if outcome > 0}

    def told(self, faction):
        """All that a faction has been told."""
        seat = self.board(faction).seat
        return "\n".join(event.text for event in self.events if event.seen_by(seat))

    def known(self, viewer, pile):
        return self.names(kit.cards_in(pile, self.board(viewer).seat))

    def box(self, name):
        """The Riverfolk's `funds`, `payments` or `committed`, by colour."""
        return _by_name(Faction, getattr(self.state.riverfolk, name))

    def item_box(self, faction):
        return _by_name(Item, self.board(faction).items)

    def item_supply(self):
        return _by_name(Item, self.state.shared.item_supply)

    def deck(self):
        return self.names(kit.cards_in(self.state.shared.deck))

    def orders(self):
        labels = self.scene.card_set.labels
        return [labels[card] for card in kit.cards_in(self.state.mechanical.orders)]

    def play_area(self, faction):
        return self._members(self.board(faction).play_area)

    def available(self):
        return self._members(self.state.shared.available)

    def _members(self, cards):
        return self.names(card for card in range(cards.bit_length()) if cards >> card & 1)

    def at(self, clearing):
        """What a clearing holds, in the words of `put`, without pawns."""
        here = self.state.map.clearings[place_of(clearing)]
        return _by_name(Faction, here.warriors) | _by_name(Piece, here.pieces)

    def ruler(self, clearing):
        ruler = self.state.map.clearings[place_of(clearing)].ruler
        return None if ruler == NONE else kit.word(Faction(ruler))

    def points(self, faction):
        return self.board(faction).points

    def names(self, cards):
        return sorted(self.scene.card_set.labels[card] for card in cards)

    def hand(self, faction):
        return self.names(kit.cards_in(self.board(faction).hand))

    def supporters(self):
        return self.names(kit.cards_in(self.state.alliance.supporters))

    def discards(self):
        return self._counted(self.state.shared.discards)

    def lost_souls(self):
        return self._counted(self.state.cult.lost_souls)

    def _counted(self, copies):
        return self.names(card for card, count in enumerate(copies) for _ in range(count))

    def items(self, faction="vagabond"):
        held = self.vagabond(faction).items
        return sorted(
            item_name(item, condition)
            for item in Item
            for condition in range(CONDITIONS)
            for _ in range(held[item][condition])
        )

    def relationship(self, other, faction="vagabond"):
        return spoken(Relationship(self.vagabond(faction).relationships[faction_of(other)]))
