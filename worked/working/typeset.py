"""A traced expression as a line of working: symbol = formula = numbers put in = result."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, cast

from worked.working.notation import Math, joined, symbol
from worked.working.numerals import as_decimal, counts_of, frac, is_awkward, is_short, numeral, over
from worked.working.values import Value

SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly a piece holds together
MOST_TERMS = 16  # a longer sum or product shows only its ends
_TALL = re.compile(r"\\(frac|sum|prod)")
_TIMES, _SIDE_BY_SIDE = Math(r"\times ", "× "), Math(r"\,", "")
FUNCTIONS: dict[str, Math] = {}
"""What is shown before each function's brackets. `operations` fills it in."""


class Expr(Protocol):
    """What the typesetter needs of a traced expression."""

    @property
    def op(self) -> str: ...
    @property
    def args(self) -> Sequence[Expr]: ...
    @property
    def number(self) -> Value: ...
    @property
    def general(self) -> Expr | None: ...


class Quantity(Expr, Protocol):
    """What it needs of one that has a name."""

    @property
    def symbol(self) -> Math: ...
    @property
    def decimal(self) -> bool: ...
    @property
    def digits(self) -> int: ...
    @property
    def carried(self) -> tuple[Math, bool]: ...


def _is_word(expr: Expr) -> bool:
    """Whether it is a quantity whose symbol is a word, such as "recall", and not a letter."""
    return expr.op == "name" and bool(re.match("[a-z]{3}", cast("Quantity", expr).symbol.text))


@dataclass
class _Writer:
    """Writes an expression with symbols or with numbers, as TeX or as text."""

    numbers: bool
    tex: bool
    rounded: bool = False

    def pick(self, math: Math) -> str:
        return math.tex if self.tex else math.text

    def bracket(self, inside: str) -> str:
        is_tall = self.tex and _TALL.search(inside)
        return rf"\left({inside}\right)" if is_tall else f"({inside})"

    def operand(self, expr: Expr, needs: int) -> str:
        pieces, binds = self.pieces(expr)
        shown = " ".join(pieces)
        return self.bracket(shown) if binds < needs else shown

    def pieces(self, expr: Expr) -> tuple[list[str], int]:
        """The expression, cut where a line may break, and how tightly it binds."""
        if expr.op in ("+", "-") or (expr.op == "sum" and not self.is_general(expr)):
            return list(self.terms(expr)), SUM
        if expr.op == "*" or (expr.op == "product" and not self.is_general(expr)):
            return list(self.factors(expr)), PRODUCT
        if expr.op in ("min", "max"):
            return self.candidates(expr.op, [self.operand(arg, SUM) for arg in expr.args]), POWER
        shown, binds = self.leaf(cast("Quantity", expr)) if expr.op == "name" else self.single(expr)
        return [shown], binds

    def is_general(self, expr: Expr) -> bool:
        return expr.general is not None and not self.numbers

    def shortened(self, items: list[str]) -> list[str]:
        if len(items) <= MOST_TERMS:
            return items
        return [*items[:3], self.pick(Math(r"\cdots", "…")), *items[-2:]]

    def terms(self, expr: Expr) -> Iterator[str]:
        first, *rest = expr.args
        sign = "-" if expr.op == "-" else "+"
        yield from self.pieces(first)[0]
        for term in self.shortened([self.operand(arg, PRODUCT) for arg in rest]):
            yield f"{sign} {term}"

    def factors(self, expr: Expr) -> Iterator[str]:
        first, *rest = expr.args
        pieces, binds = self.pieces(first)
        yield from pieces if binds >= PRODUCT else [self.operand(first, PRODUCT)]
        # A list of factors is long enough to wrap, and a line that starts with × shows that it has.
        all_need_signs = self.numbers or expr.op == "product" or any(map(_is_word, expr.args))
        for factor in self.shortened([self.operand(arg, PRODUCT) for arg in rest]):
            yield self.pick(_TIMES if all_need_signs or factor[0].isdigit() else _SIDE_BY_SIDE) + factor

    def candidates(self, op: str, shown: list[str]) -> list[str]:
        """A minimum or maximum of these, cut after each comma."""
        is_tall = self.tex and _TALL.search(" ".join(shown))
        opening, closing = (r"\Bigl(", r"\Bigr)") if is_tall else ("(", ")")
        *most, last = self.shortened(shown)
        comma = self.pick(Math(r",\;", ","))  # without a space, 1,2 would look like one number
        first, *rest = [*(each + comma for each in most), last + closing]
        return [self.pick(FUNCTIONS[op]) + opening + first, *rest]

    def leaf(self, quantity: Quantity) -> tuple[str, int]:
        if quantity.symbol.tex and not self.numbers:
            return self.pick(quantity.symbol), POWER if "^" in quantity.symbol.tex.split("(")[0] else ATOM
        math, rounded = quantity.carried
        self.rounded |= rounded
        shown = self.pick(math)
        if shown.startswith("-") or r"\times" in shown:
            return shown, SUM
        return shown, PRODUCT if "/" in math.text or "e" in math.text else ATOM

    def single(self, expr: Expr) -> tuple[str, int]:
        a, *others = expr.args
        if expr.general is not None:
            sign = Math(r"\sum", "Σ") if expr.op == "sum" else Math(r"\prod", "∏")
            return f"{self.pick(sign)} {self.operand(expr.general, PRODUCT)}", PRODUCT
        match expr.op:
            case "neg":
                return "-" + self.operand(a, PRODUCT), SUM
            case "/":
                return self.quotient(a, others[0]), PRODUCT
            case "**":
                return self.operand(a, ATOM) + self.exponent(others[0]), POWER
            case "sqrt":
                return (
                    rf"\sqrt{{{self.operand(a, SUM)}}}" if self.tex else "√" + self.operand(a, ATOM)
                ), POWER
            case "abs":
                inside = self.operand(a, SUM)
                return (rf"\left|{inside}\right|" if self.tex else f"|{inside}|"), ATOM
        return self.function(expr)

    def quotient(self, top: Expr, bottom: Expr) -> str:
        if self.tex:
            return rf"\frac{{{self.operand(top, SUM)}}}{{{self.operand(bottom, SUM)}}}"
        return f"{self.operand(top, POWER)}/{self.operand(bottom, POWER)}"

    def function(self, expr: Expr) -> tuple[str, int]:
        inside = ", ".join(self.operand(arg, SUM) for arg in expr.args)
        if "#" in expr.op:  # a function with its own notation, such as P(T ≥ #)
            return self.pick(symbol(expr.op)).replace("#", inside), ATOM
        return self.pick(FUNCTIONS[expr.op]) + self.bracket(inside), POWER

    def exponent(self, expr: Expr) -> str:
        if self.tex:
            # A stacked fraction is too small to read up there.
            inside = re.sub(r"\\frac\{(-?\w+)\}\{(\w+)\}", r"\1/\2", self.operand(expr, SUM))
            return f"^{{{inside}}}"
        inside = self.operand(expr, ATOM)
        return "²" if inside == "2" else "^" + inside


def pieces_of(expr: Expr, *, numbers: bool) -> tuple[list[Math], bool]:
    """The expression in pieces that may wrap, and whether any number in it is rounded."""
    tex, text = _Writer(numbers, tex=True), _Writer(numbers, tex=False)
    # A bracket may be needed in one notation only, but never changes where the pieces are cut.
    pieces = [Math(*pair) for pair in zip(tex.pieces(expr)[0], text.pieces(expr)[0], strict=True)]
    return pieces, tex.rounded


def as_text(expr: Expr, *, numbers: bool) -> str:
    """The expression as plain text, in symbols or with the numbers put in."""
    return " ".join(_Writer(numbers, tex=False).pieces(expr)[0])


def _results(quantity: Quantity) -> Iterator[tuple[list[Math], bool]]:
    number, counts = quantity.number, counts_of(quantity)
    decimal, rounded = as_decimal(number, quantity.digits)
    if is_short(number) and (not quantity.decimal or (rounded and is_short(number, 5))):
        yield [over(*counts) if counts else frac(number)], False
        if not (quantity.decimal or is_awkward(number)):  # nobody cancels 22/1510
            yield [frac(number)], False
    yield [decimal], rounded


def _compared(quantity: Quantity) -> list[tuple[list[Math], bool]]:
    """If the quantity is a minimum or maximum of other figures, one more side, with each worked out."""
    expr = quantity.args[0]
    if expr.op not in ("min", "max") or all(arg.op == "name" for arg in expr.args):
        return []
    figures, rounded = zip(*(numeral(arg.number, quantity.decimal) for arg in expr.args), strict=True)
    tex = _Writer(True, tex=True).candidates(expr.op, [figure.tex for figure in figures])
    text = _Writer(True, tex=False).candidates(expr.op, [figure.text for figure in figures])
    return [([Math(*pair) for pair in zip(tex, text, strict=True)], any(rounded))]


def chain(quantity: Quantity, *, working: bool = True) -> list[list[Math]]:
    """The sides of the equation, each after its = or ≈. A side that repeats the last is left out."""
    sides = list(_results(quantity))
    if quantity.decimal and not working:
        sides = sides[-1:]  # in a sentence, t ≈ 1.1695 says more than t = 69/59
    if working and quantity.args:
        formula, numbers = (pieces_of(quantity.args[0], numbers=numbers) for numbers in (False, True))
        # An exact fraction would not follow from rounded numbers.
        sides = [formula, numbers, *_compared(quantity), *(sides[-1:] if numbers[1] else sides)]
    line, last, approximate = [[quantity.symbol]], quantity.symbol, False
    for (first, *rest), rounded in sides:
        if (side := joined([first, *rest])).tex == last.tex:
            continue
        # A factor of 0 makes a product exactly 0, however the others were rounded.
        wiped_out = side.text == "0" and any(arg.op in ("*", "product") for arg in quantity.args)
        last, approximate = side, (approximate or rounded) and not wiped_out
        sign = Math(r"\approx", "≈") if approximate else Math("=", "=")
        line.append([joined([sign, first]), *rest])
    return line
