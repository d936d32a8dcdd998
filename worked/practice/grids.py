"""Marking a whole chart: find the first wrong cell, say what gave it, and follow it through the rest."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from worked.errors import InputError
from worked.practice.calculation import figures_in, is_written_as, same
from worked.practice.mistakes import Mistake, known_mistakes
from worked.practice.records import Entry, remark
from worked.practice.verdicts import Verdict, is_own_figures
from worked.text.expressions import Term, number, read_expression
from worked.text.numbers import cited
from worked.working import Expr, typeset
from worked.working.chart_answers import ChartAnswer, GridAnswer
from worked.working.charts import Chart, Place
from worked.working.operations import OPERATIONS

MAX_LENGTH = 20_000  # characters
_BLANK = re.compile(r"[-–—?.·∅Øø]*")
_POINTER = re.compile(r"(?<=\d) ?← ?[^\W\d]\w*|[↖↑←↙↓]")  # as the charts print them
_EXTREMES = {"min": "least", "max": "greatest"}
Typed = dict[Place, Term | None]
"""Each entry that a student gave. A symbol in a span may have no number."""


class OwnChart(NamedTuple):
    """The numbers that a student put in a chart, from which later parts may follow.

    `worked` has the places whose numbers come from real work, and are no guess.
    """

    chart: Chart
    values: Mapping[Place, float]
    is_right: bool
    worked: Collection[Place]


def _split(row: str) -> list[str]:
    if re.search("[|\t]", row):
        return [cell.strip() for cell in re.split("[|\t]", row)]
    return re.split(r",?\s+" if len(row.split()) > 1 else ",", row.strip())


def _rows(chart: Chart, text: str) -> list[str]:
    """The rows, which are lines or end in semicolons, less any rules, borders and column headings."""
    rows = [row for row in re.split(r";|\r?\n", text) if not re.fullmatch(r" *|[-|: ]*-{3}[-|: ]*", row)]
    has_borders = all(re.fullmatch(r" *\|.*\| *", row) for row in rows)
    if rows and has_borders and len(_split(rows[0])) > len(chart.columns):
        rows = [row.strip()[1:-1] for row in rows]
    if len(rows) > len(chart.rows) and list(filter(None, _split(rows[0]))) == list(chart.columns.values()):
        return rows[1:]
    return rows


def _cells(answer: GridAnswer, text: str) -> dict[Place, str]:
    """The text of each cell that is filled. A row may open with its own heading."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"that is too long: the limit is {MAX_LENGTH:,} characters")
    wanted, rows = answer.cells, _rows(answer.chart, _POINTER.sub("", text))
    if len(rows) == 1 and len(_split(rows[0])) == sum(map(len, wanted)):
        wanted = [[cell for row in wanted for cell in row]]
    if len(rows) != len(wanted):
        raise InputError(f"give {len(wanted)} rows, each on a line or ending in a semicolon")
    found: dict[Place, str] = {}
    for position, (row, places) in enumerate(zip(rows, wanted, strict=True), start=1):
        heading = answer.chart.rows[places[0][0]]
        cells = _split(row) if len(places) > 1 or "|" in row else [row.strip()]
        if len(cells) > len(places) and cells[0].removesuffix(":") == heading:
            del cells[0]
        while answer.spans and len(cells) > len(places) and _BLANK.fullmatch(cells[0]):
            del cells[0]
        if len(cells) != len(places):
            raise InputError(
                f"row {position} needs {len(places)} cells, for “{heading}”, with | between them"
            )
        found |= dict(zip(places, cells, strict=True))
    return {place: cell for place, cell in found.items() if not _BLANK.fullmatch(cell)}


def _where(chart: Chart, place: Place) -> str:
    if place in chart and len(place) == 2:
        return f"{chart[place].symbol}, in row {chart.rows[place[0]]} and column {chart.columns[place[1]]}"
    return f"the span from {place[0]} to {place[1]}"


def _number(text: str, chart: Chart, place: Place) -> Term:
    if re.fullmatch(r"[-−](?:inf|∞)", text):
        return number(-math.inf)
    try:
        return read_expression(text)
    except InputError:
        raise InputError(f"{cited(text)} is not a number, at {_where(chart, place)}") from None


def read_grid(answer: GridAnswer, text: str) -> Typed:
    """The entries in a typed grid. Raises InputError unless all of it can be read."""
    chart, cells = answer.chart, _cells(answer, text)
    if not answer.spans:
        return {place: _number(cell, chart, place) for place, cell in cells.items()}
    typed: Typed = {}
    symbols = {place[2] for place in chart}
    for cell, words in cells.items():
        known = {symbol.casefold(): symbol for symbol in (*sorted(symbols), *answer.symbols_in(cell))}
        place = None
        if "×" in words and any(float(chart[entry]) < 1 for entry in chart):
            raise InputError("give each symbol once: alone, or with its probability")
        for word in re.findall(r"\d+,\d+|[^\s,:=(){}\[\]×]+", words):
            if not re.match(r"[\d.]", word):
                symbol = word if word in symbols else word.rstrip("123456789₁₂₃₄₅₆₇₈₉")  # VP₂ is a second VP
                if symbol.casefold() not in known:  # it may be a way to say "empty", or "and"
                    raise InputError(
                        f"{cited(word)}, in {_where(chart, cell)}, is none of this chart's symbols"
                    )
                place = (*cell, symbol if symbol in symbols else known[symbol.casefold()])
                typed[place] = None
            elif place and typed[place] is None:
                typed[place] = _number(word, chart, place)
            else:
                raise InputError(f"{cited(word)} has no symbol before it, in {_where(chart, cell)}")
    return _with_hidden(answer, typed)


def _with_hidden(answer: GridAnswer, typed: Typed) -> Typed:
    """The entries, with each symbol of our own making wherever the student's parts give it."""
    for place in answer.chart:
        if place[2] in answer.hidden and _has_parts(answer.chart, place, typed):
            typed.setdefault(place, None)
    return typed


def _has_parts(chart: Chart, place: Place, typed: Typed) -> bool:
    """Whether the student has all the parts of some way to make an entry."""
    return any(all(source in typed for source in chart.sources(way)) for way in chart.candidates(place))


def values_in(typed: Typed) -> dict[Place, float]:
    return {place: term.value for place, term in typed.items() if term}


def _agrees(value: Any, typed: Term) -> bool:
    return same(float(value), typed.value) or bool(typed.unit and is_own_figures(float(value), typed))


def _is_coarse(value: Any, typed: Term) -> bool:
    return figures_in(typed) == 2 and is_written_as(float(value), typed.value, typed.unit)


def _standing(chart: Chart, place: Place, typed: Typed, own: Mapping[Place, float], figures: int) -> str:
    """Whether an entry is "right", or "follows" from the student's others, or is "coarse" or "wrong"."""
    if place not in chart:
        return "wrong"
    if place not in typed:  # a symbol that is missing from its span
        return "wrong" if _has_parts(chart, place, typed) else "follows"
    if (term := typed[place]) is None:
        return "right"
    for standing, value in (("right", chart[place]), ("follows", chart.reworked(chart.formula(place), own))):
        if _agrees(value, term) or (figures <= 2 and _is_coarse(value, term)):
            return standing
        if _is_coarse(value, term):
            return "coarse"
    is_short_decimal = figures_in(term) == 1 and term.value % 1 != 0  # 0.09, for 0.0896
    if is_short_decimal and is_written_as(float(chart[place]), term.value, term.unit):
        return "coarse"
    return "wrong"


def mistaken_results(answer: ChartAnswer) -> Iterator[tuple[Mistake, Any]]:
    """The result as each of its subject's named mistakes would leave it."""
    call, right = answer.result.call, answer.result
    for mistake in known_mistakes():
        with suppress(InputError, ArithmeticError):
            if isinstance(right, mistake.on) and (wrong := mistake.solve(call, right)):
                yield mistake, wrong


def cause(name: str, message: str, *, is_sure: bool = True) -> Entry:
    return {**remark(name, message, slip=name), "likely": is_sure}


def _named_slips(answer: GridAnswer, typed: Typed, so_far: Sequence[Place]) -> Iterator[Entry]:
    """The mistakes that give every cell `so_far`. One is asserted only if it gives all the others too."""
    own = values_in(typed)
    for mistake, result in mistaken_results(answer):
        wrong: Chart = result.chart

        def fits(place: Place, wrong: Chart = wrong) -> bool:
            if place not in typed or place not in wrong:
                return (place in typed) == (place in wrong) or not (answer.spans or place in typed)
            if (term := typed[place]) is None:
                return True
            return _agrees(wrong[place], term) or _agrees(wrong.reworked(wrong.formula(place), own), term)

        if all(map(fits, so_far)):
            yield cause(mistake.name, mistake.message, is_sure=all(map(fits, {*typed, *wrong})))


def _left_out(candidate: Expr) -> Iterator[tuple[str, float]]:
    """A sum or a product with each of its parts left out in turn."""
    if candidate.op in ("+", "sum", "*", "product"):
        join = OPERATIONS["sum" if candidate.op in ("+", "sum") else "product"].on_floats
        for i, part in enumerate(candidate.args):
            rest = [float(other) for j, other in enumerate(candidate.args) if j != i]
            yield typeset.as_text(part, numbers=False), join(*rest)


def _slips_in_a_cell(formula: Expr) -> Iterator[tuple[str, str, float]]:
    """Ways to get one cell wrong: each one's name, the words that say so, and the value that it gives."""
    candidates = formula.args if formula.op in (*_EXTREMES, "sum") else (formula,)
    values = list(map(float, candidates))
    if formula.op in _EXTREMES:
        for candidate, value in zip(candidates, values, strict=True):
            words = f"That is the candidate {typeset.as_text(candidate, numbers=False)}"
            yield "another candidate", f"{words}, which is not the {_EXTREMES[formula.op]}.", value
        yield (
            "sum for maximum",
            f"That is the sum of the candidates, not the {_EXTREMES[formula.op]}.",
            sum(values),
        )
    elif formula.op == "sum":
        yield "maximum for sum", "That is the greatest of the terms, but they must all be added.", max(values)
    combine = OPERATIONS[formula.op].on_floats if len(candidates) > 1 else float
    for without in zip(*map(_left_out, candidates), strict=False):
        parts = " and ".join(dict.fromkeys(part for part, _ in without))
        yield "part left out", f"That is what you get without {parts}.", combine(*(x for _, x in without))


def _derived_slips(chart: Chart, place: Place, typed: Typed) -> Iterator[Entry]:
    term = typed.get(place)
    if place not in chart:
        yield cause("symbol not made", f"No rule makes {place[2]} from the cells for any split of that span.")
    elif term is None:
        ways = (way for way in map(chart.sources, chart.candidates(place)) if all(s in typed for s in way))
        parts = " and ".join(f"{symbol} from {i} to {j}" for i, j, symbol in next(ways))
        yield cause(
            "symbol missed", f"A symbol is missing: look for a rule that takes {parts or 'its word'}."
        )
    else:
        formula = chart.reworked(chart.formula(place), values_in(typed))
        fitting = {name: words for name, words, value in _slips_in_a_cell(formula) if _agrees(value, term)}
        # A small whole number can be reached in many ways, so it proves none of them.
        yield from (cause(name, words, is_sure=term.value % 1 != 0) for name, words in fitting.items())


def _in_order(answer: GridAnswer, typed: Typed) -> list[Place]:
    """The places to judge, in the order of filling. An empty cell is judged only in a chart of spans."""
    if answer.spans:
        return sorted(dict.fromkeys([*answer.chart, *typed]), key=lambda place: (place[1], -place[0]))
    return [place for place in answer.chart if place in typed]


def _afterwards(chart: Chart, later: Mapping[Place, str]) -> str:
    """What became of the first slip."""
    following = sum(standing == "follows" for standing in later.values())
    words = ""
    if following:
        words = f"The slip carries on into {following} later {'entry' if following == 1 else 'entries'}."
    if another := next((place for place, standing in later.items() if standing == "wrong"), None):
        return f"{words} The next to check is {_where(chart, another)}.".strip()
    return f"{words} There is no other slip.".strip()


def _is_turned(answer: GridAnswer, typed: Typed) -> bool:
    """Whether it is the right grid upside down, or with rows for columns, as some textbooks print it."""
    rows, given = answer.cells, [term for term in typed.values() if term]
    layouts = rows[::-1], zip(*rows, strict=False)
    values = (
        [answer.chart.entries.get(place, math.nan) for row in each for place in row] for each in layouts
    )
    return any(len(given) == len(each) and all(map(_agrees, each, given)) for each in values)


def mark_grid(answer: GridAnswer, typed: Typed, figures: int = 2) -> Verdict:
    """The mark for a typed grid. Raises InputError if it is right so far, but not finished."""
    chart, own = answer.chart, values_in(typed)
    standings = {place: _standing(chart, place, typed, own, figures) for place in _in_order(answer, typed)}
    order = list(standings)
    first = next((place for place in order if standings[place] == "wrong"), None)
    if first is None:
        if empty := len(chart) - len(typed):
            raise InputError(
                f"nothing is wrong so far, but {empty} of the {len(chart)} cells are still to fill"
            )
        if "coarse" in standings.values():
            return Verdict("coarse")
        is_rounded = "follows" in standings.values()
        return Verdict("right", witness="your own earlier cells, as you rounded them" if is_rounded else "")
    if not answer.spans and _is_turned(answer, typed):
        raise InputError(f"that is laid out another way: give the rows for {', '.join(chart.rows.values())}")
    so_far, later = order[: order.index(first) + 1], order[order.index(first) + 1 :]
    named = list(_named_slips(answer, typed, so_far))
    causes = (
        [entry for entry in named if entry["likely"]] or named or list(_derived_slips(chart, first, typed))
    )
    words = f"The first wrong cell is {_where(chart, first)}."
    if not any(entry["likely"] for entry in named):
        words += " " + _afterwards(
            chart, {place: standings[place] for place in later if place[:2] != first[:2]}
        )
    if not causes:
        words += f" It should be {typeset.as_text(chart.formula(first), numbers=False)}."
    cells = [cell for row in answer.cells for cell in row]
    pointer = remark("first wrong cell", words, value=cells.index(first[:2]))
    return Verdict("mistake", (pointer, *causes), has_working=True)


def _worked_cells(answer: GridAnswer, typed: Typed) -> Collection[Place]:
    """Every cell, if one named mistake gives them all. Else those that follow from others, if most do."""
    chart, own = answer.chart, values_in(typed)
    if len(own) == len(chart) and any(entry["likely"] for entry in _named_slips(answer, typed, list(chart))):
        return own
    sound = {
        place
        for place in chart
        if all(each in own for each in (place, *chart.sources(chart.formula(place))))
        and _standing(chart, place, typed, own, figures=2) != "wrong"
    }
    choices = [place for place in chart if len(chart.candidates(place)) > 1]  # a border takes no work
    return sound if 2 * len(sound.intersection(choices)) >= len(choices) else ()


def own_chart(answer: GridAnswer, text: str, is_right: bool) -> OwnChart:
    """What a typed grid leaves for later parts."""
    typed = read_grid(answer, text)
    return OwnChart(answer.chart, values_in(typed), is_right, _worked_cells(answer, typed))
