"""The record that one answer is marked against.

All the judgement goes into plain JSON, made once by `marking`. What is left to do for a bare number is a few
comparisons of floats, so a page can repeat them in JavaScript with no knowledge of the subject.
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from operator import itemgetter
from pkgutil import resolve_name
from typing import Any, NamedTuple, NotRequired, TypedDict

from worked.errors import InputError
from worked.practice.calculation import (
    Packed,
    as_json,
    each_packed,
    in_floats,
    is_looked_up,
    is_simple,
    packed,
    same,
    stem,
    terms,
    unpacked,
)
from worked.practice.diagnosis import Diagnosis, Examiner
from worked.practice.mistakes import ALSO_CALLED, LIMITS, Rule
from worked.practice.responses import name_of
from worked.practice.rounding import MOST_MOVED, PRECISIONS, USUAL, Way, ways_to_round
from worked.practice.slips import Slip, derived_slips
from worked.text.expressions import Term, number, operation
from worked.text.numbers import MAX_POWER
from worked.working import Quantity
from worked.working.traced import nodes

TABLE_LEVELS = [0.1, 0.05, 0.01, 0.001]  # the areas that any printed table has
MOST_NUMBERS = 32  # a working with more is not mistaken for another by chance


class Entry(TypedDict):
    """A diagnosis.

    Attributes:
        step: The symbol, as plain text, of the step at which the working goes astray.
        slip: A short name to show. It is empty for a remark that blames no slip.
        likely: Whether a bare number that fits it, and no other, is evidence enough.
        numbers: For a named mistake, those that appear in its working, if they are few.
    """

    name: str
    value: float | str
    message: str
    step: str
    accepted: bool
    slip: str
    likely: bool
    numbers: NotRequired[list[float]]


class Lookup(TypedDict):
    """A `Rule` as JSON. Its function is named as `module:name`."""

    gives: str
    settings: list[Any]
    needs: list[Packed]


class Marking(TypedDict):
    """All that is needed to mark one number. An infinite value is the string "Infinity" or "-Infinity".

    Attributes:
        exact: Whether the answer is a whole number, such as a count, that allows no rounding.
        rounded: What each way of rounding the steps gives, with that way in words.
        drift: How far rounding the steps to three figures moves the answer, as a share of it.
        levels: If the answer may be given as bounds from a table, the table's levels.
        limits: The least and the most that is possible, with a sentence to say so.
        names: The labels that stand for the answer, as `name_of` spells them.
        other_names: Those that stand for the problem's other figures.
        units: Those that a practice question is worded in.
        terms: The calculation. `routes`, `others` and `results` are places in it.
        routes: The ways to the answer, by name. The recorded one is first, and its name is empty.
        others: The problem's figures that the calculation does not use.
        results: The figures that were worked out together with the answer.
        rule: If the answer is looked up, how to look it up from a student's own figures.
    """

    value: float | str
    exact: bool
    rounded: list[tuple[float, str]]
    drift: float
    diagnoses: list[Entry]
    levels: list[float]
    limits: list[tuple[float | str, float | str, str]]
    names: list[str]
    other_names: list[str]
    units: NotRequired[list[str]]
    terms: Packed
    routes: dict[str, int]
    others: list[int]
    results: list[int]
    rule: Lookup | None


class Calculation(NamedTuple):
    """A record's `routes`, `others` and `results`, as terms."""

    routes: dict[str, Term]
    others: list[Term]
    results: list[Term]

    @property
    def root(self) -> Term:
        return self.routes[""]

    def slips(self, route: Term) -> list[Slip]:
        return derived_slips(route, self.others, self.results)


def calculation_in(record: Marking) -> Calculation:
    found = unpacked(record["terms"])
    routes = {name: found[i] for name, i in record["routes"].items()}
    return Calculation(routes, [found[i] for i in record["others"]], [found[i] for i in record["results"]])


def remark(name: str, message: str, step: str = "", slip: str = "", value: float = 0.0) -> Entry:
    """A diagnosis that is likely and is no convention. With no `slip`, it only comments."""
    return Entry(
        name=name, value=as_json(value), message=message, step=step, accepted=False, slip=slip, likely=True
    )


def entry_for(slip: Slip) -> Entry:
    return {
        **remark(slip.name, slip.message, slip.step, slip.name, slip.working.value),
        "likely": slip.likely,
    }


def _named(diagnosis: Diagnosis) -> Entry:
    """A named mistake as a record holds it."""
    mistake = diagnosis.mistake
    first_clause = re.split("[,:] ", mistake.when)[0]
    entry = remark(mistake.name, mistake.message, diagnosis.step.text, first_clause, diagnosis.value)
    parts = list(nodes(diagnosis.working))
    numbers = {float(f"{float(part):.6g}") for part in parts} if len(parts) <= 5 * MOST_NUMBERS else set()
    is_telling = len(numbers) <= MOST_NUMBERS and all(map(math.isfinite, numbers))
    return {**entry, "accepted": mistake.accepted, "numbers": sorted(numbers) if is_telling else []}


def _entries(named: Sequence[Diagnosis], derived: Sequence[Slip]) -> Iterator[Entry]:
    """The named mistakes, then the derived slips, less those that only repeat a named one."""
    left = list(derived)
    for diagnosis in named:
        alike = [slip for slip in left if same(slip.working.value, diagnosis.value)]
        covered = [slip for slip in alike if slip.name == diagnosis.mistake.covers]
        is_short = bool(alike) and is_simple(diagnosis.value)
        if is_short and len(covered) > 1 and len({slip.step for slip in covered}) == 1:
            continue  # it cannot be told which of two equal factors was left out
        left = [slip for slip in left if slip not in (covered[:1] if is_short else alike)]
        yield _named(diagnosis)
    yield from map(entry_for, left)


def _from_results(root: Term, results: Sequence[Term]) -> Iterator[tuple[str, Term]]:
    """The answer from another result, as a cross-entropy is from a perplexity."""
    for other in results:
        for op, args in (
            ("log2", [other]),
            ("**", [number(2), other]),
            ("sqrt", [other]),
            ("**", [other, number(2)]),
        ):
            with suppress(ArithmeticError):
                if same((route := operation(op, *args)).value, root.value) and not is_simple(root.value):
                    yield f"way of {other.symbol}", route


def _calculation(quantity: Quantity, examiner: Examiner) -> Calculation:
    """A quantity's calculation in floats, with its other routes and the figures around it."""
    declared, figures = dict(examiner.routes(quantity)), examiner.figures(quantity)
    root, *rest = in_floats([quantity, *declared.values(), *examiner.results(quantity)])
    routes, results = dict(zip(declared, rest, strict=False)), rest[len(declared) :]
    routes.update(_from_results(root, results))
    routes = {name: operation("name", route, symbol=root.symbol) for name, route in routes.items()}
    used = {(term.symbol, term.value) for term in terms(root)}

    def unused(found: Sequence[tuple[str, float]]) -> list[Term]:
        return [number(x, symbol) for symbol, x in dict.fromkeys(found) if (symbol, x) not in used and symbol]

    others = unused([(figure.symbol.text, float(figure)) for figure in figures])
    return Calculation({"": root, **routes}, others, unused([(t.symbol, t.value) for t in results]))


def is_count(quantity: Quantity) -> bool:
    """Whether this is a count or the like, and not a measure that happens to come out whole."""
    is_counted = all(part.exact is not None and part.exact.denominator == 1 for part in nodes(quantity))
    return is_counted and not (quantity.decimal and quantity.args)


def _diagnoses(quantity: Quantity, calculation: Calculation, examiner: Examiner) -> list[Entry]:
    """Every named mistake and derived slip that changes the answer, then the other conventions."""
    entries = _entries(examiner.diagnoses(quantity), calculation.slips(calculation.root))
    found = sorted(entries, key=itemgetter("accepted"))
    if 0 < float(quantity) < 1:
        message = "That is right as a percentage, so it needs a % sign."
        entry = remark("percentage", message, quantity.symbol.text, "no % sign", 100 * float(quantity))
        found.append({**entry, "accepted": True})
    if 0 < abs(float(quantity)) < 0.005:
        message = "The answer is small, but it is not 0. Give its leading figures, in a form such as 4.2e-7."
        found.append(remark("rounded-to-zero", message, quantity.symbol.text, "rounded to 0"))
    return found


def look_up(rule: Lookup, figures: Sequence[float]) -> float:
    """What a rule gives for these figures. Raises InputError or ArithmeticError if it gives nothing."""
    return float(resolve_name(rule["gives"])(*rule["settings"], *figures))


def _ways_to_look_up(rule: Lookup) -> Iterator[Way]:
    """What is looked up when the figures that it needs are rounded, as a t and its df may be."""
    needs = [unpacked(rows)[-1] for rows in rule["needs"]]
    first = needs[0]
    worked = [way for way in ways_to_round(first) if way.precision in USUAL]
    tried = {tuple(need.value for need in needs)}
    for value, how, precision in [*(Way(first.value, "", each) for each in PRECISIONS), *worked]:
        figures = (precision.round(value), *(precision.round(need.value) for need in needs[1:]))
        if figures not in tried:
            tried.add(figures)
            with suppress(InputError, ArithmeticError):
                taken = f"{first.symbol} rounded to {figures[0]:g}" + (f", from {how}" if how else "")
                yield Way(look_up(rule, figures), taken, precision)


def ways_of(routes: Mapping[str, Term]) -> Iterator[Way]:
    """Each way of rounding each route."""
    for name, route in routes.items():
        for way in ways_to_round(route):
            yield way._replace(how=f"{way.how}, working by {name}") if name else way


def listed(ways: Iterable[Way]) -> list[tuple[float, str]]:
    """Each different value, with the first way that gives it."""
    found: dict[float, str] = {}
    for way in ways:
        found.setdefault(float(as_json(way.value)), way.how)
    return list(found.items())


def close_ways(x: float, ways: Iterable[Way]) -> list[Way]:
    """The ways that stay close to the answer x. Further off, a bare number is as likely a wrong method's."""
    return [way for way in ways if math.isclose(way.value, x, rel_tol=MOST_MOVED)]


def _drift(x: float, ways: Sequence[Way]) -> float:
    """The most that rounding the steps to three figures moves the answer x, as a share of it."""
    moves = [abs(way.value / x - 1) for way in ways if way.precision == PRECISIONS[0]] if x else []
    return round(max(moves, default=0.0), 5)


def _names(symbols: Iterable[str]) -> list[str]:
    """The labels that a student may give to figures with these symbols."""
    labels = (
        label for symbol in symbols for label in (symbol, stem(symbol), *ALSO_CALLED.get(stem(symbol), ()))
    )
    return sorted({name_of(label) for label in labels} - {""})


def _lookup(rule: Rule) -> Lookup:
    name = f"{rule.gives.__module__}:{rule.gives.__name__}"
    return Lookup(gives=name, settings=list(rule.settings), needs=each_packed(rule.needs))


def _outline(quantity: Quantity, calculation: Calculation) -> Marking:
    x, symbol = float(quantity), quantity.symbol.text
    rows, place = packed([*calculation.routes.values(), *calculation.others, *calculation.results])
    # A figure that a page has relabelled still answers to its own symbol.
    names = _names([symbol, *(term.symbol for term in calculation.results if term.value == x and x % 1)])
    if quantity.args and isinstance(copied := quantity.args[0], Quantity):  # as a distance is of D(4, 4)
        names = sorted({*names, name_of(copied.symbol.text)} - {""})
    # The root of a square is another figure too, even if the solution never takes it.
    other_symbols = [symbol.removesuffix("²"), *(term.symbol for term in place)]
    return Marking(
        value=as_json(x),
        exact=is_count(quantity),
        rounded=[],
        drift=0.0,
        diagnoses=[],
        levels=TABLE_LEVELS if any(map(is_looked_up, terms(calculation.root))) else [],
        limits=[
            (as_json(limits.low), as_json(limits.high), limits.message)
            for limits in LIMITS
            if re.match(limits.pattern, symbol) and limits.low <= x <= limits.high
        ],
        names=names,
        other_names=[name for name in _names(other_symbols) if name not in names],
        terms=rows,
        routes={name: place[route] for name, route in calculation.routes.items()},
        others=[place[term] for term in calculation.others],
        results=[place[term] for term in calculation.results],
        rule=None,
    )


def outline(quantity: Quantity, examiner: Examiner) -> Marking:
    """As much of a record as is needed to read a response, and to follow it through to a later part."""
    return _outline(quantity, _calculation(quantity, examiner))


def marking(quantity: Quantity, examiner: Examiner | None = None) -> Marking:
    """The record for marking one quantity. For several, pass the same examiner each time."""
    x, examiner = float(quantity), examiner or Examiner()
    if quantity.number and abs(x) < 10.0**-MAX_POWER:
        raise InputError(f"{quantity!r} is too small to be typed: ask for its logarithm")
    calculation = _calculation(quantity, examiner)
    record = _outline(quantity, calculation)
    rule = _lookup(found) if (found := examiner.rule(quantity)) else None
    ways = [] if record["exact"] else list(_ways_to_look_up(rule) if rule else ways_of(calculation.routes))
    diagnoses = _diagnoses(quantity, calculation, examiner)
    rounded = listed(ways if rule else close_ways(x, ways))  # a tail area moves far when t moves a little
    return {**record, "rounded": rounded, "drift": _drift(x, ways), "diagnoses": diagnoses, "rule": rule}
