"""Set up positions of Roil from pictures.

A picture has a line per row, and a word per column: `Y/G-3` is a 3 with yellow on top and left,
`B-King` the Blue King, `*-3` a Shadow 3, `B/G-Accord` an Accord that joins blue to green, and a dot
is an empty place.
"""

import tablezoo
from tablezoo.engine import kit
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.roil.card_set import RANK_WORDS
from tablezoo.games.roil.rules.courts import add_piece, refresh
from tablezoo.games.roil.rules.grid import LEFT
from tablezoo.games.roil.rules.state import ROW_OF
from tablezoo.games.roil.rules.steps import Step
from tablezoo.testing import Table

LETTERS = "*BGRYPO"
# Seat 0 also holds this card, so that its turn does not end unasked once the others are played.
SPARE = "Betrayal"


class RoilTable(Table):
    """Seat 0 has drawn and is to play. Cards not named are in the draw pile."""

    def __init__(self, *courts, hand=(), others=None, **options):
        super().__init__(tablezoo.load("roil", **{"players": max(2, len(courts)), **options}))
        self.names = [card.name for card in self.scene.card_set.cards]
        state = self.state
        for pile in state.hands:
            while pile.size:
                kit.put_on_top(state.deck, kit.take_top(pile), 0)
        for seat, names in {0: [*hand, SPARE], **(others or {})}.items():
            for name in names:
                kit.add_to_hand(state.hands[seat], self.take(self.names.index(name)), 1 << seat)
        for seat, picture in enumerate(courts):
            for line in picture.strip().splitlines():
                for column, word in enumerate(line.split()):
                    if word != ".":
                        self._lay(seat, word, column)
            refresh(state, self.cards, seat)
        self.clear_pending()
        kit.push(state.core, Step.TURN, 0)
        self.carry_on()
        self.check()

    def take(self, card):
        return kit.remove_at(self.state.deck, kit.find(self.state.deck, card))

    def _lay(self, seat, word, column):
        letters, rank_word = word.split("-")
        rank = RANK_WORDS.index(rank_word.lower())
        face = 8 * LETTERS.index(letters[0]) + LETTERS.index(letters[-1])
        for kind in sorted(kit.cards_in(self.state.deck)):
            card = self.cards.card[kind]
            if card.rank == rank and card.faces >> face & 1:
                way = list(card.face).index(face)
                add_piece(self.state, self.cards, seat, self.take(kind), rank, LEFT + column, way)
                return
        raise ValueError(f"no {word} is left")

    def court(self, seat):
        """The picture of a court."""
        court, cells = self.state.courts[seat], {}
        for index in range(court.first, court.first + court.size):
            number = self.state.laid[index]
            piece, card = self.state.pieces[number], self.cards.card[self.cards.card_of[number]]
            upper, lower = (LETTERS[colour] for colour in divmod(card.face[piece.way], 8))
            colours = upper if card.ways == 1 else f"{upper}/{lower}"
            row = cells.setdefault(ROW_OF[piece.rank], {})
            row[piece.column - LEFT] = f"{colours}-{RANK_WORDS[card.rank].title()}"
        return [
            " ".join(row.get(column, ".") for column in range(max(row) + 1))
            for _, row in sorted(cells.items(), reverse=True)
        ]

    def hand(self, seat, seen_by=None):
        names = (self.names[card] for card in kit.cards_in(self.state.hands[seat], seen_by))
        return sorted(name for name in names if name != SPARE)

    def discards(self):
        counts = enumerate(self.state.discards)
        return sorted(self.names[card] for card, copies in counts for _ in range(copies))

    def places(self, name):
        """Where a card of the hand could go, as names of actions. The table stays as it is."""
        if f"play {name}" not in self.legal():
            return []
        before, told = internals(self.position).data.copy(), len(self.events)
        self.do(f"play {name}")
        if self.step == Step.PLACE:
            places = self.legal()
        else:
            # The only place was taken without asking.
            places = [line.partition(" goes into ")[2] for line in self.log[told:]]
        internals(self.position).data[:] = before
        return [place for place in places if place]

    def lay(self, name, place):
        assert place in self.places(name)
        self.do(f"play {name}")
        if self.step == Step.PLACE:
            self.do(place)
        self.check()

    def play(self, name, target=None):
        """Take an action, and then choose the card named `target` if there is a choice."""
        self.do(name)
        if self.step in (Step.AIM, Step.STEAL):
            self.choose(target)

    def choose(self, target):
        (name,) = [name for name in self.legal() if f" {target} (" in name]
        self.do(name)

    def nobody_answers(self):
        while self.step == Step.ANSWER:
            self.do("pass")
