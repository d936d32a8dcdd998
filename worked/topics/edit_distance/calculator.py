"""The tool for edit distance, and for ranking the words that a misspelling may stand for."""

from typing import Annotated, Any

from worked.engine.tools import Field, Option, TextBox, Work, errors_in, tool
from worked.engine.tools.charts import EVERY_CELL
from worked.engine.tools.fields import literal, number
from worked.engine.tools.keywords import chosen
from worked.engine.tools.pastes import GRID
from worked.errors import Choice, InputError, Question
from worked.text.pastes.layout import question
from worked.text.pastes.tables import Grid, check_unscaled, read_table
from worked.topics.edit_distance.distance import edit_distance
from worked.topics.edit_distance.spelling import noisy_channel
from worked.topics.edit_distance.strings import read_strings

MAX_SHOWN = 30  # letters or words in each string, on a page
_DISTANCE, _SPELLING = {"find": ["distance"]}, {"find": ["spelling"]}
_FIND = Field("Find", choices={"distance": "The distance", "spelling": "The word that was meant"})
_SOURCE = Field("Source", "intention", about="Or the misspelling.", option=Option(positional="SOURCE"))
_TARGET = Field("Target", "execution", when=_DISTANCE, option=Option(positional="TARGET"))
_CANDIDATES = Field(
    "Candidates",
    "attention 0.00001 0.00008\nintention 0.95 0.00002\ninvention 0.0001 0.00001",
    read_table,
    about="A row for each: the word, P(misspelling | word) and P(word).",
    when=_SPELLING,
    paste=GRID,
    box=TextBox(4, 5_000),
    option=Option(file="candidates.txt"),
)
_COST: dict[str, Any] = {"read": number, "when": _DISTANCE, "group": "Costs", "remembered": True}
_COSTS = (
    Field("Insert", name="insert", default=1, option=Option(["--insert", "--ins"]), **_COST),
    Field("Delete", name="delete", default=1, option=Option(["--delete", "--del"]), **_COST),
    Field(
        "Substitute",
        "2",
        name="substitute",
        default=None,
        about="Usually 1 or 2.",
        option=Option(["--substitute", "--sub"]),
        **_COST,
    ),
    Field("Transpose", name="transpose", default=None, about="Only if neighbours may swap.", **_COST),
)
_TABLE: dict[str, Any] = {"when": _DISTANCE, "fold": "Letters or words, and the table's corner"}
_UNITS = {"": "Ask if there are spaces", "letters": "Letters", "words": "Words"}
_CORNERS = {"top": "The top left", "bottom": "The bottom left"}
_BY = Field("Edit", choices=_UNITS, option=Option(["--by"], switches={"--words": "words"}), **_TABLE)
_PUNCTUATION = Field(
    "Punctuation is part of a word", choices={"": "Ask if it matters", "yes": "Yes", "no": "No"}, **_TABLE
)
_MARKS = Field(
    "Keep labels, quotes and gaps",
    choices={"": "Ask if there seem to be any", "yes": "Yes", "no": "No"},
    describes=["source", "target"],
    **_TABLE,
)
_COLUMNS = {"": "Ask if there are over two", "all": "Every column", "not-last": "All but the last column"}
_FACTORS = Field("Multiply", choices=_COLUMNS, when=_SPELLING, fold="More than two columns")
_EXAMPLES = [
    "worked edit-distance intention execution --substitute 2",
    'worked edit-distance "we sail at dawn" "we row at dusk" --words --substitute 1',
    'worked edit-distance thew --candidates "the 7e-6 0.02" --candidates "thaw 0.001 7e-7"',
]


@tool("edit-distance", examples=_EXAMPLES)
def calculator(
    work: Work,
    find: Annotated[str, _FIND],
    source: Annotated[str, _SOURCE],
    target: Annotated[str, _TARGET],
    candidates: Annotated[Grid, _CANDIDATES],
    factors: Annotated[str | None, _FACTORS] = None,
    *,
    costs: Annotated[dict[str, Any], *_COSTS],
    by: Annotated[str | None, _BY] = None,
    punctuation: Annotated[str | None, _PUNCTUATION] = None,
    marks: Annotated[str | None, _MARKS] = None,
    corner: Annotated[str, Field("Start the table at", choices=_CORNERS, remembered=True, **_TABLE)] = "top",
    every_cell: Annotated[bool, EVERY_CELL] = False,
) -> None:
    """Find an edit distance, or the word that a misspelling meant.

    It gives the table and an alignment, for up to 200 letters or words a side. Courses charge 1 or 2 for a
    substitution, so you are asked if that matters. With --candidates, it ranks them by a noisy channel.
    """
    if find == "spelling":
        with errors_in("candidates"):
            return _spelling(work, source.strip(), candidates, factors)
    kept = {
        name: word == "yes" if word else None
        for name, word in {"punctuation": punctuation, "marks": marks}.items()
    }
    old, new, unit = read_strings(source, target, by, kept["punctuation"], kept["marks"])
    for name, items in {"source": old, "target": new}.items():
        with errors_in(name):
            work.at_most(len(items), MAX_SHOWN, unit)
    options = chosen(edit_distance, **costs, **kept, by=by, corner=corner, every_cell=every_cell)
    found = work.show(edit_distance, source, target, **options)
    work.answer(distance=found.distance)
    work.beside.append(found.alignment)
    rows, columns = sorted(found.chart.rows), found.chart.columns
    work.data["table"] = [[found.chart[i, j] for j in columns] for i in rows]
    work.data["edits"] = [{"kind": edit.kind, "from": edit.old, "to": edit.new} for edit in found.edits]


def _spelling(work: Work, typed: str, table: Grid, factors: str | None) -> None:
    if not table.rows:
        raise InputError("start each row with a candidate")
    if len(table.cells[0]) > 2 and not factors:
        choices = (Choice(words, "factors", key) for key, words in _COLUMNS.items() if key)
        raise Question("the last column could be a factor, or the product. Which are multiplied?", *choices)
    headings = table.columns or ()
    check_unscaled([*table.set_aside, *(headings[:-1] if factors == "not-last" else headings)])
    has_more_labels = all(" " in name for name in table.rows)  # such as a column of the slips
    spaces = work.settings("candidates").get("spaces")
    if has_more_labels and not spaces:
        raise question(f"“{table.rows[0][:40]}” could be one candidate, or one and its slip", "spaces")
    words = [name.split()[0] if has_more_labels and spaces == "between" else name for name in table.rows]
    rows = [row[:-1] if factors == "not-last" else row for row in table.cells]
    candidates = {word: list(map(literal, row)) for word, row in zip(words, rows, strict=True)}
    if len(candidates) < len(words):
        raise InputError("give each candidate once: if it has two slips, add their probabilities")
    found = work.show(noisy_channel, typed, candidates)
    work.answer(score=found.scores[found.best[0]], probability=found.probabilities[found.best[0]])
    work.beside.append(found.table)
    work.remarks.append(f"The likeliest: {', and equally '.join(f'“{word}”' for word in found.best)}.")
    work.data |= {"best": found.best[0], "scores": found.scores}
