"""Text in which each word carries a tag, as in `dogs/NOUN bark/VERB`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from worked.errors import InputError
from worked.lm.counting import count
from worked.lm.counts import Counts
from worked.text import END, START, Reading
from worked.text.prose.words import pieces
from worked.text.spellings import QUOTED_WORD
from worked.working import Block, Call, Math, Shown, Table, printable, recorded

Token = tuple[str, str]
"""A word and its tag."""

_PAIR = rf"\(\s*({QUOTED_WORD}),\s*({QUOTED_WORD})\s*\)"
_STOPS = ".!?…"
_OPENING = '"“‘(['  # not the plain apostrophe, which begins words such as 's
_CLOSING = "\"'”’)]"
_TRAILING = _STOPS + _CLOSING + ",;:"


@dataclass(frozen=True, repr=False)
class TaggedText(Shown):
    """Sentences of (word, tag) pairs. Any model can be built on the counts of its `words` or its `tags`."""

    sentences: tuple[tuple[Token, ...], ...]
    call: Call | None = None

    def words(self, order: int = 2, **conventions: Any) -> Counts:
        """The n-gram counts of the words, lower-cased. The options are those of `count`."""
        words = [[word.lower() for word, _ in sentence] for sentence in self.sentences]
        call = Call(TaggedText.words, {"self": self, "order": order, **conventions})
        return _read_as(count(words, order, **conventions), call, "lower")

    def tags(self, order: int = 2, **conventions: Any) -> Counts:
        """The n-gram counts of the tags, upper-cased. The options are those of `count`."""
        tags = [[tag.upper() for _, tag in sentence] for sentence in self.sentences]
        call = Call(TaggedText.tags, {"self": self, "order": order, **conventions})
        return _read_as(count(tags, order, **conventions), call, "upper")

    def blocks(self) -> Iterator[Block]:
        for number, sentence in enumerate(self.sentences, start=1):
            words, tags = zip(*sentence, strict=True)
            cells = [Math("", printable(tag)) for tag in tags]  # not as prose, which would align left
            yield Table(["Word", *words], [["Tag", *cells]], f"Sentence {number}")

    def __repr__(self) -> str:
        return self.call.python() if self.call else super().__repr__()


def _read_as(counts: Counts, call: Call, case: str) -> Counts:
    """The counts, set to read a query in the case that they were taken in."""
    what, (_, *markers, size) = call.function.__name__, counts.conventions
    return replace(
        counts,
        call=call,
        reading=Reading(tokenized=True, case=case),
        conventions=(f"the {what} of tagged text, {case}-cased", *markers, size.replace("words", what)),
    )


def _has_letters(text: str) -> bool:
    return any(map(str.isalnum, text))


def _split(piece: str) -> tuple[Token | None, bool]:
    """The token in a piece, if there is one, and whether a sentence ends there."""
    if piece in (START, END):
        return None, True
    word, _, tag = piece.rpartition("/")  # the last slash, since a word such as 1/2 has one of its own
    if not (word and tag):
        if _has_letters(piece):
            raise InputError(f"“{piece}” is not a tagged word: write a word, a slash and a tag, as in dog/N")
        return None, any(stop in piece for stop in _STOPS)
    if not _has_letters(tag):
        if _has_letters(word) and not tag.strip(_STOPS):
            raise InputError(f"“{piece}” has no tag after its slash")
        return (word, tag), not word.strip(_STOPS)
    bare = tag.rstrip(_TRAILING)
    ends = not word.strip(_STOPS) or any(stop in tag[len(bare) :] for stop in _STOPS)
    return (word.lstrip(_OPENING) or word, bare), ends


def _with_slashes(text: str) -> str:
    """The text as word/TAG, if it is nothing but lists of pairs, as NLTK prints them."""
    if not isinstance(text, str) or re.sub(_PAIR, "", text).strip("[], \t\r\n"):
        return text
    lists = re.split(r"(?<=\))[\s,]*\]", text) if "[" in text else text.splitlines()
    pairs = (re.findall(_PAIR, each) for each in lists)
    return "\n\n".join(" ".join(f"{word[1:-1]}/{tag[1:-1]}" for word, tag in each) for each in pairs)


@recorded
def read_tagged(text: str) -> TaggedText:
    """Read text written as word/TAG, or as lists of pairs such as `[('dogs', 'N'), ('bark', 'V')]`.

    Punctuation is a token only if it has a tag of its own, as in `./.`. A sentence ends at a stop, tagged or
    not, and at a line break unless the text is hard-wrapped.

    >>> read_tagged("Dogs/N bark/V. Cats/N don't/V.").sentences
    ((('Dogs', 'N'), ('bark', 'V')), (('Cats', 'N'), ("don't", 'V')))
    """
    text = _with_slashes(text)
    prepared, _ = Reading(split="lines", format="text").prepared(text)
    prepared = re.sub(r"(</?s>)/\S+", r"\1", prepared)  # a marker is no word, whatever tag it is given
    wrapped = Reading(format="text").prepared(text)[1].joined > 0
    sentences: list[list[Token]] = []
    ended = True
    for line in map(pieces, prepared.split("\n")):
        ended = ended or not (wrapped and line)
        for position, (token, ends) in enumerate(map(_split, line)):
            if token:
                # A closing quotation mark or a second stop stays with the sentence that it closes.
                closes = position > 0 and sentences and not token[0].strip(_CLOSING + _STOPS)
                if ended and not closes:
                    sentences.append([])
                    ended = False
                sentences[-1].append(token)
            ended = ended or ends
    if not sentences:
        raise InputError("the text is empty: it has no tagged words")
    return TaggedText(tuple(map(tuple, sentences)))
