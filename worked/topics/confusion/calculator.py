"""The tool for precision, recall and F: from a confusion matrix, or from its four counts."""

import re
from typing import Annotated, Any

from worked.engine.tools import Field, Option, TextBox, Work, errors_in, tool
from worked.engine.tools.fields import above_zero, counted
from worked.engine.tools.keywords import chosen
from worked.engine.tools.pastes import GRID
from worked.errors import InputError
from worked.text.pastes.tables import Grid
from worked.topics.confusion.measures import Measures, confusion, measures, precision_and_recall
from worked.topics.confusion.reading import (
    check_gold,
    check_title,
    four_counts,
    matched,
    read_matrix,
    stated_gold,
)
from worked.working import Number, Quantity

MAX_SHOWN = 12  # classes, on a page


_TABLE = {"given": ["table"]}
_GIVEN = Field("The question gives", choices={"table": "A confusion matrix", "counts": "TP, FP, FN and TN"})
_MATRIX = Field(
    "Confusion matrix",
    "news sport verse\nnews 80 5 5\nsport 3 3 0\nverse 2 1 1",
    read_matrix,
    about="A row and a column for each class.",
    when=_TABLE,
    paste=GRID,
    box=TextBox(4, 5_000),
    option=Option(positional="TABLE", unquoted=True, file="matrix.csv"),
)
_SIDES = {"": "Ask if it matters", "rows": "The rows", "columns": "The columns"}
_GOLD = Field("The true classes are", "rows", choices=_SIDES, when=_TABLE, describes=["table"])
_IN_ORDER = Field(
    "The sides name the classes differently, but in one order", when=_TABLE, describes=["table"], fold="Names"
)


def _count(label: str, name: str, example: str, **more: Any) -> Field:
    option = Option([f"--{name.lower()}", f"--{name}"])
    return Field(
        f"{label}, {name}", example, counted(), name=name, when={"given": ["counts"]}, option=option, **more
    )


_COUNTS = (
    _count("True positives", "TP", "20"),
    _count("False positives", "FP", "5"),
    _count("False negatives", "FN", "30"),
    _count("True negatives", "TN", "945", default=None, about="Only accuracy needs it."),
)
_BETA = Field("β", read=above_zero, about="For an F in which recall counts β times as much as precision.")
_EXAMPLES = [
    "worked confusion matrix.csv --gold rows",
    'worked confusion "5 10 5" "15 20 10" "0 15 10" --gold columns',
    "worked confusion --tp 80 --fp 20 --fn 10 --tn 90",
]


@tool("confusion", examples=_EXAMPLES)
def calculator(
    work: Work,
    *,
    given: Annotated[str, _GIVEN],
    table: Annotated[Grid, _MATRIX],
    gold: Annotated[str | None, _GOLD] = None,
    in_order: Annotated[bool, _IN_ORDER] = False,
    counts: Annotated[dict[str, Any], *_COUNTS],
    beta: Annotated[Number, _BETA] = 1,
) -> None:
    """Work out precision, recall and F, by class and on average.

    Give a confusion matrix of up to 50 classes, as a file or with each row in quotes, and say with --gold
    which side has the true classes. Or give the counts --tp, --fp, --fn and --tn.
    """
    if given == "counts":
        return _from_counts(work, counts, beta)
    with errors_in("table"):
        work.at_most(len(table.cells), MAX_SHOWN, "classes")
        if not table.columns and re.search(r"(?i)\bF[PN]\b", work.texts["table"]):
            # With no classes at the top, these names alone say which error is which.
            advice = work.advice(given="counts") if work.in_form else "use --tp, --fp, --fn and --tn"
            raise InputError(f"give figures called FP and FN as counts: {advice}")
        if table.rows and not table.columns and not in_order:
            check_title(work.texts["table"], table.rows)
        if four_counts(work.texts["table"]):
            gold = "rows"  # of the table that was made from them, however they were laid out
        stated = stated_gold(work.texts["table"])
        check_gold(table, gold, stated)
        cells, names = matched(table, in_order)
        gold = gold or stated
        found = work.show(confusion, cells, **chosen(confusion, gold=gold, names=names, beta=beta))
    work.answer(accuracy=found.accuracy)
    work.answer(*found.macro.found(), f1_of_means=found.f1_of_means)
    work.beside.append(found.table)
    work.warn(*found.flaws)
    work.data["classes"] = {name: _keyed(each) for name, each in found.classes.items()}
    work.data |= {"macro": _keyed(found.macro), "micro": _keyed(found.micro)}


def _keyed(found: Measures) -> dict[str, Quantity | None]:
    return {name: x for name, x in found._asdict().items() if name != "f_beta" or x is not None}


def _from_counts(work: Work, counts: dict[str, Any], beta: Number) -> None:
    found = work.show(precision_and_recall, **chosen(precision_and_recall, **counts, beta=beta))
    positive = _keyed(Measures(found.precision, found.recall, found.f1, found.f_beta))
    work.answer(**positive, accuracy=found.accuracy)
    work.warn(*found.flaws)
    work.data["classes"] = {"positive": positive}
    if counts["TN"] is not None:
        work.data["classes"]["negative"] = _keyed(
            measures(counts["TN"], counts["FN"], counts["FP"], beta=beta)
        )
