"""Cut lines into cells where only spaces part them, each with or without a comma."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from worked.errors import Question
from worked.text.numbers import cited
from worked.text.pastes import hints
from worked.text.pastes.layout import Layout, question
from worked.text.pastes.lines import Line, on_line
from worked.text.pastes.values import is_number, is_range, is_word, rough
from worked.text.patterns import regex

# What stands between two spaces, where those inside quotes or brackets do not count.
_PIECE = regex(r'"[^"]*"[,;]?|(?:\((?:[^()]|\([^()]{0,99}\)){0,99}\)|[^ ])+')
# A number keeps its sign, its power of ten, and any arithmetic that it is part of.
_INSIDE_A_NUMBER = regex(
    r"(?<=[0-9)]) ?([/^]) ?(?=[-−({]?[0-9])|(?<=[0-9)]) ([+*×·]) (?=[(0-9.])"
    r"|(?<=[0-9]) ?([x×*·⋅]) ?(?=10 ?[*^⁻⁰¹²³⁴-⁹])|(?<=[0-9]) (?=[%°€](?![0-9]))"
    r"|(?<=^[-−–]) (?=[0-9][^ ]*$)|(?<=[,;] [-−–]) (?=[0-9])|(?<=[$£]) (?=[0-9])"
)
_THOUSANDS = regex(r"(?<![^ ])[-−]?[0-9]{1,3}(?: [0-9]{3})+(?:[.,][0-9]+)?(?![^ ,;])")
_MIXED_NUMBER = regex(r"(?<![^ ])([1-9][0-9]*) ([0-9]+/[0-9]+)")


@dataclass(frozen=True)
class Row:
    """One line's cells."""

    line: int
    text: str
    cells: tuple[str, ...]

    @cached_property
    def numbers(self) -> list[str]:
        return [cell for cell in self.cells if is_number(cell)]

    @property
    def label(self) -> str:
        """The first cell, if it is a word."""
        return self.cells[0] if is_word(self.cells[0]) else ""

    @property
    def is_introduced(self) -> bool:
        """Whether it starts with a name and then a colon or an equals sign."""
        return self.label.endswith((":", "="))

    @property
    def is_name_and_numbers(self) -> bool:
        return bool(re.fullmatch("wn+", self.shape))

    @cached_property
    def shape(self) -> str:
        """A letter for each cell: w for a word, and n for anything else."""
        return "".join("w" if is_word(cell) else "n" for cell in self.cells)


def spaced_rows(lines: Sequence[Line], layout: Layout, columns: bool, questions: list[Question]) -> list[Row]:
    """The rows of some lines. Where a space or a comma may be inside a cell, a question is added."""
    lines = _run_on(lines)
    if layout.spaces == "within":
        lines = [Line(n, _with_numbers_joined(text)) for n, text in lines]
    rows = [row for line in lines if (row := _row(line, len(lines) == 1)).cells]
    rows = _with_whole_names(_with_numbered_names(rows, layout, questions))
    if not layout.spaces:
        _ask_about_spaces([row for row in rows if row.numbers], columns, questions)
    if not layout.comma:
        _ask_about_commas(rows, questions)
    return _stacked_lists(_named_values(_with_indents_as_gaps(rows)))


def _run_on(lines: Sequence[Line]) -> list[Line]:
    """Join each line that ends in a comma to the next, unless the last line ends in one too."""
    if all(line.text.rstrip().endswith(",") for line in lines[-1:]):
        return list(lines)
    groups: list[list[Line]] = []
    for line in lines:
        if groups and re.search("[0-9], *$", groups[-1][-1].text):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [Line(group[0].number, " ".join(line.text for line in group)) for group in groups]


def _with_numbers_joined(text: str) -> str:
    """The text with `1 200` as 1200, and `3 1/2` as a sum."""
    return _MIXED_NUMBER.sub(r"(\1+\2)", _THOUSANDS.sub(lambda match: match[0].replace(" ", ""), text))


def _tidied(text: str, is_alone: bool) -> str:
    """A line with one space between cells, and none inside a number. It `is_alone` if there is no other."""
    text = re.sub("[ \t]+", " ", text.strip())
    text = re.sub(r"(?<=[0-9]) ,(?=[0-9])| (?=[,;] )", ", ", text)  # 80 ,85
    text = _INSIDE_A_NUMBER.sub(r"\1\2\3", text)
    text = re.sub(r" ?(=|(?<![0-9]):|:(?![0-9])) ?", r"\1 ", text)  # a name keeps its : or =
    is_list = is_alone or re.search(r"[0-9]\w{0,99}[,;] ", text)
    if is_list and re.match(r"[^0-9]*[0-9].* and ", text):
        text = re.sub(r"(?<=\S),? (?:and|&) (?=[-−]?[0-9])", ", ", text)  # 80, 85 and 83
    text = re.sub(r"((?:[=:]|[0-9],) [0-9./]+) ([-−]) (?=[0-9./]+(?:,|$))", r"\1\2", text)  # x = 1 - 0.7
    return re.sub(r"(?<=[0-9%a-z])\.$", "", text) if " " in text else text  # a sentence's full stop


def _row(line: Line, is_alone: bool) -> Row:
    """A line's cells. Beside numbers, words that stand together are one name, up to a comma or a colon."""
    pieces = _PIECE.findall(_tidied(line.text, is_alone))
    bare = [piece.rstrip(",;").strip('"') for piece in pieces]
    has_numbers, may_join = any(map(is_number, bare)), False
    cells: list[str] = []
    for piece, cell in zip(pieces, bare, strict=True):
        if may_join and is_word(cell):
            cells[-1] += f" {cell}"
        elif cell:
            cells.append(cell)
        is_value = is_range(cell) and (len(cells) > 1 or is_alone)  # as 4675-8 may be
        may_join = has_numbers and is_word(cell) and not is_value and piece[-1] not in ',;:="'
    return Row(line.number, line.text, tuple(cells))


def _with_numbered_names(rows: list[Row], layout: Layout, questions: list[Question]) -> list[Row]:
    """Join its number to a name. "Group 1" and "Group 2" show it by counting up. "Under 18" asks."""
    least = 2 if any(row.shape == "n" for row in rows) else 3
    named = [
        row for row in rows if row.shape[:2] == "wn" and len(row.cells) >= least and not row.is_introduced
    ]
    numbers_after: dict[str, list[str]] = {}
    for row in named:
        numbers_after.setdefault(row.label, []).append(row.cells[1])
    counting = {label for label, numbers in numbers_after.items() if hints.is_run(numbers)}
    joined = {row for row in named if row.label in counting}
    wide = [row for row in named if row not in joined and len(row.numbers) > 2 and "nn" in row.shape]
    has_gaps = len(wide) > 1 and all(re.search(rf"\S {re.escape(r.cells[1])}  +\S", r.text) for r in wide)
    is_alone = sum(bool(row.numbers) for row in rows) == 1

    def is_hinted(row: Row) -> bool:
        first, *rest = row.numbers
        stands_out = is_alone and len(first) == 1 and not hints.is_sized_like(first, rest)
        is_repeated = len(numbers_after[row.label]) > 1
        return has_gaps or stands_out or is_repeated or bool(hints.BOUND.fullmatch(row.label))

    settled = {row.shape for row in wide if not is_hinted(row)}  # as wide a row shows that it is a value
    doubtful = [row for row in wide if row.shape not in settled]
    if layout.spaces == "within":
        joined.update(doubtful)
    elif doubtful and not layout.spaces:
        doubt = f"{cited(' '.join(doubtful[0].cells[:2]))} could be one name, or a name and a value"
        questions.append(question(on_line(doubtful[0].line, doubt), "spaces"))
    return [_with_name_of(row, 2) if row in joined else row for row in rows]


def _with_name_of(row: Row, size: int) -> Row:
    """The row with its first `size` cells joined into one."""
    return replace(row, cells=(" ".join(row.cells[:size]), *row.cells[size:]))


def _with_whole_names(rows: list[Row]) -> list[Row]:
    """Join a name that has a number in it, as in `Type 2 diabetes 4 9`, if the rest fits the other rows."""
    widths = {len(row.numbers) for row in rows if re.fullmatch("wnn+", row.shape)}

    def joined(row: Row) -> Row:
        name = row.shape.rstrip("n")
        if not row.label or len(row.shape) - len(name) not in widths or "nn" in name:
            return row
        return _with_name_of(row, len(name))

    return list(map(joined, rows))


def _with_indents_as_gaps(rows: list[Row]) -> list[Row]:
    """Under two columns of numbers, give an empty first cell to a lone number that stands in the second."""
    found, first_ends = [], None
    for row in rows:
        indent = len(row.text) - len(row.text.lstrip())
        if row.shape == "nn":
            first_ends = indent + len(row.cells[0])
        is_second = row.shape == "n" and first_ends is not None and indent > first_ends
        found.append(replace(row, cells=("", *row.cells)) if is_second else row)
    return found


def _spread(numbers: Sequence[str]) -> float:
    """How many times as large the largest is as the smallest."""
    sizes = [size for size in map(rough, numbers) if size]
    return max(sizes) / min(sizes) if sizes else 1


def _ask_about_spaces(rows: Sequence[Row], columns: bool, questions: list[Question]) -> None:
    """Ask about `3 1/2`, and about `1 200 1 350`, whose values would be far more alike as thousands."""
    groups = [(row, group) for row in rows for group in _THOUSANDS.findall(row.text)]
    doubtful = [(row, group) for row, group in groups if " 0" in group]
    if groups:
        joined = [_row(Line(0, _with_numbers_joined(row.text)), False).numbers for row in rows]
        values = [number for numbers in joined for number in numbers]
        fits = len(values) >= 4 and min(map(len, joined)) > 1 if columns else len(values) > 1
        if fits and _spread([number for row in rows for number in row.numbers]) > 10 * _spread(values) ** 2:
            doubtful = groups
    for row in rows:
        for match in _MIXED_NUMBER.finditer(row.text):
            is_own_cell = "," in row.text or (match[0] == row.text.strip() and len(rows) > 1)
            if match[1] != "1" or is_own_cell:
                doubtful.append((row, match[0]))
    for row, text in doubtful[:1]:
        questions.append(
            question(on_line(row.line, f"{cited(text)} could be one number or several"), "spaces")
        )


def _ask_about_commas(rows: Sequence[Row], questions: list[Question]) -> None:
    """Ask about `80,85, 83`, where other commas part values and only some values have one inside."""
    for row in (row for row in rows if re.search("[0-9], ", row.text)):
        inside = [number for number in row.numbers if "," in number]
        doubtful = [number for number in inside if not re.search(r",[0-9]{3}\b|^\W?0,|\(", number)]
        if doubtful and len(inside) < len(row.numbers):
            doubt = on_line(row.line, f"{cited(doubtful[0])} could be one number or two")
            questions.append(question(doubt, "comma", "separator", "decimal"))


def _named_values(rows: list[Row]) -> list[Row]:
    """Give each name a row of its own, in lines such as `robin 9, wren 3` or `9 robins, 3 wrens`."""
    found = []
    is_alone = sum(bool(row.numbers) for row in rows) == 1
    is_table = any("nn" in row.shape for row in rows)
    for row in rows:
        is_punctuated = len(re.findall("[:=]", row.text)) > 1 or "," in row.text
        may_part = is_alone or (is_punctuated and not is_table)
        # The commas show whether a name goes with the number before it or after it.
        item = "wn+" if re.search("[0-9][,;] |=", row.text) or row.shape[-1] == "n" else "nw"
        if may_part and (match := re.fullmatch(f"(w?)(?:{item}){{2,}}", row.shape)):
            spans = [match.span(1), *(m.span() for m in re.compile(item).finditer(row.shape, match.end(1)))]
            parts = [row.cells[start:stop] for start, stop in spans if start < stop]
            found += [Row(row.line, " ".join(cells), cells) for cells in parts]
        else:
            found.append(row)
    return found


def _stacked_lists(rows: list[Row]) -> list[Row]:
    """Make a row of each name and the values below it, if several such lists stand one under another."""
    runs = [list(run) for _, run in groupby(rows, key=lambda row: not row.numbers and bool(row.label))]
    heads = [i for i, run in enumerate(runs[:-1]) if run[-1].label and not run[-1].numbers]
    blocks = [runs[i + 1] for i in heads]
    are_lists = all(len(b) == 1 or all(len(row.cells) == 1 for row in b) for b in blocks)
    if len(heads) < 2 or not are_lists or any(row.label for block in blocks for row in block):
        return rows
    for i in heads:
        head = runs[i].pop()
        values = [cell for row in runs[i + 1] for cell in row.cells]
        runs[i + 1] = [replace(head, cells=(f"{' '.join(head.cells).rstrip(':')}:", *values))]
    return [row for run in runs for row in run]
