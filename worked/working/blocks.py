"""What working is made of: steps, tables and notes, each as HTML and as plain text."""

import itertools
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from numbers import Integral
from typing import Any, Literal

from worked.working.notation import Math, joined, printable
from worked.working.numerals import as_decimals, as_math, both, dec, is_awkward
from worked.working.values import value_of

Cell = Any
"""Words, `Math`, a number, a quantity, or None for an empty cell."""

_MOST_AWKWARD = 16  # with more such fractions than this, a table is all decimals
_SHORT_HEADING = 12  # characters in a row's heading, such as "df = 18", that is kept on one line


def math_html(tex: str) -> str:
    return rf'<span class="arithmatex">\({escape(tex, quote=False)}\)</span>'


class Shown:
    """Anything that prints as working: in a terminal, in a notebook and on a page."""

    def blocks(self) -> "Iterable[Block]":
        raise NotImplementedError

    def __str__(self) -> str:
        return "\n".join(block.text() for block in self.blocks())

    def _repr_html_(self) -> str:
        inside = "".join(block.html() for block in self.blocks())
        return f'<div class="working" data-search-exclude>{inside}</div>'


@dataclass(frozen=True)
class Step:
    """One equation, and what it is for. Each side is cut into pieces where a line may break."""

    why: str
    sides: Sequence[Sequence[Math]]
    anchor: str = ""  # its id on a page, if something links to it

    def text(self) -> str:
        line = " ".join(joined(list(side)).text for side in self.sides)
        return f"{printable(self.why)}:\n  {line}" if self.why else f"  {line}"

    def html(self) -> str:
        why = f'<span class="why">{escape(self.why)}</span>' if self.why else ""
        # The empty group makes a leading sign an operator between two things, and spaces it as one.
        sides = (
            " ".join(math_html(r"\displaystyle {}" + piece.tex) for piece in side) for side in self.sides
        )
        chain = " ".join(f'<span class="side">{side}</span>' for side in sides)
        anchor = f' id="{self.anchor}"' if self.anchor else ""
        return f'<div{anchor} class="step">{why}<span class="chain">{chain}</span></div>'


@dataclass(frozen=True)
class Note:
    """A line of words in the working."""

    words: str
    kind: Literal["title", "note", "flaw", "conventions"] = "note"

    def text(self) -> str:
        return {"flaw": "Warning: ", "conventions": "Conventions: "}.get(self.kind, "") + printable(
            self.words
        )

    def html(self) -> str:
        words = escape(self.text())
        if self.kind == "conventions":
            words = words.replace(" = ", "&nbsp;=&nbsp;")  # "V = 10" stays on one line
        return f'<p class="{self.kind}">{words}</p>'


def _figures(math: Math) -> Math:
    return math if r"\times" in math.tex else Math("", math.text.replace("-", "−"))


def _is_measured(cell: Cell) -> bool:
    """Whether it is a number that takes its column's form. A plain count stays whole."""
    return not (cell is None or isinstance(cell, str | Math | Integral))


@dataclass(frozen=True)
class Table(Shown):
    """A table whose first column names the rows.

    A column of numbers has one form: fractions where those are all short, and otherwise decimals, to `digits`
    significant figures if that is given. The decimals of any awkward fractions follow the table.
    `marked` holds the (row, column) places to draw the eye to, counted from 0.
    """

    head: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    digits: int | None = None
    marked: Collection[tuple[int, int]] = ()

    def blocks(self) -> "Iterable[Block]":
        cells = zip(itertools.chain(*self.rows), itertools.chain(*self.grid()[1:]), strict=True)
        fractions = {math.text: x for x, math in cells if _is_measured(x) and "/" in math.text}
        awkward = [both(x).text for x in sorted(fractions.values()) if is_awkward(value_of(x))]
        return [self, Note(f"As decimals: {'; '.join(awkward)}.")] if awkward else [self]

    def cell(self, cell: Cell) -> Math:
        """A cell by itself, as notation. Its TeX is empty where the plain text reads as well."""
        if isinstance(cell, Math):
            return cell
        if cell is None or isinstance(cell, str | bool):
            return Math("", printable({None: "", True: "yes", False: "no"}.get(cell, cell)))  # type: ignore[arg-type]
        if type(cell) is int and 0 <= cell < 10_000:  # a long table has many of these
            return Math("", str(cell))
        return _figures(dec(cell, self.digits) if self.digits and _is_measured(cell) else as_math(cell))

    def grid(self) -> list[list[Math]]:
        """The heading and the rows, with each column in its one form."""
        return self._grid

    @cached_property
    def _grid(self) -> list[list[Math]]:
        grid = [[self.cell(cell) for cell in row] for row in (self.head, *self.rows)]
        columns = [
            {i: cell for i, cell in enumerate(column, start=1) if _is_measured(cell)}
            for column in zip(*self.rows, strict=True)
        ]
        fractions = (
            x for j, column in enumerate(columns) for i, x in column.items() if "/" in grid[i][j].text
        )
        values = set(map(value_of, fractions))
        is_crowded = sum(map(is_awkward, values)) > _MOST_AWKWARD
        for j, column in enumerate(columns):
            if self.digits or is_crowded or any(set(".e") & set(grid[i][j].text) for i in column):
                for i, math in zip(column, as_decimals(list(column.values()), self.digits), strict=True):
                    grid[i][j] = _figures(math)
        return grid

    def text(self) -> str:
        grid = [[math.text for math in row] for row in self.grid()]
        for i, j in self.marked:
            grid[i + 1][j] = f"[{grid[i + 1][j]}]"
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in grid]
        caption = [printable(self.caption)] if self.caption else []
        return "\n".join(caption + ["  " + line for line in lines])

    def _cell_html(self, cell: Cell, math: Math, i: int, j: int) -> str:
        inside = math_html(math.tex) if math.tex else escape(math.text)
        if (i, j) in self.marked:
            inside = f"<mark>{inside}</mark>"
        if inside and i < 0 < j and all(isinstance(row[j], str) for row in self.rows):
            return f'<th scope="col" class="words">{inside}</th>'  # aligned like the words under it
        if j == 0 <= i and " " in math.text and len(math.text) <= _SHORT_HEADING:
            return f'<th scope="row" class="short">{inside}</th>'
        if inside and (i < 0 or j == 0):
            return f'<th scope="{"col" if i < 0 else "row"}">{inside}</th>'
        kind = "words" if isinstance(cell, str) else "zero" if math.text == "0" else ""
        return f'<td class="{kind}">{inside}</td>' if kind else f"<td>{inside}</td>"

    def html(self) -> str:
        grid = self.grid()
        head, *rows = (
            "<tr>"
            + "".join(self._cell_html(cell, grid[i + 1][j], i, j) for j, cell in enumerate(row))
            + "</tr>"
            for i, row in enumerate((self.head, *self.rows), start=-1)
        )
        caption = f'<p class="why">{escape(self.caption)}</p>' if self.caption else ""
        box = f'<div class="table" tabindex="0" role="group" aria-label="{escape(self.caption or "Table")}">'
        body = f"<thead>{head}</thead><tbody>{''.join(rows)}</tbody>"
        return f'{caption}{box}<table class="grid-of-numbers">{body}</table></div>'


Block = Step | Note | Table


@dataclass(frozen=True)
class Working(Shown):
    """A result as one page shows it: a step may have gained an anchor, or a note been left out."""

    shown: list[Block]

    def blocks(self) -> list[Block]:
        return self.shown
