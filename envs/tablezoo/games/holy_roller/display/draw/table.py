"""The table as a picture: decks, seals and pool above, evil in the middle, and the saints below."""

from collections import Counter, defaultdict
from functools import lru_cache

from tablezoo.engine import kit
from tablezoo.engine.drawing import Box, Canvas, palette

from ...card_set import Die, Scene
from ...rules.actions import (
    CHOOSE_ARTIFACT,
    CHOOSE_DIE,
    CHOOSE_EVIL,
    CHOOSE_SAINT,
    DEFEAT,
    PLACE,
    PLACE_ATTACK,
    PLAY,
    ROLL,
    SPEND_DICE,
    TAKE,
    USE_ABILITY,
)
from ...rules.dice import die_code
from ...rules.evil import ongoing
from ...rules.state import (
    ATTACK,
    EXHAUSTED,
    FACES,
    GATHERED,
    HELD,
    LOCKED,
    MAX_COST,
    NO_EVIL,
    SEALS,
    UNROLLED,
)
from ...rules.steps import Step
from ...rules.summoning import summon_size
from ...rules.vocabulary import Face, Phase, Target, Verb
from ..names import (
    ability_words,
    artifact_words,
    die_word,
    evil_words,
    face_word,
    saint_at,
    type_word,
)
from ..text import shown_limit
from . import pieces
from .pieces import TYPE_COLOURS, TYPE_ICONS

_TOP = 112
_PHASES = "A turn: Summon, Deploy and Resolve"
_SEALS = "Seals: under each is the evil that its wave brings. Summon is the evil of every turn."
_GOAL = "Evil in play: the Physical, Mental and Metaphysical evil that is left to defeat"
_LARGEST_EVIL = 1.5
_ARTIFACT_SIZES = ((120, 84), (113, 45), (113, 20))
_ABOUT_THEIR_SUBJECT = {
    Step.WHICH_DIE,
    Step.DEFEAT,
    Step.DEFEAT_STACK,
    Step.EXHAUST_DIE,
    Step.LIFT_FROM,
    Step.MOVE_TO,
    Step.DISCARD,
    Step.RECOVER,
}

# The codes of the dice in each place.
Dice = dict[int, list[int]]


def draw(scene: Scene, seat: int | None) -> Canvas:
    state, canvas = scene.state, Canvas(1280, 868)
    dice: Dice = defaultdict(list)
    for index in range(state.dice_count):
        dice[state.dice[index].place].append(die_code(state.dice[index]))
    for codes in dice.values():
        codes.sort()

    top, rest = canvas.box.inset(10).cut_top(_TOP, 8)
    saints, land = rest.cut_bottom(216, 12)
    turn, top = top.cut_left(124, 8)
    evil, top = top.cut_left(236, 8)
    seals, top = top.cut_left(322, 8)
    artifacts, pool = top.cut_left(140, 8)
    canvas.stamp(_turn_panel(state.core.turns, state.phase, turn.width), turn)
    _draw_evil_deck(canvas, evil, scene)
    summons = summon_size(state, scene.cards)
    players, last = state.core.players, state.last_seal
    track = _seal_panel(state.seals, last, players, summons, state.advanced, seals.width)
    canvas.stamp(track, seals, tip=_SEALS)
    _draw_artifact_deck(canvas, artifacts, scene)
    if state.phase == Phase.FINAL_BATTLE:
        title = f"Gathered dice: {len(dice[GATHERED])}"
        gathered = canvas.panel(pool, title, note="each pays for any symbol")
        _draw_dice(gathered, gathered.body, scene, dice[GATHERED], 40)
    else:
        canvas.stamp(_pool_panel(scene.card_set.dice, tuple(dice[EXHAUSTED]), pool.width), pool)
    _draw_evil(canvas, land, scene, dice)
    for owner, box in enumerate(saints.columns(state.core.players, 8)):
        _draw_saint(canvas, box, scene, owner, seat, dice[HELD + owner])
    return canvas


@lru_cache(maxsize=64)
def _turn_panel(turn: int, phase: int, width: float) -> Canvas:
    piece = Canvas(width, _TOP)
    panel = piece.panel(piece.box, f"Turn {turn}" if turn else "Setting up", tip=_PHASES)
    if phase == Phase.FINAL_BATTLE:
        panel.icon("sword", panel.body.centre[0], 56, 36, palette.GOLD)
        panel.badge("Final battle", panel.body.centre[0], 92, palette.GOLD, align="centre")
        return piece
    for shown, row in zip(Phase, panel.body.rows(3), strict=False):
        words, y = shown.name.title(), row.centre[1]
        if turn and shown == phase:
            panel.badge(words, row.x, y, palette.GOLD, icon="arrow")
        else:
            panel.label(words, row.x + 23, y, 13, palette.FAINT, align="left")
    return piece


@lru_cache(maxsize=64)
def _seal_panel(
    broken: int, last: int, players: int, summons: int, advanced: bool, width: float
) -> Canvas:
    piece = Canvas(width, _TOP)
    note = f"{broken} broken" + f", summon {summons}" * (broken < last) + ", advanced" * advanced
    panel = piece.panel(piece.box, "Seals", note=note)
    for number, column in enumerate(panel.body.columns(SEALS, 4)[:last], 1):
        wax, caption = column.cut_top(48, 2)
        panel.stamp(pieces.seal(number, number <= broken), wax)
        words = "battle" if number == last else f"{players * number} evil"
        ink = palette.FAINT if number <= broken else palette.CHALK
        panel.label(words, *caption.centre, 11.5, ink)
    return piece


@lru_cache(maxsize=512)
def _pool_panel(kinds: tuple[Die, ...], exhausted: tuple[int, ...], width: float) -> Canvas:
    """A tray for each kind of die, which also shows its faces."""
    piece = Canvas(width, _TOP)
    panel = piece.panel(piece.box, "Exhausted pool", note=str(len(exhausted)))
    for kind, (die, box) in enumerate(zip(kinds, panel.body.columns(len(kinds), 5), strict=True)):
        tip = f"{die.name} dice: {exhausted.count(kind * FACES + UNROLLED)} in the exhausted pool"
        tray = panel.panel(box, fill=palette.TABLE, tip=tip, actions=TAKE + kind)
        key, room = tray.box.inset(4, 3).cut_top(33, 2)
        name, sides = key.cut_top(13, 1)
        tray.text(die.name, name, 12, align="centre", face="bold", smallest=7)
        for face, place in zip(die.faces, sides.columns(len(die.faces), 1), strict=True):
            if face == Face.BLANK:
                tray.rect(Box.around(*place.centre, 9), None, 2, stroke=palette.FAINT)
            else:
                tray.icon(
                    pieces.FACE_ICONS[face], *place.centre, min(place.width, 14), palette.FAINT
                )
        code = kind * FACES + UNROLLED
        for place in room.pack(exhausted.count(code), 28, 28, 2, centred=True):
            tray.stamp(pieces.die(code), place)
    return piece


def _draw_deck(canvas: Canvas, box: Box, size: int, colour: str, tip: str) -> None:
    if size:
        canvas.card_back(box, size, colour=colour, tip=tip)
    else:
        canvas.slot(box, "empty", tip=tip)


def _draw_evil_deck(canvas: Canvas, box: Box, scene: Scene) -> None:
    state, in_play = scene.state, [0] * Target.ANY
    for kind, evil in enumerate(scene.card_set.evil):
        in_play[evil.type] += state.stacks[kind].count
    goal = f"at most {state.core.players - 1} to win"
    panel = canvas.panel(box, f"Evil in play: {state.evil_left}", note=goal, tip=_GOAL)
    deck, key = panel.body.cut_left(54, 12)
    tip = f"Evil deck: {kit.counted(state.evil_deck.size, 'card')} to come"
    _draw_deck(panel, deck, state.evil_deck.size, "#4a1f26", tip)
    for target, row in enumerate(key.rows(len(in_play))):
        words, y = type_word(target).strip(), row.centre[1]
        panel.badge(words, row.x, y, TYPE_COLOURS[target], icon=TYPE_ICONS[target], size=12.5)
        panel.label(in_play[target], row.right, y, 15, align="right", face="bold")


def _draw_artifact_deck(canvas: Canvas, box: Box, scene: Scene) -> None:
    state, cards = scene.state, scene.card_set.artifacts
    panel = canvas.panel(box, "Artifacts")
    deck, discards = panel.body.columns(2, 8)
    tip = f"Artifact deck: {SEALS - state.seals} of its {state.artifact_deck.size} cards are seals"
    _draw_deck(panel, deck, state.artifact_deck.size, pieces.ARTIFACT_COLOUR, tip)
    used = kit.each_copy(state.discards)
    effects = [
        f"{kit.tallied([(cards[kind].name, copies)])}: {artifact_words(cards[kind])}"
        for kind, copies in Counter(used).items()
    ]
    recovering = kit.current(state.core).step == Step.RECOVER
    panel.slot(
        discards,
        f"{len(used)}\ndiscards" if len(used) != 1 else "1\ndiscard",
        tip="\n".join([f"Discards: {kit.counted(len(used), 'artifact')}", *effects]),
        actions=[CHOOSE_ARTIFACT + kind for kind in used if recovering],
    )


def _draw_evil(canvas: Canvas, box: Box, scene: Scene, dice: Dice) -> None:
    state, cards, ask = scene.state, scene.card_set.evil, kit.current(scene.state.core)
    lifting, final_battle = ask.step == Step.LIFT_DIE, state.phase == Phase.FINAL_BATTLE
    asked = ask.target if lifting else ask.subject if ask.step in _ABOUT_THEIR_SUBJECT else NO_EVIL
    present = state.in_play | state.owed
    shown = [kind for kind in range(len(cards)) if present >> kind & 1 or kind == asked]
    shown.sort(key=lambda kind: cards[kind].type)
    if not shown:
        canvas.icon("sun", box.centre[0], box.centre[1] - 24, 150, palette.PANEL)
        canvas.label("No evil in play", box.centre[0], box.centre[1] + 80, 20, palette.FAINT)
    width, height = (side * _LARGEST_EVIL for side in pieces.STACK)
    for kind, place in zip(shown, box.pack(len(shown), width, height, 9, True), strict=True):
        evil, stack, codes = cards[kind], state.stacks[kind], tuple(dice[LOCKED + kind])
        pile = pieces.StackView(
            stack.count, codes, kind == asked, lifting and kind == asked, final_battle
        )
        locked = ", ".join(die_word(scene, code) for code in codes)
        notes = (
            f"{evil.name}: a stack of {stack.count} {type_word(evil.type)}evil",
            f"Each needs {' + '.join(map(face_word, evil.cost))}",
            kit.capitalised(evil_words(evil)),
            f"Locked on it: {locked}" * bool(codes),
            f"{stack.to_come} more in the deck",
        )
        actions = [block + kind for block in (PLACE_ATTACK, CHOOSE_EVIL, DEFEAT, SPEND_DICE)]
        actions += [PLACE + kind * MAX_COST + slot for slot in range(len(evil.cost))]
        tip = "\n".join(filter(None, notes))
        canvas.stamp(pieces.evil_stack(kind, evil, pile), place, tip=tip, actions=actions)


def _uses_of(scene: Scene, code: int) -> list[int]:
    """Every action that could be done with a held die. Only the legal ones are live."""
    face, evils = code % FACES, list(enumerate(scene.card_set.evil))
    if face == UNROLLED:
        return [ROLL]
    if face >= ATTACK:
        aimed = [kind for kind, evil in evils if face - ATTACK in (evil.type, Target.ANY)]
        return [CHOOSE_DIE + code, *(PLACE_ATTACK + kind for kind in aimed)]
    places = [kind * MAX_COST + evil.cost.index(face) for kind, evil in evils if face in evil.cost]
    return [CHOOSE_DIE + code, *(PLACE + place for place in places)]


def _draw_dice(
    canvas: Canvas,
    box: Box,
    scene: Scene,
    codes: list[int],
    size: float,
    limit: int = 0,
    clickable: bool = False,
) -> None:
    """Dice, and an empty place for each that is short of the limit."""
    for index, place in enumerate(box.pack(max(len(codes), limit), size, size, 3)):
        if index < len(codes):
            code = codes[index]
            actions = _uses_of(scene, code) if clickable else None
            canvas.stamp(pieces.die(code), place, tip=die_word(scene, code), actions=actions)
        else:
            canvas.rect(place.inset(1), None, 6, stroke=palette.EDGE, stroke_width=1.5, dash=3)


def _draw_saint(
    canvas: Canvas, box: Box, scene: Scene, owner: int, seat: int | None, codes: list[int]
) -> None:
    state, core, card = scene.state, scene.state.core, saint_at(scene, owner)
    step, deciding = kit.current(core).step, owner == core.player
    may_gain = step == Step.GAIN_DIE
    panel = canvas.panel(
        box,
        card.name,
        note=f"player_{owner}",
        active=deciding,
        actions=CHOOSE_SAINT + kit.places_after(core, core.player, owner) if may_gain else None,
    )
    if owner == state.active and core.turns:
        panel.badge("active saint", 12, -1, palette.CHALK, icon="sun", size=10)
    roomy = box.width > 600
    if roomy:
        own, hand = panel.body.cut_left(min(0.4 * box.width, 340), 10)
        ability, row = own.cut_top(100, 20)
        row = row._replace(height=44)
    else:
        ability, rest = panel.body.cut_top(40, 4)
        row, hand = rest.cut_top(32, 4)

    status = "used" if state.saints[owner].ability_used else ""
    if card.ability and ongoing(state, scene.cards, Verb.SILENCE):
        status = "silenced"
    if state.phase == Phase.FINAL_BATTLE:
        status = ""
    portrait = pieces.saint_card(card, palette.SEATS[owner], status, ability[2:])
    tip = f"{card.name}: {ability_words(card)}" + f". The ability is {status}." * bool(status)
    panel.stamp(portrait, ability, tip=tip, actions=USE_ABILITY if deciding else None)

    if state.phase == Phase.FINAL_BATTLE:
        panel.text("Each artifact defeats one evil card", row, 13, palette.FAINT)
    else:
        limit = shown_limit(scene, owner)
        caption, row = row.cut_left(26, 4)
        tip = f"Dice limit: {limit}"
        panel.text(f"limit\n{limit}", caption, 12, palette.FAINT, align="centre", tip=tip)
        _draw_dice(panel, row, scene, codes, row.height, limit, deciding and step != Step.LIFT_DIE)
    _draw_hand(panel, hand, scene, owner, seat)


def _draw_hand(canvas: Canvas, box: Box, scene: Scene, owner: int, seat: int | None) -> None:
    hand, core = scene.state.saints[owner].hand, scene.state.core
    seen = Counter(kit.cards_in(hand, seat))
    unseen = hand.size - seen.total()
    if hand.size == 0:
        canvas.slot(box, "no artifacts")
        return
    # The largest size of card at which they all fit.
    for size in _ARTIFACT_SIZES:
        places = box.pack(len(seen) + bool(unseen), *size, 4)
        if places[0].width > 0.9 * size[0]:
            break
    block = CHOOSE_ARTIFACT if kit.current(core).step == Step.DISCARD else PLAY
    for (kind, copies), place in zip(seen.items(), places, strict=False):
        artifact = scene.card_set.artifacts[kind]
        canvas.stamp(
            pieces.artifact_card(artifact, copies, size),
            place,
            tip=f"{artifact.name}: an artifact.\n{kit.capitalised(artifact_words(artifact))}",
            actions=block + kind if owner == core.player else None,
        )
    if unseen:
        canvas.card_back(places[-1], f"{unseen} unseen", colour=pieces.ARTIFACT_COLOUR)
