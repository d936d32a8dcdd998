"""The tool for naive Bayes."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Annotated, Any

from worked import lm
from worked.engine.tools import Field, FieldError, Option, Paste, TextBox, Work, errors_in, tool
from worked.engine.tools.fields import counted, literal, number, probability, typed
from worked.errors import Choice, InputError, Question
from worked.text import Reading
from worked.topics.ngrams.reading.given import cells_of
from worked.topics.ngrams.reading.likelihoods import (
    has_probabilities,
    read_likelihoods,
    read_priors,
)
from worked.topics.ngrams.reading.training import Training, read_training
from worked.topics.ngrams.reading.word_counts import ClassCounts, Layout
from worked.working import Call, Number, positive

MAX_CLASSES = 10  # on a page


def _preview(text: str, read: object, **_: Any) -> dict[str, Any] | None:
    """A row for each document, with its class; or the table of probabilities."""
    if isinstance(read, Training):
        cells = [[name, document] for name, texts in read.classes.items() for document in texts]
        return {"cells": cells, "is_data": True}
    return {"cells": cells} if has_probabilities(text) and (cells := cells_of(text, None)) else None


def _alpha(text: str) -> Number:
    positive(alpha := number(text), "this", zero=True)
    return alpha


_SETTINGS = (
    Field(
        "The first line is",
        name="heading",
        read="yes".__eq__,
        choices={"yes": "A heading", "no": "A document"},
    ),
    Field("The class comes", name="class_in", choices={"first": "First in a line", "last": "Last in a line"}),
    Field("A table's classes are its", name="classes_in", choices={"columns": "Columns", "rows": "Rows"}),
    Field("The column of the documents", name="column"),
    Field(
        "Total and Documents are", name="margins", read="yes".__eq__, choices={"yes": "Sizes", "no": "Words"}
    ),
)
_DOCUMENTS = Field(
    "Training documents",
    "spam: win a prize now\nspam: a prize for you\nham: lunch for you now",
    about="One per line: its class, a colon, then its words. Or a table of each word's probability by class.",
    paste=Paste(_preview, _SETTINGS),
    box=TextBox(rows=4, limit=10_000, if_too_long="Use worked classify"),
    option=Option(positional="TRAINING", file="training.txt"),
)
_DOCUMENT = Field(
    "Document to classify",
    "a prize now",
    box=TextBox(rows=1, limit=500),
    option=Option(positional="DOCUMENT"),
)
_WEIGHT = Field(
    "λ, on the bigrams",
    read=probability,
    about="0 is naive Bayes.",
    symbol="λ",
    group="Model",
    option=Option(["--weight", "--lambda"]),
)
_ALPHA = Field("α, added to each count", read=_alpha, about="0 is no smoothing.", symbol="α", group="Model")
_PRIORS = Field(
    "Priors, if they are given",
    about="As P(spam) = 0.4, or the word equal.",
    group="Model",
    box=TextBox(rows=1, limit=500),
)
_BINARY = Field("A word counts", choices={"no": "Each time", "yes": "Once in a document"}, group="Model")
_BERNOULLI = Field(
    "An absent word has",
    choices={"no": "No factor", "yes": "A factor, as in Bernoulli's model"},
    group="Model",
)
_V = Field(
    "Vocabulary size, V", read=counted(1), about="If the question gives it.", symbol="V", group="Model"
)


@tool("classify", examples=['worked classify training.csv "a prize now" --alpha 0.5'])
def classify(
    work: Work,
    documents: Annotated[str, _DOCUMENTS],
    document: Annotated[str, _DOCUMENT],
    weight: Annotated[Number, _WEIGHT] = 0,
    alpha: Annotated[Number, _ALPHA] = 1,
    binary: Annotated[bool, _BINARY] = False,
    bernoulli: Annotated[bool, _BERNOULLI] = False,
    priors: Annotated[str | None, _PRIORS] = None,
    V: Annotated[int | None, _V] = None,
) -> None:
    """Classify a document by naive Bayes, with every step shown.

    Name a file that has a class and a training document on each line, then give the document in quotes.
    """
    options = {"weight": weight, "binary": binary, "bernoulli": bernoulli, "V": V}
    settings = {name: value for name, value in options.items() if value}
    if not has_probabilities(documents):
        result = _from_documents(work, documents, document, priors, settings | {"alpha": alpha})
    elif settings or alpha not in (0, 1):
        raise FieldError(
            "documents", "these probabilities are used as they stand: leave the model's settings alone"
        )
    else:
        result = _from_probabilities(work, documents, document, priors)
    work.answer(*result.posterior.values(), *result.joint.values())
    work.remarks.append(f"The class is “{result.best}”." if result.best else "The best classes tie.")
    work.warn(*result.flaws)
    work.data |= {"best": result.best, "posterior": dict(result.posterior)}


def _chosen(work: Work, *names: str) -> dict[str, Any]:
    """The settings of these names that were chosen. Any other is for the other kind of input."""
    chosen = work.settings("documents")
    for field in (field for field in _SETTINGS if field.name in chosen.keys() - names):
        work.note(f"Not needed here: the setting “{field.label}”.")
    return {name: chosen[name] for name in names if name in chosen}


def _from_documents(
    work: Work, text: str, document: str, priors: str | None, settings: dict[str, Any]
) -> lm.Classification:
    layout = Layout(**work.settings("documents"))
    work.read["documents"] = training = read_training(text, Reading().words(document), layout)
    work.at_most(len(training.classes), MAX_CLASSES, "classes")
    if isinstance(training, ClassCounts):
        return _from_counts(work, training, document, priors, settings)
    classes = {name: list(texts) for name, texts in training.classes.items()}
    if priors:
        settings = settings | {"priors": _priors(priors, classes)}
    model = work.let("classifier", lm.NaiveBayes, classes, **settings)
    with errors_in("document"):
        return work.show(model.classify, document)


def _from_counts(
    work: Work, table: ClassCounts, document: str, priors: str | None, settings: dict[str, Any]
) -> lm.Classification:
    if settings.keys() - {"alpha", "V"}:
        raise InputError(
            "a table of each class's counts has no bigrams and no documents: use plain naive Bayes"
        )
    if priors and table.documents:
        raise FieldError("priors", "the table's numbers of documents give the priors: keep one or the other")
    everything = sum(table.documents.values()) or 1
    shares: dict[str, Number] = {c: f"{n}/{everything}" for c, n in table.documents.items()}
    if table.tokens:
        settings = settings | {"totals": table.tokens}
    return work.show(
        lm.classify_counts, table.classes, document, shares or _priors(priors, table.classes), **settings
    )


def _from_probabilities(work: Work, text: str, document: str, priors: str | None) -> lm.Classification:
    table = read_likelihoods(text, Reading().words(document), **_chosen(work, "classes_in"))
    work.read["documents"] = table
    work.at_most(len(table.classes), MAX_CLASSES, "classes")
    if priors and table.priors:
        raise FieldError("priors", "the table has priors too: keep one or the other")
    likelihoods = {c: {word: literal(p) for word, p in row.items()} for c, row in table.classes.items()}
    stated = {c: literal(p) for c, p in table.priors.items()} or _priors(priors, table.classes)
    return work.show(lm.classify_given, likelihoods, document, stated)


def _priors(text: str | None, classes: Collection[str]) -> dict[str, Number]:
    """The priors that were typed, where there are no documents to count or those are not to be used."""
    if not text:
        raise Question(
            "the classes' priors are not given. If the question has them, give them as Priors",
            Choice("The classes are equally likely", "priors", "equal"),
        )
    if text.strip().lower() == "equal":
        return dict.fromkeys(classes, literal(Fraction(1, len(classes))))
    with errors_in("priors"):
        return {name: literal(p) for name, p in read_priors(text).items()}


@classify.links_from(lm.NaiveBayes.classify)
def _form_of(call: Call) -> Mapping[str, Any]:
    model, document = call.arguments["self"], call.arguments["document"]
    rows = [f"{label}: {typed(text)}" for label, texts in model.documents.items() for text in texts]
    settings: dict[str, Any] = {"weight": model.weight, "alpha": model.alpha, "binary": model.binary or None}
    settings |= {"bernoulli": model.bernoulli or None, "V": model.V}
    settings["priors"] = ", ".join(f"P({name}) = {typed(p)}" for name, p in (model.priors or {}).items())
    return {"documents": "\n".join(rows), "document": document, **settings}
