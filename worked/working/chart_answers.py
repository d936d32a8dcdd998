"""What can be asked about a chart: its whole grid, its best path, or its best tree.

Each is typed as text, so that it can be stored and marked like any other answer.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from worked.working.blocks import Table
from worked.working.charts import Chart, Place
from worked.working.numerals import as_math
from worked.working.traced import Expr
from worked.working.trees import Tree


@dataclass(frozen=True, eq=False)
class ChartAnswer:
    """An answer that comes from a recorded `result` with a `chart`."""

    result: Any

    @property
    def chart(self) -> Chart:
        chart: Chart = self.result.chart
        return chart

    @property
    def key(self) -> str:
        """The answer as a student would type it."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class GridAnswer(ChartAnswer):
    """Every cell. A chart of `spans` holds symbols, and only where the row is before the column.

    A student may leave out its `hidden` symbols, which are not in their grammar.
    """

    spans: bool = False
    hidden: Collection[str] = ()

    @property
    def cells(self) -> list[list[Place]]:
        """The places of the cells to fill in, row by row."""
        chart = self.chart
        return [[(i, j) for j in chart.columns if not self.spans or i < j] for i in chart.rows]

    def symbols_in(self, cell: Place) -> list[str]:
        return [place[2] for place in self.chart if place[:2] == cell]

    @property
    def key(self) -> str:
        if self.spans:
            rows = (" | ".join(", ".join(self.symbols_in(cell)) or "-" for cell in row) for row in self.cells)
        else:
            rows = (" ".join(as_math(self.chart[cell]).text for cell in row) for row in self.cells)
        return "; ".join(rows)

    def blank(self) -> Table:
        """The table to fill in on paper. A dot stands where there is no cell."""
        chart, cells = self.chart, {cell for row in self.cells for cell in row}
        rows = [
            [name, *(None if (i, j) in cells else "·" for j in chart.columns)]
            for i, name in chart.rows.items()
        ]
        return Table(["", *chart.columns.values()], rows)


@dataclass(frozen=True, eq=False)
class PathAnswer(ChartAnswer):
    """A best path, by the names of its steps. Any that ties is right too.

    Attributes:
        field: The name of the result's own steps.
        end: The entry, or the choice among entries, that the path leads to.
        step: From the place that a step leaves and the one that it reaches, to its name. The second is
            empty for the last choice among entries.
        names: Every name that a step may have.
        synonyms: Other words for some of those names.
    """

    field: str
    end: Expr
    step: Callable[[Place, Place], str]
    names: Sequence[str]
    synonyms: Sequence[tuple[str, str]] = ()

    @property
    def key(self) -> str:
        return " ".join(getattr(self.result, self.field))


@dataclass(frozen=True, eq=False)
class TreeAnswer(ChartAnswer):
    """A best `tree`, in brackets. Any that ties is right too. The chart's `hidden` symbols are in no tree."""

    tree: Tree
    hidden: Collection[str] = ()

    @property
    def key(self) -> str:
        return self.tree.bracketed
