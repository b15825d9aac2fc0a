"""A report hides no column, on a phone or with six policies on a laptop."""

import pytest

import lowball
import tablezoo
from tablezoo_training import balance, tournament

# A browser's window cannot be as narrow as a phone, so the report is shown in a frame.
FRAME = """const [page, width, done] = arguments;
const frame = document.createElement("iframe");
Object.assign(frame, { srcdoc: page, onload: () => done() });
frame.style = `width: ${width}px; height: 100vh; border: 0; display: block`;
document.body.style.margin = 0;
document.body.replaceChildren(frame);"""
HIDDEN = """const page = document.querySelector("iframe").contentDocument;
const width = page.documentElement.clientWidth;
const letters = (cell) => {
  const range = page.createRange();
  range.selectNodeContents(cell);
  return range.getBoundingClientRect();
};
const isNamed = (cell) =>
  cell.closest("table").rows[0].cells[cell.cellIndex].checkVisibility() ||
  page.defaultView.getComputedStyle(cell, "::before").content !== "none";
const isShown = (cell) => {
  const { left, right } = letters(cell);
  const boxes = [cell, cell.closest(".scroll")].map((node) => node.getBoundingClientRect());
  const inside = boxes.every((box) => box.left - 1 <= left && right <= box.right + 1);
  const named = cell.matches("th") || isNamed(cell);
  return cell.checkVisibility() && inside && right <= width && named;
};
const cells = [...page.querySelectorAll("tbody th, td:not(.plot, :empty)")];
return [cells.length, cells.filter((cell) => !isShown(cell)).map((cell) => cell.textContent)];"""


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    names = [f"experiments/ppo_self_play_seed_{seed}/best.safetensors" for seed in range(5)]
    policies = {"scripted": "scripted", **dict.fromkeys(names, "random")}
    tournament(tablezoo.load("lowball"), policies, games=12, workers=1, out=folder / "tournament")
    cards = folder / "mine.toml"
    cards.write_text(lowball.SPEC.card_file.read_text().replace("value = 6", "value = 9"))
    second = {"second_policy": "random", "workers": 1}
    balance("lowball", cards=cards, versus="default", games=20, out=folder / "balance", **second)
    return {path.parent.name: path.read_text("utf-8") for path in folder.glob("*/report.html")}


def hidden_cells(page, report, width):
    page.open("about:blank")
    page.browser.execute_async_script(FRAME, report, width)
    count, hidden = page.run(HIDDEN)
    assert count > 36
    return hidden


@pytest.mark.parametrize("name", ["tournament", "balance"])
def test_every_cell_is_in_sight_under_its_columns_name(page, reports, name):
    for width in (360, 768, 1024, 1280):
        assert hidden_cells(page, reports[name], width) == [], f"at {width} pixels"
        page.screenshot(f"{name}-{width}")


def test_this_check_sees_columns_that_are_out_of_sight(page, reports):
    wide = reports["tournament"].replace("</style>", "table { min-width: 1500px }</style>")
    assert hidden_cells(page, wide, 1280)
