"""The least cost of edits that turn one string into another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from worked.errors import Choice, InputError, Question
from worked.topics.edit_distance.strings import read_strings
from worked.working import (
    Block,
    Cell,
    Math,
    Number,
    Quantity,
    Result,
    Table,
    dec,
    given,
    minimum,
    positive,
    recorded,
)
from worked.working.chart_answers import ChartAnswer, GridAnswer, PathAnswer
from worked.working.chart_views import ChartView, arrows
from worked.working.charts import Chart, Place

EMPTY = "#"
_KINDS = {
    (1, 1): "substitute",
    (1, 0): "delete",
    (0, 1): "insert",
    (2, 2): "transpose",
}  # by rows and columns
_SYNONYMS = (("match", "keep"), ("copy", "keep"), ("replace", "substitute"), ("swap", "transpose"))


class Costs(NamedTuple):
    """What each edit costs. Without a cost for `transpose`, neighbours cannot change places."""

    insert: Quantity
    delete: Quantity
    substitute: Quantity
    transpose: Quantity | None = None


class Edit(NamedTuple):
    """One column of an alignment: what is done, the letters that it takes and gives, and its cost."""

    kind: str
    old: tuple[str, ...]
    new: tuple[str, ...]
    cost: Number


def fill(source: Sequence[str], target: Sequence[str], costs: Costs) -> Chart:
    """The table in which D[i, j] is the least cost of turning source[:i] into target[:j]."""
    D = Chart(
        "D(i, j): the least cost from the first i of the source, at the side, to the first j of the target",
        rows=dict(enumerate([EMPTY, *source])),
        columns=dict(enumerate([EMPTY, *target])),
        name=lambda i, j: Math(f"D({i}, {j})", f"D({i}, {j})"),
        tie_rule="the diagonal is taken first, then a deletion, then an insertion",
    )
    n, m = len(source), len(target)
    D[0, 0] = 0
    for i in range(1, n + 1):
        D[i, 0] = D[i - 1, 0] + costs.delete
    for j in range(1, m + 1):
        D[0, j] = D[0, j - 1] + costs.insert
    for i in range(1, n + 1):
        for j in range(1, m + 1):
            is_same = source[i - 1] == target[j - 1]
            candidates = [
                D[i - 1, j - 1] + (0 if is_same else costs.substitute),
                D[i - 1, j] + costs.delete,
                D[i, j - 1] + costs.insert,
            ]
            if costs.transpose is not None and _is_swap(source[:i], target[:j]):
                candidates.append(D[i - 2, j - 2] + costs.transpose)
            D[i, j] = minimum(*candidates)
    return D


def _is_swap(source: Sequence[str], target: Sequence[str]) -> bool:
    """Whether both end in the same two items, in opposite orders."""
    return min(len(source), len(target)) > 1 and (source[-2], source[-1]) == (target[-1], target[-2])


def _edits(D: Chart, path: Sequence[Place], source: Sequence[str], target: Sequence[str]) -> Iterator[Edit]:
    """Each move along a path through the table, as an edit."""
    for before, after in pairwise(path):
        old, new = tuple(source[before[0] : after[0]]), tuple(target[before[1] : after[1]])
        kind = "keep" if old == new else _KINDS[len(old), len(new)]
        yield Edit(kind, old, new, D[after].value - D[before].value)


@dataclass(frozen=True, kw_only=True, repr=False)
class EditDistance(Result):
    """The `distance`, the `chart` that gives it, the best `path` through that, and its `edits` in order."""

    distance: Quantity
    chart: Chart
    path: Sequence[Place]
    edits: Sequence[Edit]

    @property
    def moves(self) -> list[str]:
        """The kind of each edit, in order."""
        return [edit.kind for edit in self.edits]

    @property
    def answers(self) -> dict[str, ChartAnswer]:
        """What a student may be asked for, by name."""
        source = [item for edit in self.edits for item in edit.old]
        target = [item for edit in self.edits for item in edit.new]

        def move(before: Place, after: Place) -> str:
            return next(_edits(self.chart, [before, after], source, target)).kind

        names = ["keep", *_KINDS.values()]
        edits = PathAnswer(self, "moves", self.chart[self.path[-1]], move, names, _SYNONYMS)
        return {"The table": GridAnswer(self), "The edits": edits}

    @property
    def alignment(self) -> Block:
        """The source over the target, with * for a gap."""
        olds = [" ".join(edit.old) or "*" for edit in self.edits]
        news = [" ".join(edit.new) or "*" for edit in self.edits]
        rows: list[list[Cell]] = [
            ["target", *news],
            ["edit", *("" if edit.kind == "keep" else edit.kind[:3] for edit in self.edits)],
            ["cost", *(dec(edit.cost).text for edit in self.edits)],
        ]
        return Table(["source", *olds], rows, "An alignment")


def _cost(name: str, value: Number) -> Quantity:
    positive(value, f"the cost to {name}", zero=True)
    return given(rf"\mathrm{{{name[:3]}}}", value)


def _usual_substitution(source: list[str], target: list[str], costs: Costs) -> Costs:
    """Costs with a substitution at 1, if 2 would give the same distance. Courses use both."""
    one, two = (costs._replace(substitute=_cost("substitute", cost)) for cost in (1, 2))
    if (
        fill(source, target, one)[len(source), len(target)]
        != fill(source, target, two)[len(source), len(target)]
    ):
        raise Question(
            "courses differ on what a substitution costs, and here it changes the distance. Which is yours?",
            Choice("A substitution costs 1", "substitute", 1),
            Choice("It costs 2, as in Jurafsky and Martin", "substitute", 2),
        )
    return one


@recorded
def edit_distance(
    source: str | Sequence[str],
    target: str | Sequence[str],
    *,
    insert: Number = 1,
    delete: Number = 1,
    substitute: Number | None = None,
    transpose: Number | None = None,
    by: str | None = None,
    punctuation: bool | None = None,
    marks: bool | None = None,
    corner: str = "top",
    every_cell: bool = False,
) -> EditDistance:
    """The minimum edit distance from `source` to `target`, with its table and an alignment.

    Args:
        source: A string, or a list of words. So too `target`. Case counts.
        substitute: The cost of a substitution. If none is given, and 1 and 2 would differ, you are asked.
        transpose: The cost of swapping two neighbours, if that is allowed.
        by: Whether a string is edited by "letters" or by "words". If it has a space, you are asked.
        punctuation: Whether that is part of the word beside it. If that matters, you are asked.
        marks: Whether to keep what may be only print, such as a label or the * of a gap. You may be asked.
        corner: Whether the table starts at the "top" left or at the "bottom" left.
        every_cell: Print the working of every cell, even in a large table.

    >>> edit_distance("intention", "execution", substitute=2).distance
    distance = 8
    """
    if corner not in ("top", "bottom"):
        raise InputError(f"corner must be 'top' or 'bottom', not {corner!r}")
    old, new, by = read_strings(source, target, by, punctuation, marks)
    swap = None if transpose is None else _cost("transpose", transpose)
    costs = Costs(
        _cost("insert", insert), _cost("delete", delete), _cost("substitute", substitute or 0), swap
    )
    if substitute is None:
        costs = _usual_substitution(old, new, costs)
    D = fill(old, new, costs)
    if corner == "bottom":
        D.rows = dict(reversed(list(D.rows.items())))
    end = len(old), len(new)
    path = D.path_to(end)
    distance = D[end].named(r"\text{distance}", "The last cell has the whole of both", decimal=True)
    found = EditDistance(distance=distance, chart=D, path=path, edits=list(_edits(D, path, old, new)))
    prices = ", ".join(f"{name} {cost:}" for name, cost in costs._asdict().items() if cost is not None)
    return replace(
        found,
        title="Minimum edit distance",
        parts=(
            ChartView(D, path, arrows, every_cell),
            distance.last_step,
            found.alignment,
        ),
        conventions=(
            f"by {by}, and case counts; costs: {prices}",
            "no transpositions" if swap is None else "a swapped pair is not edited again",
            "an arrow points to the cell that gave the value",
        ),
    )
