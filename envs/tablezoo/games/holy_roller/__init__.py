"""Holy Roller: saints roll dice together against a flood of evil."""

from pathlib import Path

from tablezoo.engine import kit

from .agents.features import Features, describe_actions
from .agents.potential import potential
from .agents.scripted import Style, scripted
from .agents.summary import Summary, summarise
from .card_set import CardSet, configure
from .display.draw import draw
from .display.guide import GUIDE
from .display.names import NAMES
from .display.text import RULES_SUMMARY, text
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

__all__ = ["SPEC"]

SPEC = kit.GameSpec(
    name="holy_roller",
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
    rules_summary=RULES_SUMMARY,
    styles=[kit.word(style) for style in Style if style != Style.DEFAULT],
    search={"simulations": 48, "horizon": 3, "cutoff": 0.6},
    variants=[
        {"players": 1},
        {"players": 2, "saints": ["Cosmas and Damian", "Saint Lucy"]},
        {"players": 3, "open_hands": False},
        {"players": 4, "advanced": True},
        {"players": 5},
    ],
)
