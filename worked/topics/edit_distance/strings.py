"""The two strings as they were typed, turned into the letters or words that are edited."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain

from worked.errors import Choice, InputError, Question
from worked.text.prose.words import plain_character
from worked.text.spellings import PUNCTUATION, python_list

MAX_LENGTH = 200  # letters or words in each string
Typed = str | Sequence[str]
_LABEL = re.compile(r"\A(?:\w{1,12}(?: \w{1,12}){0,2} ?(?::\s|=)|\(?\w\)\s)\s*(?=\S)")  # REF:, x = or (a)
_CAPITALS = re.compile(r"\A[A-Z]{3,12} (?=.*[a-z])")  # REF, before words in small letters
_AROUND = "\"'“”‘’()[]{}/# "
_GAP = "*"
_OTHER_GAPS = "-–_"  # these are in ordinary words too, so they suggest an alignment only at equal lengths


def _cleaned(text: Typed) -> Typed:
    """The words of a Python list, or else the text as it looks: a PDF's ligature ﬁ is two letters."""
    if not isinstance(text, str):
        return text
    text = unicodedata.normalize("NFC", "".join(map(plain_character, text))).strip()
    return python_list(text) or text


def _bare(source: str, target: str, by: str | None) -> list[str]:
    """Both without what a book prints around and among them: labels, brackets and an alignment's gaps."""
    texts = [source, target]
    for label in (_LABEL, _CAPITALS):
        if all(map(label.search, texts)) and len({label.findall(text)[0] for text in texts}) > 1:
            texts = [label.sub("", text) for text in texts]
    # A stop after a sentence is left to the question of punctuation.
    texts = [
        text.strip(_AROUND + PUNCTUATION) if text[:1] in _AROUND or " " not in text else text
        for text in texts
    ]
    pieces = [re.split(r"[\s,]+", text) for text in texts]
    if by != "words" and all(len(piece) == 1 for piece in chain(*pieces)):
        texts = list(map("".join, pieces))
    may_be_aligned = len(texts[0]) == len(texts[1]) and " " not in "".join(texts)
    gaps = _GAP + _OTHER_GAPS if may_be_aligned else _GAP
    return [text.translate(dict.fromkeys(map(ord, gaps))).strip() for text in texts]


def _without_marks(source: str, target: str, by: str | None, marks: bool | None) -> list[str]:
    bare = _bare(source, target, by)
    if marks is None and bare != [source, target]:
        raise Question(
            "these may be printed with marks or spaces that are no part of them. Which are compared?",
            Choice(f"Just “{bare[0][:40]}” and “{bare[1][:40]}”", "marks", False),
            Choice("All that was typed", "marks", True),
        )
    return [source, target] if marks else bare


def _unit(by: str | None, *texts: Typed) -> str:
    if by is None and any(isinstance(text, str) and len(text.split()) > 1 for text in texts):
        raise Question(
            "there are several words here. Is an edit made to a letter, or to a whole word?",
            Choice("By letters, counting each space as one", "by", "letters"),
            Choice("By words", "by", "words"),
        )
    return by or ("letters" if all(isinstance(text, str) for text in texts) else "words")


def _items(text: Typed, by: str, name: str) -> list[str]:
    if not isinstance(text, str):
        items = list(text)
    else:
        items = text.split() if by == "words" else list(text.replace(" ", "␣"))
    if len(items) > MAX_LENGTH:
        raise InputError(f"the {name} has {len(items):,} {by}, and the limit is {MAX_LENGTH}")
    return items


def _without_punctuation(source: list[str], target: list[str], punctuation: bool | None) -> list[list[str]]:
    """Both lists of words, less their punctuation unless it counts. Ask, if that makes more words match."""
    old, new = ([word.strip(PUNCTUATION) for word in words] for words in (source, target))
    if punctuation is None:
        if len({*old, *new}) == len({*source, *target}):
            return [source, target]
        raise Question(
            "some words differ only in the punctuation beside them. Does it count?",
            Choice("No: leave punctuation out", "punctuation", False),
            Choice("Yes: it is part of its word", "punctuation", True),
        )
    return [source, target] if punctuation else [[word for word in words if word] for words in (old, new)]


def read_strings(
    source: Typed, target: Typed, by: str | None, punctuation: bool | None, marks: bool | None
) -> tuple[list[str], list[str], str]:
    """The items of each, and whether those are "letters" or "words". The options are `edit_distance`'s."""
    if by not in (None, "letters", "words"):
        raise InputError(f"by must be 'letters' or 'words', not {by!r}")
    were_texts = isinstance(source, str) and isinstance(target, str)
    source, target = _cleaned(source), _cleaned(target)
    if were_texts and isinstance(source, str) != isinstance(target, str):
        raise InputError("give both the source and the target as lists, or neither")
    if isinstance(source, str) and isinstance(target, str):
        source, target = _without_marks(source, target, by, marks)
    by = _unit(by, source, target)
    old, new = _items(source, by, "source"), _items(target, by, "target")
    if by == "words" and isinstance(source, str):
        old, new = _without_punctuation(old, new, punctuation)
    return old, new, by
