"""Classifying a document by which class's language model explains it best."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain

from worked.errors import InputError
from worked.formulas import evaluation, smoothing
from worked.lm.counting import count
from worked.lm.counts import Words, tokens_of
from worked.lm.level import Level
from worked.lm.methods.interpolation import Interpolation
from worked.lm.notation import is_one
from worked.lm.tally import Gram
from worked.text import START, Reading
from worked.working import (
    Math,
    Num,
    Number,
    Quantity,
    Result,
    Table,
    applied,
    between,
    given,
    positive,
    product,
    quoted,
    rational,
    recorded,
    symbol,
    total,
    whole,
)


def _of_class(name: str, label: str) -> Math:
    """A symbol with the class's name put in for its `{}`."""
    words = quoted(label)
    return Math(name.replace("|", r"\mid").format(words.tex), name.format(words.text))


@dataclass(frozen=True, repr=False)
class _ClassModel(Interpolation):
    """One class's bigrams, mixed with its bag of words. The bag is smoothed by add-α, as in naive Bayes."""

    alpha: Number
    label: str

    def factor(self, word: str, history: Gram) -> Quantity:
        """Unlike `prob`, this takes a word outside the vocabulary for a history that was never seen."""
        return self._p(word, history if self._weight(self._level(history)) else ())

    def _name(self, gram: Gram) -> Math:
        return applied("P", gram[-1:], [", ".join((*gram[:-1], self.label))])

    def rule(self, level: Level) -> Num:
        if level.n > 1:
            return super().rule(level)
        return level.step(smoothing.add_alpha, level.count, level.history, self.alpha, level.V)


@dataclass(frozen=True, kw_only=True, repr=False)
class Classification(Result):
    """A document W, judged against each class c.

    Attributes:
        factors: The probability of each word of W in its place, by class.
        joint: P(c, W), the prior times those factors.
        posterior: P(c | W).
        best: The most probable class, or None if two or more tie.
    """

    factors: Mapping[str, tuple[Quantity, ...]]
    joint: Mapping[str, Quantity]
    posterior: Mapping[str, Quantity]
    best: str | None

    def table(self) -> Table:
        """The classes at a glance."""
        rows = [[label, joint, self.posterior[label]] for label, joint in self.joint.items()]
        marked = {(i, 0) for i, label in enumerate(self.joint) if label == self.best}
        return Table(["Class c", symbol("P(c, W)"), symbol(r"P(c \mid W)")], rows, digits=4, marked=marked)


def _by_bayes_rule(
    priors: Mapping[str, Quantity], factors: Mapping[str, tuple[Quantity, ...]]
) -> Classification:
    """Each class's joint probability and posterior, from its prior and its factors."""
    why = "The prior, times a factor for each word"
    joint = {c: product([priors[c], *factors[c]]).named(_of_class("P({}, W)", c), why) for c in factors}
    evidence = total(joint.values()).named("P(W)", "Add over the classes")
    if evidence == 0:
        raise InputError(
            "every class gives this document probability 0: use an α above 0, and a weight λ below 1"
        )
    posterior = {
        c: evaluation.posterior.step(p, evidence, name=_of_class("P({} | W)", c)) for c, p in joint.items()
    }
    leaders = [c for c, p in joint.items() if p == max(joint.values())]
    return Classification(
        title="Naive Bayes",
        parts=(*joint.values(), *posterior.values()),
        factors=factors,
        joint=joint,
        posterior=posterior,
        best=leaders[0] if len(leaders) == 1 else None,
    )


def _known_words(document: Words, listed: Collection[str]) -> tuple[list[str], tuple[str, ...]]:
    """The document's words that a table has, and a warning of any others."""
    if not (words := tokens_of(document, Reading())):
        raise InputError("the document is empty: it has no words")
    new = dict.fromkeys(word for word in words if word not in listed)
    flaws = (f"Passed over, since the table lacks them: {', '.join(new)}.",) if new else ()
    return [word for word in words if word in listed], flaws


def _stated(name: Math, p: Number) -> Quantity:
    between(p, name.text, ends=True)
    return given(name, p)


def _given_priors(priors: Mapping[str, Number], classes: Collection[str]) -> dict[str, Quantity]:
    """Each class's prior. One may be left out, since they sum to 1."""
    if others := [name for name in priors if name not in classes]:
        raise InputError(f"“{others[0]}” has a prior, but is no class: the classes are {', '.join(classes)}")
    found = {c: _stated(_of_class("P({})", c), p) for c, p in priors.items()}
    summed, lacking = sum(map(rational, priors.values())), [c for c in classes if c not in priors]
    if len(lacking) == 1 and summed <= 1:
        found[lacking[0]] = (1 - total(found.values())).named(
            _of_class("P({})", lacking[0]), "The priors sum to 1"
        )
    elif lacking or not is_one(summed):
        raise InputError("give a prior for each class, and let them sum to 1")
    return found


@recorded
def classify_given(
    likelihoods: Mapping[str, Mapping[str, Number]],
    document: Words,
    priors: Mapping[str, Number] | None = None,
) -> Classification:
    """Naive Bayes from each class's P(w | c), as a question gives them. With no `priors`, they are equal.

    >>> classify_given({"pos": {"fun": 0.3}, "neg": {"fun": 0.1}}, "Fun!").posterior["pos"].exact
    Fraction(3, 4)
    """
    tables = {c: {word.lower(): p for word, p in row.items()} for c, row in likelihoods.items()}
    words, flaws = _known_words(document, {word for row in tables.values() for word in row})
    if lacking := [f"P({w} | {c})" for c, row in tables.items() for w in words if w not in row]:
        raise InputError(f"this needs {lacking[0]}, which was not given")
    factors = {c: tuple(_stated(applied("P", [w], [c]), row[w]) for w in words) for c, row in tables.items()}
    equal = dict.fromkeys(tables, Fraction(1, len(tables)))
    found = _by_bayes_rule(_given_priors(priors or equal, tables), factors)
    return replace(found, flaws=flaws)


@recorded
def classify_counts(
    counts: Mapping[str, Mapping[str, int]],
    document: Words,
    priors: Mapping[str, Number],
    alpha: Number = 1,
    *,
    totals: Mapping[str, int] | None = None,
    V: int | None = None,
) -> Classification:
    """Naive Bayes from each word's count in each class. `totals` and `V` are for a table of only some words.

    >>> classify_counts({"pos": {"fun": 3}, "neg": {"fun": 1, "dull": 4}}, "fun", {"pos": 0.5}).best
    'pos'
    """
    tables = {c: {word.lower(): n for word, n in row.items()} for c, row in counts.items()}
    listed = {word for row in tables.values() for word in row}
    words, flaws = _known_words(document, listed)
    size = given("V", whole(V or len(listed), "V", least=len(listed)))
    positive(alpha, "α", zero=True)
    factors = {}
    for c, row in tables.items():
        in_all = whole(
            (totals or {}).get(c, sum(row.values())), f"the total of {c}", least=max(1, sum(row.values()))
        )
        if alpha and V is None and in_all > sum(row.values()):
            raise InputError("the table has only some of the words, so this needs the vocabulary size V")
        N = given(_of_class("N({})", c), in_all)
        seen = {w: given(applied("C", [w], [c]), row.get(w, 0)) for w in words}
        factors[c] = tuple(
            smoothing.add_alpha.step(seen[w], N, alpha, size, name=applied("P", [w], [c])) for w in words
        )
    return replace(_by_bayes_rule(_given_priors(priors, tables), factors), flaws=flaws)


class NaiveBayes:
    """A classifier in which each word depends on the class and, with weight λ, on the word before it.

    P(w | h, c) = λ f(w | h, c) + (1 − λ) P(w | c), so λ = 0 is ordinary multinomial naive Bayes. As there,
    the end of a document is not predicted, and a word that no class has seen is passed over.

    Args:
        documents: Each class's training documents. A document is a text, or a list of tokens.
        weight: λ, the weight on the bigrams.
        alpha: What add-α smoothing adds to each word's count in each class. With 0 there is no smoothing.
        priors: Each class's P(c), if that is not its share of the documents.
        binary: Count a word once in each document, however often it occurs there.
        bernoulli: Give every word of the vocabulary a factor, for being in the document or for being absent.
        V: A vocabulary size to use in place of the true one.
        tokenized: Split at white space only, keeping case and punctuation.
    """

    def __init__(
        self,
        documents: Mapping[str, Iterable[Words]],
        weight: Number = 0,
        alpha: Number = 1,
        *,
        priors: Mapping[str, Number] | None = None,
        binary: bool = False,
        bernoulli: bool = False,
        V: int | None = None,
        tokenized: bool = False,
    ) -> None:
        self.documents = _by_class(documents)
        self.alpha, self.binary, self.priors = alpha, binary or bernoulli, priors
        self.bernoulli, self.V = bernoulli, V
        self._priors = _given_priors(priors, self.documents) if priors else {}
        self.weight = between(weight, "the weight λ", ends=True)
        positive(alpha, "α", zero=True)
        if bernoulli and V:
            raise InputError("Bernoulli's model has a factor for each word that it has seen, and takes no V")
        if self.binary and self.weight:
            raise InputError("binary naive Bayes drops repeated words, so it has no bigrams: leave λ at 0")
        options = {"priors": priors, "binary": binary, "bernoulli": bernoulli, "V": V, "tokenized": tokenized}
        chosen = [f"{name}={value!r}" for name, value in options.items() if value]
        self._settings = ", ".join([f"weight={weight!r}", f"alpha={alpha!r}", *chosen])
        as_text = all(isinstance(item, str) for items in self.documents.values() for item in items)
        self._reading = Reading(tokenized=tokenized or not as_text)
        texts = {
            label: [sentence for item in items for sentence in self._sentences(item)]
            for label, items in self.documents.items()
        }
        for label in (label for label, text in texts.items() if not text):
            raise InputError(f"the documents of the class “{label}” have no words")
        self._vocabulary = {word for text in texts.values() for sentence in text for word in sentence}
        self._models = {
            label: _ClassModel(
                count(list(map(list, text)), end=False, vocabulary=[*self._vocabulary], V=V),
                weight,
                alpha,
                label,
            )
            for label, text in texts.items()
        }

    def __repr__(self) -> str:
        return f"NaiveBayes({self.documents!r}, {self._settings})"

    def prior(self, label: str) -> Quantity:
        """P(c): the class's share of the training documents, unless the priors were given."""
        if self._priors:
            return self._priors[self._known(label)]
        size = given(_of_class("D({})", label), len(self.documents[self._known(label)]))
        everything = given("D", sum(map(len, self.documents.values())))
        why = "The class's share of the training documents"
        return smoothing.relative_frequency.step(size, everything, name=_of_class("P({})", label), why=why)

    def prob(self, word: str, given: Words = (), *, label: str) -> Quantity:
        """P(word | given, label), with its working. With no history, the class's bag of words."""
        words = tokens_of(word, self._reading)
        if len(words) != 1 or words[0] not in self._vocabulary:
            raise InputError(f"expected one word of the training documents, not {word!r}")
        return self._models[self._known(label)].factor(words[0], tokens_of(given, self._reading)[-1:])

    @recorded
    def classify(self, document: Words) -> Classification:
        """Each class's probability given the document, by Bayes' rule."""
        if not (sentences := self._sentences(document)):
            raise InputError("the document is empty: it has no words")
        pairs = [pair for words in sentences for pair in zip((START, *words), words, strict=False)]
        new = dict.fromkeys(word for _, word in pairs if word not in self._vocabulary)
        factors = {
            label: tuple(model.factor(word, (before,)) for before, word in pairs if word not in new)
            for label, model in self._models.items()
        }
        variant = ", binary" if self.binary else " with bigrams" if self.weight else ""
        if self.bernoulli:
            variant, present = ", Bernoulli", {word for _, word in pairs}
            factors = {
                c: tuple(self._presence(w, c, w in present) for w in sorted(self._vocabulary))
                for c in factors
            }
        return replace(
            _by_bayes_rule({label: self.prior(label) for label in factors}, factors),
            title=f"Naive Bayes{variant}",
            conventions=(
                "the end is not predicted",
                f"V = {self.V or len(self._vocabulary):,}, shared by the classes",
            ),
            flaws=tuple(self._flaws(new)),
        )

    def _flaws(self, new_words: Collection[str]) -> Iterator[str]:
        if self.V and len(self._vocabulary) > self.V:
            yield f"V = {self.V} is less than the {len(self._vocabulary)} words of the training documents."
        if new_words:
            yield f"Passed over, since no class has seen them: {', '.join(new_words)}."

    def _presence(self, word: str, label: str, is_present: bool) -> Quantity:
        """The probability that a document of a class has a word, or that it lacks it."""
        having = given(applied("D", [word], [label]), self._models[label].counts[[word]])
        documents = given(_of_class("D({})", label), len(self.documents[label]))
        why = "The share of the class's documents that have the word, smoothed over 2 outcomes"
        p = smoothing.add_alpha.step(
            having, documents, self.alpha, given("", 2), name=applied("P", [word], [label]), why=why
        )
        return p if is_present else (1 - p).named(applied("P", ["no", word], [label]), "The word is absent")

    def _sentences(self, document: Words) -> Sequence[Gram]:
        """A document's sentences. One with no words, such as a lone smiley, has none."""
        if not tokens_of(document, self._reading):
            return []
        if isinstance(document, str):
            sentences = replace(self._reading, format="text").read(document).sentences
        else:
            sentences = (tokens_of(document, self._reading),)
        return [tuple(dict.fromkeys(chain(*sentences)))] if self.binary else sentences

    def _known(self, label: str) -> str:
        if label not in self.documents:
            raise InputError(f"{label!r} is not a class; choose from {', '.join(self.documents)}")
        return label


def _by_class(documents: Mapping[str, Iterable[Words]]) -> dict[str, list[Words]]:
    if not isinstance(documents, Mapping) or len(documents) < 2:
        raise InputError("give a dictionary of two or more classes, each with a list of its documents")
    listed = {label: [] if isinstance(items, str) else list(items) for label, items in documents.items()}
    for label, items in listed.items():
        if not isinstance(label, str):
            raise InputError(f"a class is named by a string, not {label!r}")
        if not items:
            raise InputError(f"the class “{label}” needs a list of one or more documents")
    return listed
