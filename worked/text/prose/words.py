"""What a word is.

Text is first cut at white space into *pieces*, such as `"Don't,` or `well-known.`. The words in a piece
depend on that piece alone, so a large corpus need only look at each distinct piece once.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

from worked.errors import InputError
from worked.text.patterns import regex

START = "<s>"
END = "</s>"
UNKNOWN = "<unk>"
MARKERS = (START, END, UNKNOWN)
PAUSE = ","
"""Stands among a piece's words for any punctuation that parts them, as a hyphen does not."""
GAP = "␣"
"""The token between two words, where tokens are characters."""

# KenLM's white space. Counting, writing a model and reading one all cut at these and at nothing else.
SPACES = " \t\n\r\v\f\0"
_PIECE = regex(f"[^{SPACES}]+")

# Python's \w leaves out combining marks, and so would cut Hindi or Arabic words apart. Beyond ASCII, the
# pattern is therefore matched against the piece's shape, in which every letter is "a" and every digit "0".
_TOKEN = regex(
    r"(?P<dotted>(?:[a-z]\.)+[a-z](?![a-z0-9]))\.?(?:'s\b)?"  # U.S.
    r"|(?P<word>(?:(?<=[@#])(?:[a-z0-9]+_+(?=[a-z0-9]))*)?"  # a handle or a hashtag keeps its underscores
    r"[a-z0-9]+(?:(?:['\u200c]|(?<=[0-9])[.,](?=[0-9]))[a-z0-9]+)*)"
    r"|[,;:()\[\]\"“”«»„—–…，、；：（）،؛]|--|^-$",
    re.IGNORECASE | re.ASCII,
)
_ADDRESS = regex(
    r"(?<![\w.+-])((?:(?:https?|ftp)://|www\.)[^<>\"“”]*[\w/]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
    r"|(?:[\w-]+\.)+(?:com|org|net|edu|gov|io|uk)\b(?:/[^<>\"“”]*[\w/])?)"
)
# Slides set the markers in other brackets, ⟨s⟩, books name them otherwise, and people mistype the slash.
_MARKER = regex(
    r"[<⟨‹＜\u2329\u3008\[]"
    r"(?i:(?P<end>[/\\]s|eos|stop|end)|(?P<unknown>unk)|(?P<start>(?<!\[)s|[bs]os|start))"
    r"[>⟩›＞\u232a\u3009\]]"
)
_MARKER_NAMED: dict[str | None, str] = {"start": START, "end": END, "unknown": UNKNOWN}
_APOSTROPHES = "’‘ʼ´`′＇"
_IDLE_NON_JOINER = regex("(?<![\u0600-\u06ff])\u200c")  # in Persian alone is it part of the spelling
# Scripts that are written without spaces, each with a length that its words do not reach on average.
_UNSPACED = {
    regex("[\u3040-\u30ff\u3400-\u9fff]"): 3,
    regex("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"): 9,
}


def pieces(line: str) -> list[str]:
    """The stretches of `line` between white space."""
    return _PIECE.findall(line)


def whole_lines(
    text: Any, end: str | bytes, size: int, start: int = 0, stop: int | None = None
) -> list[slice]:
    """`text[start:stop]` in blocks of about `size` that are cut only after a line's `end`."""
    blocks, stop = [], len(text) if stop is None else stop
    while start < stop:
        cut = text.find(end, start + size, stop) + 1 or stop
        blocks.append(slice(start, cut))
        start = cut
    return blocks


def words_in(piece: str) -> list[str]:
    """The words, typed markers and pauses in one piece of ordinary writing."""
    if piece.isascii() and piece.isalnum():
        return [piece]
    found, start = [], 0
    for marker in _MARKER.finditer(piece):
        found += [*_unmarked(piece[start : marker.start()]), _MARKER_NAMED[marker.lastgroup]]
        start = marker.end()
    return found + _unmarked(piece[start:])


def _unmarked(text: str) -> list[str]:
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFC", _IDLE_NON_JOINER.sub("", "".join(map(plain_character, text))))
    parts = _ADDRESS.split(text) if "." in text[:-2] or "://" in text else [text]
    return [word for i, part in enumerate(parts) for word in ([part] if i % 2 else _words(part))]


def _words(text: str) -> list[str]:
    found = []
    for token in _TOKEN.finditer(text if text.isascii() else "".join(map(_shape, text))):
        word = text[token.start() : token.end()]
        if token["dotted"] and word[-2] == ".":  # U.S is spelt U.S.
            word += "."
        found.append(word if token["dotted"] or token["word"] else PAUSE)
    return found


def plain_character(character: str) -> str:
    """One apostrophe for all, plain letters for ligatures and wide ones, and nothing for what is not seen."""
    if character in _APOSTROPHES:
        return "'"
    if "ﬀ" <= character <= "ﬆ" or ("０" <= character <= "ｚ" and character.isalnum()):
        return unicodedata.normalize("NFKC", character)
    unseen = unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f" or character == "ـ"
    return "" if unseen and character != "\u200c" else character


@cache
def _shape(character: str) -> str:
    if character.isascii():
        return character
    return {"L": "a", "M": "a", "N": "0"}.get(unicodedata.category(character)[0], character)


def lowered(word: str) -> str:
    """In small letters. Python alone would leave the dot of İ standing over its i."""
    return unicodedata.normalize("NFC", word.lower().replace("i\u0307", "i"))


def characters_of(word: str) -> list[str]:
    """A word's characters, and the gap after it if its script leaves one."""
    if word in MARKERS:
        return [word, GAP] if word == UNKNOWN else [word]
    return [*word] if any(script.match(word[-1]) for script in _UNSPACED) else [*word, GAP]


def check_spaced(words: Iterable[tuple[str, int]], tokens: int) -> None:
    """Refuse a text whose words are whole clauses. `words` has those beyond ASCII, with their counts."""
    listed = list(words)
    for script, too_long in _UNSPACED.items():
        found = [(word, len(script.findall(word)), n) for word, n in listed if script.search(word)]
        letters = sum(length * n for _, length, n in found)
        if found and letters >= max(too_long * sum(n for *_, n in found), tokens / 2):
            raise InputError(
                f"“{max(found, key=lambda row: row[1])[0][:20]}” has no spaces between its words: "
                "put them in with a segmenter first, or take characters as the tokens (--characters)"
            )
