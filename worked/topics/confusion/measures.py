"""Precision, recall and F, from a confusion matrix or from its four counts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from worked.errors import Choice, InputError, Question
from worked.working import (
    Block,
    Math,
    Note,
    Num,
    Number,
    Quantity,
    Result,
    Shown,
    Table,
    applied,
    formula,
    given,
    positive,
    recorded,
    total,
    whole,
)

MAX_CLASSES = 50
_MOST_ADDED = 5  # counts whose sum is written out
_COUNTS = {name: rf"\mathrm{{{name}}}" for name in ("TP", "FP", "FN", "TN")}
_MEASURES = {"P": r"\text{precision}", "R": r"\text{recall}", "beta": "β"}


@formula(
    "Precision: of those that the system put in the class, the share that belong", _MEASURES["P"], _COUNTS
)
def precision(TP: Num, FP: Num) -> Num:
    return TP / (TP + FP)


@formula(
    "Recall: of those that belong in the class, the share that the system found", _MEASURES["R"], _COUNTS
)
def recall(TP: Num, FN: Num) -> Num:
    return TP / (TP + FN)


@formula("F with a weight: recall counts β times as much as precision", "F_β", _MEASURES, decimal=True)
def f_beta(P: Num, R: Num, beta: Num) -> Num:
    return (1 + beta**2) * P * R / (beta**2 * P + R)


@formula("F₁: the harmonic mean, which is near the lower of the two", "F_1", _MEASURES, decimal=True)
def f1(P: Num, R: Num) -> Num:
    return 2 * P * R / (P + R)


class Measures(NamedTuple):
    """A class's figures, or their average. One that would be 0/0 is None. `f_beta` needs a β other than 1."""

    precision: Quantity | None
    recall: Quantity | None
    f1: Quantity | None
    f_beta: Quantity | None = None

    def found(self) -> list[Quantity]:
        return [figure for figure in self if figure is not None]


_SYMBOLS = (precision.symbol, recall.symbol, f1.symbol, f_beta.symbol)


def _of(symbol: Math, name: str) -> Math:
    return applied(symbol.tex, [name] if name else [])


def _harmonic(P: Quantity | None, R: Quantity | None, name: str, beta: Number) -> list[Quantity | None]:
    """F₁, and the weighted F if β is not 1."""
    kinds = [(f1, ())] if given("", beta) == 1 else [(f1, ()), (f_beta, (beta,))]
    if P is None and R is None:
        return [None for _ in kinds]
    if not (P and R):
        return [
            given(_of(kind.symbol, name), 0, "No item of the class was found, so F is 0") for kind, _ in kinds
        ]
    return [kind.step(P, R, *more, name=_of(kind.symbol, name)) for kind, more in kinds]


def measures(TP: int, FP: int, FN: int, name: str = "", beta: Number = 1) -> Measures:
    """One class's precision, recall and F, with its `name` in their symbols."""
    P = precision.step(TP, FP, name=_of(precision.symbol, name)) if TP + FP else None
    R = recall.step(TP, FN, name=_of(recall.symbol, name)) if TP + FN else None
    return Measures(P, R, *_harmonic(P, R, name, beta))


def _macro(classes: Sequence[Measures]) -> Measures:
    means: list[Quantity | None] = []
    for symbol, figures in zip(_SYMBOLS, zip(*classes, strict=True), strict=True):
        mean = total([0 if figure is None else figure for figure in figures]) / len(classes)
        named = mean.named(_of(symbol, "macro"), "Macro: the plain mean over the classes", decimal=True)
        means.append(None if all(figure is None for figure in figures) else named)
    return Measures(*means)


@dataclass(frozen=True, kw_only=True, repr=False)
class Evaluation(Result):
    """A classifier's figures.

    Attributes:
        classes: Each class's `Measures`, by its name.
        macro: Their means. Its F is the mean of the classes' Fs.
        f1_of_means: The other figure that is called macro F: that of macro precision and macro recall.
        micro: The measures of all the classes' counts together.
        table: All of these at a glance.
    """

    accuracy: Quantity
    classes: Mapping[str, Measures]
    macro: Measures
    f1_of_means: Quantity | None
    micro: Measures
    table: Table


def _by_truth(table: Sequence[Sequence[Number]], gold: str | None) -> list[list[int]]:
    """The counts, with a row for each true class."""
    cells = [[whole(count, "each count") for count in row] for row in table]
    if not 2 <= len(cells) <= MAX_CLASSES or any(len(row) != len(cells) for row in cells):
        raise InputError(
            f"a confusion matrix has a row and a column for each class, and 2 to {MAX_CLASSES} classes"
        )
    if not any(map(any, cells)):
        raise InputError("every count is 0, so there is nothing to judge")
    turned = [list(column) for column in zip(*cells, strict=True)]
    if gold is None and [*map(sum, cells)] != [*map(sum, turned)]:
        raise Question(
            "books lay this table out both ways, which exchanges precision and recall. Where is the truth?",
            Choice("Each row is a true class", "gold", "rows"),
            Choice("Each column is a true class", "gold", "columns"),
        )
    if gold not in (None, "rows", "columns"):
        raise InputError(f"gold must be 'rows' or 'columns', not {gold!r}")
    return turned if gold == "columns" else cells


def _cells_of(cells: list[list[int]], c: int) -> list[list[int]]:
    """The counts that make up class c's TP, its FP and its FN."""
    others = [i for i in range(len(cells)) if i != c]
    return [[cells[c][c]], [cells[i][c] for i in others], [cells[c][i] for i in others]]


def _added_up(counts: list[int]) -> Math | int:
    """A sum with its terms, if it has a few."""
    if not 1 < len(counts) <= _MOST_ADDED:
        return sum(counts)
    return Math("", f"{' + '.join(map(str, counts))} = {sum(counts)}")


def _undefined(classes: Mapping[str, Measures]) -> Iterator[str]:
    for name, each in classes.items():
        if each.precision is None:
            yield f"The system never chose “{name}”, so its precision is 0/0. A mean takes that as 0."
        if each.recall is None:
            yield f"Nothing is truly “{name}”, so its recall is 0/0. A mean takes that as 0."


def _summary(rows: Mapping[str, Measures], beta: Number) -> Table:
    shown = 3 if given("", beta) == 1 else 4
    head = ["", *(Math("", word) for word in ("precision", "recall", "F₁", f"F, β = {beta}")[:shown])]
    return Table(head, [[name, *each[:shown]] for name, each in rows.items()], digits=4)


@recorded
def confusion(
    table: Sequence[Sequence[Number]],
    *,
    gold: str | None = None,
    names: Sequence[str] | None = None,
    beta: Number = 1,
) -> Evaluation:
    """Precision, recall and F for each class of a confusion matrix, their averages, and the accuracy.

    Args:
        table: The counts, with the classes in the same order both ways.
        gold: Whether the true classes are the "rows" or the "columns". If that matters, you are asked.
        names: The classes' names. By default they are numbered.
        beta: The weight of recall in a second F, beside F₁.

    >>> confusion([[80, 10], [20, 90]], gold="rows", names=["spam", "ham"]).classes["spam"].precision
    precision(spam) = 80/100 = 4/5 = 0.8
    """
    cells = _by_truth(table, gold)
    positive(beta, "β")
    conventions = [f"the {gold} are the true classes"] if gold else []
    if not names:
        conventions.append("the classes are numbered from 1")
    names = list(names or map(str, range(1, len(cells) + 1)))
    if len(set(names)) != len(cells) or len(names) != len(cells):
        raise InputError(f"give {len(cells)} different names, one for each class")
    counts = {name: tuple(map(sum, _cells_of(cells, c))) for c, name in enumerate(names)}
    classes = {name: measures(TP, FP, FN, name, beta) for name, (TP, FP, FN) in counts.items()}
    TP, FP, FN = map(sum, zip(*counts.values(), strict=True))
    macro, micro = _macro(list(classes.values())), measures(TP, FP, FN, "micro", beta)
    of_means = _harmonic(macro.precision, macro.recall, "of the means", 1)[0]
    right, items = given(r"\text{diagonal}", TP), given("N", TP + FN)
    accuracy = (right / items).named(r"\text{accuracy}", "Accuracy: the share of all items that are right")
    parts: list[Shown | Block | None] = [
        Table(
            ["", "TP", "FP", "FN"],
            [
                *([name, *map(_added_up, _cells_of(cells, c))] for c, name in enumerate(names)),
                ["all", TP, FP, FN],
            ],
            "TP is on the diagonal. FP were wrongly put in the class, and FN wrongly left out of it",
        ),
        accuracy,
        *(figure for by_measure in zip(*classes.values(), strict=True) for figure in by_measure),
        *macro,
        Note("Some courses take macro F to be the F of those two means instead."),
        of_means,
        Note("Micro: add up the counts first. Each error is one FP and one FN, so these equal the accuracy."),
        *micro,
    ]
    return Evaluation(
        parts=tuple(part for part in parts if part is not None),
        conventions=tuple(conventions),
        flaws=tuple(_undefined(classes)),
        accuracy=accuracy,
        classes=classes,
        macro=macro,
        f1_of_means=of_means,
        micro=micro,
        table=_summary({**classes, "macro average": macro, "micro average": micro}, beta),
    )


@dataclass(frozen=True, kw_only=True, repr=False)
class Binary(Result):
    """The figures for the positive class. One that would be 0/0, or needs a count not given, is None."""

    precision: Quantity | None
    recall: Quantity | None
    f1: Quantity | None
    f_beta: Quantity | None
    accuracy: Quantity | None


@recorded
def precision_and_recall(TP: int, FP: int, FN: int, TN: int | None = None, *, beta: Number = 1) -> Binary:
    """Precision, recall and F from counts of true and false positives and negatives. Accuracy needs TN.

    >>> precision_and_recall(80, 20, 10, 90).accuracy
    accuracy = 170/200 = 17/20 = 0.85
    """
    positive(beta, "β")
    TP, FP, FN = whole(TP, "TP"), whole(FP, "FP"), whole(FN, "FN")
    if not (TP or FP or FN):
        raise InputError("nothing is positive, and the system chose nothing, so precision and recall are 0/0")
    found, accuracy = measures(TP, FP, FN, beta=beta), None
    if TN is not None:
        tp, fp, fn, tn = map(given, _COUNTS.values(), (TP, FP, FN, whole(TN, "TN")))
        why = "Accuracy: the share of all items that are right"
        accuracy = ((tp + tn) / total([tp, fp, fn, tn])).named(r"\text{accuracy}", why)
    return Binary(
        parts=(*found.found(), *([] if accuracy is None else [accuracy])),
        flaws=tuple(flaw.partition(" A mean")[0] for flaw in _undefined({"positive": found})),
        **found._asdict(),
        accuracy=accuracy,
    )
