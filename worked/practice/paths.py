"""Marking a path or a tree: follow it back through the chart, to the first choice that is not a best one."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from worked.errors import InputError
from worked.practice.grids import MAX_LENGTH, OwnChart, cause, mistaken_results
from worked.practice.records import Entry, remark
from worked.practice.verdicts import Verdict
from worked.text.numbers import cited
from worked.working import Expr
from worked.working.chart_answers import PathAnswer, TreeAnswer
from worked.working.charts import Chart, Place
from worked.working.trees import Tree

MAX_DEPTH = 100  # brackets, one inside another
Values = Mapping[Place, float]


def _options(chart: Chart, formula: Expr, values: Values) -> Iterator[tuple[tuple[Place, ...], bool]]:
    """Each candidate's sources, and whether it wins if the entries have these values."""
    if formula.op not in ("min", "max"):
        yield from (
            (chart.sources(each), True) for each in (formula.args if formula.op == "sum" else [formula])
        )
        return
    again = chart.reworked(formula, values)
    for candidate, value in zip(formula.args, again.args, strict=True):
        yield chart.sources(candidate), any(value is winner for winner in again.winners)


def _verdict(fault: Callable[[Values], str], own: OwnChart | None, causes: Sequence[Entry] = ()) -> Verdict:
    """The mark, given what is wrong if the chart has some values in place of its own."""
    if not (words := fault({})):
        return Verdict("right")
    if own and not own.is_right and not fault(own.values):
        # In a chart whose cells are all alike, every path ties.
        return Verdict("follows" if len(set(own.values.values())) > 2 else "may follow")
    return Verdict("mistake", (remark("first wrong step", words), *causes), has_working=True)


def _words_in(text: str, names: Sequence[str]) -> list[str]:
    """The words of a path, which may be run together, as in N-V-N or NVN."""
    words = re.findall(r"(?:[^\s,;()\[\]→]|(?<=\w:) )+", re.sub("->|</?s>", " ", text[:MAX_LENGTH]))
    if len(words) != 1 or words[0] in names:
        return words
    return list(words[0]) if set(words[0]) <= set(names) else list(filter(None, words[0].split("-")))


def _steps(answer: PathAnswer, text: str) -> list[str]:
    """The steps' names. One may be cut short, if no other name starts in the same way."""
    steps: list[str] = []
    headings = iter(answer.chart.columns.values())
    for word in _words_in(text, answer.names):
        heading = re.escape(next(headings, ""))
        if word not in answer.names:  # fish/N has a tag, but only if this column's word is fish
            word = re.sub(rf"(?i)^{heading}[/_:] ?", "", word)
        word = word if word in answer.names else word.strip(".'\"") or word
        word = dict(answer.synonyms).get(word.casefold(), word)
        same = [name for name in answer.names if name.casefold() == word.casefold()]
        longer = [name for name in answer.names if name.casefold().startswith(word.casefold())]
        if len(fitting := [word] if word in answer.names else same or longer) != 1:
            raise InputError(f"{cited(word)} is not a step: choose each from {', '.join(answer.names)}")
        steps += fitting
    if not steps:
        raise InputError(f"list the steps in order, each one of {', '.join(answer.names)}")
    return steps


def _fault_in_path(answer: PathAnswer, steps: Sequence[str], values: Values) -> str:
    chart, (place, *others) = answer.chart, answer.chart.sources(answer.end)
    is_entry = not others and chart[place] is answer.end
    formula, place = (chart.formula(place), place) if is_entry else (answer.end, ())
    losses = []
    for position, step in reversed(list(enumerate(steps, start=1))):
        at = f"at {chart[place].symbol}" if place else "in the last column"
        options = [(sources[0], wins) for sources, wins in _options(chart, formula, values) if sources]
        if not options:
            return "That has too many steps: going back from the end, it runs off the chart."
        taken = [(source, wins) for source, wins in options if answer.step(source, place) == step]
        if not taken:
            return f"Going back from the end, step {position} cannot be “{step}” {at}."
        place, wins = taken[0]
        if not wins:
            losses.append(f"the first wrong step is number {position}: “{step}” loses {at}")
        formula = chart.formula(place)
    if chart.sources(formula):
        return f"That has too few steps: going back from the end, it stops at {chart[place].symbol}."
    return f"Going back from the end, {losses[0]}." if losses else ""


def mark_path(answer: PathAnswer, text: str, own: OwnChart | None = None) -> Verdict:
    """The mark for a typed path, which may follow from the student's `own` chart."""
    steps = _steps(answer, text)
    fitting = (m for m, result in mistaken_results(answer) if list(getattr(result, answer.field)) == steps)
    # Few paths are possible, so one that fits a mistake may do so by chance.
    causes = [cause(mistake.name, mistake.message, is_sure=False) for mistake in fitting]
    return _verdict(lambda values: _fault_in_path(answer, steps, values), own, causes)


def read_tree(text: str) -> Tree:
    """A tree in round or square brackets, such as (S (NP she) (VP sings))."""
    unreadable = InputError("write one tree with matching brackets, like (S (NP she) (VP sings))")
    open_nodes: list[list[Tree]] = [[]]
    text = text[:MAX_LENGTH].replace("[.", "[")  # as LaTeX's qtree writes a node
    for token in re.findall(r"[()\[\]]|[^\s()\[\]]+", text):
        if token in "([":
            open_nodes.append([])
        elif token in ")]":
            if len(open_nodes) < 2 or len(open_nodes[-1]) < 2 or open_nodes[-1][0].children:
                raise unreadable
            label, *children = open_nodes.pop()
            open_nodes[-1].append(Tree(label.label, tuple(children)))
        else:
            open_nodes[-1].append(Tree(re.sub(r"""\A["“'‘](.+)["”'’]\Z""", r"\1", token)))
        if len(open_nodes) > MAX_DEPTH:
            raise unreadable
    if len(open_nodes) != 1 or len(open_nodes[0]) != 1 or not open_nodes[0][0].children:
        raise unreadable
    return open_nodes[0][0]


def _phrases(tree: Tree, start: int, spelling: Mapping[str, str]) -> Iterator[tuple[Place, list[Place]]]:
    """Each node's place and its children's, from the bottom up. A word has no place."""
    children, end = [], start
    for child in tree.children:
        if child.children:
            below = list(_phrases(child, end, spelling))
            yield from below
            children.append(below[-1][0])
        end += len(child.leaves)
    yield (start, end, spelling.get(tree.label.casefold(), tree.label)), children


def _wins(answer: TreeAnswer, place: Place, children: Sequence[Place], values: Values) -> bool | None:
    """Whether these children are a best way to make an entry. It is None if they are no way at all."""
    outcomes = []
    for sources, wins in _options(answer.chart, answer.chart.formula(place), values):
        groups = [[c for c in children if source[0] <= c[0] and c[1] <= source[1]] for source in sources]
        parts = [
            _wins(answer, source, group, values) if source[2] in answer.hidden else group == [source] or None
            for source, group in zip(sources, groups, strict=True)
        ]
        if None not in parts and sum(map(len, groups)) == len(children):
            outcomes.append(wins and all(parts))
    return any(outcomes) if outcomes else None


def _fault_in_tree(answer: TreeAnswer, tree: Tree, values: Values) -> str:
    words, symbols = answer.tree.leaves, {place[2] for place in answer.chart}
    spelling = {symbol.casefold(): symbol for symbol in symbols}
    for place, children in _phrases(tree, 0, spelling if len(spelling) == len(symbols) else {}):
        phrase = f"{place[2][:40]} over “{' '.join(words[place[0] : place[1]])}”"
        wins = _wins(answer, place, children, values) if place in answer.chart else None
        if wins is None:
            return f"From the bottom up, the first wrong node is {phrase}: no rule makes it from those parts."
        if not wins:
            return f"From the bottom up, the first wrong node is {phrase}: other parts are likelier."
    return "" if place[2] == answer.tree.label else f"The top of the tree must be {answer.tree.label}."


def mark_tree(answer: TreeAnswer, text: str, own: OwnChart | None = None) -> Verdict:
    """The mark for a typed tree, which may follow from the student's `own` chart."""
    tree = read_tree(text)
    if len(tree.children) == 1 and tree.label.upper() in {"ROOT", "TOP"} - {answer.tree.label.upper()}:
        tree = tree.children[0]  # treebanks put such a node above the sentence
    if [word.casefold() for word in tree.leaves] != [word.casefold() for word in answer.tree.leaves]:
        raise InputError(f"the tree's words must be {' '.join(answer.tree.leaves)}, in that order")
    return _verdict(lambda values: _fault_in_tree(answer, tree, values), own)
