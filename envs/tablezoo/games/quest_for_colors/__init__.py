"""The Quest for Colors: one or two heroes cross four kingdoms of cards."""

from pathlib import Path

from tablezoo.engine import kit

from . import adventure, draw, features, invariants, observe, outlook, scripted, summary, text
from .actions import ACTIONS, FLOW
from .card_set import CardSet, configure
from .options import Options
from .state import Cards, HeroName, State

SPEC = kit.GameSpec(
    name="quest_for_colors",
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
    set_up=adventure.set_up,
    observe=observe.observe,
    resample=observe.resample,
    describe_actions=features.describe_actions,
    summarise=summary.summarise,
    scripted=scripted.scripted,
    potential=outlook.potential,
    score=adventure.score,
    check=invariants.check,
    configure=configure,
    text=text.text,
    names=text.NAMES,
    card_names=CardSet.card_names,
    role_names=lambda card_set: [hero.name.title() for hero in HeroName],
    rules_summary=text.RULES_SUMMARY,
    draw=draw.draw,
    # Rollouts go to the end: with a horizon, search climbs Ladders to put off paying its tolls.
    search={"simulations": 48, "candidates": 3, "horizon": 0, "cutoff": 0.85},
    variants=[
        {},
        {"players": 2},
        {"hero": "mia", "difficulty": "easy", "kingdoms": 1},
        {"players": 2, "hero": "mia", "difficulty": "expert", "kingdoms": 2},
        {"difficulty": "expert", "kingdoms": 3},
    ],
)
