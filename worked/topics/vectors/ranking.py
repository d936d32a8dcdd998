"""Which of several vectors is nearest to one, and the vector of several words together."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from worked.errors import Choice, InputError, Question
from worked.text.spellings import spelt_as_in
from worked.topics.vectors.similarity import Similarity, similarity
from worked.topics.vectors.weighting import Weights
from worked.working import Block, Math, Note, Number, Quantity, Result, Shown, Table, given, recorded, total

Vectors = Mapping[str, Sequence[Number]]
MOST_WORKED = 5  # comparisons whose steps are printed


@dataclass(frozen=True, kw_only=True, repr=False)
class Ranking(Result):
    """The other vectors' names in `order` of falling cosine, their `similarities`, and a `table`."""

    query: str
    order: tuple[str, ...]
    similarities: Mapping[str, Similarity]
    table: Table


def _values(vector: Sequence[Number]) -> list[Number]:
    """Each figure without its own working, which a table has shown."""
    return [replace(x, args=(), why="") if isinstance(x, Quantity) else x for x in vector]


def signed_names(words: str) -> list[tuple[str, str]]:
    """Each sign and name in such as "king - man + woman". There are none if it has no signs."""
    first, *rest = map(str.strip, re.split(r"(\+|−|(?<=\s)[-–](?=\s))", words))
    return [("+", first), *zip(rest[::2], rest[1::2], strict=True)] if rest and first and all(rest) else []


@recorded
def rank(vectors: Vectors | Weights, query: str) -> Ranking:
    """Rank the other vectors by their cosine with the one named `query`, or with "king - man + woman".

    >>> rank({"tea": [3, 1], "cake": [1, 4], "coffee": [5, 2]}, "tea").order
    ('coffee', 'cake')
    """
    vectors = vectors.vectors if isinstance(vectors, Weights) else vectors
    opening: list[Shown | Block] = []
    if query not in vectors and (signed := signed_names(query)):
        used = {spelt_as_in(vectors, name, "vectors") for _, name in signed}
        others = {name: vector for name, vector in vectors.items() if name not in used}
        vectors = {query: combined(vectors, query), **others}
        figures = ", ".join(f"{x}" for x in vectors[query])
        opening = [
            Note(f"Place by place, {query} is ({figures}). Its own words are left out of the ranking.")
        ]
    query = spelt_as_in(vectors, query, "vectors")
    if len(vectors) < 2:
        raise InputError(f"there is no other vector to compare “{query}” with")
    if not any(given("", x) for x in vectors[query]):
        raise InputError(f"every figure of “{query}” is 0, so it has no cosine with anything")
    found = {
        name: similarity(_values(vectors[query]), _values(vectors[name])) for name in vectors if name != query
    }
    # Twelve figures, so that cosines which are equal do not differ by the last digit of a root.
    closeness = {name: -2 if each.cosine is None else round(each.cosine, 12) for name, each in found.items()}
    order = tuple(sorted(found, key=closeness.__getitem__, reverse=True))
    table = Table(
        ["", *(Math("", heading) for heading in ("dot product", "length", "cosine", "Euclidean distance"))],
        [
            [name, found[name].dot, found[name].lengths[1], found[name].cosine, found[name].euclidean]
            for name in order
        ],
        f"Against “{query}”, by falling cosine",
        marked=[(i, 3) for i, name in enumerate(order) if closeness[name] == closeness[order[0]]],
    )
    parts: list[Shown | Block] = []
    for name in order[:MOST_WORKED]:
        steps = (found[name].dot, *found[name].lengths, found[name].cosine)
        parts += [Note(f"With a for “{query}” and b for “{name}”:"), *(x for x in steps if x is not None)]
    return Ranking(
        title="Ranking",
        parts=(*opening, *parts, table),
        query=query,
        order=order,
        similarities=found,
        table=table,
    )


def combined(vectors: Vectors | Weights, words: str, *, combine: str | None = None) -> list[Quantity]:
    """The vector of some words: the "sum" or the "mean" of theirs. If that matters, you are asked which.

    With signs, as in "king - man + woman", each is added or taken away.
    """
    vectors = vectors.vectors if isinstance(vectors, Weights) else vectors
    if words not in vectors and (signed := signed_names(words)):
        terms = [(sign, vectors[spelt_as_in(vectors, name, "vectors")]) for sign, name in signed]
        rows = ([given("", x) if sign == "+" else -given("", x) for x in vector] for sign, vector in terms)
        return [total(place).named("", decimal=True) for place in zip(*rows, strict=True)]
    chosen = [
        vectors[spelt_as_in(vectors, word, "vectors")]
        for word in ([words] if words in vectors else words.split())
    ]
    if combine is None and len(chosen) > 1:
        raise Question(
            "do several words make their sum or their mean? The cosine is the same, but not the rest.",
            Choice("Their sum", "combine", "sum"),
            Choice("Their mean", "combine", "mean"),
        )
    if combine not in (None, "sum", "mean") or not chosen:
        raise InputError("give some words, and 'sum' or 'mean' as the way to combine them")
    sums = [total(place) for place in zip(*chosen, strict=True)]
    return [(x / len(chosen) if combine == "mean" else x).named("", decimal=True) for x in sums]
