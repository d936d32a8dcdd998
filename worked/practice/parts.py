"""One part of a practice problem: its answer, and how a response to it is marked."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from functools import cached_property
from itertools import starmap

from worked.errors import InputError
from worked.practice.calculation import each_packed, is_written_as, same, unit_of
from worked.practice.diagnosis import Examiner
from worked.practice.follow_through import Earlier
from worked.practice.grids import OwnChart, mark_grid, own_chart, read_grid
from worked.practice.marking import mark, mark_wrong_choice, read, stated, units_in
from worked.practice.paths import mark_path, mark_tree
from worked.practice.records import Marking, is_count, marking, outline, remark
from worked.practice.responses import name_of
from worked.practice.verdicts import FIGURES, Status, Verdict, is_own_figures
from worked.text.expressions import Term, read_expression
from worked.working import Expr, Number, Quantity
from worked.working.chart_answers import ChartAnswer, GridAnswer, PathAnswer, TreeAnswer
from worked.working.charts import Place
from worked.working.numerals import numeral
from worked.working.traced import traced

MOST_LISTED = 5  # figures, to which each rounding of an accepted value is listed by itself
_THREE_FIGURES = 0.005  # the most that rounding to them moves a value, as a share of it


def _roundings(x: float, figures: int, modes: Sequence[str]) -> set[Decimal]:
    """x to so many significant figures, by each of decimal's rounding modes."""
    return {Context(figures, mode).create_decimal(f"{x:.11e}") for mode in modes}


def _plain_number(text: str) -> Term | None:
    """A decimal or a fraction that can be read only one way, with nothing round it."""
    return (
        read_expression(text)
        if re.fullmatch(r"-?\d{1,15}(\.\d{1,20}|/[1-9]\d{0,14})?(e-\d\d?)?", text)
        else None
    )


def _named_in(expr: Expr) -> list[Quantity]:
    """The quantities that an expression uses directly."""
    return [expr] if isinstance(expr, Quantity) else [each for arg in expr.args for each in _named_in(arg)]


def mark_chart(
    answer: ChartAnswer, text: str, earlier: Iterable[Earlier | OwnChart], figures: int
) -> Verdict:
    """The mark for a grid, a path or a tree. The last two may follow from the student's own grid."""
    if isinstance(answer, GridAnswer):
        return mark_grid(answer, read_grid(answer, text), figures)
    own = next((each for each in earlier if isinstance(each, OwnChart) and each.chart is answer.chart), None)
    if isinstance(answer, PathAnswer):
        return mark_path(answer, text, own)
    assert isinstance(answer, TreeAnswer)
    return mark_tree(answer, text, own)


@dataclass(frozen=True)
class Part:
    """One thing asked, as `Ask` describes it: a number, which has a `marking`, a choice, or a chart's."""

    label: str
    prompt: str
    answer: Quantity | str | ChartAnswer
    choices: tuple[str, ...]
    by_hand: bool
    decided_by: Sequence[Sequence[Number]] = field(default=(), repr=False, compare=False)
    skill: str = ""
    wordings: Sequence[str] = field(default=(), repr=False, compare=False)
    examiner: Examiner = field(default_factory=Examiner, repr=False, compare=False)
    question: str = field(default="", repr=False, compare=False)  # its prose, which has the units
    figures: Sequence[Quantity] = field(default=(), repr=False, compare=False)  # that the question asks for

    def __post_init__(self) -> None:
        if isinstance(self.answer, str) and self.answer not in self.choices:
            raise InputError(f"the answer to “{self.prompt}” is not among its choices")
        if not isinstance(self.answer, str | Quantity | ChartAnswer):
            raise InputError(
                f"the answer to “{self.prompt}” needs working and a symbol: use given(…) and .named(…)"
            )
        if self.decided_by and not any(map(self._favours_answer, self.decided_by)):
            raise InputError(
                f"the decided_by of “{self.prompt}” contradicts its answer: a row needs a figure for each "
                "choice, in their order, and the answer's must be the largest"
            )

    def _favours_answer(self, row: Sequence[Number]) -> bool:
        figures = {choice: float(traced(figure)) for choice, figure in zip(self.choices, row, strict=False)}
        return len(row) == len(self.choices) and figures.get(str(self.answer)) == max(figures.values())

    def _worded(self, record: Marking) -> Marking:
        """The record with the question's units, the other parts' names, and a prompt's label like BLEU-2."""
        labels = (name_of(word.strip(".,?")) for word in self.prompt.split())
        own = {name for name in labels if re.sub(r"[\W\d]", "", name) in record["names"]}
        names = own.difference(record["other_names"]).union(record["names"])
        others = {*record["other_names"], *(name_of(figure.symbol.text) for figure in self.figures)} - names
        units = units_in(f"{self.question} {self.prompt}")
        return {**record, "names": sorted(names), "other_names": sorted(others), "units": units}

    @cached_property
    def outline(self) -> Marking:
        """The record less its slips and its ways of rounding, which are slow to find."""
        assert isinstance(self.answer, Quantity)
        return self._worded(outline(self.answer, self.examiner))

    @cached_property
    def marking(self) -> Marking | None:
        if not isinstance(self.answer, Quantity):
            return None
        record = self._worded(marking(self.answer, self.examiner))
        return record if self.by_hand else {**record, "levels": []}  # software gives more than bounds

    @property
    def key(self) -> str:
        """The answer as a key would give it, in lowest terms. `mark` accepts it."""
        if isinstance(self.answer, str):
            return self.answer
        if isinstance(self.answer, ChartAnswer):
            return self.answer.key
        return numeral(self.answer.number, self.answer.decimal)[0].text.replace(",", "")

    @property
    def is_fair(self) -> bool:
        """Whether no likely slip gives the answer's own three figures, rounded or cut."""
        if not self.marking or self.marking["exact"] or not math.isfinite(x := float(self.marking["value"])):
            return True
        own = _roundings(x, FIGURES, [ROUND_HALF_UP, ROUND_DOWN])
        slips = [float(e["value"]) for e in self.marking["diagnoses"] if e["likely"] and not e["accepted"]]
        return not any(is_written_as(slip, float(y), unit_of(x, FIGURES)) for slip in slips for y in own)

    @cached_property
    def accepted(self) -> list[tuple[float, float]]:
        """For a quiz, the decimals that are right on a paper: ranges, most of which hold one number."""
        if not self.marking:
            return []
        value = float(self.marking["value"])
        if self.marking["exact"] or not 0 < abs(value) < math.inf:
            return [(value, value)]
        found = set()
        for x in [value, *(x for x, _ in self.marking["rounded"])]:
            for figures in range(FIGURES, MOST_LISTED + 1):
                modes = [ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_DOWN]
                found |= {y.normalize() for y in _roundings(x, figures, modes)}
        # A quiz sees 3.960 as 3.96, so each is marked with no more zeros than make up three figures.
        texts = (f"{y:.{max(FIGURES, len(y.as_tuple().digits)) - 1}e}" for y in found)
        right = [float(text) for text in texts if self.mark(text, figures=FIGURES).earns]
        longer = unit_of(value, MOST_LISTED + 1)  # for the answer to six figures or more
        return sorted([(value - longer, value + longer), *((x, x) for x in right if abs(x - value) > longer)])

    def stated(self, text: str) -> float | None:
        """The number that a response ends with, if it has one. Raises InputError if it cannot be read."""
        if not isinstance(self.answer, Quantity):
            return None
        return typed.value if (typed := _plain_number(text)) else stated(read(self.outline, text))

    def _chosen(self, text: str) -> int:
        """The place of a choice, which may be typed in any case unless that is all that tells two apart."""
        for spelt in str.strip, lambda words: " ".join(words.casefold().split()).strip(".\"'“”‘’"):
            fitting = [place for place, choice in enumerate(self.choices) if spelt(choice) == spelt(text)]
            if len(fitting) == 1:
                return fitting[0]
        said = [place for place, wording in enumerate(self.wordings) if re.fullmatch(wording, spelt(text))]
        if len(said) == 1:
            return said[0]
        raise InputError(f"choose one of: {'; '.join(self.choices)}")

    def _is_plainly_right(self, answer: Quantity, text: str) -> bool:
        """Whether the text is just the answer's own figures. Most are, and they need no record."""
        if not (typed := _plain_number(text)):
            return False
        return same(typed.value, float(answer)) or (
            is_own_figures(float(answer), typed) and not is_count(answer)
        )

    def left_for_later(self, text: str, status: Status) -> Earlier | OwnChart | None:
        """What later parts may follow from, in a response that could be read and got this mark."""
        is_right = status == "right"
        if isinstance(self.answer, GridAnswer):
            return own_chart(self.answer, text, is_right)
        value = self.stated(text)
        return None if value is None else Earlier(self.outline, value, is_right, status == "may follow")

    def _as_numbers(self, earlier: Iterable[Earlier | OwnChart]) -> Iterator[Earlier]:
        """The earlier answers, with each chart replaced by those of its cells that this answer uses."""
        for given in earlier:
            if isinstance(given, Earlier):
                yield given
            elif isinstance(self.answer, Quantity) and self.answer.args:
                # By its symbol, since the answer may hold a copy of a cell, without that cell's own working.
                places = {given.chart[place].symbol: place for place in given.values if place in given.chart}
                for cell in _named_in(self.answer.args[0]):
                    if place := places.get(cell.symbol):
                        yield self._as_earlier(cell, given, place)

    def _as_earlier(self, cell: Quantity, given: OwnChart, place: Place) -> Earlier:
        value = given.values[place]
        is_close = given.is_right and math.isclose(value, float(cell), rel_tol=_THREE_FIGURES)
        is_right = is_close or same(value, float(cell))
        return Earlier(outline(cell, self.examiner), value, is_right, is_worked_cell=place in given.worked)

    def mark(self, text: str, earlier: Iterable[Earlier | OwnChart] = (), figures: int = 2) -> Verdict:
        """The verdict on a response. Raises InputError if it cannot be read as this sort of answer."""
        if isinstance(self.answer, ChartAnswer):
            return mark_chart(self.answer, text, earlier, figures)
        if isinstance(self.answer, str):
            if self.choices[place := self._chosen(text)] == self.answer:
                return Verdict("right")
            deciding = list(map(each_packed, self.decided_by))
            return mark_wrong_choice(place, deciding, list(self._as_numbers(earlier)))
        if self._is_plainly_right(self.answer, text):
            return Verdict("right")
        assert self.marking
        return mark(self.marking, text, list(self._as_numbers(earlier)), figures)


def mark_parts(
    parts: Sequence[Part], responses: Mapping[str, str], follow_through: bool = True, figures: int = 2
) -> dict[str, Verdict]:
    """A verdict for each part in turn, by its label, as `Problem.mark` describes."""
    verdicts: dict[str, Verdict] = {}
    answered: list[tuple[Part, str, Status]] = []
    for part in parts:
        text = responses.get(part.label, "")
        # Made only on demand, since a right answer needs none of this, and it is slow to make.
        earlier = filter(None, starmap(Part.left_for_later, answered))
        try:
            verdict = part.mark(text, earlier, figures)
        except InputError as error:
            why = str(error) if text.strip() else "there is no answer"
            verdict = Verdict("unread", (remark("unread", f"{why[:1].upper()}{why[1:]}."),))
        else:
            if verdict.status == "right" or follow_through:
                answered.append((part, text, verdict.status))
        verdicts[part.label] = verdict
    return verdicts
