"""Root, with the Riverfolk expansion and the Mechanical Marquise."""

from pathlib import Path
from typing import Any

from tablezoo.engine import kit

from .agents.features import Features, describe_actions
from .agents.potential import potential
from .agents.scripted.player import scripted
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
from .rules.components import ROLES
from .rules.invariants import check
from .rules.resample import resample
from .rules.scoring import score
from .rules.setup import set_up
from .rules.state import Cards, State
from .rules.steps import FLOW

__all__ = ["SPEC"]


def _mix(factions: str, **options: Any) -> dict[str, Any]:
    return {"factions": factions.replace("mechanical", "mechanical_marquise").split(), **options}


VARIANTS: tuple[dict[str, Any], ...] = (
    {},
    _mix("marquise alliance"),
    _mix("eyrie alliance"),
    _mix("eyrie vagabond", characters=["tinker"]),
    _mix("marquise eyrie alliance"),
    _mix("marquise eyrie vagabond", characters=["ranger"]),
    _mix("marquise alliance vagabond", characters=["scoundrel"]),
    _mix("eyrie alliance vagabond"),
    _mix("marquise eyrie alliance vagabond", characters=["vagrant"]),
    _mix("marquise eyrie cult"),
    _mix("marquise eyrie cult", rules="law"),
    _mix("marquise eyrie riverfolk"),
    _mix("marquise alliance riverfolk"),
    _mix("marquise vagabond riverfolk"),
    _mix("marquise eyrie vagabond vagabond cult", rules="law", characters=["arbiter", "thief"]),
    _mix("marquise eyrie alliance vagabond cult riverfolk"),
    _mix("mechanical eyrie alliance cult riverfolk vagabond", rules="law", cooperative=False),
    _mix("mechanical eyrie"),
    _mix("mechanical alliance"),
    _mix("mechanical vagabond"),
    _mix("mechanical cult"),
    _mix("mechanical cult", rules="law", campaign=True),
    _mix("mechanical eyrie alliance", cooperative=True),
    _mix("mechanical eyrie cult", cooperative=True),
    _mix("mechanical eyrie vagabond", campaign=True),
    _mix("mechanical eyrie riverfolk", cooperative=True),
    _mix("mechanical vagabond vagabond", cooperative=True),
)

SPEC = kit.GameSpec(
    name="root",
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
    names=NAMES,
    card_names=lambda card_set: card_set.labels,
    role_names=lambda card_set: ROLES,
    rules_summary=RULES_SUMMARY,
    guide=GUIDE,
    search={"simulations": 48, "candidates": 4, "horizon": 3, "cutoff": 0.5},
    expert={"simulations": 96, "caution": 0.5},
    variants=VARIANTS,
    separate_piles=("quests", "ruin_items"),
)
