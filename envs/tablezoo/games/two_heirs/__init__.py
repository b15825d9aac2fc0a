"""Two Heirs with the Royal Advisers. The base game is a reconstruction."""

from pathlib import Path

from tablezoo.engine import kit

from . import (
    draw,
    features,
    invariants,
    observe,
    outlook,
    resample,
    scoring,
    scripted,
    summary,
    text,
    turns,
)
from .actions import ACTIONS, FLOW
from .card_set import CardSet, configure
from .names import NAMES
from .options import Options
from .state import Cards, State

SPEC = kit.GameSpec(
    name="two_heirs",
    revision=1,
    options=Options,
    card_set=CardSet,
    card_file=Path(__file__).with_name("cards.toml"),
    state=State,
    cards=Cards,
    observation=observe.Observation,
    features=features.Features,
    summary=summary.Summary,
    actions=ACTIONS,
    flow=FLOW,
    set_up=turns.set_up,
    observe=observe.observe,
    resample=resample.resample,
    describe_actions=features.describe_actions,
    summarise=summary.summarise,
    scripted=scripted.scripted,
    potential=outlook.potential,
    score=scoring.score,
    check=invariants.check,
    configure=configure,
    text=text.text,
    draw=draw.draw,
    names=NAMES,
    card_names=lambda card_set: [building.name for building in card_set.buildings],
    rules_summary=text.RULES_SUMMARY,
    search={"simulations": 32, "horizon": 0},
    variants=[
        {},
        {"sets": ["Warfare", "Crafts", "Guard"], "advisers": ["archer", "shepherd", "knight"]},
        {"sets": ["Travel", "Warfare", "Guard"], "advisers": ["crossbowman", "peasant", "soldier"]},
        {"sets": ["Dominion", "Warfare", "Crafts"], "advisers": ["scribe", "monk", "bishop"]},
        {"advisers": False},
    ],
)
