"""Reading vectors, and documents that may have names."""

import re
from typing import Any

from worked.errors import Choice, Question
from worked.text import Reading
from worked.text.pastes.hints import is_run
from worked.text.pastes.layout import choice, leaving_out
from worked.text.pastes.lists import Numbers, read_numbers
from worked.text.pastes.tables import Grid
from worked.text.prose.reading import Text

QUERY_LABEL = re.compile(r"(?i)\A\s*q(?:uery)? ?\d? ?[:=]")
# Such as `Doc 1:`, `d0 =` or `Document 1 (D1):`, at the start of a line.
_NAME = re.compile(r"(?m)^[ \t]*([^\W\d]\w{0,19}(?: \w{1,3})?)(?: \([^()\n]{1,20}\))? ?[:=](?=[ \t]+\S)")
_NAME_ALONE = re.compile(r"(?m)^[ \t#*]*([^\W\d]{1,20}(?: ?\d{1,3}| [A-Z]|(?=:)))[ \t\r:*]*$")  # Document 1
_NUMBERED = re.compile(r"(?m)^[ \t]*([^\W\d]{1,20} ?)(\d{1,3})[.)]?(?=[ \t]+[^\s:=(])")  # Doc 1 and its words
_TRANSPOSED = re.compile(r"(?<=[])⟩>])(?:\^?[Tᵀ⊤]|\^\{T\})\s*$")
_MARGIN = re.compile(r"(?i)\b(?:count|norm|length|magnitude|size)\b|freq(?:uency)?\b|^[|‖]")
_AS_WORDS = Choice("It is a document's own words", "numbering", "no")


def read_vector(text: str, **settings: Any) -> Numbers:
    return read_numbers(re.sub(r"[⟨<]([^⟨<]*)[⟩>]", r"[\1]", _TRANSPOSED.sub("", text)), **settings)


def _with_colons(text: str, numbering: str | None) -> str:
    """The text with a colon after each name that lacks one, once the user has said that they are names."""
    openings = _NUMBERED.findall(text)
    if len({word for word, _ in openings}) == 1 and is_run([number for _, number in openings]):
        name, text = "".join(openings[0]), _NUMBERED.sub(r"\1\2:", text)
    elif len(alone := _NAME_ALONE.findall(text)) > 1:
        name, text = alone[0], re.sub(r"(?m)(?<=: )\s+", "", _NAME_ALONE.sub(r"\1: ", text))
    else:
        return text
    if not numbering:
        as_name = Choice("It names all that follows, up to the next name", "numbering", "yes")
        raise Question(f"is “{name}” a name, or a document's own words?", as_name, _AS_WORDS)
    return text


def without_names(text: str, numbering: str | None = None, **_: Any) -> tuple[str, list[str] | None]:
    """The documents, one a line, and their names if each has its own."""
    if numbering == "no":
        return text, None
    lines = [line.strip() for line in _with_colons(text, numbering).split("\n") if line.strip()]
    names = [name.lower() for name in _NAME.findall("\n".join(lines))]
    if 0 < len(names) < len(lines):
        is_wrapped = len(names) > 1 and _NAME.match(lines[0])
        if not (is_wrapped and numbering):
            runs_on = [Choice("A line with no name carries on the document above", "numbering", "yes")]
            doubt = f"“{names[-1]}” may name its line. Give a query apart, or name every line."
            raise Question(doubt, *(runs_on if is_wrapped else []), _AS_WORDS)
    if not len(set(names)) == len(names) > 1:
        return text, None
    documents = (_NAME.sub("\n", line) if _NAME.match(line) else line for line in lines)
    return " ".join(documents).strip(), names


def read_documents(text: str, **settings: Any) -> Text:
    bare, _ = without_names(text, **settings)
    return Reading(**{"split": "lines", **settings}).read(bare)


def ask_about_margins(table: Grid) -> None:
    """Ask if the last row or column is named as if it summed up the rest, as count(w) and length are."""
    sides = {"row": table.rows or (), "column": table.columns or ()}
    margins = {side: names[-1] for side, names in sides.items() if names[2:] and _MARGIN.search(names[-1])}
    if margins:
        what = " and ".join(f"the {side} “{name}”" for side, name in margins.items())
        leave_out = leaving_out(what, "both" if len(margins) > 1 else next(iter(margins)))
        raise Question(
            f"{what} may sum up the rest, and be no part of a vector", leave_out, choice("totals", "none")
        )
