"""All that the page is told of the table."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from ...engine.drawing.markup import to_svg
from ...engine.runtime.internals import internals, known_state
from ...engine.runtime.terms import terms_of
from ..pictures import table_picture
from ..printing import game_title
from .choices import Choice
from .human_game import HumanGame


def _move(choice: Choice) -> dict[str, Any]:
    told = choice.explanation
    return {**asdict(choice), "explanation": str(told), "warns": bool(told.warning)}


def _halt(human: HumanGame) -> dict[str, Any] | None:
    if not human.halts:
        return None
    halt = human.halts[0]
    svg = to_svg(table_picture(halt.table, human.seat))
    return {"recap": asdict(halt.recap), "svg": svg, "log_length": halt.log_length}


def snapshot(human: HumanGame) -> dict[str, Any]:
    # The view's stand-in has every hidden fact redrawn, so no drawing or name can give one away.
    view, game, ending = human.view(), human.game, human.ending()
    known = known_state(view)
    return {
        "title": game_title(game.name),
        "rules": internals(game).spec.rules_summary,
        "terms": terms_of(game),
        "moment": human.moment,
        "deal": human.deal_id,
        "seat": human.seat,
        "seats": [internals(known).seat_name(seat) for seat in range(game.players)],
        "chairs": human.chairs,
        "roles": human.roles,
        "role": human.role,
        "policies": human.choices,
        "offered": [entrant.name for entrant in human.offered],
        "done": human.done,
        "waiting": human.waiting,
        "status": internals(known).question() if view.legal_actions else internals(known).status(),
        "moves": [_move(choice) for choice in human.moves()],
        "last_choice": human.last_choice,
        "pause": _halt(human),
        "ending": ending and asdict(ending),
        "svg": to_svg(table_picture(known, human.seat)),
        "log": [vars(entry) for entry in human.log],
        "fresh": human.fresh,
    }
