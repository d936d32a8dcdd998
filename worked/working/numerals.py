"""How a number is written: as a fraction, as a decimal, or with a power of ten."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from worked.working.notation import Math
from worked.working.values import CONTEXT, Value, inexact, multiply, value_of

DIGITS = 5
LONGEST = 8  # digits in a fraction or an exact decimal that is still easier to read than its rounding
HANDY = 10_000  # a denominator below this can be worked with by hand
Ratio = tuple[int, int]


def _math(tex: str, text: str | None = None) -> Math:
    return Math(tex.replace(",", "{,}"), text or tex)


def _rounded(x: Value, digits: int) -> Decimal:
    number = inexact(x)
    if not number.is_finite() or not number:
        return number.normalize()
    if digits <= number.adjusted() < 15:  # the digits before the point are never replaced by zeros
        digits = number.adjusted() + 1
    context = CONTEXT.copy()
    context.prec = digits
    rounded = context.plus(number)
    return rounded.quantize(Decimal((0, (1,), rounded.adjusted() - digits + 1)), context=CONTEXT)


def is_rounded(x: Value, digits: int = DIGITS) -> bool:
    """Whether `dec` loses something. Infinity is written as it is."""
    if isinstance(x, Decimal):
        return x.is_finite() and x != 0
    return _rounded(x, digits) != x


def _decimal(number: Decimal) -> Math:
    if number.is_infinite():
        return Math(r"\infty", "∞") if number > 0 else Math(r"-\infty", "-∞")
    if not number or -4 <= number.adjusted() < 15:
        return _math(format(number, ",f" if abs(number) >= 10_000 else "f"))
    mantissa, exponent = format(number, "e").split("e")
    return Math(rf"{mantissa} \times 10^{{{int(exponent)}}}", f"{mantissa}e{int(exponent)}")


def dec(x: Any, digits: int = DIGITS) -> Math:
    """A decimal with this many significant figures. Trailing zeros show only where it was rounded."""
    value = value_of(x)
    number = _rounded(value, digits)
    return _decimal(number if is_rounded(value, digits) else number.normalize(CONTEXT))


@lru_cache(maxsize=4096)
def over(top: int, bottom: int) -> Math:
    """One whole number over another, with nothing cancelled."""
    # Decimal has no limit on the digits that it will write; int has.
    above, below = (format(Decimal(n), ",f" if n >= 10_000 else "f") for n in (abs(top), bottom))
    sign = "-" if top < 0 else ""
    if bottom == 1:
        return _math(sign + above)
    return _math(rf"{sign}\frac{{{above}}}{{{below}}}", f"{sign}{above}/{below}".replace(",", ""))


def frac(x: Any) -> Math:
    """The exact fraction, in lowest terms."""
    value = value_of(x)
    if not isinstance(value, Fraction):
        raise ValueError(f"{dec(value)} is not known as a fraction")
    return over(*value.as_integer_ratio())


def pct(x: Any, digits: int = 3) -> Math:
    """A percentage."""
    number = dec(multiply(value_of(x), Fraction(100)), digits)
    return Math(number.tex + r"\%", number.text + "%")


def is_short(x: Value, digits: int = LONGEST) -> bool:
    """Whether `x` is a fraction, not whole, with few enough digits to be worth showing."""
    return (
        isinstance(x, Fraction)
        and x.denominator > 1
        and abs(x.numerator) * x.denominator < 10 ** (digits - 1)
    )


def is_awkward(x: Value) -> bool:
    """Whether `x` is a fraction whose size cannot be seen at a glance, as that of 2/15 or 1/36 can."""
    return isinstance(x, Fraction) and x.denominator > (100 if abs(x.numerator) == 1 else 20)


@lru_cache(maxsize=4096, typed=True)  # a table repeats a few values many times
def as_decimal(x: Value, digits: int = DIGITS) -> tuple[Math, bool]:
    """The decimal for `x`, in full if that is short, and whether it is rounded."""
    rounded = is_rounded(x, LONGEST)
    return dec(x, digits if rounded else LONGEST), rounded


def numeral(x: Value, decimal: bool) -> tuple[Math, bool]:
    """The most readable form of `x`, and whether it is rounded."""
    is_handy = isinstance(x, Fraction) and is_short(x) and x.denominator < HANDY
    return (frac(x), False) if is_handy and not decimal else as_decimal(x)


def counts_of(x: Any) -> Ratio | None:
    """The two counts whose quotient `x` is, if it is one."""
    ratio: Ratio | None = getattr(x, "ratio", None)
    return ratio if ratio and Fraction(*ratio) == x.number else None


def by_hand(x: Any) -> tuple[Math, bool]:
    """A number or quantity as it is carried into the next step, and whether it is rounded."""
    value, counts = value_of(x), counts_of(x)
    is_fraction = isinstance(value, Fraction) and value.denominator > 1
    if counts and is_fraction and counts[1] < HANDY and not x.decimal:
        return over(*counts), False
    if counts or getattr(x, "decimal", not isinstance(x, Fraction)):
        return as_decimal(value, getattr(x, "digits", DIGITS))
    return numeral(value, decimal=False)


def as_math(x: Any) -> Math:
    """Any number or quantity, written in the form that suits it."""
    return x if isinstance(x, Math) else by_hand(x)[0]


def both(x: Any) -> Math:
    """A number in the form that suits it and, if that is an awkward fraction, as a decimal too."""
    first, value = as_math(x), value_of(x)
    if "/" not in first.text or not is_awkward(value):
        return first
    decimal, rounded = as_decimal(value)
    sign = Math(r"\approx", "≈") if rounded else Math("=", "=")
    return Math(f"{first.tex} {sign.tex} {decimal.tex}", f"{first.text} {sign.text} {decimal.text}")


def as_decimals(numbers: Sequence[Any], digits: int | None) -> list[Math]:
    """A column of decimals, all to the same places if none is rounded, or else to the same figures."""
    values = [value_of(x) for x in numbers]
    if any(is_rounded(value, digits or LONGEST) for value in values):
        figures = (digits or getattr(x, "digits", DIGITS) for x in numbers)
        return [_decimal(_rounded(value, n)) for value, n in zip(values, figures, strict=True)]
    exact = [inexact(value).normalize(CONTEXT) for value in values]
    ordinary = {x for x in exact if x.is_finite() and x and -4 <= x.adjusted() < 15}
    last_place = Decimal(1).scaleb(min([0, *(int(x.as_tuple().exponent) for x in ordinary)]))
    return [_decimal(x.quantize(last_place, context=CONTEXT) if x in ordinary else x) for x in exact]
