"""A replay as one HTML page, or as a GIF."""

from __future__ import annotations

import base64
import hashlib
import io
import json
from collections.abc import Callable, Iterable
from dataclasses import asdict
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np
from PIL import Image

from ..engine.drawing import markup
from ..engine.drawing.parts import Shape, Text
from .pictures import captioned
from .printing import game_title
from .render import to_image
from .replay_file import Replay
from .storage import kind_of, unpack_drawing, unpack_setting

__all__ = ["gif", "html"]

SHARED_SCRIPTS = ["common.js", "picture.js", "zoom.js", "detail.js"]

_LAST_FRAME_MS = 3000
_PALETTE_SAMPLES = 4


def page_file(name: str) -> str:
    return (files(__package__) / "pages" / name).read_text(encoding="utf-8")


def _snippets(replay: Replay) -> list[Any]:
    """Each part as markup that we write here, or as a list of snippets and indices of parts."""
    drawn = replay._drawings()
    snippets: list[Any] = [0] * len(replay.parts)
    for index in range(len(replay.parts) - 1, -1, -1):
        if index not in drawn:
            continue
        part: Any = replay.parts[index]
        kind = kind_of(part)
        if kind == "run":
            snippets[index] = part
            drawn.update(part)
        elif kind == "group":
            snippets[index] = [markup.group_opening(unpack_setting(replay.parts, index)), part[1]]
            drawn.add(part[1])
        elif isinstance(mark := unpack_drawing(replay.parts, index), Shape):
            snippets[index] = markup.shape_markup(mark)
        elif isinstance(mark, Text):
            snippets[index] = markup.text_markup(mark)
    return snippets


def html(replay: Replay, seat: int | None = None) -> str:
    """A page that needs no other file. It opens on `seat`'s view, and holds every seat's."""
    options = ", ".join(f"{k}={v}" for k, v in replay.options.items() if v is not None)
    ending = replay._ending()
    data = {
        "view": replay._view(seat),
        "seats": replay.seats,
        "policies": replay.policies,
        "about": f"Seed {replay.seed}; {options}; cards: {replay.cards}; "
        f"rules revision {replay.rules_revision}; tablezoo {replay.release}",
        "actions": replay.actions,
        "steps": [
            {**step.model_dump(exclude={"texts", "legal"}), "unique": step._seen(None)}
            for step in replay.steps
        ],
        "ending": ending and asdict(ending),
        "rules": replay.rules,
        "terms": replay.terms,
        "opening": markup.opening(*replay.size),
        "snippets": _snippets(replay),
    }
    script = "".join(map(page_file, [*SHARED_SCRIPTS, "replay.js"]))
    # Only these sequences can end a script element early or hide its end.
    content = (
        json.dumps(data, separators=(",", ":")).replace("</", "<\\/").replace("<!", "\\u003c!")
    )
    return Template(page_file("replay.html")).substitute(
        title=escape(game_title(replay.game)),
        style=page_file("style.css"),
        data=content,
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def gif(
    replay: Replay,
    seat: int | None = None,
    *,
    fps: float = 2,
    width: int = 900,
    frames: int = 200,
    progress: Callable[[list[int]], Iterable[int]] = iter,
) -> bytes:
    """An animation, at most `width` wide. A game with more than `frames` steps skips evenly."""
    if not (0.1 <= fps <= 50 and width >= 100 and frames >= 2):
        raise ValueError("a GIF takes 0.1 to 50 fps, a width from 100, and at least 2 frames")
    last = len(replay.actions)

    def spread(count: int) -> list[int]:
        return sorted(set(np.linspace(0, last, min(count, last + 1)).round().astype(int).tolist()))

    def image(step: int) -> Image.Image:
        ending = replay._ending() if step == last else None
        status = f"{ending.title(seat)}. {ending.reason}" if ending else replay.steps[step].status
        caption = f"{step}/{last}  \u00b7  {status}"
        picture = captioned(replay._picture(step, seat), caption)
        return to_image(picture, min(1, width / picture.width))

    # With one palette nothing flickers, and a frame stores only what has changed.
    samples = np.vstack([np.asarray(image(step)) for step in spread(_PALETTE_SAMPLES)])
    palette = Image.fromarray(samples).quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (
        image(step).quantize(palette=palette, dither=Image.Dither.NONE)
        for step in progress(spread(frames))
    )
    durations = [round(1000 / fps)] * len(rest) + [_LAST_FRAME_MS]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()
