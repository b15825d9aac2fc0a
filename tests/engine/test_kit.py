from typing import Annotated

import pytest

from tablezoo.engine import kit


class Corner(kit.Record):
    core: kit.Core
    hand: Annotated[kit.Pile, 8]


def test_offers_are_sorted_and_without_repeats():
    corner = kit.scratch(Corner)
    kit.put_copies(corner.hand, 5, 2)
    kit.put_copies(corner.hand, 1, 1)
    kit.allow_cards(corner.core.legal, 100, corner.hand)
    kit.allow_each(corner.core.legal, 10, 1 << 40 | 0b101)
    assert kit.actions_in(corner.core.legal) == [10, 12, 50, 101, 105]


def test_a_hand_has_secrets_until_it_is_face_up():
    hand = kit.scratch(Corner).hand
    assert not kit.has_secrets(hand)
    kit.add_to_hand(hand, 3, known=0b111111)
    assert kit.has_secrets(hand)
    kit.show(hand, kit.EVERYONE)
    assert not kit.has_secrets(hand)


@pytest.mark.parametrize("players", range(2, 7))
def test_an_even_chance_is_worth_nothing_except_to_a_team(players):
    core = kit.scratch(Corner).core
    core.players = players
    assert kit.expected_return(core, 1 / players) == pytest.approx(0)
    assert kit.expected_return(core, 0) == pytest.approx(-1 / (players - 1))
    core.cooperative = True
    assert kit.expected_return(core, 0.25) == 0.25


def test_the_logistic_never_overflows():
    assert [round(kit.logistic(odds), 9) for odds in (-1e9, 0, 1e9)] == [0, 0.5, 1]


def test_wording():
    assert [kit.counted(count, "card") for count in range(3)] == ["0 cards", "1 card", "2 cards"]
    assert kit.tallied([("Sword", 1), ("Tea", 0), ("Boot", 2)]) == "Sword, Boot x2"
    assert kit.tallied([("Tea", 0)]) == "none"
    assert kit.capitalised("scores 1 VP") == "Scores 1 VP"
