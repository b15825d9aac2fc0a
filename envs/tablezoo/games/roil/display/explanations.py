"""What each move will do, and the questions that need more words than their prompts."""

from tablezoo.engine import kit

from ..card_set import Scene
from ..rules.actions import CHOOSE, COURT, DISCARD, PASS, PLAY, STEAL_WITH
from ..rules.collapse import Groups, Shape, find_groups_without
from ..rules.fate import courts_with_targets
from ..rules.grid import GAPS
from ..rules.laying import place_of
from ..rules.scoring import bonus_for, is_blocked, is_complete
from ..rules.state import DRAWN, HAND_LIMIT, ROW_OF, SMALLEST_COURT, CardType, points_of
from ..rules.stealing import can_steal
from ..rules.steps import Step
from .names import card_name, colour_name, current_step
from .text import completion_status, effect_of

Trial = kit.Trial[Scene]


def _court_of(owner: int, seat: int) -> str:
    return "your court" if owner == seat else f"the court of player_{owner}"


def _on_the_table(scene: Scene) -> list[int]:
    return list(scene.state.laid)[: scene.state.laid_count]


def _end_turn(trial: Trial) -> kit.Meaning:
    scene = trial.before
    state, courts = scene.state, scene.state.courts
    complete = [s for s in range(state.core.players) if is_complete(scene.cards, courts[s])]
    if complete:
        bonus = bonus_for(scene.cards, courts[complete[0]].ranks)
        court = _court_of(complete[0], trial.seat)
        effect = f"The hand ends, because {court} is complete. It earns {bonus} more points."
    elif state.deck.size == 0 and state.reshuffles == scene.cards.reshuffles:
        effect = "The hand ends, because the draw pile has run out for the last time."
    elif (extra := state.hands[trial.seat].size - HAND_LIMIT) > 0:
        effect = f"You then choose the discards, and keep {HAND_LIMIT} cards."
        return kit.Meaning(cost=kit.counted(extra, "card"), effect=effect, ends_turn=True)
    else:
        effect = f"You keep your cards, and draw {DRAWN} more when your next turn starts."
    return kit.Meaning(effect=effect, ends_turn=True)


def _loss(scene: Scene, number: int, seat: int) -> str:
    """What becomes of a court without one of its cards."""
    state, groups = scene.state, kit.scratch(Groups)
    piece = state.pieces[number]
    owner = piece.seat
    court, whose = state.courts[owner], kit.capitalised(_court_of(owner, seat))
    gone = kit.scratch(Shape)
    gone.taken[ROW_OF[piece.rank]] = 1 << piece.column
    find_groups_without(state, scene.cards, owner, gone, groups)
    if groups.count == 0:
        return f"{whose} collapses: it loses all {court.points} points, and its cards go to hand."
    if groups.count > 1:
        return f"{whose} falls into {groups.count} groups, of which only one can stay."
    loose = court.size - 1 - groups.group[0].size
    cut_off = f", with {kit.counted(loose, 'card')} cut off and back in hand" if loose else ""
    return f"{whose} goes from {court.points} to {groups.group[0].points} points{cut_off}."


def _play_fate(trial: Trial, kind: int) -> kit.Meaning:
    scene, seat = trial.before, trial.seat
    state, fate = scene.state, scene.cards.card[kind]
    courts = courts_with_targets(state, fate)
    hit = [_court_of(s, seat) for s in range(state.core.players) if courts >> s & 1]
    effect = f"{effect_of(scene, kind)}. It can hit {kit.listed(hit) or 'no court now'}."
    targets = [n for n in _on_the_table(scene) if fate.targets >> state.pieces[n].rank & 1]
    if fate.type == CardType.FATE:
        effect += f" {_loss(scene, targets[0], seat) if len(targets) == 1 else 'You aim it next.'}"
    warnings = {0: "The card is spent for nothing.", 1 << seat: "Only your own court can be hit."}
    return kit.Meaning(cost=card_name(scene, kind), effect=effect, warning=warnings.get(courts, ""))


def _laid(trial: Trial, owner: int) -> kit.Meaning:
    """What a card that has just been placed did to a court."""
    was, now = (scene.state.courts[owner] for scene in (trial.before, trial.after))
    whose = kit.capitalised(_court_of(owner, trial.seat))
    change = f"goes from {was.points} to" if now.points > was.points else "stays at"
    effect = f"{whose} {change} {kit.counted(now.points, 'point')}"
    effect += f" ({completion_status(trial.after, owner)})."
    if skipped := int(GAPS[now.rows] - GAPS[was.rows]):
        effect += f" It skips {kit.counted(skipped, 'rank')} for good."
    if current_step(trial.after) == Step.BUILD:
        effect += " Another card has to follow."
    cards = trial.before.cards
    ruins = owner == trial.seat and is_blocked(cards, now.rows) and not is_blocked(cards, was.rows)
    return kit.Meaning(effect=effect, warning="Your court can then never be completed." * ruins)


def _play(trial: Trial, kind: int) -> kit.Meaning:
    scene = trial.before
    if scene.cards.card[kind].type != CardType.COURT:
        return _play_fate(trial, kind)
    if trial.after.state.held == kit.NO_CARD:
        sizes = [[court.size for court in each.state.courts] for each in (scene, trial.after)]
        owner = next(s for s, (was, now) in enumerate(zip(*sizes, strict=True)) if now > was)
        laid = _laid(trial, owner)
        return kit.Meaning(effect=f"It fits in one place only. {laid.effect}", warning=laid.warning)
    points = kit.counted(points_of(scene.state, scene.cards, kind), "point")
    what = "court" if current_step(trial.after) == Step.CHOOSE_COURT else "place"
    effect = f"Lays the card, which scores {points}. You choose its {what} next."
    if scene.state.courts[trial.seat].size == 0:
        effect += f" A new court takes {SMALLEST_COURT} cards in this turn."
    return kit.Meaning(effect=effect)


def _theft(scene: Scene, number: int, seat: int) -> str:
    taken = f"{card_name(scene, scene.cards.card_of[number])} comes to your hand"
    if scene.state.expansion:
        return f"{taken}, and the Shadow takes its place."
    return f"{taken}. {_loss(scene, number, seat)}"


def _steal_with(trial: Trial) -> kit.Meaning:
    scene, after = trial.before, trial.after.state
    rank = trial.action - STEAL_WITH + 1
    effect = "Takes a card of lower rank from another court into your hand. You choose it next."
    if after.held == kit.NO_CARD:
        laid = _on_the_table(scene)
        stolen = next(n for n in laid if can_steal(scene.state, scene.cards, trial.seat, rank, n))
        effect = _theft(scene, stolen, trial.seat)
    return kit.Meaning(cost=card_name(scene, scene.cards.shadow_of[rank]), effect=effect)


def _choose(trial: Trial, step: Step) -> kit.Meaning:
    scene, seat, number = trial.before, trial.seat, trial.action - CHOOSE
    state = scene.state
    if step == Step.STEAL:
        return kit.Meaning(effect=_theft(scene, number, seat))
    if step == Step.KEEP:
        kept = trial.after.state.courts[seat]
        effect = f"{kept.size} cards stay, worth {kept.points}. The others return to your hand."
        return kit.Meaning(effect=effect)
    name, loss = card_name(scene, scene.cards.card_of[number]), _loss(scene, number, seat)
    if step == Step.SACRIFICE:
        return kit.Meaning(cost=name, effect=f"By this loss alone: {loss}")
    unless = ", unless an Aegis shields it" if state.expansion else ""
    # With only such targets, the warning came when the card was played.
    rivals = courts_with_targets(state, scene.cards.card[kit.current(state.core).subject])
    own = state.pieces[number].seat == seat and rivals != 1 << seat
    warning = "This card is in your own court." * own
    return kit.Meaning(effect=f"{name} is discarded{unless}. {loss}", warning=warning)


def _place(trial: Trial) -> kit.Meaning:
    ask = kit.current(trial.before.state.core)
    card, laid = trial.before.cards.card[ask.subject], _laid(trial, ask.target)
    upper, lower = map(colour_name, divmod(card.face[place_of(trial.action)[1]], 8))
    way = f"Its left edge is {upper} and its right edge {lower}. " * (card.ways > 1)
    return kit.Meaning(effect=way + laid.effect, warning=laid.warning)


def explain(trial: Trial) -> kit.Meaning:
    scene, action, step = trial.before, trial.action, current_step(trial.before)
    core = scene.state.core
    if action == PASS and step == Step.TURN:
        return _end_turn(trial)
    if action == PASS:
        subject = card_name(scene, kit.current(core).subject)
        passes = {
            Step.ANSWER: f"You shield no court from {subject}.",
            Step.RECEIVE: f"{subject} stays in your hand.",
        }
        return kit.Meaning(effect=passes.get(step, "You draw no card."))
    if step == Step.REDRAW:
        return kit.Meaning(effect="You take the top card of the draw pile.")
    if step == Step.DISCARD:
        card = card_name(scene, action - DISCARD)
        return kit.Meaning(effect=f"{card} goes from your hand to the discards.")
    if step == Step.PLACE:
        return _place(trial)
    if step in (Step.CHOOSE_COURT, Step.ANSWER):
        owner = kit.seat_after(core, trial.seat, action - COURT)
        court = _court_of(owner, trial.seat)
        if step == Step.ANSWER:
            aegis = card_name(scene, scene.cards.aegis)
            return kit.Meaning(cost=aegis, effect=f"The card being played does not hit {court}.")
        if trial.after.state.held == kit.NO_CARD:
            return _laid(trial, owner)
        return kit.Meaning(effect=f"The card will score for {court}. You choose its place next.")
    if action >= CHOOSE:
        return _choose(trial, step)
    return _steal_with(trial) if action >= STEAL_WITH else _play(trial, action - PLAY)


def question(scene: Scene) -> str | None:
    if current_step(scene) != Step.BUILD:
        return None
    size = scene.state.courts[scene.state.core.player].size
    if size < SMALLEST_COURT:
        return f"play another card: a new court needs {SMALLEST_COURT} at once, and has {size}"
    return "play a Royal for the Accord's open end: an Accord must lie between two Royals"
