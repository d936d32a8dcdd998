"""A chart as it is shown: a table with its best path marked, and the working of its cells."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from html import escape

from worked.working import typeset
from worked.working.blocks import Block, Note, Shown, Step, Table
from worked.working.charts import Chart, Place
from worked.working.notation import Math, printable
from worked.working.numerals import as_math, numeral
from worked.working.traced import Expr, eq

MOST_WORKED = 25  # entries; a larger chart prints the working of its marked path only
MOST_EXPLORED = 1_000  # entries; a larger chart is a plain table on a page
_HOW = {"min": "the least of", "max": "the greatest of", "sum": "the sum of"}
_ARROWS = {(-1, -1): "↖", (-1, 0): "↑", (0, -1): "←", (1, -1): "↙", (1, 0): "↓"}


def arrows(chart: Chart, place: Place) -> str:
    """An entry's value, after an arrow towards each cell that ties for it. The winner's is first."""
    rows, columns = list(chart.rows), list(chart.columns)

    def side(keys: list[object], source: object, own: object) -> int:
        return max(-1, min(1, keys.index(source) - keys.index(own)))

    sources = [source for winner in chart.winners(place) for source in chart.sources(winner)]
    directions = [(side(rows, s[0], place[0]), side(columns, s[1], place[1])) for s in sources]
    return "".join(dict.fromkeys(_ARROWS.get(d, "") for d in directions)) + value_only(chart, place)


def value_only(chart: Chart, place: Place) -> str:
    """An entry's value, with no back-pointer."""
    return as_math(chart[place]).text


def _candidate_line(candidate: Expr, decimal: bool) -> str:
    value, is_rounded = numeral(candidate.number, decimal)
    sides = dict.fromkeys(typeset.as_text(candidate, numbers=numbers) for numbers in (False, True))
    sides.pop(value.text, None)
    return f"{' = '.join(sides)} {'≈' if is_rounded else '='} {value.text}" if sides else value.text


def working_of(chart: Chart, place: Place) -> list[str]:
    """How one entry was found, in lines of plain text: its value, each candidate, and any tie."""
    entry, candidates, winners = chart[place], chart.candidates(place), chart.winners(place)
    if len(candidates) == 1:
        return [f"{entry.symbol} = {_candidate_line(candidates[0], chart.decimal)}"]
    lines = [f"{eq(entry)}, {_HOW[chart.formula(place).op]}:"]
    for candidate in candidates:
        line = _candidate_line(candidate, chart.decimal)
        lines.append(f"{line} ✓" if winners and candidate is winners[0] else line)
    if len(winners) > 1:
        lines.append(f"A tie: {chart.tie_rule}.")
    return lines


@dataclass(frozen=True)
class ChartView(Shown):
    """A chart's table, then its working.

    Attributes:
        path: The places to mark.
        label: From the chart and a place to what the table shows there: a value, and a back-pointer.
        every_cell: Whether to print the working of every entry, even if there are many.
    """

    chart: Chart
    path: Sequence[Place] = ()
    label: Callable[[Chart, Place], str] = value_only
    every_cell: bool = False

    def blocks(self) -> Iterator[Block]:
        chart = self.chart
        yield self.table()
        if self.every_cell or len(chart) <= MOST_WORKED:
            why, worked = "Each cell, in the order of filling", list(chart)
        elif self.path:
            why, worked = "The marked cells", list(self.path)
        else:
            why, worked = "The first cells", list(chart)[:MOST_WORKED]
        for place in worked:
            yield Step(why, typeset.chain(chart[place]))
            why = ""
        if tied := [chart[place].symbol.text for place in self.path if len(chart.winners(place)) > 1]:
            places = ", ".join(tied[:MOST_WORKED]) + (" and more" if len(tied) > MOST_WORKED else "")
            yield Note(f"Candidates tie at {places}, so another answer is as good. Here {chart.tie_rule}.")

    def table(self) -> "ChartTable":
        """The table alone. Where a cell holds several entries, each on the path has a star."""
        chart, path = self.chart, set(self.path)
        labels = {place: printable(self.label(chart, place)) for place in chart}
        cells: dict[Place, list[Place]] = {}
        for place in chart:
            cells.setdefault(place[:2], []).append(place)

        def text(places: Sequence[Place]) -> Math:
            starred = path if len(places) > 1 else set()
            return Math("", "; ".join(labels[p] + ("*" if p in starred else "") for p in places))

        rows = [
            [heading, *(text(cells.get((row, column), [])) for column in chart.columns)]
            for row, heading in chart.rows.items()
        ]
        row_at = {row: i for i, row in enumerate(chart.rows)}
        column_at = {column: j for j, column in enumerate(chart.columns, start=1)}
        marked = {(row_at[place[0]], column_at[place[1]]) for place in path}
        head = ["", *chart.columns.values()]
        return ChartTable(head, rows, chart.title, marked=marked, view=self, labels=labels, cells=cells)


@dataclass(frozen=True)
class ChartTable(Table):
    """A chart's table. On a page each entry carries its working and its sources, for charts.js to show."""

    _: KW_ONLY
    view: ChartView
    labels: Mapping[Place, str]
    cells: Mapping[Place, Sequence[Place]]

    def _entries_html(self) -> dict[Place, str]:
        chart, path = self.view.chart, set(self.view.path)
        order = {place: number for number, place in enumerate(chart)}
        entries = {}
        for place, label in self.labels.items():
            record = {
                "working": working_of(chart, place),
                "uses": [order[source] for source in chart.sources(chart.formula(place))],
                "from": [order[source] for source in chart.back_pointers(place)],
            }
            data = (
                f'data-order="{order[place]}" data-entry="{escape(json.dumps(record, ensure_ascii=False))}"'
            )
            inside = f"<mark>{escape(label)}</mark>" if place in path else escape(label)
            entries[place] = f'<div class="entry" {data}>{inside}</div>'
        return entries

    def html(self) -> str:
        chart = self.view.chart
        if len(chart) > MOST_EXPLORED:
            return super().html()
        entries = self._entries_html()
        head = "".join(f'<th scope="col">{escape(printable(name))}</th>' for name in chart.columns.values())
        rows = []
        for row, heading in chart.rows.items():
            cells = (self.cells.get((row, column), []) for column in chart.columns)
            inside = "".join(f"<td>{''.join(entries[place] for place in cell)}</td>" for cell in cells)
            rows.append(f'<tr><th scope="row">{escape(printable(heading))}</th>{inside}</tr>')
        title = escape(self.caption)
        return (
            f'<div class="chart"><p class="why">{title}</p>'
            f'<div class="table" tabindex="0" role="group" aria-label="{title}">'
            '<table class="grid-of-numbers">'
            f"<thead><tr><td></td>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table></div></div>"
        )
