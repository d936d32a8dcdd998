"""Which word was meant? The noisy channel weighs how likely each is against how likely the slip is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from worked.errors import InputError
from worked.formulas.evaluation import posterior
from worked.topics.edit_distance.distance import edit_distance
from worked.working import (
    Math,
    Number,
    Quantity,
    Result,
    Table,
    applied,
    between,
    given,
    product,
    recorded,
    total,
)

MAX_CANDIDATES = 50
MAX_LETTERS = 40


@dataclass(frozen=True, kw_only=True, repr=False)
class Correction(Result):
    """The `best` candidates (several, in a tie), and each one's score and probability, from the best down."""

    best: tuple[str, ...]
    scores: dict[str, Quantity]
    probabilities: dict[str, Quantity]
    table: Table


def _slips(word: str, typed: str) -> str:
    """The fewest edits that turn a word into what was typed, in words."""
    edits = edit_distance(list(word), list(typed), substitute=1, transpose=1).edits
    words = {"insert": "{new} added", "delete": "{old} left out"}
    slips = [
        words.get(edit.kind, "{new} for {old}").format(old="".join(edit.old), new="".join(edit.new))
        for edit in edits
        if edit.kind != "keep"
    ]
    return ", ".join(slips) or "none"


def _score(word: str, factors: Sequence[Number]) -> Quantity:
    if len(factors) < 2:
        raise InputError(f"“{word}” needs two probabilities: that of the slip, and that of the word itself")
    for factor in factors:
        between(factor, f"each probability for “{word}”", ends=True)
    score: Quantity = product([given("", factor) for factor in factors]).named(
        applied(r"\mathrm{score}", [word]), "Multiply the slip's probability by the word's", decimal=True
    )
    return score


@recorded
def noisy_channel(typed: str, candidates: Mapping[str, Sequence[Number]]) -> Correction:
    """Rank the words that may have been meant by a misspelling.

    Args:
        typed: The misspelling.
        candidates: For each word, P(typed | word) and P(word). Any further factors are multiplied in too.

    >>> noisy_channel("thew", {"the": [0.000007, 0.02], "thaw": [0.001, 0.0000007]}).best
    ('the',)
    """
    if not 1 <= len(candidates) <= MAX_CANDIDATES or max(map(len, [typed, *candidates])) > MAX_LETTERS:
        raise InputError(f"give 1 to {MAX_CANDIDATES} candidates, and words of at most {MAX_LETTERS} letters")
    scores = {word: _score(word, factors) for word, factors in candidates.items()}
    evidence = total(scores.values()).named(r"\text{total}", "Add the scores", decimal=True)
    if not evidence:
        raise InputError("every candidate has a probability of 0, so none is the best")
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    why = "By Bayes' rule, a candidate's probability is its share of the total"
    shares = {
        word: posterior(scores[word], evidence).named(applied("P", [word], [typed]), why, decimal=True)
        for word in ranked
    }
    best = tuple(word for word in ranked if scores[word] == scores[ranked[0]])
    table = Table(
        ["candidate", "slip", Math("", "score"), Math("", "probability")],
        [[word, _slips(word, typed), scores[word], shares[word]] for word in ranked],
        marked=[(i, 3) for i in range(len(best))],
    )
    return Correction(
        title=f"What was meant by “{typed}”?",
        parts=(*scores.values(), evidence, *shares.values(), table),
        conventions=("only these candidates are considered",),
        best=best,
        scores={word: scores[word] for word in ranked},
        probabilities=shares,
        table=table,
    )
