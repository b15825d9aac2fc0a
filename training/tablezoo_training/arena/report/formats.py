"""Results as tables, for the terminal and a web page, and as CSV."""

from __future__ import annotations

import csv
import io
import json
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tablezoo.engine.support.files import write_atomically

from ..stats.intervals import Estimate

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Plot:
    """A dot and an interval for each row of a table, and a line at `reference`."""

    estimates: Sequence[Estimate | None]
    reference: float | None = None
    scale: float = 100.0
    unit: str = "%"

    def ticks(self) -> list[float]:
        """Round numbers, in the displayed unit, that span every interval."""
        ends = [end for estimate in self.estimates if estimate for end in estimate.interval]
        ends += [] if self.reference is None else [self.reference]
        low, high = self.scale * min(ends, default=0), self.scale * max(ends, default=0)
        rough = (high - low) / 4 or 1
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        first = math.floor(low / step)
        return [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


@dataclass(frozen=True)
class Table:
    """`shades` has a number from 0 to 1, or None, for each cell after a row's first."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    plot: Plot | None = None
    shades: Sequence[Sequence[float | None]] = ()
    in_terminal: bool = True
    prose: bool = False
    """Its cells are words, which go on the left and may wrap."""


@dataclass(frozen=True)
class Report:
    title: str
    facts: Sequence[str]
    tables: Sequence[Table]
    warnings: Sequence[str] = ()
    summary: Sequence[str] = ()
    """The answer in a few sentences, which come first."""

    def text(self, styled: Callable[[str, str], str] = lambda words, role: words) -> str:
        """For a terminal. `styled` may dress up a "heading" or a "warning"."""
        warnings = [line for warning in self.warnings for line in ("", styled(warning, "warning"))]
        # A warning about the answer stands beside it, and any other where the reader ends.
        head, foot = ([*self.summary, *warnings, ""], []) if self.summary else ([], warnings)
        lines = [styled(self.title, "heading"), *head, *self.facts]
        for table in self.tables:
            if table.in_terminal:
                header, *rows = aligned(table.header, table.rows, table.prose)
                lines += ["", styled(table.title, "heading"), *filter(None, [table.note])]
                lines += [styled(header, "heading"), *rows]
        return "\n".join(lines + foot)

    def html(self) -> str:
        """One page, with no script and nothing to fetch."""
        import jinja2

        source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
        page = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
        return str(page.render(report=self))


def aligned(
    header: Sequence[str], rows: Iterable[Sequence[object]], left: bool = False
) -> list[str]:
    """Lines with aligned columns, which are never cut short to fit the terminal."""
    from rich.cells import cell_len

    table = [list(map(str, row)) for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    lines = []
    for row in table:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        rest = map(str.__add__, *((row[1:], gaps[1:]) if left else (gaps[1:], row[1:])))
        lines.append("   ".join([row[0] + gaps[0], *rest]).rstrip())
    return lines


def game_facts(description: dict[str, Any]) -> str:
    options = ", ".join(f"{k}={json.dumps(v)}" for k, v in description["options"].items())
    return (
        f"{options}; cards {description['cards']} ({description['cards_hash']}); "
        f"rules revision {description['rules_revision']}; tablezoo {description['release']}"
    )


def spread(estimate: Estimate | None) -> list[float | None]:
    """Three cells of a sheet: the value, and the ends of its interval."""
    return [estimate.value, *estimate.interval] if estimate else [None, None, None]


def as_csv(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""

    def safe(cell: Any) -> Any:
        if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS):
            return f"'{cell}"
        return round(cell, 6) if isinstance(cell, float) else cell

    text = io.StringIO()
    # Quoted text stays in one cell where a spreadsheet also splits on semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([safe(cell) for cell in row] for row in (header, *rows))
    return text.getvalue()


def check_unused(folder: Path, names: Iterable[str], force: bool, fix: str) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the results.")
    if not force and (taken := [name for name in names if (folder / name).exists()]):
        raise ValueError(f"{folder / taken[0]} already exists. Choose another folder, or {fix}.")


def save_results(
    folder: Path, result: dict[str, Any], report: Report, sheets: dict[str, str]
) -> None:
    write_atomically(folder / "results.json", json.dumps(result, indent=2, allow_nan=False) + "\n")
    write_atomically(folder / "report.html", report.html())
    for name, sheet in sheets.items():
        write_atomically(folder / name, sheet)
