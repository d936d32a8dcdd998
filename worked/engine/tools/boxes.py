"""The markup of answer boxes. It needs no marker, so a calculator can show them without loading one."""

import json
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from worked.working import Math, Quantity
from worked.working.blocks import math_html
from worked.working.chart_answers import ChartAnswer, GridAnswer

MOST_TYPED = 400  # entries in a chart
_PLAIN = 'autocomplete="off" autocapitalize="off" spellcheck="false"'
_REPLY = '<p class="reply" role="status"></p>'
_HOW = (
    '<p class="how">Type a number, or your working, such as (2+1)/(7+20) or sqrt(9/4) = 1.5. '
    "Keep three significant figures. For more lines, use ; or Shift+Enter.</p>"
)


def _attributes(data: Mapping[str, object]) -> str:
    texts = {
        k: v if isinstance(v, str) else json.dumps(v, ensure_ascii=False, separators=(",", ":"))
        for k, v in data.items()
    }
    return "".join(f' data-{name}="{escape(text)}"' for name, text in texts.items())


def typed_box(label: Math, **data: object) -> str:
    """A box for a number or working. Its label is words, unless it has TeX."""
    return (
        f'<div class="ask"{_attributes(data)}>'
        f"<label><span>{math_html(label.tex) if label.tex else escape(label.text)}</span>"
        f'<textarea rows="1" aria-label="{escape(label.text)}" {_PLAIN}></textarea></label>{_REPLY}</div>'
    )


def choice_box(
    label: str, choices: Sequence[str], answer: str, decided_by: Sequence[object], **data: object
) -> str:
    """A row of options. `label` is HTML, and `decided_by` has the figures that decide between them."""
    options = "".join(
        f'<label><input type="radio" name="choice" value="{i}"> {escape(choice)}</label>'
        for i, choice in enumerate(choices)
    )
    attributes = _attributes({"choice": list(choices).index(answer), "decided-by": decided_by, **data})
    return (
        f'<div class="ask"{attributes}><fieldset><legend>{label}</legend>{options}</fieldset>{_REPLY}</div>'
    )


def _grid(answer: GridAnswer) -> str:
    """A table with an input for each cell."""
    chart, cells = answer.chart, {cell for row in answer.cells for cell in row}

    def cell(i: object, j: object) -> str:
        name = escape(f"Row {chart.rows[i]}, column {chart.columns[j]}")
        return (
            f'<td><input type="text" aria-label="{name}" {_PLAIN}></td>' if (i, j) in cells else "<td></td>"
        )

    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in chart.columns.values())
    rows = "".join(
        f'<tr><th scope="row">{escape(heading)}</th>{"".join(cell(i, j) for j in chart.columns)}</tr>'
        for i, heading in chart.rows.items()
    )
    is_narrow = not answer.spans and all(
        entry.exact is not None and entry.exact.denominator == 1 for entry in chart.entries.values()
    )
    kind = "chart-grid narrow" if is_narrow else "chart-grid"
    return f'<div class="table"><table class="{kind}"><tr><td></td>{head}</tr>{rows}</table></div>'


def chart_box(label: str, answer: ChartAnswer, **data: object) -> str:
    """A box for a chart's grid, path or tree. charts.js keeps a grid's cells and its hidden text in step."""
    if not isinstance(answer, GridAnswer):
        return typed_box(Math("", label), **data)
    return (
        f'<div class="ask"{_attributes(data)}><fieldset><legend>{escape(label)}</legend>{_grid(answer)}'
        f"</fieldset><textarea hidden></textarea>{_REPLY}</div>"
    )


def forms(parts: Sequence[tuple[str, Sequence[str]]], **data: object) -> str:
    """A form for each part, from its label (which may be empty) and its boxes."""
    each = "".join(
        f'<form class="try-part" aria-label="{escape(f"Your answer {label}".strip())}">'
        f'<b>{escape(label)}</b><div>{"".join(boxes)}</div><button class="try-button">Check</button></form>'
        for label, boxes in parts
    )
    how = _HOW if "<textarea" in each else ""
    return f'<div class="attempts"{_attributes(data)}>{how}{each}</div>'


def chart_answers(results: Sequence[object]) -> dict[str, ChartAnswer]:
    """What can be asked about the charts among some results, by name, unless a chart is too large to type."""
    offered: Iterator[dict[str, ChartAnswer]] = (getattr(result, "answers", {}) for result in results)
    return {name: x for answers in offered for name, x in answers.items() if len(x.chart) <= MOST_TYPED}


def own_working(figures: Sequence[Quantity], charts: Mapping[str, ChartAnswer]) -> str:
    """A folded box for each of a calculator's results. Their records are made only if something is typed."""
    parts = [("", [chart_box(name, answer)]) for name, answer in charts.items()]
    boxes = forms([*parts, ("", [typed_box(figure.symbol) for figure in figures])])
    summary = "<summary>Check my own working</summary>"
    return f'<details class="section-hint own-working">{summary}{boxes}</details>' if figures else ""
