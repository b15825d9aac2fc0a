"""Two Heirs with the Royal Advisers. The base game is a reconstruction."""

from pathlib import Path

from tablezoo.engine import kit

from .agents import features, potential, scripted, summary
from .card_set import CardSet, configure, rulings
from .display import draw, guide, text
from .display.names import NAMES
from .observations import flat
from .observations.facts import FACTS
from .observations.progress import progress
from .options import Options
from .rules import invariants, resample, scoring, setup
from .rules.actions import ACTIONS
from .rules.state import Cards, State
from .rules.steps import FLOW

SPEC = kit.GameSpec(
    name="two_heirs",
    revision=1,
    options=Options,
    card_set=CardSet,
    card_file=Path(__file__).with_name("cards.toml"),
    state=State,
    cards=Cards,
    observation=flat.Observation,
    features=features.Features,
    summary=summary.Summary,
    actions=ACTIONS,
    flow=FLOW,
    set_up=setup.set_up,
    observe=flat.observe,
    facts=FACTS,
    progress=progress,
    resample=resample.resample,
    describe_actions=features.describe_actions,
    summarise=summary.summarise,
    scripted=scripted.scripted,
    potential=potential.potential,
    score=scoring.score,
    check=invariants.check,
    configure=configure,
    rulings=rulings,
    text=text.text,
    draw=draw.draw,
    guide=guide.GUIDE,
    names=NAMES,
    card_names=lambda card_set: [building.name for building in card_set.buildings],
    rules_summary=text.RULES_SUMMARY,
    search={"simulations": 32, "horizon": 0},
    expert={"simulations": 112, "horizon": 6, "caution": 0.5},
    variants=[
        {},
        {"sets": ["Warfare", "Crafts", "Guard"], "advisers": ["archer", "shepherd", "knight"]},
        {"sets": ["Travel", "Warfare", "Guard"], "advisers": ["crossbowman", "peasant", "soldier"]},
        {"sets": ["Dominion", "Warfare", "Crafts"], "advisers": ["scribe", "monk", "bishop"]},
        {"advisers": False},
    ],
)
