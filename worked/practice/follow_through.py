"""Follow-through: what a part comes to from the student's own earlier answers."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from worked.errors import InputError
from worked.practice.calculation import (
    Packed,
    as_json,
    inputs,
    is_looked_up,
    packed,
    replaced,
    same,
    terms,
    unpacked,
)
from worked.practice.records import Lookup, Marking, calculation_in, close_ways, listed, look_up, ways_of
from worked.practice.verdicts import impossible
from worked.text.expressions import Term, number, operation

FARTHEST = 0.2  # that rounding can move an answer, as a share of it, and so that it is worth trying


class Earlier(NamedTuple):
    """What a student gave for an earlier part, or in one cell of its chart.

    It `is_tainted` if it rests on an unusable answer itself.
    """

    record: Marking
    value: float
    is_right: bool
    is_tainted: bool = False
    is_worked_cell: bool = False

    @property
    def is_usable(self) -> bool:
        """Whether it can earn marks later. An impossible answer cannot, nor 0 or 1, which leave no work."""
        is_unfit = self.is_tainted or impossible(self.record, self.value) or abs(self.value) in (0, 1)
        return self.is_right or not is_unfit


class Reworked(NamedTuple):
    """The record for a part that has been worked again, and the earlier answers that went into it."""

    record: Marking
    used: list[Earlier]


Answers = Sequence[tuple[Term, Earlier]]
"""Each earlier answer, after the step that it stands for."""


def _with_steps(earlier: Sequence[Earlier]) -> Answers:
    return [(calculation_in(given.record).root, given) for given in earlier]


def _is_same_step(a: Term, b: Term) -> bool:
    """Whether two terms are one step. Its label may have changed, so its value and inputs decide."""
    if not a.symbol or a.value != b.value:
        return False
    mine, theirs = ([t.symbol for t in inputs(step)] or [step.symbol] for step in (a, b))
    return mine == theirs


def _own_figure(term: Term, answers: Answers) -> tuple[float, list[Earlier]]:
    """A figure worked out from the student's own answers, and the answers that it used."""
    if given := next((given for step, given in answers if _is_same_step(term, step)), None):
        return given.value, [given]
    if not term.args or is_looked_up(term):
        return term.value, []
    values, used = _own_figures(term.args, answers)
    return operation(term.op, *map(number, values)).value, used


def _own_figures(figures: Sequence[Term], answers: Answers) -> tuple[list[float], list[Earlier]]:
    own = [_own_figure(figure, answers) for figure in figures]
    return [value for value, _ in own], [given for _, used in own for given in used]


def _record_for(record: Marking, own: Term) -> Marking:
    """A part's record, with the student's own calculation in place of the solution's."""
    rows, place = packed([own])
    rounded = listed(close_ways(own.value, ways_of({"": own})))
    return {
        **record, "value": as_json(own.value), "exact": False, "rounded": rounded,
        "diagnoses": [], "terms": rows, "routes": {"": place[own]}, "others": [], "results": [],
    }  # fmt: skip


def _by_working(record: Marking, answers: Answers, stated: float) -> Iterator[Reworked]:
    """Each route worked again, with all of their differing answers put in, and then with each alone."""
    for route in calculation_in(record).routes.values():
        used = {t: given for t in terms(route)[:-1] for step, given in answers if _is_same_step(t, step)}
        used = {term: given for term, given in used.items() if not same(given.value, term.value)}
        singly = [{term: given} for term, given in used.items()]
        for chosen in [used, *singly] if len(used) > 1 else singly:
            with suppress(ArithmeticError):
                own = replaced(route, {term: given.value for term, given in chosen.items()})
                if math.isclose(own.value, stated, rel_tol=FARTHEST):
                    yield Reworked(_record_for(record, own), list(chosen.values()))


def _by_rule(record: Marking, rule: Lookup, answers: Answers) -> Iterator[Reworked]:
    """The figure looked up again from their answers, as a p-value is from their t."""
    with suppress(InputError, ArithmeticError):
        values, used = _own_figures([unpacked(rows)[-1] for rows in rule["needs"]], answers)
        if used:
            yield Reworked(_record_for(record, number(float(f"{look_up(rule, values):.8g}"))), used)


def reworked(record: Marking, earlier: Sequence[Earlier], stated: float) -> Iterator[Reworked]:
    """The part worked again from the earlier answers, all or one, where that comes near what was stated."""
    if answers := _with_steps(earlier):
        rule = record["rule"]
        yield from _by_rule(record, rule, answers) if rule else _by_working(record, answers, stated)


def own_choices(
    decided_by: Sequence[Sequence[Packed]], earlier: Sequence[Earlier]
) -> Iterator[tuple[int, list[Earlier]]]:
    """The choices that wrong earlier answers lead to, by place, each with the answers that it rests on.

    Each row of `decided_by` has a figure for each choice, and the largest wins.
    """
    for row in decided_by:
        with suppress(ArithmeticError):
            values, used = _own_figures([unpacked(figure)[-1] for figure in row], _with_steps(earlier))
            is_tie = values.count(max(values)) > 1  # which would let any choice follow
            if not is_tie and not all(given.is_right for given in used):
                yield values.index(max(values)), used
