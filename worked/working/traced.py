"""Numbers that remember how they were computed."""

from __future__ import annotations

import math
import numbers
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, total_ordering
from typing import Any, Generic, TypeVar

from worked.working import typeset, values
from worked.working.blocks import Block, Note, Shown, Step
from worked.working.notation import Math, joined, quoted, symbol
from worked.working.numerals import DIGITS, Ratio, as_math, by_hand
from worked.working.record import Call
from worked.working.values import Number, Value, value_of

T = TypeVar("T")
_BINARY: dict[str, Callable[[Value, Value], Value]] = {
    "+": values.add,
    "-": values.subtract,
    "*": values.multiply,
    "/": values.divide,
    "**": values.power,
}


def _operator(op: str, *, reflected: bool = False) -> Callable[[Any, Any], Any]:
    def method(self: Any, other: Any) -> Any:
        return apply(op, _BINARY[op], *((other, self) if reflected else (self, other)))

    return method


class _Arithmetic(Generic[T]):
    __array_ufunc__ = None  # so that a NumPy scalar on the left leaves the tracing to us
    __add__: Callable[[Any, Any], T] = _operator("+")
    __sub__: Callable[[Any, Any], T] = _operator("-")
    __mul__: Callable[[Any, Any], T] = _operator("*")
    __truediv__: Callable[[Any, Any], T] = _operator("/")
    __pow__: Callable[[Any, Any], T] = _operator("**")
    __radd__: Callable[[Any, Any], T] = _operator("+", reflected=True)
    __rsub__: Callable[[Any, Any], T] = _operator("-", reflected=True)
    __rmul__: Callable[[Any, Any], T] = _operator("*", reflected=True)
    __rtruediv__: Callable[[Any, Any], T] = _operator("/", reflected=True)
    __rpow__: Callable[[Any, Any], T] = _operator("**", reflected=True)

    def __abs__(self) -> Any:
        return apply("abs", abs, self)

    def __neg__(self) -> Any:
        return apply("neg", lambda x: values.subtract(Fraction(0), x), self)


@total_ordering
@dataclass(frozen=True, eq=False, repr=False)
class Expr(_Arithmetic["Expr"]):
    """An operation, its operands and its outcome. It compares and converts like the number that it is."""

    op: str
    args: tuple[Expr, ...]
    number: Value
    general: Expr | None = None  # for a sum or product, the typical term

    @property
    def exact(self) -> Fraction | None:
        """The value as a fraction, or None if it is irrational."""
        return self.number if isinstance(self.number, Fraction) else None

    @property
    def value(self) -> Fraction | float:
        """The value: a Fraction where it is rational, otherwise a float."""
        return self.number if isinstance(self.number, Fraction) else float(self.number)

    @property
    def winners(self) -> tuple[Expr, ...]:
        """For a minimum or maximum, the candidates (its `args`) that reach it. The first is the winner."""
        if self.op not in ("min", "max"):
            return ()
        return tuple(candidate for candidate in self.args if values.are_equal(candidate.number, self.number))

    def named(
        self, name: str | Math, why: str = "", *, decimal: bool = False, digits: int = DIGITS
    ) -> Quantity:
        """Make this a step of the working, with a symbol (in TeX) and a reason."""
        form: dict[str, Any] = {"decimal": decimal, "digits": digits, "ratio": _ratio(self)}
        return Quantity("name", (self,), self.number, symbol=symbol(name), why=why, **form)

    def __float__(self) -> float:
        return float(values.inexact(self.number))

    def __int__(self) -> int:
        return int(self.number)

    def __round__(self, digits: int | None = None) -> Any:
        """A plain number, rounded as the working rounds: a half goes away from zero."""
        if not values.inexact(self.number).is_finite():
            return round(float(self), digits)
        scale = Fraction(10) ** operator.index(digits or 0)
        size = math.floor(abs(Fraction(self.number)) * scale + Fraction(1, 2)) / scale
        rounded = -size if self.number < 0 else size
        return int(rounded) if digits is None else float(rounded)

    def __floor__(self) -> int:
        return math.floor(self.number)

    def __ceil__(self) -> int:
        return math.ceil(self.number)

    def __bool__(self) -> bool:
        return bool(self.number)

    def __hash__(self) -> int:
        return hash(self.number)

    def _compare(self, other: object, comparison: Callable[[Any, Any], bool]) -> Any:
        return (
            comparison(self.number, value_of(other))
            if isinstance(other, Expr | numbers.Number)
            else NotImplemented
        )

    def __eq__(self, other: object) -> Any:
        return self._compare(other, operator.eq)

    def __lt__(self, other: object) -> Any:
        return self._compare(other, operator.lt)

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else as_math(self).text

    def __repr__(self) -> str:
        return as_math(self).text


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Quantity(Expr, Shown):
    """A number with a name. Printing it shows every step that led to it."""

    symbol: Math
    why: str = ""
    decimal: bool = False  # reads better as a decimal than as a fraction
    digits: int = DIGITS  # the significant figures to show, where it is rounded
    ratio: Ratio | None = None  # the counts that were divided, which stay uncancelled
    conventions: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()
    call: Call | None = None

    @property
    def numbers(self) -> Math:
        """The formula with the numbers put in and nothing cancelled, such as 2/2."""
        return joined(typeset.pieces_of(self.args[0] if self.args else self, numbers=True)[0])

    @cached_property
    def carried(self) -> tuple[Math, bool]:
        """The figure that later steps show, and whether it is rounded. A chart asks for it many times."""
        return by_hand(self)

    @property
    def last_step(self) -> Quantity:
        """The same quantity, printing its own line only."""
        return replace(self, args=tuple(map(_cut, self.args)))

    def called(self, label: str | Math) -> Quantity:
        """The same quantity under another label, given in words."""
        return replace(self, symbol=label if isinstance(label, Math) else quoted(label))

    def blocks(self) -> Iterator[Block]:
        return lay_out([self])

    def __repr__(self) -> str:
        return eq(self).text


@dataclass(frozen=True)
class Each(_Arithmetic["Each"]):
    """A list of numbers under one symbol, such as xᵢ. Arithmetic acts on each, as on a NumPy array."""

    general: Expr
    items: tuple[Expr, ...]


def given(name: str | Math, value: Number, why: str = "") -> Quantity:
    """A number from the question, under its symbol (in TeX)."""
    is_decimal = getattr(value, "decimal", not (isinstance(value, Fraction) or "/" in str(value)))
    typed = re.fullmatch(r"(\d{1,15})/(\d{1,15})", value) if isinstance(value, str) else None
    ratio = (int(typed[1]), int(typed[2])) if typed else getattr(value, "ratio", None)
    return Quantity(
        "name", (), value_of(value), symbol=symbol(name), why=why, decimal=is_decimal, ratio=ratio
    )


def _ratio(expr: Expr) -> Ratio | None:
    if isinstance(expr, Quantity):
        return expr.ratio
    counts = [arg.exact for arg in expr.args]
    if expr.op == "/" and all(n is not None and n.denominator == 1 and n >= 0 for n in counts):
        return int(expr.args[0]), int(expr.args[1])
    return None


def traced(x: Any) -> Expr:
    return x if isinstance(x, Expr) else given("", x)


def each(name: str | Math, items: Iterable[Number]) -> Each:
    """Several numbers under the symbol for a typical one."""
    return Each(given(name, 1), tuple(map(traced, items)))


def apply(op: str, function: Callable[..., Value], *args: Any) -> Any:
    """Trace one operation. If any operand is an `Each`, so is the result."""
    lists = [arg for arg in args if isinstance(arg, Each)]
    if not lists:
        operands = tuple(map(traced, args))
        return Expr(op, operands, function(*(operand.number for operand in operands)))
    columns = [arg.items if isinstance(arg, Each) else [arg] * len(lists[0].items) for arg in args]
    typical = tuple(arg.general if isinstance(arg, Each) else traced(arg) for arg in args)
    items = tuple(apply(op, function, *row) for row in zip(*columns, strict=True))
    return Each(Expr(op, typical, Fraction(1)), items)


def eq(quantity: Quantity) -> Math:
    """symbol = value, with ≈ where the value is rounded."""
    return joined([piece for side in typeset.chain(quantity, working=False) for piece in side])


def _cut(expr: Expr) -> Expr:
    if isinstance(expr, Quantity):
        return replace(expr, args=(), why="")
    return replace(expr, args=tuple(map(_cut, expr.args)))


def nodes(expr: Expr, seen: set[int] | None = None) -> Iterator[Expr]:
    """Every part of a calculation that is not yet `seen`, each after those that it needs."""
    seen = set() if seen is None else seen
    # A stack, since a chart's last cell lies deeper than Python will recurse.
    waiting = [(expr, False)]
    while waiting:
        node, is_ready = waiting.pop()
        if is_ready:
            yield node
        elif id(node) not in seen:
            seen.add(id(node))
            waiting.append((node, True))
            waiting.extend((arg, False) for arg in reversed(node.args))


def quantities(expr: Expr, seen: set[int] | None = None) -> list[Quantity]:
    """The named parts of a calculation, in the order of its working."""
    return [node for node in nodes(expr, seen) if isinstance(node, Quantity)]


def lay_out(
    parts: Iterable[Shown | Block], conventions: Sequence[str] = (), flaws: Sequence[str] = ()
) -> Iterator[Block]:
    """The blocks that show these parts, with no step shown twice, then any flaws and the conventions."""
    seen: set[int] = set()
    lines: set[str] = set()
    reason, conventions, flaws = "", list(conventions), list(flaws)
    for part in parts:
        if not isinstance(part, Quantity):
            reason = ""
            yield from part.blocks() if isinstance(part, Shown) else [part]
            continue
        for quantity in quantities(part, seen):
            conventions += quantity.conventions
            flaws += quantity.flaws
            if quantity.args or quantity.why or quantity is part:
                sides = typeset.chain(quantity)
                if (line := str(sides)) not in lines:
                    lines.add(line)
                    yield Step("" if quantity.why == reason else quantity.why, sides)
                    reason = quantity.why
    yield from (Note(flaw, "flaw") for flaw in dict.fromkeys(flaws))
    if conventions:
        yield Note("; ".join(dict.fromkeys(conventions)) + ".", "conventions")
