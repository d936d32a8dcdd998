"""A table of numbers, with the names of its rows and columns.

>>> grid = read_table(",2019,2020,Total\\nMen,18,12,30\\nWomen,10,20,30")
>>> grid.rows, grid.columns, grid.cells == ((18, 12), (10, 20))
(('Men', 'Women'), ('2019', '2020'), True)
"""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypeVar

from worked.errors import InputError, Question
from worked.text.numbers import MAX_VALUES, cited, too_many
from worked.text.pastes import hints
from worked.text.pastes.layout import Layout, choice, question
from worked.text.pastes.lines import Read, at_line, named, on_line
from worked.text.pastes.shape import RawTable, split_table
from worked.text.pastes.totals import Names, is_called_total, name_of, remainder, totals_in
from worked.text.pastes.values import Cell, is_figure, is_missing, is_word, read_values, rough
from worked.working import Block, Table, dec

T = TypeVar("T")
# The usual names of a 2×2 table's cells, by rows.
_CELL_NAMES = (("a", "b", "c", "d"), ("11", "12", "21", "22"), ("tp", "fp", "fn", "tn"))


@dataclass(frozen=True, kw_only=True)
class Grid(Read):
    """A table's `cells`, row by row, and the names of its `rows` and `columns` if it had any.

    Attributes:
        corner: What stood above the names of the rows.
        empty: The (row, column) places of the cells that were left empty, and read as 0.
    """

    cells: tuple[tuple[Fraction, ...], ...]
    rows: tuple[str, ...] | None = None
    columns: tuple[str, ...] | None = None
    corner: str = ""
    empty: frozenset[tuple[int, int]] = frozenset()

    def found(self) -> Iterator[Block]:
        height, width = len(self.cells), len(self.cells[0])
        rows = self.rows or [f"row {i + 1}" for i in range(height)]
        columns = self.columns or [f"column {j + 1}" for j in range(width)]
        body = [[name, *(dec(x, 12) for x in row)] for name, row in zip(rows, self.cells, strict=True)]
        yield Table([self.corner, *columns], body, f"Read as a {height}×{width} table")


@dataclass(frozen=True)
class Parts:
    """A raw table's `cells` of data, apart from the `heading` above and the columns of `labels` beside."""

    cells: list[list[Cell]]
    heading: list[str] | None
    labels: list[list[str]]
    corner: str

    @property
    def sides(self) -> list[str]:
        """Each row's name, made of all its labels. There are none if there are no labels."""
        return [bare_name(" ".join(row).strip()) for row in zip(*self.labels, strict=True)]


def parts_of(raw: RawTable, aside: list[str]) -> Parts:
    """Ask what is in doubt, then part the data from the names. Any full column of words is names."""
    if not any(is_figure(cell) for row in raw.cells for cell in row):
        found = f"{cited(' '.join(raw.cells[0]))} is not a number: " if raw.cells else ""
        raise at_line(raw.lines[0] if raw.cells else 0, f"{found}type or paste some numbers")
    for asked in raw.questions.values():
        raise asked
    start = 1 if raw.layout.first_row == "names" else 0
    heading, lines = raw.cells[0] if start else None, raw.lines[start:]
    data: dict[int, list[Cell]] = {}
    labels = []
    for j, column in enumerate(map(list, zip(*raw.cells[start:], strict=True))):
        is_apart = len(column) > 1 and not any(map(is_figure, column)) and (all(column) or bool(heading))
        if data and all(map(hints.JOINING.fullmatch, column)):
            what = "a total" if "of" in column[0].lower() else "a margin of error"
            raise at_line(lines[0], f"{cited(column[0])} gives {what}: give each cell's own value alone")
        if raw.layout.first_column == "names" if j == 0 else is_apart and any(map(is_word, column)):
            labels.append(column)
        elif j and is_apart and raw.chosen.blanks != "zero":
            aside += named("column with no numbers,", [(heading[j] if heading else "") or column[0]])
        else:
            data[j] = [Cell(line, text) for line, text in zip(lines, column, strict=True)]
    if not data:
        raise InputError("nothing is left but names: give some numbers")
    names = [heading[j] for j in data] if heading else []
    corner = heading[0] if heading and 0 not in data else ""
    if len(names) > 1 and not any(names[1:]) and not corner:  # one phrase above them all
        aside += named("heading", names)
        names = []
    cells = list(map(list, zip(*data.values(), strict=True)))
    return Parts(cells, names if any(names) else None, labels, corner)


def bare_name(label: str) -> str:
    """A name without the colon or equals sign that led to its value."""
    return label.rstrip(" :=") or label


def check_full(rows: Sequence[Sequence[Cell]]) -> None:
    """Refuse uneven rows of cells that only spaces part, since they do not show which cell is missing."""
    short = [row for row in rows if not row[-1].text]
    if len(rows) > len(short) > len(rows) / 2:
        longest = next(row for row in rows if row[-1].text)
        advice = f"this one goes on to {cited(longest[-1].text)}: delete what is not data"
        raise at_line(longest[0].line, f"the rows are not all the same length, and {advice}")
    if short:
        full = next((row[0].line for row in rows if row[-1].text), 0)
        than = f"shorter than line {full}" if full and full != short[0][0].line else "short"
        raise at_line(
            short[0][0].line,
            f"the rows are not all the same length, and this one is {than}. Give a number for every cell, "
            "put tabs or semicolons between cells, or delete the line if it is not data",
        )


def check_unscaled(headings: Iterable[str]) -> None:
    """Refuse figures under a heading such as "P × 10^6", which could be multiplied in or divided out."""
    for heading in headings:
        if scale := hints.SCALE.search(heading):
            raise InputError(
                f"{cited(scale[0])} may scale the figures: delete it, and write each in full, as in 2.3e-6"
            )


def read_table(text: str, *, whole: bool = False, **settings: str | None) -> Grid:
    """A table as it comes from a spreadsheet, a page or a program. Four bare numbers are two rows of two.

    Args:
        whole: Whether its numbers are counts.
        settings: Any of `layout.SETTINGS`. With `blanks="zero"`, an empty cell or a dash is 0.
    """
    raw = split_table(text, columns=True, **settings)
    aside = list(raw.set_aside)
    parts = parts_of(raw, aside)
    rows, columns, cells = tuple(parts.sides) or None, tuple(parts.heading or ()) or None, parts.cells
    if len(cells) * len(cells[0]) > 2 * MAX_VALUES or (len(cells) - 1) * (len(cells[0]) - 1) > MAX_VALUES:
        raise too_many()
    lacks_grand_total = _lacks_grand_total(cells, rows, columns) and raw.chosen.totals in (None, "both")
    if lacks_grand_total:
        cells[-1][-1] = Cell(0, "0")
    if raw.separator == " ":
        check_full(cells)
    values, empty = _values(cells, raw, aside, whole)
    if lacks_grand_total:
        values[-1][-1] = sum(values[-1], Fraction(0))
    grid = Grid(cells=tuple(map(tuple, values)), rows=rows, columns=columns, corner=parts.corner, empty=empty)
    if crossed := _from_codes(grid, raw.chosen.lists, whole):
        return replace(crossed, set_aside=tuple(aside))
    if not empty:
        grid = _from_long_form(grid, parts.labels) or _two_by_two(grid, aside) or grid
    return without_totals(replace(grid, set_aside=tuple(aside)), raw.chosen.totals)


def _lacks_grand_total(cells: Sequence[Sequence[Cell]], rows: Names, columns: Names) -> bool:
    """Whether the last cell is empty, where totals both ways meet: called so, or else under no name."""
    if cells[-1][-1].text or not rows:
        return False
    if columns and is_called_total(rows[-1]) and is_called_total(columns[-1]):
        return True
    if rows[-1] or (columns and columns[-1]) or len(cells) < 3 or len(cells[0]) < 3:
        return False
    *above, last = (rough(row[0].text) for row in cells)
    return math.isclose(sum(above), last)


def _crossed(cases: Iterable[tuple[object, object, Fraction]]) -> Grid:
    """The table that adds up some cases, each of which is a row's name, a column's name and a number."""
    cells: dict[tuple[str, str], Fraction] = defaultdict(Fraction)
    for row, column, number in cases:
        cells[str(row), str(column)] += number
    rows, columns = (tuple(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    return Grid(cells=tuple(tuple(cells[r, c] for c in columns) for r in rows), rows=rows, columns=columns)


def _from_long_form(grid: Grid, labels: Sequence[Sequence[str]]) -> Grid | None:
    """The table, if each line gives one cell: its row's name, its column's name and its number."""
    if labels and all(name.count(" ") == 1 for name in labels[-1]):  # only a space parted the two
        labels = [*labels[:-1], *zip(*map(str.split, labels[-1]), strict=True)]
    labels = [names for names in labels if len(set(names)) < len(names)]  # any others number the lines
    if len(labels) != 2 or len(grid.cells[0]) != 1:
        return None
    pairs = list(zip(*labels, strict=True))
    if not len(pairs) == len(set(pairs)) == len(set(labels[0])) * len(set(labels[1])):
        return None
    return _crossed((row, column, x) for (row, column), (x,) in zip(pairs, grid.cells, strict=True))


def _from_codes(grid: Grid, lists: str | None, whole: bool) -> Grid | None:
    """The table, if the user says that each line has two codes, and perhaps their count. Codes only ask."""
    names = grid.rows if grid.rows and 2 * len(set(grid.rows)) <= len(grid.rows) else None  # a code in words
    lines: list[Any] = [(names[i], *row) if names else row for i, row in enumerate(grid.cells)]
    way = {2: "observations", 3: "frequencies"}.get(len(lines[0]))
    if way and lists == way:
        return _crossed((row, column, count[0] if count else Fraction(1)) for row, column, *count in lines)
    Layout(lists=lists).check_lists("this table", "rows")
    if not way or lists or not (whole or (grid.columns and not grid.rows)):
        return None
    first, second, *_ = zip(*lines, strict=True)
    if (names or hints.is_coding(first)) and hints.is_coding(second):
        cases = choice("lists", way)._replace(meaning="They are codes: make a table of them")
        counts = choice("lists", "rows")._replace(meaning="They are counts, and this is the table")
        raise Question(f"{cited(', '.join(map(str, second)))} could be codes or counts", cases, counts)
    return None


def _two_by_two(grid: Grid, aside: list[str]) -> Grid | None:
    """Two rows of two, if there are four numbers: bare, or under the names of such a table's cells."""
    values = [x for row in grid.cells for x in row]
    names = [re.sub(r"^\w_?(?=[12]{2})", "", name).lower() for name in grid.rows or ()]  # O_11 is 11
    order = next((cells for cells in _CELL_NAMES if sorted(cells) == sorted(names)), None)
    if len(values) != 4 or grid.columns or (names and not order):
        return None
    aside += named("label", grid.rows or ())
    a, b, c, d = [values[names.index(name)] for name in order] if order else values
    return Grid(cells=((a, b), (c, d)))


def _values(
    cells: Sequence[Sequence[Cell]], raw: RawTable, aside: list[str], whole: bool
) -> tuple[list[list[Fraction]], frozenset[tuple[int, int]]]:
    """The cells' values, and the places of those that are empty."""
    places = {(i, j): cell for i, row in enumerate(cells) for j, cell in enumerate(row)}
    filled = {place: cell for place, cell in places.items() if not is_missing(cell.text)}
    found = read_values(list(filled.values()), aside, whole=whole, comma=raw.chosen.comma)
    empty = [place for place in places if place not in filled]
    if empty and raw.chosen.blanks != "zero":
        doubt = f"value {empty[0][1] + 1} is missing: fill it in"
        raise question(on_line(places[empty[0]].line, doubt), "blanks", "zero")
    values = dict(zip(filled, found, strict=True))
    rows = [[values.get((i, j), Fraction(0)) for j in range(len(row))] for i, row in enumerate(cells)]
    return rows, frozenset(empty)


def _without(things: Sequence[T], places: Collection[int]) -> tuple[T, ...]:
    return tuple(thing for i, thing in enumerate(things) if i not in places)


def _with_remainders(grid: Grid, rows: Sequence[int], columns: Sequence[int]) -> Grid:
    """The table with what its totals leave in place of those totals, which are at these places."""
    for places in rows, columns:  # the table is turned after each, and so ends as it began
        cells, names = grid.cells, grid.rows
        if places:
            if list(places) != [len(cells) - 1] or min(rest := remainder(cells)) < 0:
                raise InputError("to count the rest, the totals must come last, and cover what is shown")
            cells, names = cells[:-1], names and names[:-1]
            if any(rest):
                cells, names = (*cells, tuple(rest)), names and (*names, "the rest")
        grid = replace(grid, cells=tuple(zip(*cells, strict=True)), rows=grid.columns, columns=names)
    if not rows and not columns:
        raise InputError("there are no totals to count the rest from: name their row or column Total")
    return grid


def _left_out(kind: str, names: Names, places: Sequence[int]) -> list[str]:
    if names and len(places) == 1 and is_called_total(names[places[0]]):
        return [f"the {kind} of totals"]
    return [name_of(kind, names, place) for place in places]


def without_totals(grid: Grid, totals: str | None = None, vouched: Sequence[str] = ()) -> Grid:
    """The table without its totals, which are then named in `set_aside`. The options are `totals_in`'s."""
    rows, columns = totals_in(grid.cells, grid.rows, grid.columns, totals, vouched)
    if totals == "rest":
        return _with_remainders(grid, rows, columns)
    cells = tuple(_without(line, columns) for line in _without(grid.cells, rows))
    if not cells or not cells[0]:
        raise InputError("the table holds nothing but totals")
    down, across = _without(range(len(grid.cells)), rows), _without(range(len(grid.cells[0])), columns)
    empty = {(i, j) for i, r in enumerate(down) for j, c in enumerate(across) if (r, c) in grid.empty}
    aside = [*_left_out("row", grid.rows, rows), *_left_out("column", grid.columns, columns)]
    return replace(
        grid,
        cells=cells,
        rows=grid.rows and _without(grid.rows, rows),
        columns=grid.columns and _without(grid.columns, columns),
        empty=frozenset(empty),
        set_aside=(*grid.set_aside, *aside),
    )
