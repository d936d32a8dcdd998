"""Marking what a student typed or chose: a number, bounds from a table, working, or one of some choices."""

import math
import re
from collections.abc import Sequence

from worked.errors import InputError
from worked.practice.calculation import Packed, same, terms
from worked.practice.comparing import mark_working
from worked.practice.follow_through import Earlier, Reworked, own_choices, reworked
from worked.practice.records import Marking, calculation_in
from worked.practice.responses import UNIT, Line, name_of, read_response
from worked.practice.typed_working import numbers_in
from worked.practice.verdicts import Verdict, between, compare, impossible
from worked.text.expressions import Term, number
from worked.text.numbers import cited

_LOGARITHMS = {"log2": "bit", "log": "nat"}


def _spelt(unit: str) -> str:
    """One spelling for "bits/token" and "bit per token"."""
    return re.sub(r"s\b(?<=\w{3})", "", re.sub(" ?/ ?| an? ", " per ", unit))


def units_in(wording: str) -> list[str]:
    """The units of a question, as in "12 ms" and "in bits per token". The last gives "bit" too."""
    found = [_spelt(unit) for unit in re.findall(rf"(?:\d|\bin) ({UNIT})", wording)]
    return sorted({*found, *(unit.split()[0] for unit in found)})


def _logarithms_in(root: Term) -> set[str]:
    """The units of the logarithms that a figure is made of. A power, such as 2^H, undoes them."""
    units: dict[Term, set[str]] = {}
    for term in terms(root):
        kept = {unit for arg in term.args for unit in units[arg] if term.op not in ("**", "exp")}
        units[term] = {_LOGARITHMS[term.op]} if term.op in _LOGARITHMS else kept
    return units[root]


def _has_unit(record: Marking, unit: str) -> bool:
    """Whether the answer is known to be in this unit. A count is of anything but another figure's things."""
    known = {*record.get("units", ()), *_logarithms_in(calculation_in(record).root)}
    if name_of(unit) in record["other_names"]:
        return False
    is_counted = record["exact"] and _spelt(unit).split()[0] not in _LOGARITHMS.values()
    return is_counted or name_of(unit) in record["names"] or _spelt(unit) in known


def read(record: Marking, text: str) -> list[Line]:
    """The lines of a response to this part. Raises InputError unless they give just one answer."""
    lines = read_response(text, record["names"], record["other_names"])
    if (unit := lines[-1].unit) and not _has_unit(record, unit):
        raise InputError(f"{cited(unit)} may not be what this part is measured in: give the number alone")
    return lines


def stated(lines: Sequence[Line]) -> float | None:
    """The number that a response ends with, unless it gives bounds."""
    return lines[-1].end.value if lines[-1].sides else None


def _whole_ends(side: Term) -> list[int]:
    """The top and the bottom of a fraction of whole numbers, or nothing if it is not one."""
    ends = [term.value for term in numbers_in(side)]
    is_fraction = side.op == "/" or (side.op == "neg" and side.args[0].op == "/")
    return list(map(int, ends)) if is_fraction and len(ends) == 2 and all(x % 1 == 0 for x in ends) else []


def _fraction(record: Marking, lines: Sequence[Line], ends: Sequence[int], figures: int) -> Verdict:
    """The mark for a fraction of whole numbers: as a bare number if that is clear, and else as working.

    A fraction in lowest terms may have been cancelled, so its top and bottom are weaker evidence of a slip.
    """
    is_decimal = ends[1] >= 1000 and str(ends[1]).rstrip("0") == "1"  # 954/1000 is a way to write 0.954
    typed = number(lines[-1].sides[0].value, unit=1 / ends[1] if is_decimal else 0.0)
    verdict = compare(record, typed, figures)
    is_reduced = math.gcd(*ends) == 1
    has_suspect = any(entry["slip"] and entry["likely"] for entry in verdict.diagnoses)
    is_settled = verdict.status in ("right", "convention") or verdict.slips
    if is_settled or is_decimal or (is_reduced and has_suspect):
        return verdict
    worked = mark_working(record, lines, figures)
    if is_reduced and not any(entry["slip"] for entry in worked.diagnoses):
        return Verdict(verdict.status, worked.diagnoses) if verdict.status == "wrong" else verdict
    return worked


def _alone(record: Marking, lines: Sequence[Line], figures: int) -> Verdict:
    """The mark for a response, with no regard to earlier parts."""
    answer = lines[-1]
    if answer.bounds:
        if not record["levels"]:
            raise InputError("that is a bound: give the value itself")
        return between(record, *answer.bounds)
    if len(lines) == 1 and answer.is_one_number:
        return compare(record, answer.sides[0], figures)
    if len(lines) == 1 and len(answer.sides) == 1 and (ends := _whole_ends(answer.sides[0])):
        return _fraction(record, lines, ends, figures)
    return mark_working(record, lines, figures)


def _is_real_work(record: Marking, own: Reworked, has_working: bool) -> bool:
    """Whether their own result is possible, and is neither an earlier answer again nor an easy guess."""
    value = float(own.record["value"])
    # To read the right cell off a chart that they have worked is all that is asked for.
    is_repeated = any(same(abs(value), abs(given.value)) for given in own.used if not given.is_worked_cell)
    is_guess = value % 1 == 0 and float(record["value"]) % 1 != 0 and not has_working
    is_possible = all(given.is_usable for given in own.used) and not impossible(record, value)
    return is_possible and not is_repeated and not is_guess


def mark_lines(
    record: Marking, lines: Sequence[Line], earlier: Sequence[Earlier], figures: int = 2
) -> Verdict:
    """The mark for a response that has been read. One that is not right may follow from `earlier` ones."""
    verdict = _alone(record, lines, figures)
    if verdict.status == "right":
        return verdict
    for own in reworked(record, earlier, stated(lines) or 0.0):
        were_right = all(given.is_right for given in own.used)
        if were_right and verdict.status != "near":
            continue
        following = _alone(own.record, lines, figures)
        if following.status == "right" and were_right:
            return Verdict("right", witness="your own earlier answer, as you rounded it")
        if following.status == "right" and verdict.status != "coarse":
            is_earned = _is_real_work(record, own, following.has_working)
            return Verdict("follows" if is_earned else "may follow")
        if following.status == "coarse" and verdict.status == "wrong":
            verdict = following  # it may follow, with more figures
    return verdict


def mark(record: Marking, text: str, earlier: Sequence[Earlier] = (), figures: int = 2) -> Verdict:
    """Mark a number or some working. Text that is neither raises InputError, and is no try.

    `earlier` has the student's answers to earlier parts, and `figures` is the fewest that will do: 2 or 3.
    """
    return mark_lines(record, read(record, text), earlier, figures)


def mark_wrong_choice(
    place: int, decided_by: Sequence[Sequence[Packed]], earlier: Sequence[Earlier]
) -> Verdict:
    """The mark for a choice that is not the answer, though it may follow from the student's own figures."""
    grounds = [used for own, used in own_choices(decided_by, earlier) if own == place]
    if not grounds:
        return Verdict("other choice")
    return Verdict(
        "follows" if any(all(given.is_usable for given in used) for used in grounds) else "may follow"
    )
