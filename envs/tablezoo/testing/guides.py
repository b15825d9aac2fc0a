"""Checks of what a game tells a newcomer: explanations, terms, endings and pauses."""

import re
from collections.abc import Iterator

from ..engine.declare.guide import Event
from ..engine.drawing.parts import Group, Text
from ..engine.runtime.endings import Recap, ending_of, pause_of, paused_state
from ..engine.runtime.explanations import Trials
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.state import State
from ..engine.runtime.terms import terms_of
from ..viewer.pictures import table_picture
from .positions import sample_positions, walk

_ACTIONS_EACH = 6
# Words that mean at a table what they mean anywhere.
_EVERYDAY = """
a about above after again all already also an and another any are as at back be been before being
below best both but by can cannot card choose chosen count deck did discard do does down draw each
either else empty end every face few first five for four from full game give go goes hand has have
here hidden how if in into is it its just keep last least leave left less lose lost make many may
more most move much must need new next no nobody none not nothing now of off on once one only or
other out over own part pass per pick pile place play player point put rest right round same score
seat see seen short skip six so some start stay step still stop table take than that the their them
then there these they this three to too top total turn two until up use was way were what when where
which while who will win with without won yet you your against among become bought close drew
far fell get good ignore instead share whether whom whose
"""


def check_explanations(game: Game) -> None:
    """An explanation rests on nothing hidden, and what it is sure of comes true."""
    guide = internals(game).spec.guide
    for state in sample_positions(game, seed=10, games=1, per_game=14):
        if state.done:
            continue
        view, trials, legal = state.view(state.player), Trials(state), state.legal_actions()
        question = internals(state).question()
        assert question == internals(view.sample(1)).question(), f"{question!r} tells a secret"
        for action in legal[:: len(legal) // _ACTIONS_EACH + 1]:
            told, where = view.explain(action), f"{state.action_name(action)!r} in\n{state}"
            meanings = {guide.explain(trials.trial(action, world)) for world in range(6)}
            assert len(meanings) == 1, f"hidden facts change the words {meanings} for {where}"
            assert told.effect, f"nothing is said of {where}"
            after = state.clone()
            after.apply(action)
            assert after.done or not told.ends_game, f"the game goes on after {where}"
            assert told.reveals or trials.taught_nothing(action, after), f"a surprise in {where}"


def _check_recap(recap: Recap, state: State) -> None:
    assert recap.reason, f"no reason is given in\n{state}"
    sums = tuple(map(sum, zip(*(values for _, values in recap.parts), strict=True)))
    assert sums in ((), recap.scores), f"{recap.parts} do not add up to {recap.scores}"


def check_endings(game: Game) -> None:
    """Endings and pauses give a reason, tell no secret, and split each score exactly."""
    guide = internals(game).spec.guide
    story: list[Event] = list(internals(game).narrated_deal(11)[1])
    for state, action in walk(game, seed=11, randomness=0.1):
        for event in internals(state).narrate(action) if action is not None else ():
            story.append(event)
            if event.pause is None:
                continue
            whole, seat = paused_state(game, event), len(story) % game.players
            known = paused_state(game, event, seat)
            _check_recap(pause_of(game, story), state)
            said = guide.pause(internals(known).scene, event)
            assert said == event.pause[0], f"hidden facts change the pause {event.pause[0]}"
            assert table_picture(whole, seat) == table_picture(known, seat), f"a leak at {said}"
    ending = ending_of(state, story)
    _check_recap(ending, state)
    for seat in range(game.players):
        redrawn = ending_of(state.resample(seat, 1), story)
        assert redrawn == ending, f"hidden facts change the ending {ending}"


def _stems(text: str) -> Iterator[tuple[str, str]]:
    for word in re.findall(r"[^\W\d_]{3,}", text.casefold()):
        stem = re.sub(r"(?<=..)(ing|ed)$", "", re.sub(r"(?<=..[^s])s$", "", word))
        stem = re.sub(r"(?<=..)(ie|[eiy])$", "", stem)
        yield re.sub(r"(.)\1$", r"\1", stem), word


def _drawn_words(group: Group) -> Iterator[str]:
    for part in group.parts:
        if isinstance(part, Group):
            yield from _drawn_words(part)
        elif isinstance(part, Text):
            yield part.words


def unexplained_words(game: Game, games: int = 1) -> list[str]:
    """Words on the table, in moves and in questions that neither the rules nor the terms use."""
    inside, shown = internals(game), set()
    for state in sample_positions(game, seed=12, games=games, per_game=12):
        shown |= {*_drawn_words(table_picture(state, max(state.player, 0)).root)}
        if not state.done:
            shown |= {internals(state).question(), *map(state.action_name, state.legal_actions())}
    known = [_EVERYDAY, inside.spec.rules_summary, *inside.spec.card_names(inside.card_set)]
    for forms, meaning in inside.spec.guide.terms(inside.blank_scene).items():
        known += [forms, meaning]
    stems = dict(_stems(" ".join([*known, *game.role_names])))
    return sorted({word for stem, word in _stems(" ".join(shown)) if stem not in stems})


def check_terms(game: Game) -> None:
    """A game that has terms covers every word that it shows."""
    if terms := terms_of(game):
        assert all(term.name and term.meaning for term in terms), "a term lacks its meaning"
        missing = unexplained_words(game)
        assert not missing, f"neither the rules nor the terms explain: {', '.join(missing)}"
