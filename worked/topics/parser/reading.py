"""Reading a grammar from rules such as `S -> NP VP 0.8`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise, product

from worked.errors import Choice, InputError, Question
from worked.text.numbers import read_number
from worked.topics.parser.grammar import Grammar, Rule, Word
from worked.topics.parser.notation import Token, headings_in, plain_rules, tokens_of
from worked.working import printable

MAX_RULES = 500
MAX_SYMBOLS = 50  # on the right side of one rule
MAX_CHARACTERS = 50_000

_EMPTY = ("ε", "ϵ", "λ", "epsilon")
_BRACKETS = (
    "write a rule with what is in brackets, and another without it. If they are words, put them in quotes"
)
_MOST_OPTIONAL = 5  # symbols in one rule


@dataclass
class _TypedRule:
    """A rule as it was typed, before the whole grammar shows which of its symbols are words."""

    line: int
    left: str
    right: list[Token] = field(default_factory=list)
    probability: str | None = None
    follows_comma: bool = False


def _fault(line: int, message: str) -> InputError:
    return InputError(f"line {line}: {printable(message)}")


def _typed_rules(lines: Sequence[str]) -> list[_TypedRule]:
    """A symbol and an arrow start a rule. A bar or a comma starts another with the same left side."""
    rules: list[_TypedRule] = []
    for number, line in enumerate(lines, start=1):
        tokens, is_open, leading = [*tokens_of(line)], False, None
        while tokens:
            token, following = tokens.pop(0), [each.kind for each in tokens[:2]]
            if token.kind == "symbol" and following[:1] == ["arrow"]:
                rules.append(_TypedRule(number, token.text, probability=leading))
                tokens, is_open, leading = tokens[1:], True, None
            elif token.kind in ("number", "bracketed") and not is_open and following == ["symbol", "arrow"]:
                leading = token.text
            elif (
                token.kind == "bar"
                and rules
                and following[1:] != ["arrow"]
                and (following or token.text == "|")
            ):
                rules.append(_TypedRule(number, rules[-1].left, follows_comma=token.text == ","))
                is_open = True
            elif token.kind in ("bar", "stop"):
                is_open = False
            elif is_open and token.kind not in ("arrow", "other"):
                rules[-1].right.append(token)
            elif token.text == "(":
                raise _fault(number, _BRACKETS)
            else:
                raise _fault(number, f"“{token.text[:40]}” is not part of a rule, such as S -> NP VP 0.8")
    return rules


def _with_and_without(rule: _TypedRule, non_terminals: Collection[str]) -> list[_TypedRule]:
    """The rules that one such as NP -> (Det) N stands for. Beside a word, brackets may be words too."""
    optional = sum(x.kind == "optional" for x in rule.right)
    if not optional:
        return [rule]
    is_plain = not rule.probability and all(x.text in non_terminals for x in rule.right)
    if not is_plain or optional > _MOST_OPTIONAL or optional == len(rule.right):
        raise _fault(rule.line, _BRACKETS)
    ways = [[[Token("symbol", x.text)], []] if x.kind == "optional" else [[x]] for x in rule.right]
    rights = dict.fromkeys(tuple(chain(*chosen)) for chosen in product(*ways))
    return [replace(rule, right=list(right)) for right in rights]


def _check_commas(rules: Sequence[_TypedRule], non_terminals: Collection[str]) -> None:
    """Refuse a comma that may only join symbols, as in S -> NP, VP."""
    for before, rule in pairwise(rules):
        alone = [each.right[0].text for each in (before, rule) if len(each.right) == 1]
        if rule.follows_comma and len(alone) == 2 and any(x in non_terminals for x in alone):
            advice = "put a space between symbols in a row, or | between alternatives"
            raise _fault(rule.line, f"is “{', '.join(alone)}” one right side, or two? Please {advice}")


def _split_symbols(
    rules: Sequence[_TypedRule], non_terminals: Collection[str], unspaced: bool | None
) -> None:
    """Cut each right side such as AB or aSb into its symbols. Ask first, if any looks like that."""
    name = "|".join(map(re.escape, sorted(non_terminals, key=len, reverse=True)))
    symbols = [[x.text for x in rule.right if x.kind == "symbol"] for rule in rules]
    words = [word for row in symbols for word in row if word not in non_terminals]
    has_spaces = any(len(row) > 1 for row in symbols)
    for word in words if unspaced is None else ():
        rest = re.sub(name, "", word)
        if not rest or (rest != word and not has_spaces):
            raise Question(
                f"is “{printable(word[:40])}” one word, or several symbols with no spaces between them?",
                Choice("Several symbols: each word is one letter", "unspaced", True),
                Choice("It is one word", "unspaced", False),
            )
    for rule in rules if unspaced else ():
        pieces = (re.findall(f"{name}|.", x.text) if x.kind == "symbol" else [x.text] for x in rule.right)
        rule.right = [
            Token(x.kind, text) for x, texts in zip(rule.right, pieces, strict=True) for text in texts
        ]


def _check_words(
    rules: Sequence[_TypedRule], non_terminals: Collection[str], unused: Collection[str]
) -> None:
    """Refuse an unquoted word that may be meant as a bar, a comment, or a symbol with a slip or a mark."""
    lost = {symbol.casefold(): symbol for symbol in unused if len(symbol) > 1}
    for rule in rules:
        symbols = [x.text for x in rule.right if x.kind == "symbol"]
        words = [x for x in symbols if x not in non_terminals]
        for word in words:
            is_between = word in ("/", "or") and words == symbols and word in words[1:-1]
            if is_between or re.search(r"\w/|^/\w", word):
                raise _fault(
                    rule.line, f"put | between alternatives. If “{word}” is a word, put it in quotes"
                )
            if word.startswith("#") and len(symbols) > 1:
                raise _fault(rule.line, f"delete the comment. If “{word}” is a word, put it in quotes")
            bare = word.strip("*+?{}.:=")
            if meant := bare if bare in non_terminals else lost.get(word.casefold()):
                raise _fault(rule.line, f"is “{word}” meant to be {meant}? If it is a word, put it in quotes")


def _rule(typed: _TypedRule, non_terminals: set[str]) -> Rule:
    right, probability = list(typed.right), typed.probability
    if probability is None and len(right) > 1 and right[-1].kind in ("number", "bracketed"):
        probability = right.pop().text
    if not right or any(token.kind == "symbol" and token.text in _EMPTY for token in right):
        raise _fault(typed.line, f"{typed.left} rewrites as nothing, and CKY cannot use an empty rule")
    if len(right) > MAX_SYMBOLS:
        raise _fault(typed.line, f"a rule may have at most {MAX_SYMBOLS} symbols on its right side")
    if len(right) > 1 and (stray := next((x for x in right if x.kind in ("number", "bracketed")), None)):
        raise _fault(typed.line, f"{stray.text} stands inside a rule. If it is a word, put it in quotes")
    value = None if probability is None else read_number(probability).value
    if value is not None and not 0 <= value <= 1:
        raise _fault(typed.line, f"{probability} is no probability. If it is a word, put it in quotes")
    symbols = (x.text if x.kind == "symbol" and x.text in non_terminals else Word(x.text) for x in right)
    return Rule(typed.left, tuple(symbols), value)


def _start(rules: Sequence[Rule], start: str | None) -> str:
    """The first rule's symbol, unless another could be meant: S, or one that no other rule leads to."""
    lefts = list(dict.fromkeys(rule.left for rule in rules))
    if start is not None and start not in lefts:
        raise InputError(f"no rule rewrites the start symbol “{printable(start[:40])}”")
    used = {x for rule in rules for x in rule.right if x != rule.left}
    rivals = [left for left in lefts[1:] if left == "S" or (left not in used and lefts[0] in used - {"S"})]
    if start is None and rivals:
        choices = (Choice(f"A sentence is {symbol}", "start", symbol) for symbol in [*rivals[:4], lefts[0]])
        raise Question(
            f"the first rule is for {lefts[0]}. Which symbol stands for a whole sentence?", *choices
        )
    return start or lefts[0]


def read_grammar(text: str, start: str | None = None, unspaced: bool | None = None) -> Grammar:
    """Read rules such as `S -> NP VP 0.8` or `N -> dog [0.5] | cat [0.5]`, with probabilities or without.

    A symbol that no rule rewrites is a word, and so is one in quotes. `start` is by default the first symbol.
    With `unspaced`, AB is two symbols and ab is two words. If it may be so, you are asked.

    >>> print(*read_grammar("S -> N V; N -> dogs | cats; V -> bark").rules, sep=", ")
    S → N V, N → dogs, N → cats, V → bark
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"a grammar may have at most {MAX_CHARACTERS:,} characters")
    lines = plain_rules(text).splitlines()
    headings = headings_in(lines)
    typed = _typed_rules(["" if line in headings else line for line in lines])
    non_terminals = {each.left for each in typed}
    typed = [rule for each in typed[: MAX_RULES + 1] for rule in _with_and_without(each, non_terminals)]
    if not 1 <= len(typed) <= MAX_RULES:
        raise InputError(f"give 1 to {MAX_RULES} rules, such as S -> NP VP 0.8")
    _split_symbols(typed, non_terminals, unspaced)
    _check_commas(typed, non_terminals)
    rules = [_rule(each, non_terminals) for each in typed]
    for i, (each, rule) in enumerate(zip(typed, rules, strict=True)):
        if rule.probability is None and any(other.probability is not None for other in rules):
            raise _fault(each.line, f"{rule} has no probability, though other rules have")
        if any((rule.left, rule.right) == (other.left, other.right) for other in rules[:i]):
            raise _fault(each.line, f"{rule} is given twice")
    grammar = Grammar(tuple(rules), _start(rules, start), tuple(sorted(map(str.strip, headings))))
    _check_words(typed, non_terminals, grammar.unused)
    return grammar
