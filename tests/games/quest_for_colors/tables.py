"""Positions of The Quest for Colors, set up by rank."""

import tablezoo
from tablezoo.engine import kit
from tablezoo.engine.kit import has
from tablezoo.games.quest_for_colors import SPEC
from tablezoo.games.quest_for_colors.display import text
from tablezoo.games.quest_for_colors.rules import exploration, repetition, turn
from tablezoo.games.quest_for_colors.rules.state import ACE, RANK_NAMES, RANKS, Suit
from tablezoo.testing import Table

V1 = "quest_for_colors-v1"
CARD_TEXT = SPEC.card_file.read_text(encoding="utf-8")


def rank(name):
    return RANK_NAMES.index(str(name))


def each(value, players):
    return value if isinstance(value, tuple) else (value,) * players


class QuestTable(Table):
    def hearts(self):
        hearts = tuple(self.state.heroes[seat].hearts for seat in range(self.game.players))
        return hearts if self.game.players > 1 else hearts[0]

    def at(self):
        ranks = tuple(RANK_NAMES[self.state.heroes[seat].card] for seat in range(self.game.players))
        return ranks if self.game.players > 1 else ranks[0]

    def items(self, seat=0):
        return set(text.inventory(self.scene, seat))

    def deck(self):
        """From the top."""
        return [RANK_NAMES[card] for card in reversed(kit.cards_in(self.state.deck))]

    def layout(self):
        tableau = self.state.tableau
        return {
            RANK_NAMES[card]: (tableau.spots[card].row, tableau.spots[card].column)
            for card in range(RANKS)
            if has(tableau.placed, card)
        }

    def moves(self):
        """What may be done once everybody has declined to explore."""
        while "skip exploring" in self.legal():
            self.do("skip exploring")
        return self.legal()

    def go(self, *names):
        """Take these actions without exploring."""
        for name in names:
            self.moves()
            self.do(name)


def quest_table(
    layout="0",
    *,
    kingdom="hearts",
    at="0",
    hearts=10,
    items=(),
    xp=0,
    top=(),
    cleared=False,
    game="quest_for_colors",
    **options,
):
    """A turn about to begin. `layout` has rows split by "/", with "." for a gap.

    `top` is the top of the deck, and `items` are added to the first hero's. For two heroes, `at`
    and `hearts` may be pairs.
    """
    table = QuestTable(tablezoo.load(game, **options))
    state, players = table.state, table.game.players
    state.kingdom = state.fragments = Suit[kingdom.upper()]
    state.nine_cleared = cleared
    kit.clear(state.tableau)
    for row, line in enumerate(layout.split("/")):
        for column, name in enumerate(line.split()):
            if name != ".":
                exploration.lay(state.tableau, rank(name), row, column)
    known = [rank(name) for name in top]
    rest = [card for card in range(RANKS) if not has(state.tableau.placed, card)]
    kit.clear(state.deck)
    for card in reversed(known + [card for card in rest if card not in known]):
        kit.put_on_top(state.deck, card, kit.EVERYONE if card == ACE else 0)
    for seat in range(players):
        state.heroes[seat].card = rank(each(at, players)[seat])
        state.heroes[seat].hearts = each(hearts, players)[seat]
    state.heroes[0].items |= table.scene.card_set.item_bits(tuple(items))
    state.heroes[0].xp = xp
    repetition.forget_positions(state)
    table.clear_pending()
    table.run(turn.begin_turn, state)
    table.carry_on()
    table.check()
    return table


def pair_table(layout="0", **position):
    return quest_table(layout, players=2, **position)


def edited_cards(tmp_path, *replacements):
    """The path of the bundled set with each (old, new) replaced."""
    cards = CARD_TEXT
    for old, new in replacements:
        assert old in cards, old
        cards = cards.replace(old, new, 1)
    path = tmp_path / "cards.toml"
    path.write_text(cards, encoding="utf-8")
    return path
