"""Viterbi and the forward algorithm: one trellis, which keeps the best path or adds up all of them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from worked.errors import InputError
from worked.text.spellings import spelt_as_in, words_of
from worked.topics.hmm.model import END, HMM, START
from worked.working import (
    Expr,
    Math,
    Note,
    Quantity,
    Result,
    applied,
    log,
    log2,
    log10,
    maximum,
    product,
    quoted,
    recorded,
    total,
)
from worked.working.chart_answers import ChartAnswer, GridAnswer, PathAnswer
from worked.working.chart_views import ChartView, value_only
from worked.working.charts import Chart, Place

MAX_WORDS = 100
MAX_CANDIDATES = 50_000  # words × tags × tags
LOGARITHMS = {"2": log2, "e": log, "10": log10}
Combine = Callable[[Sequence[Expr]], Expr]


def greatest(candidates: Sequence[Expr]) -> Expr:
    best: Expr = maximum(*candidates)
    return best


def fill(v: Chart, model: HMM, words: Sequence[str], combine: Combine, times: Combine) -> Expr:
    """Fill in v[tag, t] for each word, and combine the last column.

    Viterbi combines by `greatest`, and the forward algorithm by `total`. `times` multiplies probabilities.
    """
    a, b = cache(model.transition), model.emission
    for tag in model.tags:
        v[tag, 1] = times([a(START, tag), b(tag, words[0])])
    for t, word in enumerate(words[1:], start=2):
        for tag in model.tags:
            emitted = b(tag, word)
            v[tag, t] = combine([times([v[before, t - 1], a(before, tag), emitted]) for before in model.tags])
    last = len(words)
    if model.end is None:
        return combine([v[tag, last] for tag in model.tags])
    return combine([times([v[tag, last], a(tag, END)]) for tag in model.tags])


def sentence_of(model: HMM, words: str | Sequence[str]) -> list[str]:
    """A sentence's words, each spelt as in the model if that differs only in case or in a stop after it."""
    typed = [word for word in words_of(words, model.words) if word not in (START, END)]
    if not 1 <= len(typed) <= MAX_WORDS:
        raise InputError(f"give a sentence of 1 to {MAX_WORDS} words")
    if len(typed) * len(model.tags) ** 2 > MAX_CANDIDATES:
        raise InputError(
            f"the number of words, times the square of the tags, may be at most {MAX_CANDIDATES:,}"
        )
    return [spelt_as_in(model.words, word, "emissions") for word in typed]


def _empty(title: str, letter: str, model: HMM, words: Sequence[str], *, logs: bool = False) -> Chart:
    def name(tag: str, t: int) -> Math:
        return applied(f"{letter}_{{{t}}}", [tag])

    return Chart(
        title,
        rows={tag: tag for tag in model.tags},
        columns=dict(enumerate(words, start=1)),
        name=name,
        tie_rule="the tag nearest the top is taken",
        decimal=logs or not model.has_fractions,
        impossible=-math.inf if logs else 0,
    )


def _with_pointer(v: Chart, place: Place) -> str:
    return " ←".join([value_only(v, place), *(tag for tag, _ in v.back_pointers(place))])


def _conventions(model: HMM) -> tuple[str, ...]:
    ending = "no factor for the end" if model.end is None else "a last factor for the end of the sentence"
    return ending, "a probability that is not given is 0"


@dataclass(frozen=True, kw_only=True, repr=False)
class Tagging(Result):
    """The likeliest `path` of tags, its `probability` with the words, and the `chart`.

    The path is empty if no tags can give the words. `logarithm` is set if the chart is in logarithms.
    `places` are the path's in the chart, and `is_tied` says whether another path is as likely.
    """

    path: tuple[str, ...]
    probability: Quantity
    logarithm: Quantity | None
    chart: Chart
    places: Sequence[Place]
    is_tied: bool

    @property
    def answers(self) -> dict[str, ChartAnswer]:
        """What a student may be asked for, by name."""
        last_choice = (self.probability if self.logarithm is None else self.logarithm).args[0]
        tags = PathAnswer(self, "path", last_choice, lambda source, _: source[0], list(self.chart.rows))
        return {"Viterbi's trellis": GridAnswer(self), **({"The best tags": tags} if self.path else {})}


@recorded
def viterbi(
    model: HMM, words: str | Sequence[str], *, logs: str | None = None, every_cell: bool = False
) -> Tagging:
    """The likeliest tags for some words. With `logs` as "2", "e" or "10", the chart adds logarithms.

    >>> model = HMM({"N": 1}, {"N": {"V": 0.8, "N": 0.2}}, {"N": {"fish": 0.5}, "V": {"fish": 0.25}})
    >>> viterbi(model, "fish fish").path
    ('N', 'V')
    """
    if logs is not None and logs not in LOGARITHMS:
        raise InputError(f"logs must be '2', 'e' or '10', not {logs!r}")
    sentence = sentence_of(model, words)
    what = f"the log probability, to base {logs}," if logs else "the probability"
    v = _empty(f"Viterbi: {what} of the best path to each tag", "v", model, sentence, logs=bool(logs))
    best = fill(v, model, sentence, greatest, _adding_logs(v, logs) if logs else product)
    places = [] if best == v.impossible else v.path_to(v.sources(best.winners[0])[0])
    tags = tuple(tag for tag, _ in places)
    why = "The best path ends at the greatest of the last column"
    if logs:
        logarithm = best.named(rf"\log_{{{logs}}} P(\text{{best path}})", why, decimal=True)
        probability = _joint(model, sentence, tags or model.tags[:1] * len(sentence))
    else:
        logarithm, probability = None, best.named(r"P(\text{best path})", why, decimal=v.decimal)
    return Tagging(
        title="The likeliest tags",
        parts=(
            ChartView(v, places, _with_pointer, every_cell),
            *(figure.last_step for figure in (logarithm, probability) if figure is not None),
            *_account(v, best, tags),
        ),
        conventions=_conventions(model),
        flaws=model.flaws,
        path=tags,
        probability=probability,
        logarithm=logarithm,
        chart=v,
        places=places,
        is_tied=bool(places) and any(len(each) > 1 for each in (best.winners, *map(v.winners, places))),
    )


def _adding_logs(v: Chart, base: str) -> Combine:
    """Multiplication, in a chart of logarithms: add the logarithm of each factor that is not yet one."""

    def logarithm(factor: Any) -> Expr:
        name = Math(rf"\log {factor.symbol.tex}", f"log {factor.symbol.text}")
        found: Expr = LOGARITHMS[base](factor).named(name, decimal=True)
        return found

    return lambda factors: total(f if v.sources(f) else logarithm(f) for f in factors)


def _account(v: Chart, best: Expr, tags: Sequence[str]) -> Iterator[Note]:
    if not tags:
        yield Note("Every path has a factor of 0, so no tags can give these words.")
        return
    if len(best.winners) > 1:
        yield Note(f"The last column has a tie, so another path is as good. Here {v.tie_rule}.")
    yield Note(f"Follow the back-pointers from there, and read them from the left: {' '.join(tags)}.")


@dataclass(frozen=True, kw_only=True, repr=False)
class Likelihood(Result):
    """The `total` probability of some words, over every path, and the `chart` that gives it."""

    total: Quantity
    chart: Chart

    @property
    def answers(self) -> dict[str, ChartAnswer]:
        """What a student may be asked for, by name."""
        return {"The forward trellis": GridAnswer(self)}


@recorded
def forward(model: HMM, words: str | Sequence[str], *, every_cell: bool = False) -> Likelihood:
    """The probability of some words, whatever their tags."""
    sentence = sentence_of(model, words)
    alpha = _empty("Forward: the probability of all paths to each tag", r"\alpha", model, sentence)
    why = "Every path ends somewhere in the last column, so add it up"
    whole = fill(alpha, model, sentence, total, product).named("P(W)", why, decimal=alpha.decimal)
    return Likelihood(
        title="The probability of the words",
        parts=(ChartView(alpha, every_cell=every_cell), whole.last_step),
        conventions=_conventions(model),
        flaws=model.flaws,
        total=whole,
        chart=alpha,
    )


def _joint(model: HMM, words: Sequence[str], tags: Sequence[str]) -> Quantity:
    factors = []
    for before, tag, word in zip([START, *tags], tags, words, strict=False):
        factors += [model.transition(before, tag), model.emission(tag, word)]
    if model.end is not None:
        factors.append(model.transition(tags[-1], END))
    path = quoted(" ".join(tags))
    name = Math(f"P(W, {path.tex})", f"P(W, {path.text})")
    why = "Multiply each tag's transition by its word's emission, all along the path"
    joint: Quantity = product(factors).named(name, why, decimal=not model.has_fractions)
    return joint


@recorded
def path_probability(model: HMM, words: str | Sequence[str], tags: str | Sequence[str]) -> Quantity:
    """The probability of some words together with these tags, each of which may be given as word/TAG."""
    sentence, path = sentence_of(model, words), words_of(tags, model.tags)
    if len(path) != len(sentence):
        raise InputError(f"give one tag for each of the {len(sentence)} words, not {len(path)}")
    path = [tag.removeprefix(f"{word}/") for word, tag in zip(sentence, path, strict=True)]
    return _joint(model, sentence, [spelt_as_in(model.tags, tag, "tags") for tag in path])
