"""The compiled masks against the slow checker, in the positions of seeded games."""

from collections import Counter

import pytest

import tablezoo
from tablezoo.engine import kit
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.roil import SPEC
from tablezoo.games.roil.rules.actions import CHOOSE, PLAY
from tablezoo.games.roil.rules.grid import LEFT
from tablezoo.games.roil.rules.laying import place_of
from tablezoo.games.roil.rules.steps import Step
from tablezoo.testing.positions import walk
from tests.games.roil import slow_checker
from tests.games.roil.slow_checker import Card, Laid


def court_cards(scene):
    return [Card(card.rank, tuple(map(kit.word, card.colours))) for card in scene.card_set.court]


def read_court(scene, cards, seat):
    """The court, and the place of each of its pieces."""
    court, places = {}, {}
    for number, piece in enumerate(scene.state.pieces):
        if piece.column and piece.seat == seat:
            card = cards[scene.cards.card_of[number]]
            places[number] = (Card(piece.rank, ()).row, piece.column - LEFT + 1)
            court[places[number]] = Laid(*card.ways[piece.way], accord=card.rank == 0)
    return court, places


def compare(scene, cards, legal, seen):
    ask = kit.current(scene.state.core)
    kinds = [kind for kind in kit.cards_in(scene.state.hands[ask.seat]) if kind < len(cards)]
    hand = [cards[kind] for kind in kinds]
    if ask.step == Step.PLACE:
        court, _ = read_court(scene, cards, ask.target)
        card = cards[ask.subject]
        offered = {(column - LEFT + 1, card.ways[way]) for column, way in map(place_of, legal)}
        assert offered == slow_checker.placements(court, card, hand)
        seen["accord" if card.rank == 0 else "grey" if "grey" in card.colours else "place"] += 1
    elif ask.step in (Step.TURN, Step.BUILD):
        court, _ = read_court(scene, cards, ask.seat)
        assert {action - PLAY for action in legal if 0 <= action - PLAY < len(cards)} == {
            kind
            for index, kind in enumerate(kinds)
            if slow_checker.placements(court, hand[index], hand[:index] + hand[index + 1 :], True)
        }
        seen["turn" if len(court) >= 3 else "start"] += 1
    elif ask.step == Step.STEAL:
        prey = set()
        for seat in set(range(scene.state.core.players)) - {ask.seat}:
            court, places = read_court(scene, cards, seat)
            for number, place in places.items():
                lower = 0 < cards[scene.cards.card_of[number]].rank < cards[ask.subject].rank
                replaced = {**court, place: Laid("grey", "grey")}
                if lower and (not scene.options.expansion or slow_checker.colours_agree(replaced)):
                    prey.add(number)
        assert {action - CHOOSE for action in legal} == prey
        seen["steal"] += 1


def mostly_grey_cards(tmp_path):
    """Large regions with no colour are rare with the standard cards."""
    text = SPEC.card_file.read_text(encoding="utf-8")
    kept = [line for line in text.splitlines() if "/Yellow " not in line and "Green/" not in line]
    path = tmp_path / "grey.toml"
    path.write_text("\n".join(kept).replace('"grey", core = 1', '"grey", core = 3'))
    return path


@pytest.mark.parametrize("cards", ["core", "expansion", "mostly grey"])
def test_masks_match_the_slow_checker(cards, tmp_path):
    own_set = {"cards": mostly_grey_cards(tmp_path)} if cards == "mostly grey" else {}
    game, seen = tablezoo.load("roil", expansion=cards != "core", **own_set), Counter()
    for seed in range(4):
        for state, action in walk(game, seed, randomness=0.4):
            if action is not None:
                scene = internals(state).scene
                try:
                    compare(scene, court_cards(scene), state.legal_actions(), seen)
                except AssertionError as error:
                    error.add_note(state.text())
                    raise
    assert min(seen[kind] for kind in ("place", "grey", "accord", "turn", "start", "steal")) > 0
