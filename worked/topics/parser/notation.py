"""The ways in which books and programs print a grammar, and the tokens of its lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from worked.errors import InputError
from worked.text.numbers import cited
from worked.text.pastes.lines import lines_of

_ARROW = r"(?:--?>|[–—−]>|==?>|::=|[→⟶⇒➔\uf0e0\uf0ae])"  # the last two are Word's and PowerPoint's
_NUMBER = r"[-−]?(?:\d*\.\d+|0,\d+|1,0+|\d+\.?)(?:[eE]-?\d+)?(?:/\d+|%)?"
_END = rf"(?=[\s,;|]|{_ARROW}|$)"
_TOKEN = re.compile(
    rf"""(?P<arrow>{_ARROW}) | (?P<bar>[|,]) | (?P<stop>;)
    | [\[(]\s*(?P<bracketed>{_NUMBER})\s*[\])] | (?P<number>{_NUMBER}){_END}
    | (?:["“][^"“”]+["”] | ['‘]\S+?['’]){_END}(?P<quoted>)
    | (?<!\w)\((?P<optional>[^\W\d]\w*)\)(?![*+?])
    | (?P<symbol>(?:(?!{_ARROW})[^\s,;|\[(])+) | (?P<other>\S)""",
    re.VERBOSE,
)
_LIST_MARK = re.compile(rf"^\s*(?:[•*-]|\(?\w{{1,3}}[.)])\s+(?=\S+\s*{_ARROW})")
_LEXICON_LINE = re.compile(rf"(?m)^(?!.*{_ARROW})([ \t]*[^\s:]+) ?:(?=[ \t]+\S)")  # Det: the, a
_STATEMENT = re.compile(rf"\b[Ppq] ?\(([^()\n]{{1,80}}{_ARROW}[^()\n]{{1,80}})\)(?= ?=)")  # P(S -> NP VP) =
_BEFORE_NUMBER = re.compile(rf"""(?<=[\w'"’”]) ?(?:[:=]|,(?= ?[01]?\.\d))(?= ?{_NUMBER}{_END})""")
_HEADING = re.compile(r"[#\s]*[^\W\d]+(?:\s+[^\W\d]+)*:?\s*")
_LATEX_ARROW = re.compile(r"\\(?:long)?(?:rightarrow|to)\b")
_LATEX_MARKS = re.compile(r"\\(?:begin|end)\b.*|\\[a-z]+|\\[\\ ,;:]|[$&{}~]")
_PROLOG_RULE = re.compile(r"(?m)^[ \t]*[a-z]\w* *-->.*\.[ \t\r]*$")  # np --> det, n.
_MARKDOWN_RULE = re.compile(r"---:? ?\|")  # under a table's heading
_PROMPT = re.compile(r"(?m)^[ \t]*\.\.\.(?!\S)")  # Python's, before each further line


class Token(NamedTuple):
    kind: str
    text: str


def _from_prolog(rule: re.Match[str]) -> str:
    """In Prolog a comma joins symbols, a semicolon parts alternatives, and words are in square brackets."""

    def plain(piece: re.Match[str]) -> str:
        if piece[1] is None:
            return {",": " ", ";": "|", ".": ";"}[piece[0]]
        words = re.findall(r"""'([^']+)'|"([^"]+)"|([^\s,]+)""", piece[1])
        return " ".join(f'"{"".join(word)}"' for word in words)

    return re.sub(r"\[([^][]*)\]|[,;.]", plain, rule[0])


def _from_markdown(text: str) -> str:
    """The cells of a table, less any heading. Each must be a rule or a probability."""
    rows = [row.text.replace("\\\t", "|").split("\t") for row in lines_of(text)]  # \| is a cell's own bar
    if rows and not re.search(_ARROW, "".join(rows[0])):
        del rows[0]
    for cell in map(str.strip, chain(*rows)):
        if not re.search(_ARROW, cell) and not re.fullmatch(rf"[\[(]?(?:{_NUMBER})?[\])]?", cell):
            raise InputError(
                f"the cell {cited(cell)} is no rule or probability. Within a cell, write | as \\|"
            )
    return "\n".join(map(" ".join, rows))


def plain_rules(text: str) -> str:
    """The rules, each with a plain arrow, out of Python, a Markdown table, Prolog or LaTeX."""
    text = text.removeprefix("\ufeff").replace("∣", "|")
    text = re.sub(r"(?<=[A-Z])[’′](?!\w)", "'", text)  # the prime of N', however it was typed
    if quoted := re.fullmatch(r"""(?s)[^"']*(?:"{3}|'{3})(.*)(?:"{3}|'{3})[)\s]*""", text):
        return _PROMPT.sub("", quoted[1])
    if _MARKDOWN_RULE.search(text):
        text = _from_markdown(text)
    if "[" in text:
        text = _PROLOG_RULE.sub(_from_prolog, text)
    if _LATEX_ARROW.search(text):
        text = _LATEX_MARKS.sub(" ", _LATEX_ARROW.sub("→", text).replace(r"\mid", "|"))
    return _LEXICON_LINE.sub(r"\1 →", _STATEMENT.sub(r"\1", text))


def headings_in(lines: Sequence[str]) -> set[str]:
    """The lines of plain words that carry on no list, stand above a rule, and share no word with any."""
    ruled = {line for line in lines if re.search(_ARROW, line)}
    symbols = set(re.findall(r"\w+", " ".join(ruled)))
    filled = [line for line in lines if line.strip()]
    return {
        line
        for above, line, below in zip(["", *filled], filled, filled[1:], strict=False)
        if _HEADING.fullmatch(line) and not above.rstrip().endswith(",") and below in ruled
        if symbols.isdisjoint(re.findall(r"\w+", line))
    }


def tokens_of(line: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(_BEFORE_NUMBER.sub(" ", _LIST_MARK.sub("", line))):
        kind = match.lastgroup or ""
        yield Token(kind, match[0][1:-1] if kind == "quoted" else match[kind])
