"""Reading an HMM's probabilities, from grids or from statements such as `P(V | N) = 0.8`."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from worked.engine.tools.fields import literal
from worked.errors import Choice, InputError, Question
from worked.lm.grammar import parse_statements, standardised
from worked.text.arithmetic import read_figure
from worked.text.pastes.lines import MAX_TEXT, Read, at_line, lines_of, listed
from worked.text.pastes.lists import read_setting
from worked.text.pastes.tables import check_unscaled, read_table
from worked.text.spellings import spelt_as_in
from worked.topics.hmm.model import END, START
from worked.working import Block, Note

_STATEMENT = re.compile(r"\([^()\n]{1,80}(?:\||given )[^()\n]{1,80}\)\s*[=:≈]")
_ARROW = re.compile(r"(?<![^\s,;])([^\s,;]{1,40}?) ?(?:->|→) ?([^\s:=]+)[ \t:=]+(?=-?[\d.])")  # N -> V 0.8
_ROW = re.compile(r"(?m)^\s*\S+: *\S+[ =:]+[\d./]+ *, *[^\W\d]")  # N: fish 0.3, sail 0.2
_LETTER = re.compile(r"(?<!\w)[abeqt](?=\()")  # what some courses write for P
_LOG_OF_ZERO = re.compile(r"(?i)[-−–] ?(?:∞|inf(?:inity)?\b)")
_ROUNDING = Fraction(5, 1000)
Pairs = dict[tuple[str, str], Fraction]


@dataclass(frozen=True, kw_only=True)
class Probabilities(Read):
    """The probability of each pair's second name, given its first."""

    pairs: Pairs
    direction: str = ""

    def found(self) -> Iterator[Block]:
        yield Note(f"Read {len(self.pairs)} probabilities{self.direction}.")


def _put(pairs: Pairs, pair: tuple[str, ...], value: Fraction) -> None:
    if len(pair) != 2:
        raise InputError(f"“{' '.join(pair)[:40]}” must be two names, as in P(V | N) = 0.8")
    if pair in pairs:
        raise InputError(f"P({pair[1]} | {pair[0]}) is given twice")
    if value > 1:
        raise InputError(
            f"P({pair[1]} | {pair[0]}) cannot be over 1. Divide a count by its total, as in 6/10, "
            "or give a logarithm its minus sign"
        )
    pairs[pair[0], pair[1]] = value


def _dictionaries(text: str) -> Pairs:
    """The figures in a Python dict of dicts, or none if the text has no such thing."""
    literal = re.fullmatch(r"(?s)\s*(?:\w+\s*=\s*)?(\{[^{]*\{.*\})\s*", text[:MAX_TEXT])
    if not literal:
        return {}
    try:
        rows = ast.literal_eval(literal[1])
        figures = {(str(a), str(b)): str(x) for a, row in rows.items() for b, x in row.items()}
    except (SyntaxError, ValueError, TypeError, AttributeError, RecursionError, MemoryError):
        raise InputError("write a dict of dicts of plain numbers, such as {'N': {'V': 0.8}}") from None
    pairs: Pairs = {}
    for pair, figure in figures.items():
        _put(pairs, tuple(map(standardised, pair)), read_figure(figure))
    return pairs


def _statements(text: str) -> Pairs:
    """The figures in a text of statements, or none if it is a table."""
    if len(text) > MAX_TEXT:
        return {}  # the reader of tables will refuse it
    text = _ARROW.sub(r"P(\2 | \1) = ", _LETTER.sub("P", text))
    pairs: Pairs = {}
    for line in lines_of(text) if _STATEMENT.search(text) or _ROW.search(text) else ():
        try:
            lead, statements = parse_statements(line.text)
            for each in statements:
                if each.figure.kind not in ("probability", "plain") or each.order:
                    raise InputError("write each one like P(V | N) = 0.8")
                values = {read_figure(value) for value in (each.value, *each.restated)}
                if len(values) > 1:
                    raise InputError(f"{' and '.join((each.value, *each.restated))} differ: give one value")
                _put(pairs, (*lead.split(), *each.figure.words), values.pop())
        except InputError as error:
            raise at_line(line.number, str(error)) from None
    return pairs


def _names(headings: Sequence[str]) -> Sequence[str]:
    """What some headings name. In such as P(w | N) and P(w | V), it is the part that varies."""
    found = [re.fullmatch(r"\w{1,2} ?\( ?([^|]+?) ?\| ?([^|]+?) ?\)", heading) for heading in headings]
    parts = zip(*(each.groups() for each in found if each), strict=True)
    return next((part for part in parts if len(set(part)) == len(headings) > 1), headings)


def _grid(text: str, settings: dict[str, str | None]) -> tuple[Pairs, tuple[str, ...], bool]:
    """The (row, column) pairs that have a figure, what was set aside, and whether it was a list of pairs."""
    grid = read_table(_LOG_OF_ZERO.sub("-", text), whole=False, **{"blanks": "zero", **settings})
    check_unscaled([grid.corner, *grid.set_aside])
    rows, columns = _names(grid.rows or ()), _names(grid.columns or ())
    is_list = len(grid.cells[0]) == 1 and all(len(name.split()) == 2 for name in rows)
    if not rows or not (columns or is_list):
        raise InputError("name the rows and the columns, or write each figure like P(V | N) = 0.8")
    pairs: Pairs = {}
    for i, (row, values) in enumerate(zip(rows, grid.cells, strict=True)):
        for j, value in enumerate(values):
            names = row.split() if is_list else [row, columns[j]]
            if (i, j) not in grid.empty:
                _put(pairs, tuple(map(standardised, names)), value)
    return pairs, grid.set_aside, is_list


def _turned(pairs: Pairs) -> Pairs:
    return {(second, first): value for (first, second), value in pairs.items()}


def _sums_to_one(pairs: Pairs) -> bool:
    sums: dict[str, Fraction] = {}
    for (first, _), value in pairs.items():
        sums[first] = sums.get(first, 0) + value
    return all(abs(each - 1) <= _ROUNDING for each in sums.values())


def _among_tags(pairs: Pairs) -> Pairs:
    return {pair: value for pair, value in pairs.items() if START not in pair}


def _earlier_side(pairs: Pairs) -> str:
    """Which side of a grid of transitions has the earlier tag, as its markers or its sums show."""
    rows, columns = ({pair[side] for pair in pairs} for side in (0, 1))
    # A column for <s> shows nothing: the start is often written beside a table that runs by rows.
    by_markers = (START in rows - columns or END in columns - rows, END in rows - columns)
    by_sums = (_sums_to_one(_among_tags(pairs)), _sums_to_one(_among_tags(_turned(pairs))))
    shown = {is_rows for is_rows, is_columns in (by_markers, by_sums) if is_rows != is_columns}
    if len(shown) == 1:
        return "rows" if shown.pop() else "columns"
    raise Question(
        "the markers and the sums do not settle which way this table runs. Which tag comes first?",
        Choice("From the tag at the side, to the tag at the top", "earlier", "rows"),
        Choice("From the tag at the top, to the tag at the side", "earlier", "columns"),
    )


def read_transitions(text: str, earlier: str | None = None, **settings: str | None) -> Probabilities:
    """Transitions, with any row for <s> and column for </s>. `earlier` is "rows" or "columns"."""
    if pairs := _dictionaries(text) or _statements(text):
        return Probabilities(pairs=pairs)
    pairs, aside, is_list = _grid(text, settings)
    earlier = earlier or ("rows" if is_list else _earlier_side(pairs))
    direction = "" if is_list else f", from the tags in the {earlier}"
    pairs = pairs if earlier == "rows" else _turned(pairs)
    if all(first != START for first, _ in pairs) and _sums_to_one(_among_tags(pairs)):
        # Each tag's figures are complete without <s>, so those beside them are of starting with it.
        pairs = {(pair[::-1] if START in pair else pair): value for pair, value in pairs.items()}
    return Probabilities(pairs=pairs, direction=direction, set_aside=aside)


def read_emissions(
    text: str, tags: Collection[str], emitters: str | None = None, **settings: str | None
) -> Probabilities:
    """Emissions. Whichever side has the `tags` emits, unless `emitters` says "rows" or "columns"."""
    if pairs := _dictionaries(text) or _statements(text):
        return Probabilities(pairs=pairs)
    pairs, aside, is_list = _grid(text, settings)
    in_rows, in_columns = (len({pair[side] for pair in pairs} & set(tags)) for side in (0, 1))
    if not in_rows and not in_columns:
        named = listed([tag for tag in tags if tag not in (START, END)])
        raise InputError(f"neither side of this table names the tags as the transitions do: {named}")
    if emitters is None and in_rows == in_columns:
        raise Question(
            "both sides of this table have the names of tags. Which are the tags?",
            Choice("The tags are at the side", "emitters", "rows"),
            Choice("The tags are at the top", "emitters", "columns"),
        )
    emitters = emitters or ("columns" if in_columns > in_rows else "rows")
    direction = "" if is_list else f", with the tags in the {emitters}"
    return Probabilities(
        pairs=pairs if emitters == "rows" else _turned(pairs), direction=direction, set_aside=aside
    )


def _unnamed(values: Sequence[Fraction], marker: str, tags: Sequence[str]) -> InputError:
    """The offer to take some figures in the order of the transitions' tags, if there is one for each."""
    advice = "name each figure's tag, as in N 0.6, V 0.4"
    tags = [tag for tag in tags if tag not in (START, END)]
    if len(values) != len(tags):
        return InputError(advice)
    text = ", ".join(f"P({tag}) = {literal(value)}" for tag, value in zip(tags, values, strict=True))
    setting = "start" if marker == START else "end"
    return Question(f"{advice}, or confirm their order.", Choice(f"Take {text}", setting, text))


def read_by_tag(text: str, marker: str, tags: Sequence[str]) -> Probabilities:
    """A probability for some `tags`: of coming after <s>, or before </s>. A tag alone is certain."""
    if re.fullmatch(r"\s*[^\W\d][^\s=:,;]*\s*", text):
        named, aside = [(text.strip(), Fraction(1))], tuple[str, ...]()
    else:
        # P(N), P(N | <s>) and P(</s> | N) all name N.
        bare = re.sub(r"(?:P|π|pi) ?\( ?(?:</s> ?\| ?)?([^\s|()]+) ?(?:\| ?(?:<s>|start) ?)?\)", r"\1", text)
        numbers = read_setting(bare, spaces="between")
        if not numbers.labels or len(numbers.labels) < len(numbers.values):
            names_some = set(re.findall(r"[^\W\d]\w*", bare)) & set(tags)
            raise _unnamed(numbers.values, marker, [] if names_some else tags)
        named, aside = list(zip(numbers.labels, numbers.values, strict=True)), numbers.set_aside
    pairs: Pairs = {}
    for name, value in named:
        tag = spelt_as_in(tags, name, "transitions")
        _put(pairs, (START, tag) if marker == START else (tag, END), value)
    return Probabilities(pairs=pairs, set_aside=aside)


def with_markers(moves: Pairs, tags: Collection[str], end_name: str | None) -> Pairs:
    """The transitions, with <s> and </s> in place of a course's own names for them.

    A name that is not among the `tags` emits no word. If nothing leads to it, it can only be the start. If
    something does, it is either the end or a tag whose words are not given, and `end_name` must say which.
    """
    silent = {name for pair in moves for name in pair} - {*tags, START, END}
    moves = {pair: value for pair, value in moves.items() if value or not silent & set(pair)}
    reached = list(dict.fromkeys(second for _, second in moves if second in silent))
    if reached and end_name is None:
        raise Question(
            f"no word is given for “{reached[0][:40]}”. Is it misspelt, a tag, or the end of a sentence?",
            *(Choice(f"“{name[:40]}” is the end of a sentence", "end_name", name) for name in reached[:3]),
            Choice("A tag that emits none of these words", "end_name", END),
        )
    if end_name not in (None, END, *reached):
        raise InputError(f"“{end_name}” cannot be the end, which follows some tag and emits no word")
    leaving = {first for first, _ in moves}
    starts = sorted(silent & leaving - (set(reached) - {end_name}))
    if len(starts) + (START in leaving) > 1:
        raise InputError(
            f"“{starts[0][:40]}” is in no emissions, and nothing leads to it. "
            "Check its spelling or, if it is the start, give those figures once"
        )
    return {
        (START if first in starts else first, END if second == end_name else second): value
        for (first, second), value in moves.items()
    }
