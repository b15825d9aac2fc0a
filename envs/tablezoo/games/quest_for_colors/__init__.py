"""The Quest for Colors: one or two heroes cross four kingdoms of cards."""

import dataclasses
from pathlib import Path

from tablezoo.engine import kit

from .agents import features, potential, scripted, summary
from .card_set import CardSet, configure, configure_v1
from .display import draw, guide, names, text
from .observations import facts, flat, progress
from .options import Options, OptionsV1
from .rules import invariants, resample, scoring, setup
from .rules.actions import ACTIONS
from .rules.state import Cards, HeroName, State
from .rules.steps import FLOW

SPEC = kit.GameSpec(
    name="quest_for_colors",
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
    resample=resample.resample,
    describe_actions=features.describe_actions,
    summarise=summary.summarise,
    scripted=scripted.scripted,
    potential=potential.potential,
    score=scoring.score,
    facts=facts.FACTS,
    progress=progress.progress,
    check=invariants.check,
    configure=configure,
    text=text.text,
    names=names.NAMES,
    card_names=CardSet.card_names,
    role_names=lambda card_set: [hero.name.title() for hero in HeroName],
    rules_summary=text.RULES_SUMMARY,
    draw=draw.draw,
    guide=guide.GUIDE,
    # Rollouts go to the end: with a horizon, search climbs Ladders to put off paying its tolls.
    search={"simulations": 48, "candidates": 3, "horizon": 0, "cutoff": 0.85},
    expert={"simulations": 256, "horizon": 8},
    variants=[
        {},
        {"players": 2},
        {"hero": "mia", "difficulty": "easy", "kingdoms": 1},
        {"players": 2, "hero": "mia", "difficulty": "expert", "kingdoms": 2},
        {"difficulty": "expert", "kingdoms": 3},
    ],
)

SPEC_V1 = dataclasses.replace(
    SPEC,
    name="quest_for_colors-v1",
    options=OptionsV1,
    configure=configure_v1,
    rules_summary=text.RULES_SUMMARY_V1,
    variants=[
        {},
        {"players": 2, "difficulty": "easy"},
        {"hero": "mia", "difficulty": "expert", "level": 1},
    ],
)
