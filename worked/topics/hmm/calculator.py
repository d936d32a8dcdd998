"""The tool for a hidden Markov model: Viterbi, the forward algorithm, and one given path."""

import math
import re
from fractions import Fraction
from typing import Annotated, Any

from worked.engine.tools import Field, FieldError, Option, TextBox, Work, errors_in, tool
from worked.engine.tools.charts import EVERY_CELL
from worked.engine.tools.fields import Paste, literal
from worked.engine.tools.keywords import chosen
from worked.engine.tools.pastes import GRID
from worked.errors import Choice, InputError, Question
from worked.lm import read_tagged
from worked.lm.tagged import TaggedText
from worked.topics.hmm.model import END, HMM, START, estimate
from worked.topics.hmm.tables import Pairs, read_by_tag, read_emissions, read_transitions, with_markers
from worked.topics.hmm.trellis import LOGARITHMS, forward, path_probability, sentence_of, viterbi

MAX_SHOWN = 1_500  # words × tags × tags, on a page
_TABLES, _TAGGED = {"given": ["tables"]}, {"given": ["tagged"]}
_GIVEN = Field("The question gives", choices={"tables": "Probabilities", "tagged": "Tagged sentences"})
_WORDS = Field(
    "Words", "fish sail home", option=Option(positional="WORDS", unquoted=True), box=TextBox(1, 2_000)
)
_SIDES = {"": "As the table shows", "rows": "At the side", "columns": "At the top"}


def _table(label: str, name: str, example: str, about: str) -> Field:
    box, option = TextBox(3, 10_000), Option(file=f"{name}.txt")
    return Field(label, example, name=name, about=about, when=_TABLES, paste=GRID, box=box, option=option)


def _by_tag(label: str, name: str, example: str, about: str, fold: str = "") -> Field:
    box, option = TextBox(1, 2_000), Option(file=f"{name}.txt")
    return Field(
        label, example, name=name, default=None, about=about, when=_TABLES, fold=fold, box=box, option=option
    )


def _side(label: str, name: str, table: str) -> Field:
    return Field(label, name=name, default=None, choices=_SIDES, when=_TABLES, describes=[table], fold=_RARE)


_RARE = "The end, and which way the tables run"
_MODEL = (
    _by_tag(
        "Start",
        "start",
        "N 0.6, V 0.4",
        "Or one tag, if the first is fixed. Or give the transitions a row for <s>.",
    ),
    _table(
        "Transitions", "transitions", "N V\nN 0.2 0.8\nV 0.7 0.3", "A table, or lines like P(V | N) = 0.8."
    ),
    _table(
        "Emissions",
        "emissions",
        "fish sail home\nN 0.3 0.2 0.5\nV 0.5 0.4 0.1",
        "Either way round. A blank is 0.",
    ),
    _by_tag(
        "End", "end", "", "Each tag's probability of ending the sentence, if your course has that.", _RARE
    ),
    Field("The end is called", name="end_name", default=None, when=_TABLES, fold=_RARE),
    _side("The earlier tag is", "earlier", "transitions"),
    _side("The emitting tag is", "emitters", "emissions"),
)


def _preview_tagged(text: str, read: object) -> dict[str, list[str]]:
    return {"sentences": [" ".join(map("/".join, pairs)) for pairs in read_tagged(text).sentences]}


_SENTENCES = Field(
    "Tagged sentences",
    "we/PRO fish/V\nfish/N sail/V home/N\nwe/PRO sail/V home/N",
    about="One a line, as word/TAG.",
    when=_TAGGED,
    paste=Paste(_preview_tagged),
    box=TextBox(4, 20_000),
    option=Option(file="tagged.txt"),
)
_ENDING = Field(
    "A factor for the end", choices={"": "Ask", "yes": "Yes", "no": "No"}, when=_TAGGED, remembered=True
)
_PATH = Field(
    "Tags to score",
    about="Optional: one path, with a tag for each word.",
    option=Option(["--path", "--tags"]),
)
_BASES = {"": "No", **{base: f"Yes, to base {base}" for base in LOGARITHMS}}
_LOGS = Field("Logarithms", choices=_BASES, about="The tables may hold them too.", remembered=True)
_EXAMPLES = [
    'worked hmm "fish sail" --start "N 0.6, V 0.4" --transitions moves.csv --emissions words.csv',
    'worked hmm "we fish" --tagged tagged.txt --ending no --path "PRO V"',
]


@tool("hmm", examples=_EXAMPLES)
def calculator(
    work: Work,
    words: Annotated[str, _WORDS],
    given: Annotated[str, _GIVEN],
    tables: Annotated[dict[str, Any], *_MODEL],
    tagged: Annotated[str, _SENTENCES],
    ending: Annotated[str | None, _ENDING] = None,
    tags: Annotated[str | None, _PATH] = None,
    logs: Annotated[str | None, _LOGS] = None,
    every_cell: Annotated[bool, EVERY_CELL] = False,
) -> None:
    """Tag words by Viterbi, and find their probability by forward.

    Give --start, --transitions and --emissions, each a file or text, or else --tagged sentences to count.
    The limits are 100 words and 50 tags, and 50,000 for the words times the square of the tags.
    """
    model = _counted(work, tagged, ending) if given == "tagged" else _given(work, tables, logs)
    with errors_in("words"):
        sentence = sentence_of(model, words)
        work.at_most(len(sentence) * len(model.tags) ** 2, MAX_SHOWN, "for words × tags × tags")
    work.show(model.tables, list(dict.fromkeys(sentence)))
    if tags:
        with errors_in("tags"):
            work.answer(path_probability=work.show(path_probability, model, words, tags))
    best = work.show(viterbi, model, words, **chosen(viterbi, logs=logs, every_cell=every_cell))
    everything = work.show(forward, model, words, **chosen(forward, every_cell=every_cell))
    work.answer(probability=best.probability, logarithm=best.logarithm, total=everything.total)
    work.data["path"] = list(best.path)
    pairs = " ".join(f"{word}/{tag}" for word, tag in zip(sentence, best.path, strict=False))
    work.remarks.append(f"The best path: {pairs}." if pairs else "No tags can give these words.")
    if not pairs and (silent := [tag for tag in model.tags if not model.emissions.get(tag)]):
        raise FieldError("emissions", f"no word is given for “{silent[0][:40]}”, and no path is possible")
    if best.is_tied:
        work.remarks.append("Another path is just as likely.")
    work.warn(*model.flaws)


def _check_ends(text: str, tagged: TaggedText) -> None:
    """Refuse sentences whose ends are in doubt, since each end changes the counts."""
    if re.search(r"/\w+ ?;[ \t]+\S", text):
        raise InputError(
            "a ; may end a sentence here. If it does, start a new line; if not, delete or tag it"
        )
    has_stops = {sentence[-1][0] in (".", "!", "?") for sentence in tagged.sentences}
    if len(has_stops) > 1 and (line := re.search(r"\w\S{0,40}/\w{1,40}(?=[ \t\r]*\n[ \t]*\S)", text)):
        raise InputError(
            f"some sentences end in a stop, but the line that ends “{line[0][:40]}” has none. "
            "Join it to the next or, if it is a whole sentence, put a blank line after it"
        )


def _counted(work: Work, text: str, ending: str | None) -> HMM:
    with errors_in("tagged"):
        work.read["tagged"] = tagged = work.let("tagged", read_tagged, text)
        _check_ends(text, tagged)
        if ending is None:
            raise Question(
                "courses differ on whether the end of a sentence has a probability of its own. Does yours?",
                Choice("Yes: a last factor, for </s>", "ending", "yes"),
                Choice("No factor for the end", "ending", "no"),
            )
        work.note(
            "Each probability is a count over a count: P(V | N) = C(N V) / C(N), and "
            "P(fish | N) = C(fish/N) / C(N). Words are lower-cased first."
        )
        return work.let("model", estimate, tagged, end=ending == "yes")


def _from_logarithms(tables: list[Pairs], logs: str | None) -> list[Pairs]:
    """The tables as probabilities. No probability is negative, so a negative figure shows logarithms."""
    certain = [pairs for pairs in tables if list(pairs.values()) == [1]]  # a tag that was given alone
    figures = [value for pairs in tables if pairs not in certain for value in pairs.values()]
    if min(figures, default=0) >= 0 or max(figures) > 0:
        return tables
    if logs is None:
        choices = (Choice(f"Base {base}", "logs", base) for base in LOGARITHMS)
        raise Question("these figures are negative, so they are logarithms. To which base?", *choices)
    base = math.e if logs == "e" else int(logs)
    return [
        pairs if pairs in certain else {pair: Fraction(repr(base ** float(x))) for pair, x in pairs.items()}
        for pairs in tables
    ]


def _rows(pairs: Pairs) -> dict[str, dict[str, Any]]:
    rows: dict[str, dict[str, Any]] = {}
    for (first, second), value in pairs.items():
        rows.setdefault(first, {})[second] = literal(value)
    return rows


def _check_case(emitted: Pairs) -> None:
    """Refuse a word that is spelt with a capital for some tags, and without one for others."""
    words = {word for _, word in emitted}
    for tag, word in emitted:
        if word.lower() in words and (tag, word.lower()) not in emitted:
            advice = f"spell them alike or, if they differ, give P({word.lower()} | {tag}) too"
            raise FieldError("emissions", f"are “{word}” and “{word.lower()}” one word? Please {advice}")


def _read_pairs(work: Work, texts: dict[str, Any], logs: str | None) -> tuple[Pairs, Pairs]:
    """The transitions, with those of the start and the end among them, and the emissions."""
    moves = work.read_by("transitions", read_transitions, texts["transitions"]).pairs
    tags = list(dict.fromkeys(name for pair in moves for name in pair))
    emitted = work.read_by("emissions", read_emissions, texts["emissions"], tags).pairs
    emitters = dict.fromkeys(tag for tag, _ in emitted)
    _check_case(emitted)
    if strangers := [tag for tag in emitters if tag not in tags]:
        raise FieldError("emissions", f"“{strangers[0][:40]}” emits a word, but is not in the transitions")
    # No word can have a tag that emits nothing. Given as the start or the end, it is that marker's name.
    silent = set(tags) - set(emitters)
    end_name = texts["end"] if texts["end"] in silent else texts["end_name"]
    edges: list[Pairs] = [{}, {}]
    for i, (name, marker) in enumerate({"start": START, "end": END}.items()):
        if texts[name] and texts[name] not in silent:
            if marker in tags:
                raise FieldError(name, f"the transitions have {marker} too: give these figures once")
            edges[i] = work.read_by(name, read_by_tag, texts[name], marker, tags).pairs
    moves, emitted, start, end = _from_logarithms([moves, emitted, *edges], logs)
    named = {name for pair in start | end for name in pair}
    with errors_in("transitions"):
        return with_markers(moves | start | end, {*named, *emitters}, end_name), emitted


def _given(work: Work, texts: dict[str, Any], logs: str | None) -> HMM:
    moves, emitted = _read_pairs(work, texts, logs)
    transitions, emissions = _rows(moves), _rows(emitted)
    if START not in transitions:
        advice = "give each tag's probability of coming first, or a row for <s> in the transitions"
        raise FieldError("start", advice)
    emissions |= {tag: {} for _, tag in moves if tag not in (*emissions, START, END)}
    start = transitions.pop(START)
    end = {tag: row.pop(END) for tag, row in transitions.items() if END in row}
    with errors_in("transitions"):
        # A full grid has cells for <s> and </s>, where nothing can happen.
        start.pop(END, None)
        after_end = transitions.pop(END, {}).values()
        if any([*after_end, *(row.pop(START, 0) for row in (start, *transitions.values()))]):
            raise InputError("nothing can lead to <s>, or follow </s>: which way does the table run?")
        return work.let("model", HMM, start, transitions, emissions, **chosen(HMM, end=end or None))
