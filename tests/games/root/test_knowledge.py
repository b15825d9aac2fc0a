"""What a seat sees and remembers, beyond what the contract suite checks."""

from tablezoo.engine import kit
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.root.rules.components import Faction, Suit
from tablezoo.games.root.rules.steps import Step
from tests.games.root.tables import empty_table


def redrawn(table, viewer, tries=40):
    """The state as it might be, for all that a faction knows."""
    twins = (table.position.resample(table.board(viewer).seat, seed) for seed in range(tries))
    return [internals(twin).scene.state for twin in twins]


def test_a_declared_payment_can_be_made_in_every_resample():
    table = empty_table("alliance,marquise")
    table.put(1, marquise=3)
    table.support("Anvil", "Armorers", "Bake Sale")
    table.begin("alliance", "birdsong")
    table.do("spread sympathy in 1")
    assert table.step == Step.SPEND_SUPPORTER
    stacks = [kit.cards_in(state.alliance.supporters) for state in redrawn(table, "marquise")]
    for stack in stacks:
        assert sum(table.cards.kinds[card].suit in (Suit.FOX, Suit.BIRD) for card in stack) >= 2
    assert len(set(map(tuple, stacks))) > 20


def test_codebreakers_shows_a_hand_to_its_owner_alone():
    table = empty_table("marquise,eyrie,cult")
    table.crafted("marquise", "Codebreakers")
    table.give("eyrie", "Anvil", "Ambush! (fox)")
    table.begin("marquise")
    table.do("use Codebreakers")
    marquise, cult, anvil = (
        table.board("marquise").seat,
        table.board("cult").seat,
        table.card("Anvil"),
    )
    assert table.observe(marquise)["known_cards"][anvil] > 0
    assert not table.observe(cult)["known_cards"].any()
    assert "Anvil" in table.position.text(marquise) and "Anvil" not in table.position.text(cult)
    for viewer, certain in (("marquise", True), ("cult", False)):
        hands = [kit.cards_in(state.boards[Faction.EYRIE].hand) for state in redrawn(table, viewer)]
        assert all(anvil in hand for hand in hands) == certain


def test_the_log_names_a_drawn_card_only_to_those_who_see_it():
    table = empty_table()
    table.stack_deck("Anvil")
    table.begin("marquise", "evening")
    heard = {
        faction: next(e.text for e in table.events if e.seen_by(table.board(faction).seat))
        for faction in ("marquise", "eyrie")
    }
    assert heard == {"marquise": "Marquise draws Anvil", "eyrie": "Marquise draws a card"}


def test_the_map_is_seen_from_the_seat():
    table = empty_table()
    table.put(5, marquise=2, eyrie=4)
    table.begin("marquise")
    columns = table.game.layout.group("clearings")
    for faction, warriors, ruler in (("marquise", 2, -1), ("eyrie", 4, 1)):
        seen = columns.split(table.observe(table.board(faction).seat)["clearings"][4])
        assert (seen["own_warriors"] * 8, seen["ruler"]) == (warriors, ruler)
