"""The tool for vectors: two of them, some documents, a table of them, or one term's weight."""

import re
from collections import Counter
from typing import Annotated, Any

from worked.engine.tools import Field, Option, TextBox, Work, errors_in, tool
from worked.engine.tools.fields import counted, literal, literals
from worked.engine.tools.keywords import chosen
from worked.engine.tools.pastes import GRID, SENTENCES
from worked.errors import Choice, InputError, Question
from worked.text import Reading
from worked.text.pastes.lists import Numbers
from worked.text.pastes.tables import Grid, read_table
from worked.text.prose.reading import Text
from worked.text.spellings import spelt_as_in
from worked.topics.vectors.ranking import Ranking, combined, rank, signed_names
from worked.topics.vectors.reading import (
    QUERY_LABEL,
    ask_about_margins,
    read_documents,
    read_vector,
    without_names,
)
from worked.topics.vectors.similarity import Similarity, similarity
from worked.topics.vectors.weighting import LOGARITHMS, QUERY, WEIGHTINGS, count_terms, term_weight, tf_idf

MAX_SHOWN = 600  # vectors × dimensions, on a page
_SOURCES = {
    "vectors": "Two vectors",
    "documents": "Documents",
    "table": "A table",
    "term": "One term's counts",
}
_TABLE, _MANY = {"given": ["table"]}, {"given": ["documents", "table"]}


def _vector(name: str, example: str) -> Field:
    option = Option(positional=name.upper(), file=f"{name}.txt")
    when, box = {"given": ["vectors"]}, TextBox(1, 5_000)
    return Field(f"Vector {name}", example, read_vector, when=when, paste=GRID, box=box, option=option)


_DOCUMENTS = Field(
    "Documents",
    "the crew and the ship\na whale and the whale\nthe sea and the ship",
    read_documents,
    about="One a line. They are called d1, d2 and so on, unless each opens with a name and a colon.",
    when={"given": ["documents"]},
    paste=SENTENCES,
    box=TextBox(4, 10_000),
    option=Option(file="documents.txt"),
)
_COUNTS = Field(
    "Counts or weights",
    "drink eat read\ntea 12 1 0\ncake 1 9 1\ncoffee 9 0 2",
    read_table,
    when=_TABLE,
    paste=GRID,
    box=TextBox(4, 10_000),
    option=Option(file="table.csv"),
)
_SIDES = {"": "Ask if it matters", "rows": "A row", "columns": "A column"}
_HAS_IDF = Field("The row or column called idf gives each term's idf", when=_TABLE, fold="A given idf")
_QUERY = Field(
    "Query", about="Words to search for, or the name of the vector to compare the rest with.", when=_MANY
)
_PAIR: dict[str, Any] = {"default": None, "when": _TABLE, "fold": "Compare two names or sentences"}
_COMPARED = (
    Field("First", name="first", about="A name, or several to be combined.", **_PAIR),
    Field("Second", name="second", **_PAIR),
    Field(
        "Combine by", name="combine", choices={"": "Ask", "sum": "Their sum", "mean": "Their mean"}, **_PAIR
    ),
)
_OF_TERM: dict[str, Any] = {"when": {"given": ["term"]}}
_TERM = (
    Field("Its count in the document, tf", "5", counted(), name="tf", **_OF_TERM),
    Field("Documents, N", "100", counted(1), name="N", **_OF_TERM),
    Field("Documents that have it, df", "10", counted(1), name="df", **_OF_TERM),
    Field(
        "The document's length",
        "",
        counted(1),
        name="size",
        default=None,
        about="If tf is divided by it.",
        **_OF_TERM,
    ),
)
_WEIGHTED: dict[str, Any] = {
    "default": None,
    "when": {"given": ["documents", "table", "term"]},
    "remembered": True,
}
_WEIGHTS = (
    Field(
        "Weighting", name="weighting", choices={"": "Ask, or a table as it stands", **WEIGHTINGS}, **_WEIGHTED
    ),
    Field("Base of logarithms", name="base", choices={"": "Ask", **{b: b for b in LOGARITHMS}}, **_WEIGHTED),
)
_EXAMPLES = [
    'worked vectors "2 4 6" "6 6 6"',
    'worked vectors --documents docs.txt --query "white whale" --weighting log --base 10',
    "worked vectors --table counts.csv --query tea",
    "worked vectors --tf 5 --N 100 --df 10 --weighting log --base 10",
]


@tool("vectors", examples=_EXAMPLES)
def calculator(
    work: Work,
    *,
    given: Annotated[str, Field("The question gives", choices=_SOURCES)],
    a: Annotated[Numbers, _vector("a", "2 4 6")],
    b: Annotated[Numbers, _vector("b", "6 6 6")],
    documents: Annotated[Text, _DOCUMENTS],
    table: Annotated[Grid, _COUNTS],
    side: Annotated[str | None, Field("Each vector is", choices=_SIDES, when=_TABLE)] = None,
    has_idf: Annotated[bool, _HAS_IDF] = False,
    query: Annotated[str | None, _QUERY] = None,
    compared: Annotated[dict[str, Any], *_COMPARED],
    term: Annotated[dict[str, Any], *_TERM],
    weights: Annotated[dict[str, Any], *_WEIGHTS],
) -> None:
    """Compare vectors by cosine and distance, or weight by tf-idf.

    Give two vectors, or --documents or a --table with a --query to rank them for. A table is used as it
    stands, unless you give a --weighting. The limits are 2,000 numbers in a vector, and 10,000 in all.
    """
    if given == "vectors":
        with errors_in("b"):
            return _compare(work, work.show(similarity, *_aligned(a, b)))
    if given == "term":
        found = work.show(term_weight, **chosen(term_weight, **term, **weights))
        return work.answer(idf=found.idf, weight=found.weight)
    if given == "documents":
        _, called = without_names(work.texts["documents"], **work.settings("documents"))
        names = chosen(count_terms, names=called)
        with errors_in("documents"):
            counts = work.let("counts", count_terms, list(map(list, documents.sentences)), **names)
    else:
        with errors_in("table"):
            if not work.settings("table").get("totals"):
                ask_about_margins(table)
            in_query = [name for _, name in signed_names(query or "")]
            counts = _named(table, side, [compared["first"], compared["second"], *in_query])
            idfs = _take_idfs(counts, has_idf)
        weights = {**weights, "idfs": idfs, "weighting": weights["weighting"] or (None if idfs else "counts")}
    with errors_in(given):
        work.at_most(
            len(counts) * len({term for each in counts.values() for term in each}), MAX_SHOWN, "cells"
        )
    _several(work, counts, query, compared, weights)


def _aligned(a: Numbers, b: Numbers) -> tuple[list[Any], list[Any]]:
    """Two vectors' values. If both name their places, they are matched by name, and a missing one is 0."""
    if not (a.labels and b.labels):
        return literals(a), literals(b)
    first, second = (dict(zip(each.labels, literals(each), strict=True)) for each in (a, b))
    if len(first) < len(a.labels) or len(second) < len(b.labels) or not first.keys() & second.keys():
        raise InputError("the two must share some names, and give each name once. Or leave the names out")
    places = list(first | second)
    return [first.get(place, 0) for place in places], [second.get(place, 0) for place in places]


def _named(table: Grid, side: str | None, asked: list[str | None]) -> dict[str, Any]:
    """Each vector of a table by its name, with its figures by theirs."""
    rows = table.rows or [f"r{i + 1}" for i in range(len(table.cells))]
    columns = table.columns or [f"c{j + 1}" for j in range(len(table.cells[0]))]
    if len(set(rows)) < len(rows) or len(set(columns)) < len(columns):
        raise InputError("two rows or two columns have the same name")
    if side is None:
        # The names of two things to compare show which side they are on. A query might be a term.
        names = {word for text in asked if text for word in (text, *text.split())}
        if bool(names & set(rows)) == bool(names & set(columns)):
            raise Question(
                "which are to be compared: the rows or the columns?",
                Choice(f"Each row is a vector, such as {rows[0]}", "side", "rows"),
                Choice(f"Each column is a vector, such as {columns[0]}", "side", "columns"),
            )
        side = "rows" if names & set(rows) else "columns"
    cells = table.cells
    if side == "columns":
        rows, columns, cells = columns, rows, tuple(zip(*cells, strict=True))
    return {
        name: dict(zip(columns, map(literal, row), strict=True))
        for name, row in zip(rows, cells, strict=True)
    }


def _take_idfs(vectors: dict[str, Any], has_idf: bool) -> dict[str, Any] | None:
    """Remove and return the vector that is called idf, once the user has said that it is no document."""
    for name in vectors:
        if re.fullmatch(r"(?i)idf(?:[^a-z].*)?", name):
            if not has_idf:
                doubt = f"“{name}” may not be a vector to compare. If it is one, rename it."
                raise Question(doubt, Choice("It gives each term's idf", "has_idf", True))
            return dict(vectors.pop(name))
        if re.fullmatch(r"(?i)df(?:[^a-z].*)?", name):
            raise InputError(f"if “{name}” counts documents, give the idf in its place. If not, rename it")
    if has_idf:
        raise InputError("no row or column is called idf")
    return None


def _query_terms(work: Work, query: str, counts: dict[str, Any]) -> dict[str, int]:
    terms = dict.fromkeys(term for vector in counts.values() for term in vector)
    if work.texts["given"] == "table":
        return dict(Counter(spelt_as_in(terms, word, "table's terms") for word in query.split()))
    words = Reading().words(query)
    if not any(word in terms for word in words):
        raise InputError(f"no document has any of these words. To name one, give such as {min(counts)}")
    return dict(Counter(words))


def _several(
    work: Work, counts: dict[str, Any], query: str | None, compared: dict[str, Any], weights: dict[str, Any]
) -> None:
    """Weight some named vectors. Then compare two of them, or rank them for a query."""
    query = query and QUERY_LABEL.sub("", query).strip()
    name = next((each for each in counts if query and each.casefold() == query.casefold()), None)
    if query and work.texts["given"] == "table" and signed_names(query):
        name = query
    with errors_in("query"):
        terms = _query_terms(work, query, counts) if query and not name else None
    with errors_in(work.texts["given"]):
        found = work.show_as("weights", tf_idf, counts, **chosen(tf_idf, query=terms, **weights))
    work.data |= {"terms": found.terms, "weights": found.vectors, "idf": found.idf}
    if any(compared.values()):
        vectors = []
        for field in ("first", "second"):
            with errors_in(field):
                options = chosen(combined, combine=compared["combine"])
                vectors.append(work.let(field, combined, found, compared[field] or "", **options))
        _compare(work, work.show(similarity, *vectors))
    if query or not any(compared.values()):
        with errors_in("query"):
            _ranked(work, work.show(rank, found, name or (QUERY if terms else next(iter(counts)))))


def _compare(work: Work, found: Similarity) -> None:
    work.answer(
        dot=found.dot, cosine=found.cosine, cosine_distance=found.cosine_distance, euclidean=found.euclidean
    )
    work.warn(*found.flaws)


def _ranked(work: Work, found: Ranking) -> None:
    nearest = found.similarities[found.order[0]]
    if not work.figures:
        work.answer(dot=nearest.dot, cosine=nearest.cosine, euclidean=nearest.euclidean)
        work.remarks.append(
            f"The figures are for “{found.query}” and “{found.order[0]}”, the nearest by cosine."
        )
    work.beside.append(found.table)
    work.data |= {
        "ranking": found.order,
        "cosines": {name: each.cosine for name, each in found.similarities.items()},
    }
