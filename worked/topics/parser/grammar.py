"""A context-free grammar."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from worked.errors import InputError
from worked.working import Block, Math, Quantity, Shown, Table, applied, as_math, dec, given

_ROUNDING = Fraction(5, 1000)  # a printed grammar may miss 1 by this much


class Word(str):
    """A terminal. A plain string in a rule is a non-terminal."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Word) and str(self) == str(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class Rule(NamedTuple):
    """`left` → `right`, with its probability if the grammar has them."""

    left: str
    right: tuple[str, ...]
    probability: Fraction | None = None

    def __str__(self) -> str:
        return f"{self.left} → {' '.join(self.right)}"

    @property
    def quoted_right(self) -> str:
        """The right side, with each word in quotes."""
        return " ".join(f"“{x}”" if isinstance(x, Word) else x for x in self.right)

    @property
    def is_unary(self) -> bool:
        """Whether it turns one non-terminal into another."""
        return len(self.right) == 1 and not isinstance(self.right[0], Word)

    @property
    def weight(self) -> Quantity:
        """Its probability, under the symbol P(left → right)."""
        assert self.probability is not None
        return _weight(str(self), self.probability)

    @property
    def once(self) -> Quantity:
        """The factor 1, under the symbol (left → right), so that a count of trees shows its rules."""
        return _weight(str(self), Fraction(1), letter="")


@lru_cache(maxsize=4096)  # a rule is used in many cells and trees
def _weight(rule: str, probability: Fraction, letter: str = "P") -> Quantity:
    is_decimal = 10**9 % probability.denominator == 0
    return given(applied(letter, [rule]), dec(probability, 12).text if is_decimal else probability)


@dataclass(frozen=True, repr=False)
class Grammar(Shown):
    """Some rules, and the `start` symbol that a whole sentence must have, and any `headings` left out."""

    rules: tuple[Rule, ...]
    start: str
    headings: tuple[str, ...] = ()

    @property
    def has_probabilities(self) -> bool:
        return self.rules[0].probability is not None

    @cached_property
    def words(self) -> list[str]:
        return list(dict.fromkeys(str(x) for rule in self.rules for x in rule.right if isinstance(x, Word)))

    @cached_property
    def unused(self) -> list[str]:
        """The symbols that have rules, but stand on the right side of no other symbol's."""
        used = {self.start, *(x for rule in self.rules for x in rule.right if x != rule.left)}
        return list(dict.fromkeys(rule.left for rule in self.rules if rule.left not in used))

    @cached_property
    def unary_rules(self) -> list[Rule]:
        """The rules A → B, each after any that makes its B."""
        unary = [rule for rule in self.rules if rule.is_unary]
        order: TopologicalSorter[str] = TopologicalSorter()
        for rule in unary:
            order.add(rule.left, *rule.right)
        try:
            place = {symbol: i for i, symbol in enumerate(order.static_order())}
        except CycleError as error:
            circle = " → ".join(reversed(error.args[1]))
            raise InputError(f"the rules {circle} go round in a circle, which gives endless parses") from None
        return sorted(unary, key=lambda rule: place[rule.left])

    @cached_property
    def flaws(self) -> tuple[str, ...]:
        """What is said of symbols that no tree can use, and of those whose rules do not sum to 1."""
        flaws = []
        if self.unused:
            flaws.append(f"No rule leads to {', '.join(self.unused)}, so no parse uses those rules.")
        sums: dict[str, Fraction] = {}
        for rule in self.rules if self.has_probabilities else ():
            sums[rule.left] = sums.get(rule.left, 0) + (rule.probability or Fraction(0))
        faults = [f"those of {left} sum to {dec(x)}" for left, x in sums.items() if abs(x - 1) > _ROUNDING]
        if faults:
            opening = "The probabilities are used as given, though each symbol's should sum to 1"
            flaws.append(f"{opening}: {'; '.join(faults)}.")
        return tuple(flaws)

    def table(self, caption: str = "") -> Table:
        """The rules, a row for each symbol. A word is in quotes."""
        rows: dict[str, list[str]] = {}
        for rule in self.rules:
            weight = f" [{as_math(rule.weight)}]" if self.has_probabilities else ""
            rows.setdefault(rule.left, []).append(rule.quoted_right + weight)
        head = [Math("", "symbol"), "rewrites as"]
        return Table(head, [[left, " | ".join(rights)] for left, rights in rows.items()], caption)

    def blocks(self) -> list[Block]:
        aside = "".join(f". Set aside: the heading “{heading[:40]}”" for heading in self.headings[:5])
        return [self.table(f"{len(self.rules)} rules, starting from {self.start}{aside}")]
