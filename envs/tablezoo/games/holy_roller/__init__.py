"""Holy Roller: saints roll dice together against a flood of evil."""

from dataclasses import replace
from pathlib import Path

from tablezoo.engine import kit

from .agents.features import Features, describe_actions
from .agents.potential import potential
from .agents.potential_v1 import potential_v1, summarise_v1
from .agents.scripted import Style, scripted
from .agents.summary import Summary, summarise
from .card_set import CardSet, configure, configure_v1, rulings
from .display.draw import draw
from .display.guide import GUIDE
from .display.names import NAMES
from .display.text import RULES_SUMMARY, RULES_SUMMARY_V1, text
from .observations.facts import FACTS
from .observations.flat import Observation, observe
from .observations.progress import progress
from .options import Options, OptionsV1
from .rules.actions import ACTIONS
from .rules.invariants import check
from .rules.resample import resample
from .rules.scoring import score
from .rules.setup import set_up
from .rules.state import Cards, State
from .rules.steps import FLOW
from .varied import SPLITS, varied_set

__all__ = ["SPEC", "SPEC_V1"]

_RECONSTRUCTION = Path(__file__).with_name("cards.toml")
_RISING_TIDE = Path(__file__).with_name("cards-v1.toml")

SPEC = kit.GameSpec(
    name="holy_roller",
    revision=1,
    options=Options,
    card_set=CardSet,
    card_file=_RECONSTRUCTION,
    card_sets={
        "reconstruction": _RECONSTRUCTION,
        "rising-tide": _RISING_TIDE,
        "varied": varied_set,
    },
    card_splits=SPLITS,
    state=State,
    cards=Cards,
    observation=Observation,
    features=Features,
    summary=Summary,
    actions=ACTIONS,
    flow=FLOW,
    set_up=set_up,
    observe=observe,
    resample=resample,
    describe_actions=describe_actions,
    summarise=summarise,
    scripted=scripted,
    potential=potential,
    score=score,
    facts=FACTS,
    progress=progress,
    check=check,
    configure=configure,
    text=text,
    draw=draw,
    guide=GUIDE,
    names=NAMES,
    card_names=lambda card_set: [card.name for card in (*card_set.artifacts, *card_set.evil)],
    role_names=lambda card_set: [saint.name for saint in card_set.saints],
    rulings=rulings,
    rules_summary=RULES_SUMMARY,
    styles=[kit.word(style) for style in Style if style != Style.DEFAULT],
    search={"simulations": 48, "horizon": 3, "cutoff": 0.6},
    expert={"simulations": 112},
    variants=[
        {"players": 1},
        {"players": 2, "saints": ["Cosmas and Damian", "Saint Lucy"]},
        {"players": 3, "open_hands": False},
        {"players": 4, "advanced": True},
        {"players": 5},
    ],
)

SPEC_V1 = replace(
    SPEC,
    name="holy_roller-v1",
    options=OptionsV1,
    card_file=_RISING_TIDE,
    summarise=summarise_v1,
    potential=potential_v1,
    configure=configure_v1,
    rules_summary=RULES_SUMMARY_V1,
    variants=[
        {"players": 1, "level": 1},
        {"players": 2},
        {"players": 5, "advanced": True, "open_hands": False},
    ],
)
