"""Why a game ended, where its points came from, and the pause between a campaign's games."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tablezoo.engine import kit
from tablezoo.engine.kit import counted, has, members_of

from ..card_set import Scene
from ..rules.components import (
    ALLIANCE,
    BIRD,
    CULT,
    EYRIE,
    FACTIONS,
    MARQUISE,
    MECHANICAL,
    NONE,
    RIVERFOLK,
    SECOND_VAGABOND,
    VAGABOND,
    WINNING_POINTS,
    Effect,
    Piece,
    Suit,
    is_vagabond,
)
from ..rules.dominance import activated_suit
from ..rules.scoring import CAMPAIGN_GAMES, CAMPAIGN_HEAD_START
from ..rules.woodland import CORNERS, FACING, OF_SUIT
from .names import FACTION_NAMES, NAMES, spoken

_REMOVALS, _GIFTS = "Enemy pieces removed", "Gifts from others' cards"
# What a faction scores when no event says otherwise.
_INCOME: dict[int, str] = {
    MARQUISE: "Buildings",
    EYRIE: "Roosts",
    ALLIANCE: "Sympathy",
    VAGABOND: _REMOVALS,
    SECOND_VAGABOND: _REMOVALS,
    CULT: "Gardens",
    RIVERFOLK: "Dividends",
    MECHANICAL: "Birdsong",
}
# Events after which the next points of the faction that they name have this source.
_SOURCES = {
    "{faction} aids {faction}": "Aid",
    "{faction} completes the quest {quest}": "Quests",
    "{faction} explores the ruin in {place}": "Ruins",
    "{faction} resolves a {suit} {column} card": _INCOME[EYRIE],
}
_PLACED = {Piece.SYMPATHY: "Sympathy", Piece.TRADE_POST: "Trade posts"} | dict.fromkeys(
    (Piece.SAWMILL, Piece.WORKSHOP, Piece.RECRUITER), "Buildings"
)


class _Ledger:
    """The state keeps only totals, so each score in the story goes to the event that led to it."""

    def __init__(self, scene: Scene, story: Sequence[kit.Event]) -> None:
        self._cards = scene.cards
        self.parts: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._due: dict[int, str] = {}
        self._mover = self._defender = NONE
        for event in story:
            self._read(event.wording, event.values)

    def _read(self, wording: str, values: tuple[int, ...]) -> None:
        if wording == "{faction} {scores} and has {}":
            faction, change, _ = values
            source = self._due.pop(faction, _INCOME[faction])
            self.parts[faction]["Turmoil" if change < 0 else source] += change
        elif wording == "{faction} will play first":
            self.parts.clear()
            self._due = {MECHANICAL: "Head start"}
        elif wording == "{faction} starts a turn":
            self._due, self._mover, self._defender = {}, values[0], NONE
        elif wording == "{faction} attacks {faction} in {place}":
            self._defender = values[1]
        elif wording == "{faction} activates {card}":
            if self._cards.kinds[values[1]].effect == Effect.DOMINANCE:
                own = self.parts[values[0]]
                own["Given up for the dominance card"] = -own.total()
        else:
            self._due |= self._sources(wording, values)

    def _sources(self, wording: str, values: tuple[int, ...]) -> dict[int, str]:
        """The factions that may score next because of an event, and what for."""
        if wording in _SOURCES:
            return {values[0]: _SOURCES[wording]}
        if wording == "{faction} places {piece} in {place}" and values[1] in _PLACED:
            return {values[0]: _PLACED[Piece(values[1])]}
        if wording == "{faction} loses {piece} in {place}":
            return dict.fromkeys({self._mover, self._defender} - {values[0]}, _REMOVALS)
        if wording == "{faction} loses {warriors} in {place}" and is_vagabond(self._mover):
            return {self._mover: _REMOVALS}
        if wording == "{faction} crafts {card}":
            crafted_item = self._cards.kinds[values[1]].effect == Effect.ITEM
            return {values[0]: "Crafted items"} if crafted_item else {}
        if wording == "{faction} enlists the Arbiter":
            return dict.fromkeys((VAGABOND, SECOND_VAGABOND), "Protector")
        if wording == "{faction} discards {card}" and values[0] == MECHANICAL:
            return {MECHANICAL: _GIFTS}
        if wording == "{faction} uses {effect}":
            if values[1] == Effect.ROYAL_CLAIM:
                return {values[0]: "Royal Claim"}
            if values[1] in (Effect.BRUTAL_TACTICS, Effect.STAND_AND_DELIVER):
                return dict.fromkeys(set(range(FACTIONS)) - {values[0]}, _GIFTS)
        return {}


def _parts(scene: Scene, faction: int, story: Sequence[kit.Event]) -> dict[str, int]:
    parts = _Ledger(scene, story).parts[faction]
    # A story that starts in the middle of a game leaves some points unexplained.
    if untold := scene.state.boards[faction].points - parts.total():
        parts["Earlier points"] = untold
    return dict(parts.most_common())


def score_parts(scene: Scene, seat: int, story: Sequence[kit.Event]) -> dict[str, int]:
    return _parts(scene, scene.state.setting.faction_at[seat], story)


def _name(scene: Scene, faction: int) -> str:
    if faction == MECHANICAL:
        return f"The {FACTION_NAMES[faction]}"
    return NAMES["seat"](scene, scene.state.boards[faction].seat)


def _mechanical_score(scene: Scene, story: Sequence[kit.Event]) -> str:
    """It has no seat, so the table of parts has no column for it."""
    sources = {
        "Birdsong": "in Birdsong",
        "Head start": "as a head start",
        _REMOVALS: "for pieces removed",
        _GIFTS: "from the players' cards",
    }
    parts = _parts(scene, MECHANICAL, story)
    told = kit.listed([f"{parts[part]} {how}" for part, how in sources.items() if part in parts])
    return f"{scene.state.boards[MECHANICAL].points} VP" + f" ({told})" * bool(told)


def _team_win(scene: Scene) -> str:
    core, rival = scene.state.core, scene.state.boards[MECHANICAL]
    team = "Every player" if core.players > 1 else _name(scene, scene.state.setting.faction_at[0])
    if rival.finished:
        rest = "at the same moment as the Mechanical Marquise, but not in its turn"
    else:
        rest = f"while the Mechanical Marquise had {rival.points}"
    return f"{team} reached {WINNING_POINTS} VP {rest}."


def _why_cooperative(scene: Scene, story: Sequence[kit.Event]) -> str:
    state, setting = scene.state, scene.state.setting
    if state.core.winners:
        return _team_win(scene) + f" That wins all {CAMPAIGN_GAMES} games." * setting.campaign
    short = [
        f"{_name(scene, faction)} had {state.boards[faction].points}"
        for faction in list(setting.faction_at)[: state.core.players]
        if not state.boards[faction].finished
    ]
    rest = f"while {kit.listed(short)}" if short else "in its own turn, which breaks the tie"
    return (
        f"The Mechanical Marquise reached {_mechanical_score(scene, story)} {rest}. "
        f"Every player had to reach {WINNING_POINTS} first."
        + f" The campaign ends after {counted(setting.games_won, 'win')}."
        * setting.campaign
    )


def _dominance(scene: Scene, winner: int) -> str:
    suit, ruled = activated_suit(scene.state, scene.cards, winner), scene.state.boards[winner].ruled
    held, kind = members_of(ruled & OF_SUIT[suit]), f"{spoken(Suit(suit))} clearings"
    if suit == BIRD:
        held = [corner for corner in members_of(ruled & CORNERS) if has(ruled, FACING[corner])]
        kind = "opposite corners"
    return (
        f"{_name(scene, winner)} had activated the {spoken(Suit(suit))} dominance card, and "
        f"started a turn with the rule of the {kind} {kit.listed([str(c + 1) for c in held])}."
    )


def why(scene: Scene, story: Sequence[kit.Event]) -> str:
    state = scene.state
    if state.core.cooperative:
        return _why_cooperative(scene, story)
    winner = next(e.values[0] for e in reversed(story) if e.wording == "{faction} wins")
    if not state.boards[winner].scoring:
        reason = _dominance(scene, winner)
    elif winner == MECHANICAL:
        reason = f"The Mechanical Marquise was the first to reach {WINNING_POINTS} VP. It has "
        reason += f"{_mechanical_score(scene, story)}."
    else:
        reason = f"{_name(scene, winner)} was the first to reach {WINNING_POINTS} VP."
    if sum(board.finished for board in state.boards) > 1:
        reason += " Another got there at the same moment, and the order of play breaks the tie."
    for faction in (VAGABOND, SECOND_VAGABOND):
        partner, seat = state.vagabonds[faction - VAGABOND].partner, state.boards[faction].seat
        if partner != NONE and has(state.core.winners, seat):
            reason += f" {_name(scene, faction)} shares the win, through a coalition with "
            reason += f"{_name(scene, partner)}."
    return reason


def pause(scene: Scene, event: kit.Event) -> kit.Pause | None:
    setting = scene.state.setting
    if event.wording != "The team wins" or not setting.campaign:
        return None
    won = setting.games_won + 1
    if won == CAMPAIGN_GAMES:
        return None
    return kit.Pause(
        f"Game {won} of {CAMPAIGN_GAMES} is won",
        f"{_team_win(scene)} The next game starts on a fresh map, where it has a head start of "
        f"{CAMPAIGN_HEAD_START * won} VP. Each player may keep one more crafted card.",
    )
