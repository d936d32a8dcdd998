"""tf-idf: a term weighs more the oftener a document has it, and the fewer documents do."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from worked.errors import Choice, InputError, Question
from worked.working import (
    Expr,
    Num,
    Number,
    Quantity,
    Result,
    Table,
    applied,
    given,
    log,
    log2,
    log10,
    positive,
    recorded,
    whole,
)

MAX_CELLS = 10_000  # documents × terms
QUERY = "query"
LOGARITHMS: dict[str, Callable[[Num], Expr]] = {"10": log10, "2": log2, "e": log}
WEIGHTINGS = {
    "counts": "The counts alone, with no idf",
    "raw": "tf × idf",
    "log": "(1 + log tf) × idf",
    "log1p": "log(1 + tf) × idf",
    "relative": "tf over the document's length, × idf",
    "log-tf": "1 + log tf, with no idf",
}
Counts = Mapping[str, Mapping[str, Number]]
"""For each document by its name, each term's count."""


def inverse_document_frequency(N: Num, df: Num, logarithm: Callable[[Num], Expr]) -> Expr:
    return logarithm(N / df)


def term_frequency(count: Num, size: Num, weighting: str, logarithm: Callable[[Num], Expr]) -> Num:
    """A term's count in a document of `size` tokens, scaled as one of the `WEIGHTINGS` has it."""
    if not count or weighting == "raw":
        return count
    if weighting == "relative":
        return count / size
    return logarithm(1 + count) if weighting == "log1p" else 1 + logarithm(count)


def _settled(weighting: str | None, base: str | None, offered: Sequence[str]) -> tuple[str, str]:
    """The weighting and the base. Courses differ on both, so neither is assumed."""
    if weighting is None:
        choices = (Choice(WEIGHTINGS[name], "weighting", name) for name in offered)
        raise Question("courses weight a term in several ways. Which is yours?", *choices)
    if weighting not in offered:
        raise InputError(f"choose a weighting from {', '.join(offered)}")
    if base is None and weighting != "counts":
        choices = (Choice(f"Base {name}", "base", name) for name in LOGARITHMS)
        raise Question("the weights depend on the base of the logarithm. Which is yours?", *choices)
    if base is not None and str(base) not in LOGARITHMS:
        raise InputError(f"choose a base from {', '.join(LOGARITHMS)}")
    return weighting, str(base or "10")


def _conventions(weighting: str, base: str, is_idf_given: bool = False) -> tuple[str, ...]:
    if weighting == "counts":
        return ("the figures are used as they stand, with no idf",)
    counted = "each idf is taken as 1" if weighting == "log-tf" else "idf = log(N/df)"
    idf = "idf as given" if is_idf_given else counted
    return f"weight = {WEIGHTINGS[weighting]}", idf, f"logarithms to base {base}"


@dataclass(frozen=True, kw_only=True, repr=False)
class TermWeight(Result):
    """One term's `idf`, and its `weight` in one document."""

    idf: Quantity
    weight: Quantity


@recorded
def term_weight(
    tf: int,
    N: int,
    df: int,
    *,
    weighting: str | None = None,
    base: str | None = None,
    size: int | None = None,
) -> TermWeight:
    """The tf-idf weight of a term that a document has `tf` times, if `df` of the `N` documents have it.

    `size` is the document's length in tokens, for the weighting "relative".

    >>> term_weight(5, 100, 10, weighting="log", base="10").weight
    weight ≈ 1.6990
    """
    if whole(df, "df", 1) > whole(N, "N", 1):
        raise InputError(f"df counts documents, so it cannot be more than N, which is {N}")
    if size is not None and weighting not in (None, "relative"):
        raise InputError("only the weighting “relative” uses the document's length")
    if size is not None and whole(size, "the length", 1) < whole(tf, "tf"):
        raise InputError("the document's length cannot be less than tf")
    if size is None and weighting == "relative":
        raise InputError("the weighting “relative” needs the document's length")
    weighting, base = _settled(
        "relative" if size else weighting, base, ["relative"] if size else ["raw", "log", "log1p"]
    )
    idf = inverse_document_frequency(given("N", N), given(r"\mathrm{df}", df), LOGARITHMS[base]).named(
        r"\mathrm{idf}", "The fewer documents have the term, the more it tells", decimal=True
    )
    count, tokens = given(r"\mathrm{tf}", whole(tf, "tf")), given(r"\text{length}", size or 1)
    scaled = term_frequency(count, tokens, weighting, LOGARITHMS[base])
    weight = (scaled * idf).named(
        r"\text{weight}", "Multiply by how much this document uses it", decimal=True
    )
    return TermWeight(parts=(weight,), conventions=_conventions(weighting, base), idf=idf, weight=weight)


def count_terms(
    documents: Sequence[Sequence[str]], names: Sequence[str] | None = None
) -> dict[str, dict[str, int]]:
    """The counts of the words in each document. Without `names`, they are called d1, d2 and so on."""
    names = names or [f"d{i + 1}" for i in range(len(documents))]
    if len(set(names)) != len(documents) or len(names) != len(documents):
        raise InputError(f"there are {len(documents)} documents, and each needs one name of its own")
    return {name: dict(Counter(words)) for name, words in zip(names, documents, strict=True)}


@dataclass(frozen=True, kw_only=True, repr=False)
class Weights(Result):
    """Each document's vector of weights by its name, the `terms` in their order, and each term's `idf`."""

    vectors: dict[str, tuple[Quantity, ...]]
    terms: tuple[str, ...]
    idf: dict[str, Quantity]


def _by_term(vectors: Mapping[str, Sequence[Number]], terms: Sequence[str], caption: str) -> Table:
    return Table(["", *vectors], [*zip(terms, *vectors.values(), strict=True)], caption)


def _idf(term: str, counts: Counts, base: str) -> Quantity:
    df = sum(1 for document in counts.values() if positive(document.get(term, 0), "a count", zero=True))
    name = applied(r"\mathrm{idf}", [term])
    if not df:
        return given(name, 0, "No document has this term, so it cannot tell them apart")
    idf = inverse_document_frequency(
        given("N", len(counts)), given(applied(r"\mathrm{df}", [term]), df), LOGARITHMS[base]
    )
    return idf.named(
        name, "A term's idf is high if few documents have it. Terms with one df share one idf", decimal=True
    )


def _given_idf(term: str, idfs: Mapping[str, Number]) -> Quantity:
    if term not in idfs:
        raise InputError(f"no idf is given for “{term}”")
    return given(applied(r"\mathrm{idf}", [term]), idfs[term])


@recorded
def tf_idf(
    counts: Counts,
    query: Mapping[str, int] | None = None,
    *,
    weighting: str | None = None,
    base: str | None = None,
    idfs: Mapping[str, Number] | None = None,
) -> Weights:
    """Weight each document's counts, and a query's by the same idf. The query's vector is called "query".

    Args:
        counts: For each document by its name, each term's count.
        weighting: One of "counts", "raw", "log", "log1p", "relative" and "log-tf". If none, you are asked.
        base: That of the logarithms: "10", "2" or "e". If none is given, you are asked.
        idfs: Each term's idf, if the question gives them. Otherwise they are found from the counts.
    """
    everything: Counts = {**counts, QUERY: query} if query else counts
    terms = tuple(dict.fromkeys(term for document in everything.values() for term in document))
    if not 1 <= len(terms) * len(counts) <= MAX_CELLS:
        raise InputError(f"the number of documents, times that of their terms, must be 1 to {MAX_CELLS:,}")
    offered = [name for name in WEIGHTINGS if not (idfs and name in ("counts", "log-tf"))]
    weighting, base = _settled(weighting, base, offered)
    tf = {
        name: tuple(
            given(applied(r"\mathrm{tf}", [f"{term}, {name}"]), document.get(term, 0)) for term in terms
        )
        for name, document in everything.items()
    }
    if weighting == "counts":
        table = _by_term(tf, terms, "The vectors, each set out as a column")
        return Weights(
            parts=(table,), conventions=_conventions(weighting, base), vectors=tf, terms=terms, idf={}
        )
    used = dict.fromkeys(terms, 1) if weighting == "log-tf" else idfs
    if not used and any(name.casefold() in ("q", QUERY) for name in counts):
        raise InputError(
            "a query would be counted in N and df: give it apart. If it is a document, rename it"
        )
    idf = {term: _given_idf(term, used) if used else _idf(term, counts, base) for term in terms}

    def weighted(name: str) -> tuple[Quantity, ...]:
        size = given(applied(r"\text{length}", [name]), sum(count.value for count in tf[name]))
        scaled = (term_frequency(count, size, weighting, LOGARITHMS[base]) for count in tf[name])
        return tuple(
            (each * idf[term]).named(
                applied(r"\text{weight}", [f"{term}, {name}"]), "For example", decimal=True
            )
            for term, each in zip(terms, scaled, strict=True)
        )

    vectors = {name: weighted(name) for name in everything}
    one_of_each = {figure.number: figure for figure in reversed(idf.values())}
    example = max(
        (weight for vector in vectors.values() for weight in vector), key=lambda weight: weight.number
    )
    return Weights(
        title="tf-idf",
        parts=(
            _by_term(tf, terms, "The counts, tf"),
            *(() if used else sorted(one_of_each.values())),
            example,
            _by_term({"idf": list(idf.values()), **vectors}, terms, "Each term's idf, and the weights"),
        ),
        conventions=_conventions(weighting, base, is_idf_given=bool(idfs)),
        vectors=vectors,
        terms=terms,
        idf=idf,
    )
