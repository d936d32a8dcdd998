"""Reading a confusion matrix as books and programs print it, and matching its rows with its columns."""

import re
from collections.abc import Sequence

from worked.errors import Choice, InputError, Question
from worked.text.pastes.lines import MAX_TEXT, lines_of
from worked.text.pastes.tables import Grid, read_table

_NAME = r"\b(?P<name>[TF][PN])\b"
_COUNT = r"(?<![-−–.\w])(?P<count>\d{1,15})(?!\d| ?[a-z%])"  # not the 9 of 9k, or of 9%
_SIZE = re.compile(r"(?i)\bn ?= ?\d+")  # in the table's corner
_NAMED_COUNTS = (re.compile(rf"{_NAME}\)? ?[=:] ?{_COUNT}"), re.compile(rf"{_COUNT} ?\({_NAME}\)"))
_PRINTED_ROWS = {  # by each program's signature. In both, a row is a true class
    "(row = reference; col = test)": r"(?m)^ *(?P<name>\S+) \|(?P<counts>[\d .<>]*[\d.>] *)\|",  # NLTK
    "<-- classified as": r"(?m)^(?P<counts>[\d \t]+)\| +\w+ = (?P<name>.*\S)",  # Weka
}
_GUESSED, _TRUE = re.compile(r"(?i)predict|system"), re.compile(r"(?i)actual|gold")


def four_counts(text: str) -> dict[str, int]:
    """TP, FP, FN and TN, if each is named once beside its count, and there are no other figures."""
    text = _SIZE.sub("", text)
    for pattern in _NAMED_COUNTS:
        found = [(each["name"], int(each["count"])) for each in pattern.finditer(text)]
        if len(found) == len(dict(found)) == 4 and not any(map(str.isnumeric, pattern.sub("", text))):
            return dict(found)
    return {}


def stated_gold(text: str) -> str | None:
    """The side that has the true classes, if the text's own format says."""
    return "rows" if any(signature in text for signature in _PRINTED_ROWS) else None


def _as_printed(text: str) -> str | None:
    """A program's own picture of a matrix, as rows with tabs between their cells."""
    for signature, row in _PRINTED_ROWS.items():
        if signature in text and (found := list(re.finditer(row, text[:MAX_TEXT]))):
            names = [each["name"] for each in found]
            counts = [re.findall(r"\d+", each["counts"].replace(".", " 0 ")) for each in found]
            rows = [["", *names], *([name, *each] for name, each in zip(names, counts, strict=True))]
            return "\n".join(map("\t".join, rows))
    return None


def read_matrix(text: str, gold: object = None, in_order: object = None, **settings: str | None) -> Grid:
    """The matrix. `gold` and `in_order` are asked anew of each text, but do not change its figures."""
    if counts := four_counts(text):
        table = ",positive,negative\npositive,{TP},{FN}\nnegative,{FP},{TN}".format_map(counts)
    elif not (table := _as_printed(text) or ""):
        return read_table(text, whole=True, **settings)
    return read_table(table, whole=True, first_row="names", first_column="names", totals="none")


def check_gold(table: Grid, gold: str | None, stated: str | None) -> None:
    """Refuse a choice of the true side that the table's own words or format contradict."""
    truth, guess = (table.rows, table.columns) if gold == "rows" else (table.columns, table.rows)
    is_exchanged = any(
        names and all(map(pattern.match, names)) for pattern, names in ((_GUESSED, truth), (_TRUE, guess))
    )
    if gold and (is_exchanged or stated not in (None, gold)):
        other = "columns" if gold == "rows" else "rows"
        raise Question(
            f"the {gold} were chosen as the true classes, but the table says that the {other} are.",
            Choice(f"Take the {other} as true", "gold", other),
        )


def _bare(names: Sequence[str]) -> list[str]:
    """Some names without the words that they all have, such as "Predicted" or "Actual"."""
    split = [name.replace(":", " ").replace("_", " ").split() for name in names]
    shared = set.intersection(*map(set, split))
    bare = [" ".join(word for word in words if word not in shared) for words in split]
    if not all(bare):  # as of "Actual spam" and "Actual not spam"
        bare = [" ".join(words[1:]) for words in split if words[:1] == split[0][:1]]
    return bare if shared and all(bare) and len(bare) == len(names) else list(names)


def check_title(text: str, rows: Sequence[str]) -> None:
    """Ask if what was set aside above the rows names a class, since it may give the columns another order."""
    above = " ".join(line.text for line in lines_of(text)[: -len(rows)])
    if any(re.search(rf"(?i)\b{re.escape(name)}\b", above) for name in _bare(rows)):
        doubt = "the top may name the columns. Put tabs or commas between all cells, or confirm their order."
        raise Question(doubt, Choice("The columns are in the rows' order", "in_order", True))


def _place(row: str, columns: Sequence[str], rows: Sequence[str]) -> int | None:
    """The column with a row's name. A label that spans the side may stand before that: "Actual cat"."""
    ending = f" {row}".casefold()
    free = [name for name in columns if name not in rows and ending.endswith(f" {name}".casefold())]
    name = row if row in columns else max(free, key=len, default=None)
    return None if name is None else columns.index(name)


def matched(table: Grid, in_order: bool) -> tuple[list[list[int]], list[str] | None]:
    """The counts with the columns in the rows' order, and the classes' names."""
    cells = [list(map(int, row)) for row in table.cells]
    if not (table.rows and table.columns) or len(table.rows) != len(table.columns):
        return cells, list(table.rows or table.columns or ()) or None
    for rows, columns in ((table.rows, table.columns), (_bare(table.rows), _bare(table.columns))):
        places = [_place(name, columns, rows) for name in rows]
        order = [j for j in places if j is not None]
        if len(set(order)) == len(columns):
            names = [min(name, columns[j], key=len) for name, j in zip(rows, order, strict=True)]
            return [[row[j] for j in order] for row in cells], names
    if any(j not in (i, None) for i, j in enumerate(places)):
        raise InputError("the rows and the columns must name the same classes")
    if not in_order:
        pairs = ", ".join(f"“{row}” with “{column}”" for row, column in zip(rows, columns, strict=True))
        doubt = "the two sides have different names. Give them the same, unless they are in the same order."
        raise Question(doubt, Choice(f"Pair {pairs}", "in_order", True))
    return cells, list(rows)
