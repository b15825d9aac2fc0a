"""Each Armageddon card with and without an Aegis, and who is asked for one."""

import pytest

from tablezoo.engine import kit
from tablezoo.games.roil.rules.state import discard
from tablezoo.games.roil.rules.steps import Step
from tests.games.roil.tables import RoilTable

BLUE = ["B-Tower B-Queen B-King B/G-Accord G-Prince", ". B/R-5", ". R/G-3", ". G/Y-2 Y/B-2"]
RED = ["R-Tower R-Queen *-Prince R/Y-Accord Y-King", ". R/G-4", ". G/B-3", ". B/R-1"]

# What is left of the two courts, and what is discarded from each.
OUTCOMES = {
    "Famine": (
        BLUE[:3],
        RED[:2],
        ["Blue/Yellow 2", "Green/Yellow 2"],
        ["Blue/Green 3", "Blue/Red 1"],
    ),
    "War": (
        ["B-Tower B-Queen B-King", *BLUE[1:]],
        ["R-Tower R-Queen *-Prince", *RED[1:]],
        ["Blue/Green/Red Accord"],
        ["Blue/Red/Yellow Accord"],
    ),
    "Plague": (
        ["B-Queen B-King B/G-Accord G-Prince", "B/R-5", "R/G-3", "G/Y-2 Y/B-2"],
        ["R-Queen *-Prince R/Y-Accord Y-King", "R/G-4", "G/B-3", "B/R-1"],
        ["Blue Tower"],
        ["Red Tower"],
    ),
    "Revolucion": (["B-Tower B-Queen", *BLUE[1:]], ["R-Tower R-Queen *-Prince", *RED[1:]], [], []),
    "Fortuna": ([*BLUE[:3], ". G/Y-2"], RED[:3], ["Blue/Yellow 2"], ["Blue/Red 1"]),
}
OUTCOMES["Catastrophe"] = OUTCOMES["Plague"]


def played(card, *courts, **setting):
    courts = courts or ("\n".join(BLUE), "\n".join(RED))
    table = RoilTable(*courts, **{"hand": [card], "expansion": True, **setting})
    table.do(f"play {card}")
    return table


@pytest.mark.parametrize("shielded", [None, 0, 1])
@pytest.mark.parametrize("card", OUTCOMES)
def test_each_card_hits_every_court_but_the_shielded_one(card, shielded):
    table = played(card, others={1: ["Aegis"]})
    assert table.player == 1
    table.do({None: "pass", 0: "shield the court of player_0", 1: "shield own court"}[shielded])
    while table.step != Step.TURN:
        if table.step == Step.SACRIFICE:
            table.choose(["Blue/Yellow 2", "Blue/Red 1"][table.player])
        else:
            table.do("pass")
    table.check()
    discards = [card] if shielded is None else [card, "Aegis"]
    for seat, untouched in enumerate((BLUE, RED)):
        assert table.court(seat) == (untouched if seat == shielded else OUTCOMES[card][seat])
        discards += [] if seat == shielded else OUTCOMES[card][2 + seat]
    assert table.discards() == sorted(discards)


def test_famine_lets_the_owner_choose_among_equals_and_spares_courts_without_peasants():
    table = played("Famine", "B/G-4 G/R-4 R/Y-4\nG/B-2 . Y/R-2\nB/R-1", "B-Tower B-Queen\nB/R-5")
    table.nobody_answers()
    assert (table.player, len(table.legal())) == (0, 2)
    table.choose("Red/Yellow 2")
    assert table.court(0) == ["B/G-4 G/R-4 R/Y-4", "G/B-2"]
    assert table.court(1) == ["B-Tower B-Queen", "B/R-5"]


def test_catastrophe_takes_all_towers_at_once_and_shadows_count_by_rank():
    table = played("Catastrophe", "B-Tower *-Tower B-Queen B-King B-Prince", "")
    table.nobody_answers()
    assert table.court(0) == ["B-Queen B-King B-Prince"]


def test_revolucion_passes_left_and_the_receiver_may_lay_the_card_at_once():
    courts = ("B-Tower B-Prince B-Queen B-King", "B/G-5 G/R-5 R/Y-5", "")
    table = played("Revolucion", *courts, others={1: ["Aegis"]})
    table.do("shield own court")
    table.nobody_answers()
    assert (table.player, table.legal()) == (1, ["pass", "play Blue King"])
    table.do("play Blue King")
    assert table.court(1) == ["B-King", "B/G-5 G/R-5 R/Y-5"]
    assert (table.player, table.step, table.hand(2)) == (0, Step.TURN, [])


def test_a_card_passed_to_a_player_with_no_court_stays_in_hand_for_all_to_know():
    table = played("Revolucion", "B-Tower B-Prince B-Queen B-King", "")
    table.nobody_answers()
    assert (table.step, table.hand(1, seen_by=0)) == (Step.TURN, ["Blue King"])


def test_fortuna_lets_those_who_lost_a_card_draw_one():
    table = played("Fortuna", "", "B-Tower B-Prince B-Queen B-King")
    table.nobody_answers()
    assert len(table.legal()) == 4
    table.choose("Blue Tower")
    assert (table.player, table.legal()) == (1, ["pass", "draw a card"])
    table.do("draw a card")
    assert (len(table.hand(1)), table.hand(1, seen_by=0), table.step) == (1, [], Step.TURN)


def test_every_seat_that_might_hold_an_aegis_is_asked_in_turn_order():
    others = {1: ["Flood"], 3: ["Aegis"]}
    table = played("Plague", "", "B-Tower B-Prince B-Queen", "", "", others=others)
    asked = []
    while table.step == Step.ANSWER:
        asked.append((table.player, len(table.legal())))
        table.do("pass")
    assert asked == [(1, 1), (3, 2), (0, 1)]


def test_nobody_is_asked_once_every_aegis_is_in_the_discards():
    table = RoilTable("", "B-Tower B-Prince B-Queen B-King", hand=["Siege"], expansion=True)
    while kit.find(table.state.deck, table.cards.aegis) >= 0:
        discard(table.state, table.take(table.cards.aegis))
    table.do("play Siege")
    assert (table.step, table.court(1)) == (Step.TURN, ["B-Prince B-Queen B-King"])


def test_one_seat_may_shield_two_courts():
    table = played("War", others={1: ["Aegis", "Aegis"]})
    table.do("shield own court")
    assert table.legal() == ["pass", "shield the court of player_0"]
    table.do("shield the court of player_0")
    assert (table.step, table.court(0), table.court(1)) == (Step.TURN, BLUE, RED)


def test_an_aegis_answers_no_steal_and_is_not_played_on_a_turn():
    court = "B-Tower B-Queen B-King"
    hand = ["Shadow Prince", "Aegis"]
    table = RoilTable("", court, hand=hand, others={1: ["Aegis"]}, expansion=True)
    assert table.legal() == ["end turn", "steal with Shadow Prince"]
    table.do("steal with Shadow Prince")
    assert (table.step, table.hand(0)) == (Step.TURN, ["Aegis", "Blue Tower"])
