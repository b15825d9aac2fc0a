"""Holy Roller: saints roll dice together against a flood of evil."""

from pathlib import Path

from tablezoo.engine import kit

from . import held_dice  # noqa: F401  (it adds its steps to the flow)
from .actions import ACTIONS, FLOW
from .card_set import CardSet, configure
from .draw import draw
from .features import Features, describe_actions
from .forecast import potential
from .invariants import check
from .observe import Observation, observe
from .options import Options
from .resample import resample
from .scripted import Style, scripted
from .state import Cards, State
from .summary import Summary, summarise
from .text import RULES_SUMMARY, text
from .turn import score, set_up
from .wording import NAMES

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
    check=check,
    configure=configure,
    text=text,
    draw=draw,
    names=NAMES,
    card_names=lambda card_set: [card.name for card in (*card_set.artifacts, *card_set.evil)],
    role_names=lambda card_set: [saint.name for saint in card_set.saints],
    rules_summary=RULES_SUMMARY,
    styles=[kit.word(style) for style in Style if style != Style.YARDSTICK],
    search={"simulations": 48, "horizon": 3, "cutoff": 0.6},
    variants=[
        {"players": 1},
        {"players": 2, "saints": ["Cosmas and Damian", "Saint Lucy"]},
        {"players": 3, "open_hands": False},
        {"players": 4, "advanced": True},
        {"players": 5},
    ],
)
