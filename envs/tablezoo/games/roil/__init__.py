"""Roil, with the Broken Hearts expansion: build a court of aligned cards and topple the others."""

from pathlib import Path

from tablezoo.engine import kit

from .agents.features import Features, describe_actions
from .agents.potential import potential
from .agents.scripted import scripted
from .agents.summary import Summary, summarise
from .card_set import CardSet, configure
from .display.draw import draw
from .display.guide import GUIDE
from .display.names import NAMES
from .display.text import RULES, text
from .observations.facts import FACTS
from .observations.flat import Observation, observe
from .observations.progress import progress
from .options import Options
from .rules.actions import ACTIONS
from .rules.invariants import check
from .rules.resample import resample
from .rules.scoring import score
from .rules.setup import set_up
from .rules.state import Cards, State
from .rules.steps import FLOW

SPEC = kit.GameSpec(
    name="roil",
    revision=1,
    options=Options,
    card_set=CardSet,
    card_file=Path(__file__).with_name("cards.toml"),
    state=State,
    cards=Cards,
    observation=Observation,
    features=Features,
    summary=Summary,
    actions=ACTIONS,
    flow=FLOW,
    set_up=set_up,
    observe=observe,
    facts=FACTS,
    progress=progress,
    resample=resample,
    describe_actions=describe_actions,
    summarise=summarise,
    scripted=scripted,
    potential=potential,
    score=score,
    check=check,
    configure=configure,
    text=text,
    draw=draw,
    guide=GUIDE,
    names=NAMES,
    card_names=lambda card_set: [card.name for card in card_set.cards],
    rules_summary=RULES,
    search={"simulations": 192, "horizon": 2, "caution": 0.3},
    expert={"simulations": 176, "horizon": 2, "caution": 0.5},
    variants=[
        {"players": 2},
        {"players": 3, "house_rule": True},
        {"players": 4, "hands": 2},
        {"players": 5, "expansion": True},
        {"players": 6, "expansion": True, "house_rule": True},
    ],
)
