"""Lowball: a small complete game, written outside the package.

Each player holds five secret bids. A die sets the prize, each player in turn plays a bid and draws
another, and the first of the highest bids takes the prize. Most points after six prizes wins.
"""

from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

import tablezoo
from tablezoo.engine import kit
from tablezoo.engine.drawing import Canvas, palette
from tablezoo.engine.kit import Array, Int8, Int32, Legal, Pending, Pile, Record, rule, tell

SEATS, KINDS, DECK, HAND, PRIZES = 4, 8, 40, 5, 6


# What users give: options and a card set.
class Options(kit.GameOptions):
    players: int = Field(default=2, ge=2, le=SEATS, description="number of seats")


class Bid(kit.Model):
    name: kit.Name
    value: int = Field(ge=1, le=9)
    copies: int = Field(ge=1)


class CardSet(kit.CardSetModel):
    bids: tuple[Bid, ...]

    @model_validator(mode="after")
    def _fits(self) -> Self:
        cards = sum(bid.copies for bid in self.bids)
        kit.check_unique((bid.name for bid in self.bids), "bid")
        kit.check_capacity(len(self.bids), KINDS, "kinds of bid")
        kit.check_capacity(cards, DECK, "cards")
        if cards < SEATS * PRIZES:
            raise ValueError(f"the game needs at least {SEATS * PRIZES} cards. Add copies.")
        return self


# What the rules work on.
class Cards(Record):
    value: Annotated[Array[Int8], KINDS]
    copies: Annotated[Array[Int8], KINDS]


class State(Record):
    core: kit.Core
    deck: Annotated[Pile, DECK]
    hands: Annotated[Array[Pile], SEATS, PRIZES]
    played: Annotated[Array[Int8], KINDS]
    points: Annotated[Array[Int8], SEATS]
    prizes_left: Int8
    prize: Int8
    best_bid: Int8
    leader: Int8


Scene = kit.Scene[State, Cards, CardSet, Options]


def configure(scene: Scene) -> None:
    for kind, bid in enumerate(scene.card_set.bids):
        scene.cards.value[kind] = bid.value
        scene.cards.copies[kind] = bid.copies


class Step(IntEnum):
    ROLL_PRIZE = 0
    BID = 1
    AWARD_PRIZE = 2


FLOW = kit.Flow(Step)
ACTIONS = kit.Actions()
PLAY = ACTIONS.add("bid {card}", KINDS)


@rule
def set_up(state: State, cards: Cards) -> None:
    for kind in range(KINDS):
        kit.put_copies(state.deck, kind, cards.copies[kind])
    kit.shuffle(state.deck, state.core.random)
    for _ in range(HAND):
        for seat in range(state.core.players):
            draw(state, seat)
    state.prizes_left = PRIZES
    kit.push(state.core, Step.ROLL_PRIZE)


@rule
def draw(state: State, seat: int) -> None:
    if state.deck.size > 0 and state.hands[seat].size < HAND:
        card = kit.take_top(state.deck)
        kit.add_to_hand(state.hands[seat], card, known=1 << seat)
        kit.tell_only(1 << seat, "{seat} draws {card}", seat, card)


@FLOW.run(Step.ROLL_PRIZE)
def roll_prize(state: State, cards: Cards, ask: Pending) -> None:
    core = state.core
    kit.count_turn(core)
    state.prize = 1 + kit.roll(core.random, 6)
    state.best_bid = 0
    tell("The prize is {}", state.prize)
    # The stack runs last in, first out.
    kit.push(core, Step.AWARD_PRIZE)
    for place in range(core.players - 1, -1, -1):
        kit.push(core, Step.BID, kit.seat_after(core, state.leader, place))


@FLOW.offer(Step.BID, "bid for the prize")
def offer_bids(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    hand = state.hands[ask.seat]
    # Skipping a seat whose cards are all alike would tell the others so.
    kit.ask_anyway(legal)
    kit.allow_cards(legal, PLAY, hand)


@FLOW.take(Step.BID)
def bid(state: State, cards: Cards, ask: Pending, action: int) -> None:
    card = action - PLAY
    tell("{seat} bids {card}", ask.seat, card)
    kit.remove_from_hand(state.hands[ask.seat], card)
    kit.note_play(state.core, ask.seat, card)
    state.played[card] += 1
    if cards.value[card] > state.best_bid:
        state.best_bid = cards.value[card]
        state.leader = ask.seat
    draw(state, ask.seat)


@FLOW.run(Step.AWARD_PRIZE)
def award_prize(state: State, cards: Cards, ask: Pending) -> None:
    tell("{seat} takes {}", state.leader, state.prize)
    state.points[state.leader] += state.prize
    state.prizes_left -= 1
    if state.prizes_left > 0:
        kit.push(state.core, Step.ROLL_PRIZE)
        return
    winners = 0
    for seat in range(state.core.players):
        if lead(state, seat) >= 0:
            winners |= 1 << seat
    kit.end_with_winners(state.core, winners)


@rule
def lead(state: State, seat: int) -> int:
    best_rival = 0
    for place in range(1, state.core.players):
        best_rival = max(best_rival, state.points[kit.seat_after(state.core, seat, place)])
    return state.points[seat] - best_rival


# What a seat may know.
class Observation(Record):
    hand: Annotated[Array[float], KINDS, "copies of each bid in hand, out of 5"]
    played: Annotated[Array[float], KINDS, "copies of each bid played, out of 40"]
    points: Annotated[Array[float], SEATS, "points out of 36, starting with this seat"]
    leader: Annotated[Array[float], SEATS, "who holds the best bid, or bids first"]
    bids_to_come: Annotated[float, "bids still to be made for this prize, out of 4"]
    prizes_left: Annotated[float, "out of 6"]
    prize: Annotated[float, "out of 6"]
    best_bid: Annotated[float, "out of 9"]


@rule
def observe(state: State, cards: Cards, seat: int, out: Observation) -> None:
    core = state.core
    for kind in range(KINDS):
        out.hand[kind] = kit.copies_in(state.hands[seat], kind) / HAND
        out.played[kind] = state.played[kind] / DECK
    for place in range(core.players):
        out.points[place] = state.points[kit.seat_after(core, seat, place)] / (6 * PRIZES)
    out.leader[kit.places_after(core, seat, state.leader)] = 1
    out.bids_to_come = max(core.depth - 1, 0) / SEATS
    out.prizes_left = state.prizes_left / PRIZES
    out.prize = state.prize / 6
    out.best_bid = state.best_bid / 9


# The same as facts: a row for each legal bid, and a table of the bids in hand.
class Position(Record):
    lead: Annotated[float, "points ahead of the best rival, out of 36"]
    hand_value: Annotated[float, "the values of the bids in hand, out of 45"]
    bids_to_come: Annotated[float, "bids still to be made for this prize, out of 4"]
    prizes_left: Annotated[float, "out of 6"]
    prize: Annotated[float, "out of 6"]
    best_bid: Annotated[float, "out of 9"]


class BidFacts(Record):
    value: Annotated[float, "out of 9"]
    takes_the_lead: Annotated[float, "whether it beats the best bid"]


class HeldBid(Record):
    present: float
    value: Annotated[float, "out of 9"]


class Entities(Record):
    hand: Annotated[Array[HeldBid], HAND, "the seat's own bids"]


@rule
def observe_facts(
    state: State, cards: Cards, seat: int, position: Position, rows: Array[BidFacts], count: int
) -> None:
    hand, held = state.hands[seat], 0
    for index in range(hand.size):
        held += cards.value[hand.slots[index].card]
    position.hand_value = held / (9 * HAND)
    position.lead = lead(state, seat) / (6 * PRIZES)
    position.bids_to_come = max(state.core.depth - 1, 0) / SEATS
    position.prizes_left = state.prizes_left / PRIZES
    position.prize = state.prize / 6
    position.best_bid = state.best_bid / 9
    for index in range(count):
        value = cards.value[state.core.legal.actions[index] - PLAY]
        rows[index].value = value / 9
        rows[index].takes_the_lead = 1.0 if value > state.best_bid else 0.0


@rule
def observe_entities(state: State, cards: Cards, seat: int, out: Entities) -> None:
    hand = state.hands[seat]
    for index in range(hand.size):
        out.hand[index].present = 1
        out.hand[index].value = cards.value[hand.slots[index].card] / 9


FIRST_HELD = kit.first_entity(Entities, "hand")


@rule
def find_targets(state: State, cards: Cards, action: int, targets: Array[Int32]) -> None:
    targets[0] = FIRST_HELD + kit.find(state.hands[state.core.player], action - PLAY)


@rule
def progress(state: State, cards: Cards, seat: int) -> float:
    return kit.lead_progress(state.core, lead(state, seat), 6)


@rule
def resample(state: State, cards: Cards, seat: int) -> None:
    unseen = kit.scratch(kit.Unseen)
    kit.gather(unseen, state.deck, seat)
    for hand in state.hands:
        kit.gather(unseen, hand, seat)
    kit.redeal_deck(unseen, state.deck, state.core.random)
    for owner in range(state.core.players):
        kit.redeal_hand(unseen, state.hands[owner], state.core.random, 1 << owner)


def text(scene: Scene, seat: int | None) -> str:
    state, bids = scene.state, scene.card_set.bids
    lines = [f"Prize {state.prize}, best bid {state.best_bid}, {state.prizes_left} prizes left"]
    for owner in range(state.core.players):
        shown = [bids[card].name for card in kit.cards_in(state.hands[owner], seat)]
        hand = ", ".join(shown) or f"{state.hands[owner].size} cards"
        lines.append(f"player_{owner}: {state.points[owner]} points; {hand}")
    return "\n".join(lines)


def draw_table(scene: Scene, seat: int | None) -> Canvas:
    state, players = scene.state, scene.state.core.players
    canvas = Canvas(640, 100 + 150 * players)
    top, seats = canvas.box.inset(10).cut_top(80, 10)
    prize = canvas.panel(top, "Prize", note=f"{state.prizes_left} left")
    prize.die(state.prize, 28, 52, 34)
    prize.badge(f"best bid {state.best_bid}", 60, 52, icon="crown")
    for owner, box in enumerate(seats.rows(players, 10)):
        panel = canvas.panel(
            box,
            f"player_{owner}",
            note=f"{state.points[owner]} points",
            icon=palette.SEAT_ICONS[owner],
            colour=palette.SEATS[owner],
            active=owner == state.core.player,
        )
        known = kit.cards_in(state.hands[owner], seat)
        places = panel.body.pack(state.hands[owner].size, 110, 90)
        for kind, place in zip(known, places, strict=False):
            bid = scene.card_set.bids[kind]
            click = PLAY + kind if owner == state.core.player else None
            card = panel.card(place, bid.name, colour=palette.SEATS[owner], actions=click)
            card.label(bid.value, *card.body.centre, 36, face="bold")
        for place in places[len(known) :]:
            panel.card_back(place)
    return canvas


# What a newcomer is told.
def explain(trial: kit.Trial[Scene]) -> kit.Meaning:
    state, bid = trial.before.state, trial.before.card_set.bids[trial.action - PLAY]
    if bid.value > state.best_bid:
        effect = f"You take the lead for the prize of {state.prize}, with {bid.value}."
    else:
        effect = f"It does not beat the best bid, {state.best_bid}, so it wins nothing."
    return kit.Meaning(cost=f"your {bid.name}", effect=effect)


def score_parts(scene: Scene, seat: int, story: Sequence[kit.Event]) -> dict[str, int]:
    awards = [event.values for event in story if event.wording == "{seat} takes {}"]
    return {f"Prize {n}": prize * (taker == seat) for n, (taker, prize) in enumerate(awards, 1)}


GUIDE = kit.Guide(
    explain=explain,
    terms=lambda scene: {
        "prize": "The points that the best bid takes. A die sets them.",
        "best bid": "The highest bid so far. A later bid must be higher to beat it.",
    },
    why=lambda scene, story: f"All {PRIZES} prizes are taken, and the most points win.",
    score_parts=score_parts,
)


# What scripts, search and networks go by.
class Features(Record):
    advice: Annotated[float, "0 for the script's choice, down to -1 for what it likes least"]
    value: Annotated[float, "the bid's value, out of 9"]
    prize_led: Annotated[float, "the prize, out of 6, if this bid takes the lead"]


@rule
def weigh_bids(state: State, cards: Cards, worths: Array[float]) -> None:
    """Take the lead as cheaply as possible, if the prize is worth the card."""
    legal = state.core.legal
    for index in range(legal.count):
        value = cards.value[legal.actions[index] - PLAY]
        worths[index] = (2 * state.prize if value > state.best_bid else 0) - value


@rule
def scripted(state: State, cards: Cards, style: int) -> int:
    worths = kit.scratch_floats(KINDS)
    weigh_bids(state, cards, worths)
    return kit.best_action(state.core.legal, worths)


@rule
def describe_actions(state: State, cards: Cards, rows: Array[Features]) -> None:
    legal, advice = state.core.legal, kit.scratch_floats(KINDS)
    weigh_bids(state, cards, advice)
    kit.to_advice(advice, legal.count, scale=4)
    for index in range(legal.count):
        value = cards.value[legal.actions[index] - PLAY]
        rows[index].advice = advice[index]
        rows[index].value = value / 9
        rows[index].prize_led = state.prize / 6 if value > state.best_bid else 0.0


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    return kit.unit(lead(state, seat), 15)


@rule
def score(state: State, cards: Cards, seat: int) -> int:
    return state.points[seat]


@rule
def check(state: State, cards: Cards) -> None:
    for kind in range(KINDS):
        copies = state.played[kind] + kit.copies_in(state.deck, kind)
        for hand in state.hands:
            copies += kit.copies_in(hand, kind)
        assert copies == cards.copies[kind], "a card was lost or made"


SPEC = kit.GameSpec(
    name="lowball",
    revision=1,
    options=Options,
    card_set=CardSet,
    card_file=Path(__file__).with_suffix(".toml"),
    state=State,
    cards=Cards,
    observation=Observation,
    features=Features,
    summary=Observation,
    actions=ACTIONS,
    flow=FLOW,
    set_up=set_up,
    observe=observe,
    resample=resample,
    describe_actions=describe_actions,
    summarise=observe,
    facts=kit.Facts(
        position=Position,
        action=BidFacts,
        max_actions=HAND,
        observe=observe_facts,
        entities=Entities,
        observe_entities=observe_entities,
        max_targets=1,
        find_targets=find_targets,
    ),
    progress=progress,
    scripted=scripted,
    potential=potential,
    score=score,
    check=check,
    configure=configure,
    text=text,
    draw=draw_table,
    guide=GUIDE,
    names={"card": lambda scene, kind: scene.card_set.bids[kind].name},
    card_names=lambda card_set: [bid.name for bid in card_set.bids],
    rules_summary=__doc__.partition("\n\n")[2],
    variants=[{"players": players} for players in (2, 3, 4)],
)

tablezoo.register("lowball", "lowball:SPEC", "a small bidding game, 2 to 4 players")
