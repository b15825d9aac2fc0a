"""What one seat knows, and what it is being asked."""

from collections.abc import Iterable

from tablezoo.engine import kit

from ...card_set import Scene
from ...rules.components import NONE, Phase
from ...rules.steps import Step
from .cards import Face, face_of


class View:
    def __init__(self, scene: Scene, seat: int | None) -> None:
        state, core = scene.state, scene.state.core
        self.scene, self.state, self.seat = scene, state, seat
        self.ask = kit.current(core)
        self.mover = NONE if core.done else state.setting.faction_at[core.player]

        choosing = not core.done and seat in (None, core.player)
        self.step = Step(self.ask.step) if choosing else None
        """The decision, if it is this seat's or all is shown. Only then may `ask` be read."""
        self.legal = set(kit.actions_in(core.legal) if choosing else ())

        self.factions = [state.setting.faction_at[0]]
        """In the order of play."""
        for _ in range(state.setting.factions.bit_count() - 1):
            self.factions.append(state.boards[self.factions[-1]].next)

    def live(self, actions: Iterable[int]) -> tuple[int, ...]:
        return tuple(self.legal.intersection(actions)) if self.legal else ()

    def is_in(self, faction: int, phase: Phase) -> bool:
        return self.state.turn.faction == faction and self.state.turn.phase == phase

    def known(self, pile: kit.Pile) -> list[int]:
        """Sorted, since the order in a pile can be a secret."""
        return sorted(kit.cards_in(pile, self.seat))

    def face(self, card: int) -> Face:
        return face_of(self.scene.card_set.cards[card])

    def by_suit(self, cards: Iterable[int]) -> tuple[int, ...]:
        counts, entries = [0, 0, 0, 0], self.scene.card_set.cards
        for card in cards:
            counts[entries[card].suit] += 1
        return tuple(counts)

    def listed(self, cards: Iterable[int]) -> str:
        labels = self.scene.card_set.labels
        return ", ".join(labels[card] for card in cards) or "none"
