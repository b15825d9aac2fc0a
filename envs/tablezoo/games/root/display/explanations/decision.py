"""The decision that is being explained, and the phrases that every faction's explanations use."""

from collections.abc import Callable, Iterable

from tablezoo.engine import kit
from tablezoo.engine.kit import counted, members_of

from ...card_set import Scene
from ...rules.components import BIRD, HAND_LIMIT, NONE, Effect, Suit
from ...rules.deck import in_play
from ...rules.state import State
from ...rules.steps import Step, who
from ...rules.woodland import CLEARINGS, SUIT_OF
from ..names import FACTION_NAMES, card_name, spoken


class Decision:
    """A question is shown to onlookers too, so it reads only what is public."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.state, self.cards = scene, scene.state, scene.cards
        self.ask = kit.current(scene.state.core)
        self.step, self.faction = Step(self.ask.step), who(self.ask)
        self.board = scene.state.boards[self.faction]

    def has_in_play(self, effect: Effect) -> bool:
        return in_play(self.state, self.cards, self.faction, effect)


class Choice(Decision):
    def __init__(self, trial: kit.Trial[Scene]) -> None:
        super().__init__(trial.before)
        self.action = trial.action
        self.after = trial.after.state
        """Forced steps can run on through rolls and whole turns, so `imagined` is safer."""

    def imagined(self) -> State:
        """A copy of the position, on which to try one rule."""
        state = kit.scratch(State)
        kit.copy(state, self.state)
        return state

    def offered(self, first: int, count: int = 1) -> list[int]:
        """The legal members of a block of actions."""
        legal = kit.actions_in(self.state.core.legal)
        return [action - first for action in legal if first <= action < first + count]

    def card(self, card: int) -> str:
        return card_name(self.scene, card)

    def name(self, faction: int) -> str:
        return "you" if faction == self.faction else the(faction)

    def scores(self, points: int) -> str:
        if not self.board.scoring:
            return ""
        return f"You score {points} VP." if points else "It scores no VP."

    def gives(self, faction: int, points: int) -> str:
        """The VP that another faction gains by it."""
        scoring = self.state.boards[faction].scoring
        return f"{kit.capitalised(the(faction))} scores {points} VP." * scoring

    def rule_changes(self, after: State) -> str:
        sentences = []
        for clearing in range(CLEARINGS):
            was, now = (state.map.clearings[clearing].ruler for state in (self.state, after))
            if now != was:
                ruler, how = (was, "no longer") if now == NONE else (now, "then")
                rules = "rule" if ruler == self.faction else "rules"
                sentences.append(
                    f"{kit.capitalised(self.name(ruler))} {how} {rules} {clearing + 1}."
                )
        return " ".join(sentences)

    def draw_step(self, bonus: int, held: int = 0) -> str:
        """`held` counts the cards that return to the hand first."""
        excess = self.board.hand.size + held + 1 + bonus - HAND_LIMIT
        down = f", and discard {excess} to keep {HAND_LIMIT}" * (excess > 0)
        return f"you draw {counted(1 + bonus, 'card')}{down}"

    def evening(self, what: str) -> str:
        cobbler = "you may make the Cobbler's move, and then " * self.has_in_play(Effect.COBBLER)
        return f"Daylight ends. In Evening {cobbler}{what}."


_Explainer = Callable[[Choice], kit.Meaning]
_Asker = Callable[[Decision], str]
MEANINGS: dict[Step, _Explainer] = {}
QUESTIONS: dict[Step, _Asker] = {}


def explains(*steps: Step) -> Callable[[_Explainer], _Explainer]:
    def register(explainer: _Explainer) -> _Explainer:
        MEANINGS.update(dict.fromkeys(steps, explainer))
        return explainer

    return register


def asks(*steps: Step) -> Callable[[_Asker], _Asker]:
    def register(asker: _Asker) -> _Asker:
        QUESTIONS.update(dict.fromkeys(steps, asker))
        return asker

    return register


def meaning(*sentences: str, cost: str = "", warning: str = "") -> kit.Meaning:
    effect = " ".join(map(kit.capitalised, filter(None, sentences)))
    return kit.Meaning(effect=effect, cost=cost, warning=warning)


def the(faction: int) -> str:
    return f"the {FACTION_NAMES[faction]}"


def suit_name(suit: int) -> str:
    return spoken(Suit(suit))


def suit_at(clearing: int) -> str:
    return suit_name(SUIT_OF[clearing])


def matching_card(suit: int) -> str:
    return "a bird card" if suit == BIRD else f"a {suit_name(suit)} or bird card"


def either(things: Iterable[str]) -> str:
    """Such as "a, b or c"."""
    *others, last = things
    return f"{', '.join(others)} or {last}" if others else last


def numbers(clearings: int) -> list[str]:
    return [str(clearing + 1) for clearing in members_of(clearings)]


def one_of(count: int, things: str) -> str:
    """Such as "1 of your 3 actions", from the plural."""
    return f"1 of your {count} {things}" if count > 1 else f"your last {things[:-1]}"
