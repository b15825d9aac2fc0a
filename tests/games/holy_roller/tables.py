"""Positions of Holy Roller in the game's words. Dice are written like "iron Sword"."""

from functools import cache
from unittest.mock import patch

import tablezoo
from tablezoo.engine import kit
from tablezoo.games.holy_roller import SPEC
from tablezoo.games.holy_roller.display.names import die_word
from tablezoo.games.holy_roller.rules.dice import die_code, move_die, recount
from tablezoo.games.holy_roller.rules.state import (
    DIE_KINDS,
    EXHAUSTED,
    FACES,
    HELD,
    LOCKED,
    SEAL,
    UNROLLED,
)
from tablezoo.games.holy_roller.rules.steps import Step
from tablezoo.games.holy_roller.rules.vocabulary import Phase
from tablezoo.testing import Table

BUNDLED = SPEC.card_file.read_text(encoding="utf-8")
END_TURN = SPEC.flow.runs[Step.END_TURN]
_end_turn = END_TURN.function
_load = cache(tablezoo.load)


def _end_turn_and_pause(state, cards, ask):
    _end_turn(state, cards, ask)
    if not state.core.done:
        kit.push(state.core, Step.NEW_DIE, 0)


def edited(tmp_path, *changes):
    """The path of the bundled set after some (old, new) replacements."""
    text = BUNDLED
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    path = tmp_path / f"cards{len(list(tmp_path.iterdir()))}.toml"
    path.write_text(text, encoding="utf-8")
    return path


class HolyTable(Table):
    """A position between turns.

    Decks are listed from the top. Without `evil_deck` it is empty. Dice that are not listed are
    exhausted ivory ones, or those named in `pool`.
    """

    def __init__(
        self,
        saints=("Cosmas and Damian", "Saint Christopher"),
        *,
        evil=(),
        evil_deck=(),
        artifact_deck=(),
        hands=(),
        held=(),
        locked=(),
        pool=(),
        seals=0,
        edition="holy_roller",
        **options,
    ):
        super().__init__(_load(edition, players=len(saints), saints=tuple(saints), **options))
        self.clear_pending()
        self.evil_names = [card.name for card in self.scene.card_set.evil]
        self.artifact_names = [card.name for card in self.scene.card_set.artifacts]
        self._lay_evil(evil, evil_deck)
        self._lay_artifacts(artifact_deck, hands, seals)
        self._lay_dice(held, dict(locked), pool)
        self.check()

    def run(self, rule, *args):
        """Play never runs on into the next turn by itself: a test calls `start_turn` for that."""
        with patch.object(END_TURN, "function", _end_turn_and_pause):
            return super().run(rule, *args)

    def _lay_evil(self, in_play, deck):
        state = self.state
        kit.clear(state.evil_deck)
        for kind, name in enumerate(self.evil_names):
            stack = state.stacks[kind]
            copies = stack.to_come
            stack.count, stack.to_come = list(in_play).count(name), list(deck).count(name)
            stack.discarded = copies - stack.count - stack.to_come
            assert stack.discarded >= 0, f"too many copies of {name}"
            if stack.count:
                state.in_play |= 1 << kind
                recount(state, self.cards, kind)
        state.evil_left = len(in_play)
        for name in reversed(deck):
            kit.put_on_top(state.evil_deck, self.evil_names.index(name), 0)

    def _lay_artifacts(self, top, hands, seals):
        state, deck = self.state, self.state.artifact_deck

        def pull(name):
            card = SEAL if name == "Seal" else self.artifact_names.index(name)
            return kit.remove_at(deck, kit.find(deck, card))

        state.seals = len([pull("Seal") for _ in range(seals)])
        for seat, hand in enumerate(hands):
            for name in hand:
                known = kit.EVERYONE if state.open_hands else 1 << seat
                kit.add_to_hand(state.saints[seat].hand, pull(name), known)
        for card in reversed([pull(name) for name in top]):
            kit.put_on_top(deck, card, 0)

    def _lay_dice(self, held, locked, pool):
        state = self.state
        for seat in range(self.game.players):
            state.saints[seat].limit = self.cards.saints[state.core.roles[seat]].dice
            state.dice_count += state.saints[seat].limit
        codes = [die_word(self.scene, code) for code in range(DIE_KINDS * FACES)]
        wanted = [(name, HELD + seat) for seat, dice in enumerate(held) for name in dice]
        for evil, dice in locked.items():
            wanted += [(name, LOCKED + self.evil_names.index(evil)) for name in dice]
        wanted += [(f"{kind} unrolled", EXHAUSTED) for kind in pool]
        assert len(wanted) <= state.dice_count, "too many dice"
        for index in range(state.dice_count):
            state.dice[index].face = UNROLLED
        for die, (name, place) in zip(state.dice, wanted, strict=False):
            die.kind, die.face = divmod(codes.index(name), FACES)
            move_die(state, self.cards, die, place)

    def will_roll(self, *dice):
        for name in dice:
            kind, face = name.split()
            die = next(die for die in self.scene.card_set.dice if die.name == kind)
            self.rolls.append([side.name for side in die.faces].index(face.upper()))

    def _play(self, *steps):
        """Run these steps in order, and then stop at a decision that stands for "later"."""
        self.clear_pending()
        kit.push(self.state.core, Step.NEW_DIE, 0)
        for step in reversed(steps):
            kit.push(self.state.core, step, self.state.active)
        self.carry_on()
        return self

    def start_turn(self):
        return self._play(Step.BEGIN_TURN)

    def deploy(self):
        """Open the Deploy window alone, with the dice as they lie."""
        self.state.phase = Phase.DEPLOY
        return self._play(Step.DEPLOY_WINDOW)

    def roll(self):
        return self._play(Step.BEGIN_DEPLOY)

    def resolve(self):
        return self._play(Step.RESOLVE)

    def pass_window(self):
        window = self.step
        while "pass" in self.legal() and self.step == window:
            self.do("pass")

    def count(self, evil):
        return self.state.stacks[self.evil_names.index(evil)].count

    def missing(self, evil):
        return self.state.stacks[self.evil_names.index(evil)].missing

    def in_play(self):
        return {name: self.count(name) for name in self.evil_names if self.count(name)}

    def hand(self, seat):
        return sorted(self.artifact_names[c] for c in kit.cards_in(self.state.saints[seat].hand))

    def _dice_at(self, place):
        dice = list(self.state.dice)[: self.state.dice_count]
        return sorted(die_word(self.scene, die_code(die)) for die in dice if die.place == place)

    def held(self, seat):
        return self._dice_at(HELD + seat)

    def on(self, evil):
        return self._dice_at(LOCKED + self.evil_names.index(evil))

    def pool(self):
        return [name.split()[0] for name in self._dice_at(EXHAUSTED)]

    def told(self, words):
        return [line for line in self.log if words in line]
