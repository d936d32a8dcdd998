"""CKY: find what each span of a sentence can be, from the short spans up."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from worked.errors import InputError
from worked.text.spellings import spelt_as_in, words_of
from worked.topics.parser.grammar import Grammar, Rule, Word
from worked.topics.parser.normal_form import binarised, with_words_apart
from worked.topics.parser.obstacles import missing_word
from worked.topics.parser.reading import read_grammar
from worked.working import (
    Block,
    Expr,
    Math,
    Note,
    Quantity,
    Result,
    Shown,
    given,
    maximum,
    product,
    quoted,
    recorded,
    total,
)
from worked.working.chart_answers import ChartAnswer, GridAnswer, TreeAnswer
from worked.working.chart_views import MOST_WORKED, ChartView, value_only
from worked.working.charts import Chart, Place
from worked.working.trees import Tree

MAX_WORDS = 40
MAX_WAYS = 30_000  # of making a symbol from its parts, in the whole chart
MOST_DRAWN = 8  # trees; with more, they are counted and only the best is drawn


class Way(NamedTuple):
    """One way to make a symbol over a span: a rule, and the places of the parts on its right side."""

    rule: Rule
    parts: tuple[Place, ...] = ()


Ways = dict[Place, list[Way]]
"""For each (i, j, symbol), in the order of filling, every way to make that symbol from words[i:j]."""


def cky(grammar: Grammar, words: Sequence[str]) -> Ways:
    """Fill the table, column by column and each from the bottom up. No rule may be longer than two."""
    binary = [rule for rule in grammar.rules if len(rule.right) == 2]
    ways: Ways = {}
    table: dict[tuple[int, int], dict[str, list[Way]]] = {}
    found = 0
    for j in range(1, len(words) + 1):
        for i in range(j - 1, -1, -1):
            cell = table[i, j] = {}
            for rule in grammar.rules if j - i == 1 else ():
                if rule.right == (Word(words[i]),):
                    cell.setdefault(rule.left, []).append(Way(rule))
            for k in range(i + 1, j):
                for rule in binary if table[i, k] and table[k, j] else ():
                    B, C = rule.right
                    if B in table[i, k] and C in table[k, j]:
                        cell.setdefault(rule.left, []).append(Way(rule, ((i, k, B), (k, j, C))))
            for rule in grammar.unary_rules:
                if (B := rule.right[0]) in cell:
                    # Moved to the end, so that it is filled after the symbol that it is made from.
                    cell[rule.left] = [*cell.pop(rule.left, []), Way(rule, ((i, j, B),))]
            ways |= {(i, j, symbol): each for symbol, each in cell.items()}
            if (found := found + sum(map(len, cell.values()))) > MAX_WAYS:
                raise InputError(
                    f"the chart would have over {MAX_WAYS:,} ways to join parts: use fewer words"
                )
    return ways


def _chart(title: str, letter: str, words: Sequence[str]) -> Chart:
    def name(i: int, j: int, symbol: str) -> Math:
        label = quoted(symbol)
        return Math(f"{letter}({label.tex}, {i}, {j})", f"{letter}({label.text}, {i}, {j})")

    rows = {i: f"from {i}" for i in range(len(words))}
    columns = {j: f"{word} {j}" for j, word in enumerate(words, start=1)}
    return Chart(
        title, rows, columns, name, tie_rule="the split furthest left is taken, then the earlier rule"
    )


def scored(chart: Chart, ways: Ways, combine: Callable[[list[Expr]], Expr], *, weighted: bool) -> Chart:
    """Fill a chart. Each way is worth its rule, which is 1 unless `weighted`, times its parts."""

    def worth(rule: Rule, parts: Sequence[Place]) -> Expr:
        own = rule.weight if weighted else rule.once
        found: Expr = product([own, *(chart[part] for part in parts)])
        return found

    for place, options in ways.items():
        chart[place] = combine([worth(rule, parts) for rule, parts in options])
    return chart


class Parse(NamedTuple):
    """A `tree`, the `rules` that it uses, and its `places` in the chart."""

    tree: Tree
    rules: tuple[Rule, ...]
    places: tuple[Place, ...]


def _parses(place: Place, options: Callable[[Place], list[Way]], added: set[str]) -> Iterator[Parse]:
    """Each parse at a place. The symbols that were `added` to shorten rules are left out of the tree."""
    for rule, parts in options(place):
        for below in itertools.product(*(_parses(part, options, added) for part in parts)):
            children = [] if parts else [Tree(str(rule.right[0]))]
            for each in below:
                children += each.tree.children if each.tree.label in added else [each.tree]
            yield Parse(
                Tree(rule.left, tuple(children)),
                (rule, *(used for each in below for used in each.rules)),
                (place, *(used for each in below for used in each.places)),
            )


def _probability(parse: Parse, name: str, as_given: Mapping[Rule, Rule]) -> Quantity:
    """The product over a parse's rules, each as it was before it was shortened."""
    factors = product([as_given[rule].weight for rule in parse.rules if rule in as_given])
    found: Quantity = factors.named(name, "Multiply the probabilities of its rules", decimal=True)
    return found


@dataclass(frozen=True, kw_only=True, repr=False)
class Parsing(Result):
    """What CKY found.

    Attributes:
        parses: How many trees the sentence has.
        trees: Each of them, the likeliest first. If there are very many, just that one.
        probability: That of the likeliest tree. With no probabilities it is None, as is `total`.
        total: That of the sentence, which is the sum over its trees.
        chart: For each symbol over each span, its best probability, or else its number of trees.
        added: The symbols that were added to shorten long rules. They are in the chart, but in no tree.
        obstacle: With no parse, the word that a rule needs and the sentence lacks, if that is the cause.
    """

    parses: Quantity
    trees: tuple[Tree, ...]
    probability: Quantity | None
    total: Quantity | None
    chart: Chart
    added: set[str]
    obstacle: str = ""

    @property
    def answers(self) -> dict[str, ChartAnswer]:
        """What a student may be asked for, by name."""
        answers: dict[str, ChartAnswer] = {
            "The symbols in each cell": GridAnswer(self, spans=True, hidden=self.added)
        }
        if self.trees:
            name = "A tree" if self.probability is None else "The best tree"
            answers[name] = TreeAnswer(self, self.trees[0], self.added)
        return answers


def _labelled(chart: Chart, place: Place) -> str:
    return f"{place[2]} {value_only(chart, place)}"


def _with_count(chart: Chart, place: Place) -> str:
    return place[2] if chart[place] == 1 else f"{place[2]} ×{value_only(chart, place)}"


def _whole(chart: Chart, top: Place, name: str, why: str) -> Quantity:
    return (chart[top] if top in chart else given("", 0)).named(name, why, decimal=True)


def _listed(ways: Ways, chart: Chart, top: Place, number: Quantity, added: set[str]) -> list[Parse]:
    """Every parse if they are few, the chart's own first; or else that one alone."""

    def winner(place: Place) -> list[Way]:
        pointers = chart.back_pointers(place)
        return [next((way for way in ways[place] if way.parts == pointers), ways[place][0])]

    if not number:
        return []
    best = next(_parses(top, winner, added))
    others = [] if number > MOST_DRAWN else _parses(top, ways.__getitem__, added)
    return [best, *(parse for parse in others if parse != best)]


def _trees(
    parses: Sequence[Parse], grammar: Grammar, as_given: Mapping[Rule, Rule]
) -> Iterator[Shown | Block]:
    for number, each in enumerate(parses, start=1):
        yield each.tree.drawn(f"Tree {number}")
        if grammar.has_probabilities:
            yield _probability(each, f"P(T_{{{number}}})", as_given)


def _sentence(grammar: Grammar, words: str | Sequence[str]) -> list[str]:
    typed = words_of(words, grammar.words)
    if not 1 <= len(typed) <= MAX_WORDS:
        raise InputError(f"give a sentence of 1 to {MAX_WORDS} words")
    return [spelt_as_in(grammar.words, word, "grammar's words") for word in typed]


@recorded
def parse(grammar: Grammar | str, words: str | Sequence[str], *, every_cell: bool = False) -> Parsing:
    """Parse a sentence by CKY: its chart, its trees and, if the rules have them, their probabilities.

    >>> parse("S -> N V 1; N -> dogs 0.4 | cats 0.6; V -> bark 1", "dogs bark").trees
    ((S (N dogs) (V bark)),)
    """
    grammar = read_grammar(grammar) if isinstance(grammar, str) else grammar
    sentence = _sentence(grammar, words)
    short = binarised(with_words_apart(grammar))
    new_rules = short.rules[len(grammar.rules) :]
    added = {rule.left for rule in new_rules}
    as_given = dict(zip(short.rules, grammar.rules, strict=False))
    ways = cky(short, sentence)
    top = (0, len(sentence), grammar.start)

    title = (
        "What each span can be. ×2 means in two ways: n counts a symbol's trees, and each rule counts as 1"
    )
    chart = counts = scored(_chart(title, "n", sentence), ways, total, weighted=False)
    why = f"Count the trees: n adds up the ways to make {grammar.start} in the top right cell"
    number = _whole(counts, top, r"\text{parses}", why)
    best = whole = None
    if grammar.has_probabilities:
        title = "v: the probability of each symbol's best tree, over each span"
        chart = scored(_chart(title, "v", sentence), ways, lambda each: maximum(*each), weighted=True)
        best = _whole(chart, top, r"P(\text{best tree})", "The top right cell has the whole sentence")
        title = "β, the inside probabilities: the same, with a sum in place of the maximum"
        inside = scored(_chart(title, "β", sentence), ways, total, weighted=True)
        whole = _whole(inside, top, "P(W)", "The sentence's probability is the sum over its trees")
    found = _listed(ways, chart, top, number, added)
    if grammar.has_probabilities:
        found.sort(key=lambda each: _probability(each, "P", as_given), reverse=True)
    places = [place for place in chart if found and place in found[0].places]

    obstacle = "" if number else missing_word(grammar, sentence)
    parts: list[Shown | Block] = []
    if new_rules:
        parts.append(Note(f"CKY joins two parts at a time, so it adds {', '.join(map(str, new_rules))}."))
    parts.append(ChartView(chart, places, _with_count if best is None else _labelled, every_cell))
    parts += _trees(found, grammar, as_given)
    if number > MOST_DRAWN:
        parts.append(Note("There are too many trees to draw them all, so they are counted."))
    if whole is not None and number > 1:
        sums = [inside[place].last_step for place in inside]
        parts += [ChartView(inside, label=_labelled).table(), *sums[-MOST_WORKED:]]
    parts += [figure.last_step for figure in (best, whole, number) if figure is not None]
    return Parsing(
        title="Parsing by CKY",
        parts=tuple(parts),
        conventions=(f"a sentence is {grammar.start}", "positions lie between the words, from 0"),
        flaws=(*grammar.flaws, *([f"No parse is possible, since {obstacle}."] if obstacle else [])),
        parses=number,
        trees=tuple(each.tree for each in found),
        probability=best,
        total=whole,
        chart=chart,
        added=added,
        obstacle=obstacle,
    )
