from collections import Counter
from typing import Annotated

from hypothesis import given, settings
from hypothesis import strategies as st

from tablezoo.engine import kit
from tablezoo.engine.kit import EVERYONE, Pile, cards_in
from tablezoo.engine.rules.chance import below, reseed


class Piles(kit.Record):
    random: kit.Random
    hand: Annotated[Pile, 40]
    deck: Annotated[Pile, 40]


OWNER, RIVAL, THIRD = 0, 1, 2
seat_sets = st.sampled_from([0b001, 0b011, 0b101, EVERYONE])
changes = st.lists(st.tuples(st.booleans(), st.integers(0, 3), seat_sets), max_size=40)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(changes)
def test_each_seat_knows_just_the_cards_that_it_can_be_sure_of(changes):
    hand = kit.scratch(Piles).hand
    sure = {seat: Counter() for seat in (OWNER, RIVAL, THIRD)}
    for arrives, card, witnesses in changes:
        if arrives:
            kit.add_to_hand(hand, card, witnesses)
        elif kit.find(hand, card) >= 0:
            kit.remove_from_hand(hand, card, witnesses)
        else:
            continue
        for seat, cards in sure.items():
            saw = witnesses >> seat & 1
            if arrives:
                cards[card] += saw
            else:
                cards -= Counter([card] if saw else set(cards))
            assert cards_in(hand, seat) == sorted(cards.elements())


def test_playing_one_of_two_equal_cards_does_not_show_that_another_is_held():
    hand = kit.scratch(Piles).hand
    kit.add_to_hand(hand, 7, 1 << OWNER)
    kit.add_to_hand(hand, 7, EVERYONE)
    kit.remove_from_hand(hand, 7)
    assert (cards_in(hand, OWNER), cards_in(hand, RIVAL)) == ([7], [])


def test_a_redeal_keeps_seen_cards_and_forgets_what_others_saw():
    piles = kit.scratch(Piles)
    for card, known in [(0, 0), (1, 1 << THIRD), (2, 1 << RIVAL | 1 << THIRD), (3, EVERYONE)]:
        kit.put_on_top(piles.deck, card, known)
    kit.add_to_hand(piles.hand, 4, 1 << OWNER)
    unseen = kit.scratch(kit.Unseen)
    kit.gather(unseen, piles.deck, RIVAL)
    kit.gather(unseen, piles.hand, RIVAL)
    kit.redeal_deck(unseen, piles.deck, piles.random)
    kit.redeal_hand(unseen, piles.hand, piles.random, 1 << OWNER)
    assert cards_in(piles.deck)[2:] == [2, 3]
    assert sorted(cards_in(piles.deck)[:2] + cards_in(piles.hand, OWNER)) == [0, 1, 4]
    assert cards_in(piles.deck, THIRD) == [3]


def test_shuffles_and_draws_are_uniform():
    piles, orders = kit.scratch(Piles), Counter()
    reseed(piles.random, 1)
    for _ in range(1800):
        kit.clear(piles.deck)
        for card in range(3):
            kit.put_on_top(piles.deck, card, EVERYONE)
        kit.shuffle(piles.deck, piles.random)
        orders[tuple(cards_in(piles.deck))] += 1
    faces = Counter(below(piles.random, 6) for _ in range(1800))
    for counts in (orders, faces):
        # 20.5 is the 99.9th percentile of chi-squared with five degrees of freedom.
        assert len(counts) == 6 and sum((n - 300) ** 2 / 300 for n in counts.values()) < 20.5
    assert cards_in(piles.deck, OWNER) == []
