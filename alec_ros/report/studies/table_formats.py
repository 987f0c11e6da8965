"""One table as plain text, LaTeX and CSV. In each, a user's text stays text."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from alec_ros.studies.folder import text_cell
from alec_ros.trials.folder import measure_cells, write_table

LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[*"}  # They would join a preceding \\.
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
    }
)


class Number(NamedTuple):
    """A value, perhaps with half of its 95% interval."""

    value: float
    style: str = ".3f"
    margin: float | None = None

    def __str__(self) -> str:
        interval = "" if self.margin is None else f" ± {self.margin:{self.style}}"
        return f"{self.value:{self.style}}{interval}"


Cell = str | Number | None


class Table(NamedTuple):
    """Rows of cells under column titles."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds no text."""
        return [
            not any(isinstance(c, str) for c in cells) for cells in zip(*self.rows, strict=True)
        ]

    def shown(self) -> list[list[str]]:
        """The titles and the rows as a reader sees them."""
        rows = (self.columns, *self.rows)
        return [["-" if cell is None else str(cell) for cell in row] for row in rows]

    def only(self, *titles: str) -> "Table":
        """Some of the columns."""
        places = [self.columns.index(title) for title in titles]
        return Table(titles, [[row[place] for place in places] for row in self.rows])


def as_text(table: Table) -> str:
    """Aligned, for a terminal."""
    rows = table.shown()
    styles = [
        f"{'>' if numeric else '<'}{max(map(len, cells))}"
        for numeric, cells in zip(table.numeric, zip(*rows, strict=True), strict=True)
    ]
    return "\n".join("  ".join(map(format, row, styles)).rstrip() for row in rows)


def as_latex(table: Table) -> str:
    """A tabular that needs no package."""
    head, *body = (
        " & ".join(cell.translate(LATEX_ESCAPES) for cell in row) + r" \\" for row in table.shown()
    )
    alignment = "".join("r" if numeric else "l" for numeric in table.numeric)
    lines = [rf"\begin{{tabular}}{{{alignment}}}", head, "\n".join(body), "\\end{tabular}\n"]
    return "\n\\hline\n".join(lines)


def write_csv(table: Table, path: Path) -> None:
    """Numbers keep six digits, and intervals get columns of their own."""
    columns: dict[str, list[str]] = {}
    for title, cells in zip(table.columns, zip(*table.rows, strict=True), strict=True):
        columns[title] = [_csv_cell(c.value if isinstance(c, Number) else c) for c in cells]
        margins = [cell.margin if isinstance(cell, Number) else None for cell in cells]
        if any(margin is not None for margin in margins):
            columns[f"{title} ci95"] = list(map(_csv_cell, margins))
    write_table(path, list(columns), zip(*columns.values(), strict=True))


def _csv_cell(content: str | float | None) -> str:
    if content is None or isinstance(content, str):
        return text_cell(content or "")
    return measure_cells([content])[0]
