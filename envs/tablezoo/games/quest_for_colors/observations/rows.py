"""A row of facts for each legal action."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Pending, Record, has, rule

from ..rules.actions import (
    CHOOSE,
    CLIMB,
    EXPLORE,
    GIVE_HEARTS,
    GIVE_ITEM,
    LEAVE_PLAY,
    PLACE_BELOW,
    REWARD,
    TAKE_DAMAGE,
    TUNNEL,
    UNDECIDED,
    WAIT,
)
from ..rules.exploration import card_placed, free_spaces, lay, other_card
from ..rules.movement import destination, fare
from ..rules.repetition import has_stood
from ..rules.resolution import has_rewards, meets_condition, toll, xp_of
from ..rules.state import (
    ACE,
    HEROES,
    MAX_DAMAGE,
    MAX_HEARTS,
    NINE,
    NO_ITEM,
    ONE,
    RANKS,
    XP_BOXES,
    Card,
    Cards,
    State,
    Tableau,
    ally_of,
    card_of,
    together,
)
from ..rules.steps import Step
from .onward import Onward, Routes, describe_onward, map_routes
from .rewards import BOX_COUNTS, Rewards, add_boxes, add_savings
from .routes import Party, find_routes

# The least and the most that a drawn card counts as netting: the worst toll, and 9 Hearts.
_WORST, _NETS = -MAX_DAMAGE - 1, 2 * MAX_DAMAGE + 2


class DrawnCard(Record):
    toll: Annotated[float, "Hearts that landing on it costs, out of 10"]
    hearts: Annotated[float, "Hearts that it gives, its XP boxes included, out of 10"]
    saves: Annotated[float, "Hearts that its item can save, out of 20"]
    objective: Annotated[float, "it is the next objective"]
    later_objective: Annotated[float, "it is an objective whose time has not come"]


class ActionFacts(Record):
    explore: Annotated[float, "draws cards"]
    climb: Annotated[float, "climbs a Ladder"]
    wait: Annotated[float, "waits"]
    leave: Annotated[float, "leaves play"]
    tunnel: Annotated[float, "takes a Tunnel"]
    give: Annotated[float, "gives an item or Hearts to the ally"]
    rows_down: Annotated[float, "rows from the hero down to the card, out of 17"]
    columns_right: Annotated[float, "columns from the hero right to the card, out of 17"]
    loss: Annotated[float, "Hearts lost to the fare, the card or a repeat, or as a share, of 12"]
    fall: Annotated[float, "the loss leaves a hero without Hearts"]
    defeat: Annotated[float, "it leaves every hero without Hearts"]
    closed: Annotated[float, "the card's condition is not met"]
    backtrack: Annotated[float, "the card sends the hero back"]
    repeat: Annotated[float, "the turn would only bring back an earlier position"]
    hearts: Annotated[float, "Hearts gained or given, those of XP boxes included, out of 20"]
    xp: Annotated[float, "XP gained, out of 10"]
    item: Annotated[float, "gains or gives an item that the receiver lacks"]
    saves_now: Annotated[float, "Hearts that the item can save in this kingdom, out of 20"]
    saves_later: Annotated[float, "Hearts that it can save in the kingdoms to come, out of 30"]
    objective: Annotated[float, "the card is the next objective, or the item opens it"]
    later_objective: Annotated[float, "the card is an objective whose time has not come"]
    open_ace: Annotated[float, "the card is the Ace, and the 9 is cleared"]
    life: Annotated[float, "the loss that would stop the hero or the pair afterwards, out of 40"]
    frailty: Annotated[float, "1 divided by that number, or 1 at 0"]
    spaces: Annotated[float, "free spaces to explore into from the card, out of 2"]
    ladder: Annotated[float, "the card has a Ladder with a card above it"]
    has_tunnel: Annotated[float, "the card has a Tunnel"]
    one: Annotated[float, "the card is the 1, which leaving play leads to"]
    onward: Annotated[Onward, "the ways on from where the hero stands afterwards"]
    healthiest_gap: Annotated[
        float, "Hearts netted by the action and the healthiest route, less the best action's, of 20"
    ]
    richest_gap: Annotated[float, "the same for the richest route, out of 40"]
    other: Annotated[DrawnCard, "in placing, the other drawn card"]
    other_returns: Annotated[float, "that card goes back on the deck"]
    draw_objective: Annotated[float, "in exploring, the chance to draw the next objective"]
    draw_later_objective: Annotated[float, "the chance to draw a later one"]
    draw_net: Annotated[float, "expected Hearts less toll of the better card drawn, out of 10"]
    draw_deadly: Annotated[float, "the chance that every card drawn would stop the hero"]
    with_ally: Annotated[float, "leads where the ally is bound, or lies without Hearts"]
    parts: Annotated[float, "leaves the card that the ally is on, for another than theirs"]
    to_ally: Annotated[float, "Hearts from there to where the ally is bound, out of 20"]
    for_ally: Annotated[float, "the ally gets the rewards"]
    weaker: Annotated[float, "Hearts of the weaker hero after a share, gift or reward, out of 20"]
    sheet: Annotated[float, "XP boxes already checked by the hero who is rewarded, out of 16"]


@rule
def describe_actions(
    state: State,
    cards: Cards,
    party: Party,
    rewards: Rewards,
    routes: Routes,
    rows: Array[ActionFacts],
) -> None:
    """The gaps hold plain Hearts until `measure_gaps` compares them."""
    legal, ask = state.core.legal, kit.current(state.core)
    to_ally, for_ally = kit.scratch_floats(RANKS), kit.scratch(Rewards)
    if ask.step == Step.MOVE and state.core.players == HEROES:
        bound = destination(state, 1 - ask.seat, ally_of(state, ask.seat).move)
        find_routes(state.tableau, party, 1 << bound, to_ally)
        if legal.actions[legal.count - 1] >= GIVE_ITEM:
            add_savings(state, cards, ally_of(state, ask.seat).items, for_ally)
    for index in range(legal.count):
        row, action = rows[index], legal.actions[index]
        if ask.step == Step.EXPLORE:
            describe_staying(state.tableau, party, routes, state.heroes[ask.seat].card, row)
            if action == EXPLORE:
                describe_draw(state, ask.seat, party, rewards, row)
        elif ask.step == Step.PLACE:
            describe_placing(state, cards, ask, party, rewards, action, row)
        elif ask.step == Step.SPLIT_DAMAGE:
            describe_share(state, ask, action - TAKE_DAMAGE, row)
        elif ask.step != Step.MOVE:
            describe_reward(state, cards, ask, rewards, action, row)
        elif action >= GIVE_ITEM:
            describe_staying(state.tableau, party, routes, state.heroes[ask.seat].card, row)
            describe_gift(state, cards, ask.seat, rewards.objective, for_ally, action, row)
        else:
            describe_move(state, cards, party, rewards, routes, action, row)
            row.to_ally = kit.unit(int(to_ally[destination(state, ask.seat, action)]), 20)
    measure_gaps(rows, legal.count)


@rule
def measure_gaps(rows: Array[ActionFacts], count: int) -> None:
    """Gifts are free and come before the move, so they are left out."""
    healthiest, richest = -4096.0, -4096.0
    for index in range(count):
        if not rows[index].give:
            healthiest = max(healthiest, rows[index].healthiest_gap)
            richest = max(richest, rows[index].richest_gap)
    for index in range(count):
        row = rows[index]
        row.healthiest_gap = 0.0 if row.give else kit.unit(row.healthiest_gap - healthiest, 20)
        row.richest_gap = 0.0 if row.give else kit.unit(max(row.richest_gap - richest, -20.0), 40)


@rule
def describe_life(life: int, row: ActionFacts) -> None:
    row.life = kit.unit(life, HEROES * MAX_HEARTS)
    row.frailty = 1 / max(life, 1)


@rule
def describe_staying(
    tableau: Tableau, party: Party, routes: Routes, here: int, row: ActionFacts
) -> None:
    describe_life(party.life, row)
    describe_onward(tableau, party, routes, here, party.life, row.onward)
    row.healthiest_gap = routes.healthiest[here]
    row.richest_gap = routes.richest[here]


@rule
def describe_spot(tableau: Tableau, party: Party, here: int, rank: int, row: ActionFacts) -> None:
    spot, start = tableau.spots[rank], tableau.spots[here]
    row.rows_down = (spot.row - start.row) * (1 / (RANKS - 1))
    row.columns_right = (spot.column - start.column) * (1 / (RANKS - 1))
    row.spaces = free_spaces(tableau, rank) / 2 if tableau.count < RANKS else 0.0
    row.ladder = has(party.ladders, rank) and spot.above != NO_CARD
    row.has_tunnel = has(party.tunnels, rank)
    row.one = rank == ONE


@rule
def describe_item(rewards: Rewards, held: int, item: int, row: ActionFacts) -> int:
    """Returns the Hearts that the item can save."""
    if item == NO_ITEM or has(held, item):
        return 0
    row.item = 1
    row.saves_now = kit.unit(rewards.saves_now[item], 20)
    row.saves_later = kit.unit(rewards.saves_later[item], 30)
    return rewards.saves_now[item] + rewards.saves_later[item]


@rule
def clearing_changes(state: State, card: Card, rank: int) -> bool:
    """Whether getting past a card is a lasting change. The Ace's rewards wait for the Fragment."""
    if rank == NINE and not state.nine_cleared:
        return True
    return rank != ACE and has_rewards(card) and not has(state.rewards_taken, rank)


@rule
def idle_landing(state: State, cards: Cards, seat: int, move: int) -> int:
    """Where a move leaves a hero who is alone, or NO_CARD if it makes a lasting change."""
    hero, rank = state.heroes[seat], destination(state, seat, move)
    if move in (WAIT, UNDECIDED):
        return rank
    card = card_of(state, cards, rank)
    passes = meets_condition(card, rank, hero.items, state.nine_cleared)
    if fare(move) + toll(cards, card, hero.items, passes) > 0:
        return NO_CARD
    if passes:
        return NO_CARD if clearing_changes(state, card, rank) else rank
    return hero.card if card.backtrack else rank


@rule
def describe_move(
    state: State,
    cards: Cards,
    party: Party,
    rewards: Rewards,
    routes: Routes,
    move: int,
    row: ActionFacts,
) -> None:
    """An ally who shares the hero's card and has yet to choose is taken to make the same move."""
    seat, pair = state.core.player, state.core.players == HEROES
    hero, ally = state.heroes[seat], ally_of(state, seat)
    rank = destination(state, seat, move)
    follows = ally.move == UNDECIDED and ally.hearts > 0 and together(state)
    ally_move = move if follows else ally.move
    ally_rank = destination(state, 1 - seat, ally_move)
    known = ally_move != UNDECIDED or ally.hearts == 0
    joined = pair and known and ally_rank == rank
    row.climb = move == CLIMB
    row.wait = move == WAIT
    row.leave = LEAVE_PLAY <= move < TUNNEL
    row.tunnel = move >= TUNNEL
    row.with_ally = joined and not follows
    row.parts = together(state) and not joined
    describe_spot(state.tableau, party, hero.card, rank, row)
    row.objective = rank == rewards.objective
    row.later_objective = has(rewards.objectives, rank) and rank != rewards.objective
    row.open_ace = rank == ACE and state.nine_cleared

    hearts, items, loss, walkers = hero.hearts, hero.items, fare(move), 1
    if joined:
        hearts, items, loss = hearts + ally.hearts, items | ally.items, loss + fare(ally_move)
        walkers += int(ally.hearts > 0)
    card, gain, saved, changes = card_of(state, cards, rank), 0, 0, False
    if move != WAIT or (joined and ally_move not in (WAIT, UNDECIDED)):
        passes = meets_condition(card, rank, items, state.nine_cleared)
        loss += toll(cards, card, items, passes)
        row.closed = not passes
        if not passes and card.backtrack:
            row.backtrack = move != WAIT
            ally_rank = ally.card if joined else ally_rank
            rank = hero.card
        if passes and loss < hearts:
            changes = clearing_changes(state, card, rank)
            if not has(state.rewards_taken, rank):
                room = walkers * cards.max_hearts - (hearts - loss)
                gain = min(card.hearts + rewards.boxes[xp_of(card, rank)], room)
                saved = describe_item(rewards, items, card.item, row)
                row.hearts = kit.unit(gain, MAX_HEARTS)
                row.xp = kit.unit(xp_of(card, rank), 10)
    row.defeat = loss >= hearts and (joined or ally.hearts == 0)
    row.fall = loss > 0 and hearts - loss < walkers
    if loss == 0 and known and not changes:
        if pair and not joined:
            ally_rank = idle_landing(state, cards, 1 - seat, ally_move)
        row.repeat = ally_rank != NO_CARD and has_stood(state, seat, rank, ally_rank)
        if row.repeat and state.repeats_cost_hearts:
            loss = walkers - int(hero.hearts == 0)
            row.fall = hero.hearts == 1 or ally.hearts == 1
            row.defeat = hero.hearts <= 1 and ally.hearts <= 1
    life = max(0, hearts + 1 - walkers - loss + gain)
    row.loss = kit.unit(loss, 12)
    describe_life(life, row)
    describe_onward(state.tableau, party, routes, rank, life, row.onward)
    # A move that stops the hero leads nowhere, whatever lies beyond the card.
    net = gain - loss if loss < hearts or loss == 0 else -2048
    row.healthiest_gap = net + routes.healthiest[rank]
    row.richest_gap = net + saved + routes.richest[rank]


@rule
def describe_drawn(party: Party, rewards: Rewards, rank: int, out: DrawnCard) -> None:
    out.toll = party.toll[rank] * 0.1
    out.hearts = kit.unit(rewards.hearts[rank], 10)
    out.saves = kit.unit(rewards.saves[rank], 20)
    out.objective = rank == rewards.objective
    out.later_objective = has(rewards.objectives, rank) and rank != rewards.objective


@rule
def describe_placing(
    state: State,
    cards: Cards,
    ask: Pending,
    party: Party,
    rewards: Rewards,
    action: int,
    row: ActionFacts,
) -> None:
    """The card is the one that goes below, or the only one placed, as if the hero landed on it."""
    after, routes = kit.scratch(Tableau), kit.scratch(Routes)
    kit.copy(after, state.tableau)
    here, across = state.heroes[ask.seat].card, int(action < PLACE_BELOW)
    rank, other, spot = card_placed(action), other_card(ask, action), state.tableau.spots[here]
    lay(after, rank, spot.row + 1 - across, spot.column + across)
    if other != NO_CARD:
        if free_spaces(after, here) > 0:
            lay(after, other, spot.row + 1, spot.column)
            rank, other = other, rank
        else:
            row.other_returns = 1
        describe_drawn(party, rewards, other, row.other)
    map_routes(state, cards, after, party, rewards, routes)
    describe_staying(after, party, routes, here, row)
    describe_spot(after, party, here, rank, row)
    card, closed = card_of(state, cards, rank), has(party.closed, rank)
    row.loss = kit.unit(party.toll[rank], 12)
    row.fall = party.toll[rank] >= party.life
    row.closed = closed
    row.backtrack = closed and card.backtrack
    row.objective = rank == rewards.objective
    row.later_objective = has(rewards.objectives, rank) and rank != rewards.objective
    row.open_ace = rank == ACE and state.nine_cleared
    if not closed and not has(state.rewards_taken, rank):
        row.hearts = kit.unit(rewards.hearts[rank], MAX_HEARTS)
        row.xp = kit.unit(xp_of(card, rank), 10)
        describe_item(rewards, party.items, card.item, row)


@rule
def describe_draw(
    state: State, seat: int, party: Party, rewards: Rewards, row: ActionFacts
) -> None:
    """Some cards are sure to be drawn: one that is face up, and the last two of the deck."""
    deck, in_deck = state.deck, (1 << RANKS) - 1 & ~state.tableau.placed
    sure = in_deck if deck.size <= 2 else 0
    if kit.knows(kit.top_of(deck), seat):
        sure |= 1 << kit.top_of(deck).card
    pool = in_deck & ~sure & ~(1 << ACE)
    size, draws = kit.bit_count(pool), min(deck.size, 2) - kit.bit_count(sure)
    nets, best_sure, survivable = kit.scratch_ints(_NETS), 0, 0
    for rank in range(ONE, RANKS):
        net = min(rewards.hearts[rank] - party.toll[rank] - _WORST, _NETS - 1)
        nets[net] += int(has(pool, rank))
        if has(sure, rank):
            best_sure = max(best_sure, net)
        survivable |= int(party.toll[rank] < party.life) << rank
    # The better card's expected net is the sum, over each value, of the chance to reach it.
    expected, reaching = float(best_sure + _WORST), 0
    for net in range(_NETS - 1, best_sure, -1):
        reaching += nets[net]
        if reaching:
            expected += chance_of_any(reaching, size, draws)
    later = rewards.objectives & ~(1 << rewards.objective)
    row.explore = 1
    row.spaces = free_spaces(state.tableau, state.heroes[seat].card) / 2
    row.draw_net = kit.unit(expected, 10)
    row.draw_objective = chance_to_draw(1 << rewards.objective, sure, pool, draws)
    row.draw_later_objective = chance_to_draw(later, sure, pool, draws)
    row.draw_deadly = 1 - chance_to_draw(survivable, sure, pool, draws)


@rule
def chance_to_draw(ranks: int, sure: int, pool: int, draws: int) -> float:
    if ranks & sure:
        return 1.0
    return chance_of_any(kit.bit_count(ranks & pool), kit.bit_count(pool), draws)


@rule
def chance_of_any(wanted: int, size: int, draws: int) -> float:
    """The chance that up to two draws from `size` cards find one of the `wanted`."""
    if draws == 0:
        return 0.0
    if draws == 1:
        return wanted / size
    return wanted * (2 * size - wanted - 1) / (size * (size - 1))


@rule
def describe_gift(
    state: State,
    cards: Cards,
    seat: int,
    objective: int,
    for_ally: Rewards,
    gift: int,
    row: ActionFacts,
) -> None:
    row.give = 1
    if gift >= GIVE_HEARTS:
        hearts = gift - GIVE_HEARTS
        row.hearts = hearts / MAX_HEARTS
        row.weaker = min(hearts, state.heroes[seat].hearts - hearts) / MAX_HEARTS
    else:
        describe_item(for_ally, ally_of(state, seat).items, gift - GIVE_ITEM, row)
        row.objective = card_of(state, cards, objective).needs == gift - GIVE_ITEM


@rule
def describe_share(state: State, ask: Pending, share: int, row: ActionFacts) -> None:
    own = state.heroes[ask.seat].hearts - share
    ally = max(0, ally_of(state, ask.seat).hearts - (ask.amount - share))
    row.loss = kit.unit(share, 12)
    row.fall = min(own, ally) == 0
    row.weaker = min(own, ally) / MAX_HEARTS
    describe_life(own, row)


@rule
def describe_reward(
    state: State, cards: Cards, ask: Pending, rewards: Rewards, action: int, row: ActionFacts
) -> None:
    """Naming who takes a card's rewards, or choosing the bonus of an XP box."""
    seat = ask.seat
    if ask.step == Step.CLAIM_REWARDS:
        seat ^= action - REWARD
        card, boxes = card_of(state, cards, ask.subject), kit.scratch_ints(BOX_COUNTS)
        add_boxes(cards, state.heroes[seat].xp, boxes)
        hearts, item = card.hearts + boxes[xp_of(card, ask.subject)], card.item
        row.xp = kit.unit(xp_of(card, ask.subject), 10)
        row.for_ally = seat != ask.seat
    else:
        hearts, item = cards.bonuses[action - CHOOSE].hearts, cards.bonuses[action - CHOOSE].item
    hero = state.heroes[seat]
    hearts = min(hearts, cards.max_hearts - hero.hearts)
    row.hearts = hearts / MAX_HEARTS
    row.objective = item != NO_ITEM and item == card_of(state, cards, rewards.objective).item
    row.weaker = min(hero.hearts + hearts, ally_of(state, seat).hearts) / MAX_HEARTS
    row.sheet = hero.xp / XP_BOXES
    describe_life(hero.hearts + hearts, row)
    row.healthiest_gap = hearts
    row.richest_gap = hearts + describe_item(rewards, hero.items, item, row)
