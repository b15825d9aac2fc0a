"""What Root hands to the engine."""

from pathlib import Path
from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, rule

from .actions import ACTIONS
from .card_set import CardSet, configure
from .components import ROLES
from .names import NAMES
from .options import Options
from .resample import resample
from .rules import hits, turn  # noqa: F401  (they declare their steps)
from .rules.check import check
from .rules.setup import set_up
from .state import Cards, State
from .steps import FLOW


class Features(Record):
    advice: Annotated[float, "in progress"]


@rule
def observe(state: State, cards: Cards, seat: int, out: Features) -> None:
    pass


@rule
def describe_actions(state: State, cards: Cards, rows: Array[Features]) -> None:
    pass


@rule
def scripted(state: State, cards: Cards, style: int) -> int:
    return state.core.legal.actions[0]


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    return 0.0


@rule
def score(state: State, cards: Cards, seat: int) -> int:
    return state.boards[state.setting.faction_at[seat]].points


SPEC = kit.GameSpec(
    name="root",
    revision=1,
    options=Options,
    card_set=CardSet,
    card_file=Path(__file__).with_name("cards.toml"),
    state=State,
    cards=Cards,
    observation=Features,
    features=Features,
    summary=Features,
    actions=ACTIONS,
    flow=FLOW,
    set_up=set_up,
    observe=observe,
    resample=resample,
    describe_actions=describe_actions,
    summarise=observe,
    scripted=scripted,
    potential=potential,
    score=score,
    check=check,
    configure=configure,
    text=lambda scene, seat: "",
    names=NAMES,
    card_names=lambda card_set: card_set.labels,
    role_names=lambda card_set: ROLES,
    rules_summary="",
)
