"""The picture of learning curves: a panel for each task, and a line for each method."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from tablezoo.engine.support.files import replacing

_MARKERS = "os^Dv<>P"


class Line(NamedTuple):
    steps: Sequence[int]
    win_rates: Sequence[float]
    band: tuple[Sequence[float], Sequence[float]] | None = None


class Panel(NamedTuple):
    title: str
    lines: Mapping[str, Line]
    scripted: float | None


def _as_text(name: str) -> str:
    """Matplotlib reads mathematics between dollar signs, and hides labels that start with _."""
    return "\N{ZERO WIDTH SPACE}" * name.startswith("_") + name.replace("$", r"\$")


def save_curves(path: Path, panels: Sequence[Panel]) -> None:
    columns = len(panels) if len(panels) <= 5 else 4
    rows = -(-len(panels) // columns)
    size = (6.4, 4.0) if len(panels) == 1 else (2.5 * columns + 0.8, 2.7 * rows + 0.6)
    figure = Figure(figsize=size, layout="constrained")
    grid = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
    methods, legend = list(dict.fromkeys(name for panel in panels for name in panel.lines)), {}
    for axes, panel in zip(grid, panels, strict=False):
        for name, line in panel.lines.items():
            number = methods.index(name)
            style = {"color": f"C{number}", "marker": _MARKERS[number % len(_MARKERS)]}
            (legend[name],) = axes.plot(line.steps, line.win_rates, markersize=3, **style)
            if line.band:
                axes.fill_between(line.steps, *line.band, color=f"C{number}", alpha=0.2, lw=0)
        axes.set_title(
            _as_text(textwrap.fill(panel.title, 60 if len(panels) == 1 else 28)), size=10
        )
        axes.set_ylim(-0.02, 1.02)
        axes.xaxis.set_major_formatter(EngFormatter())
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
    for axes, panel in zip(grid, panels, strict=False):
        if panel.scripted is not None:
            legend["scripted"] = axes.axhline(panel.scripted, color="dimgray", linestyle="--", lw=1)
    for axes in grid[len(panels) :]:
        axes.remove()
    figure.supxlabel("learner's decisions", size=10)
    figure.supylabel("wins", size=10)
    labels = [_as_text(name) for name in legend]
    figure.legend(legend.values(), labels, loc="outside upper center", ncols=5, frameon=False)
    with replacing(path) as draft:
        figure.savefig(draft, dpi=120)
