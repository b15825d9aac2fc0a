"""Redraw games.png, the README's picture of all five games: python tools/make_games_picture.py"""

from pathlib import Path

from PIL import Image

import tablezoo
from tablezoo.engine.drawing import Box, Canvas, palette
from tablezoo.engine.drawing.parts import Picture
from tablezoo.games import BUNDLED
from tablezoo.viewer.pictures import table_picture
from tablezoo.viewer.render import to_image

SEED = 3
PROGRESS = 0.6
WIDTH, GAP, TITLE = 1200, 12, 28
ASPECT = 0.66


def midgame(name: str) -> Picture:
    game = tablezoo.load(name)
    policy, states = tablezoo.policy("scripted", game), [game.new(SEED)]
    while not (state := states[-1].clone()).done:
        state.apply(policy.act(state.view(state.player)))
        states.append(state)
    return table_picture(states[int(PROGRESS * len(states))], None)


def places() -> list[Box]:
    """Three tables in the first row, and two larger ones below."""
    boxes, top = [], GAP
    for count in (3, 2):
        row = Box(GAP, top, WIDTH - 2 * GAP, 0).columns(count, GAP)
        boxes += [box._replace(height=TITLE + ASPECT * box.width) for box in row]
        top = boxes[-1].bottom + GAP
    return boxes


def main() -> None:
    boxes = places()
    height = round(boxes[-1].bottom + GAP)
    sheet = Canvas(WIDTH, height, palette.BLACK)
    sheet.rect(sheet.box, sheet.ground)
    tables = []
    for name, box in zip(BUNDLED, boxes, strict=True):
        title, room = box.cut_top(TITLE)
        sheet.text(name, title, 18, face="bold", align="centre")
        table = to_image(midgame(name))
        table.thumbnail((round(room.width), round(room.height)), Image.Resampling.LANCZOS)
        tables.append((table, (round(room.centre[0] - table.width / 2), round(room.y))))
    image = to_image(Picture(WIDTH, height, sheet._finished()))
    for table, corner in tables:
        image.paste(table, corner)
    small = image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)
    small.save(Path(__file__).parents[1] / "docs" / "games.png", optimize=True)


if __name__ == "__main__":
    main()
