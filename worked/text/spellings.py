"""Finding a typed word among those that a model knows."""

import re
from collections.abc import Collection, Sequence

from worked.errors import InputError
from worked.working import printable

PUNCTUATION = '.,;:!?"“”'
_MOST_LISTED = 12
QUOTED_WORD = r"""(?:'[^'\s]+'|"[^"\s]+")"""


def spelt_as_in(known: Collection[str], word: str, where: str) -> str:
    """The known word that was meant: the same, or else the only one that differs in case or punctuation."""
    if word in known:
        return word
    bare = word.strip(PUNCTUATION)
    if bare in known:
        return bare
    alike = [each for each in known if each.casefold() == bare.casefold()]
    if len(alike) == 1:
        return alike[0]
    listed = ", ".join(alike or list(known)[:_MOST_LISTED])
    if not alike and len(known) > _MOST_LISTED:
        listed += " and more"
    raise InputError(printable(f"“{word[:40]}” is not in the {where}, which have {listed}"))


def python_list(text: str) -> list[str]:
    """The words in such as `['the', 'cat']`. There are none if the text is no such list."""
    is_list = re.fullmatch(rf"[\[(]\s*(?:{QUOTED_WORD}\s*(?:,\s*)?)+[\])]", text.strip())
    return [word[1:-1] for word in re.findall(QUOTED_WORD, text)] if is_list else []


def words_of(sentence: str | Sequence[str], known: Collection[str]) -> list[str]:
    """The words of a sentence, which may be typed as a Python list.

    If every known word is one character, such as the bases of DNA, they need no spaces between them.
    """
    if not isinstance(sentence, str):
        return list(sentence)
    if listed := python_list(sentence):
        return listed
    words = sentence.split()
    if len(words) == 1 and all(len(word) == 1 for word in known):
        return list(words[0])
    return words
