"""Chomsky normal form, in which every rule is A → B C or A → word."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count

from worked.errors import InputError
from worked.topics.parser.grammar import Grammar, Rule, Word
from worked.topics.parser.reading import MAX_RULES
from worked.working import Block, Note, Result, applied

_MOST_RULES = 10 * MAX_RULES  # once the unary rules are multiplied out


class _NewSymbols:
    """Names X1, X2 and so on for the right sides that need one, and keeps the rules that define them."""

    def __init__(self, grammar: Grammar) -> None:
        taken = {symbol for rule in grammar.rules for symbol in (rule.left, *map(str, rule.right))}
        self._names = (name for number in count(1) if (name := f"X{number}") not in taken)
        self._certain = Fraction(1) if grammar.has_probabilities else None
        self.rules: dict[tuple[str, ...], Rule] = {}

    def standing_for(self, right: tuple[str, ...]) -> str:
        if right not in self.rules:
            self.rules[right] = Rule(next(self._names), right, self._certain)
        return self.rules[right].left


def with_words_apart(grammar: Grammar) -> Grammar:
    """The grammar with a new symbol for each word that shares a right side."""
    new = _NewSymbols(grammar)

    def apart(right: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new.standing_for((x,)) if isinstance(x, Word) and len(right) > 1 else x for x in right)

    rules = [rule._replace(right=apart(rule.right)) for rule in grammar.rules]
    return replace(grammar, rules=(*rules, *new.rules.values()))


def binarised(grammar: Grammar) -> Grammar:
    """The grammar with no right side longer than two: a new symbol stands for the first two, repeatedly."""
    new = _NewSymbols(grammar)

    def shortened(right: tuple[str, ...]) -> tuple[str, ...]:
        while len(right) > 2:
            right = (new.standing_for(right[:2]), *right[2:])
        return right

    rules = [rule._replace(right=shortened(rule.right)) for rule in grammar.rules]
    return replace(grammar, rules=(*rules, *new.rules.values()))


def without_unary_rules(grammar: Grammar) -> Grammar:
    """The grammar with each A → B replaced by A → whatever B rewrites as. Probabilities multiply."""
    rights: dict[str, dict[tuple[str, ...], Fraction]] = {rule.left: {} for rule in grammar.rules}
    for rule in grammar.rules:
        if not rule.is_unary:
            rights[rule.left][rule.right] = rule.probability or Fraction(0)
    for rule in grammar.unary_rules:
        own, weight = rights[rule.left], rule.probability or 0
        for right, probability in rights[rule.right[0]].items():
            own[right] = own.get(right, 0) + weight * probability
        if sum(map(len, rights.values())) > _MOST_RULES:
            raise InputError(f"without its unary rules, this grammar has over {_MOST_RULES:,} rules")
    rules = (
        Rule(left, right, probability if grammar.has_probabilities else None)
        for left in rights
        for right, probability in rights[left].items()
    )
    return replace(grammar, rules=tuple(rules))


_STAGES = {
    with_words_apart: "A word may not share a right side, so give each such word a symbol of its own",
    without_unary_rules: "Replace each rule A → B by a rule from A to everything that B rewrites as",
    binarised: "Shorten each long rule: a new symbol stands for its first two",
}


def _one_product(unary: list[Rule], grammar: Grammar) -> Iterator[Block]:
    """How the probability of a rule that replaces a unary one is found."""
    first, second = next(
        (a, b) for a in unary for b in grammar.rules if b.left == a.right[0] and not b.is_unary
    )
    why = "The two rules are used together, so multiply. Where routes give the same rule, add them"
    route = applied("P", [f"{first} → {' '.join(second.right)}"])
    yield from (first.weight * second.weight).named(route, why, decimal=True).blocks()


def _changes(before: Grammar, after: Grammar, why: str) -> Iterator[Block]:
    old, new = set(before.rules), set(after.rules)
    if gone := [rule for rule in before.rules if rule not in new]:
        listed = "; ".join(f"{rule.left} → {rule.quoted_right}" for rule in gone)
        yield Note(f"{why}. To be replaced: {listed}.")
        if before.has_probabilities and (unary := [rule for rule in gone if rule.is_unary]):
            yield from _one_product(unary, before)
        yield replace(after, rules=tuple(rule for rule in after.rules if rule not in old)).table("New rules")


def in_normal_form(grammar: Grammar) -> Grammar:
    """A grammar in Chomsky normal form that gives the same sentences, each with the same probability."""
    for stage in _STAGES:
        grammar = stage(grammar)
    return grammar


def conversion(grammar: Grammar) -> Result:
    """The steps by which a grammar is put `in_normal_form`."""
    steps: list[Block] = []
    for stage, why in _STAGES.items():
        before, grammar = grammar, stage(grammar)
        steps += _changes(before, grammar, why)
    if steps:
        steps.append(grammar.table("The whole grammar, in normal form"))
    return Result(
        title="Chomsky normal form",
        parts=tuple(steps) or (Note("Every rule is already A → B C or A → word."),),
        conventions=("long rules are shortened from the left", "new symbols are called X1, X2 and so on"),
    )
