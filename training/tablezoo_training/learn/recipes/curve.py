"""The learning curve's picture."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from tablezoo.engine.support.files import replacing

from .run_folder import Point


def save_curve(path: Path, title: str, history: list[Point], scripted: float) -> None:
    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    axes.plot([p.steps for p in history], [p.win_rate for p in history], "o-", label="network")
    axes.axhline(scripted, color="dimgray", linestyle="--", label="scripted")
    axes.set(title=title, xlabel="learner's decisions", ylabel="wins on the selection deals")
    axes.set_ylim(0, 1)
    axes.xaxis.set_major_formatter(EngFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend()
    with replacing(path) as draft:
        figure.savefig(draft, dpi=120)
