"""Signs that numbers may not be data. A sign may raise a question, but never changes what is read."""

from collections.abc import Sequence
from itertools import pairwise

from worked.text.pastes.values import rough
from worked.text.patterns import regex

# These are all the words that the readers of numbers know, but for those that mean a total.
VARIABLE = regex(r"(?i)(?:year|age|dose|group|class|grade|(?:.*[ _])?(?:id|no\.|#))(?: \(.*\))?")
OPPOSITES = regex(r"(?i)yes no|no yes|pass\w* fail\w*|(.+) (?:not? |non-|¬)\1")
BOUND = regex(r"(?i)(?:.* )?(?:under|over|than|[<>≤≥])")
JOINING = regex(r"(?i)(?:out )?of|±|\+/-")
FREQUENCY = regex(r"(?i)f|freq\w*\.?|count")
PERCENT = regex(r"(?i)(?<![0-9])%|per ?cent")
SCALE = regex(
    r"(?i)10 ?(?:\^|\*\*)[-−({]*\d+|10⁻?[²³⁴-⁹]|\b1e[-−]?\d+|\(%\)|\bper (?:\w+illion|thousand|\d+)"
)
EXPECTED = regex(r"(?i)expected\b.*")
MEAN = regex(r"(?i:mean|average|avg|x-?bar)|M|x̄")
SPREAD = regex(r"(?i)s|s\.?d\.?|std|st\w*\.? ?dev\w*\.?|var(?:iance)?")
SIZE = regex(r"(?i)n|count|(?:sample |group )?size")
_UNIT_SIGN = regex("[$€£¥₹°%]")
SUMMARIES = (MEAN, SPREAD, SIZE, regex(r"(?i)median|range|min(?:imum)?|max(?:imum)?"))


def _steps(cells: Sequence[str]) -> set[int]:
    wholes = [cell.removesuffix(".0") for cell in cells]
    if not all(cell.removeprefix("-").isdecimal() and len(cell) < 20 for cell in wholes):
        return set()
    return {int(b) - int(a) for a, b in pairwise(wholes)}


def are_rising(cells: Sequence[str]) -> bool:
    """Whether these are whole numbers, each larger than the last."""
    return min(_steps(cells), default=0) > 0


def is_run(cells: Sequence[str]) -> bool:
    """Whether these count up by ones. Two alone do so by chance, unless they start at 0 or 1."""
    return _steps(cells) == {1} and (len(cells) > 2 or cells[0] in ("0", "1"))


def is_numbering(cells: Sequence[str], others: Sequence[str]) -> bool:
    """Whether these count up by ones, and are too many, too large or too unlike the `others` for chance."""
    return is_run(cells) and (len(cells) > 3 or len(cells[0]) > 2 or not is_sized_like(cells[-1], others))


def are_codes(cells: Sequence[str], others: Sequence[str]) -> bool:
    """Whether these numbers could be the groups of the `others`, as 1 1 1 2 2 2 could."""
    kinds = list(dict.fromkeys(cells))
    if len(cells) < 2 * len(kinds) or not 2 <= len(kinds) <= 9:
        return False
    are_small = is_run(sorted(kinds)) and min(kinds) in ("0", "1")
    if are_small and list(cells) == sorted(cells, key=kinds.index) and min(map(cells.count, kinds)) > 1:
        return True
    return len(kinds) == 2 < len(set(others)) and (are_small or not is_sized_like(cells[0], others))


def are_years(cells: Sequence[str], others: Sequence[str]) -> bool:
    """Whether these could be years, and are unlike the `others`."""
    if not cells or not all(len(cell) == 4 and 1900 <= rough(cell) < 2100 for cell in cells):
        return False
    if len(cells) == 1:
        return not is_sized_like(cells[0], others)
    return len(set(cells)) == len(cells) and not all(1500 < rough(other) < 2500 for other in others)


def is_sized_like(cell: str, others: Sequence[str]) -> bool:
    """Whether a number is within a factor of two of the others' range."""
    sizes = [abs(rough(other)) for other in others]
    return bool(sizes) and min(sizes) / 2 <= abs(rough(cell)) <= 2 * max(sizes)


def _are_another_kind(cells: Sequence[str], others: Sequence[str]) -> bool:
    """Whether these alone have a sign such as $ or °, or all lie far from the others, which lie together."""
    if len(cells) < 2 or not others:
        return False
    if all(map(_UNIT_SIGN.search, cells)) and not any(map(_UNIT_SIGN.search, others)):
        return True
    ends = [min(others, key=rough), max(others, key=rough)]
    lie_together = len(others) > 5 and rough(ends[1]) <= 2 * rough(ends[0])
    return lie_together and not any(is_sized_like(cell, ends) for cell in cells)


def are_ids(cells: Sequence[str], others: Sequence[str]) -> bool:
    """Whether these are different whole numbers of one length, and far larger than all the `others`."""
    are_alike = all(map(str.isdecimal, cells)) and len(set(map(len, cells))) == 1
    return (
        are_alike and len(set(cells)) == len(cells) and min(map(rough, cells)) > 5 * max(map(rough, others))
    )


def is_coding(cells: Sequence[object]) -> bool:
    """Whether these are a few codes from 0 or 1 up, each used twice or more on average."""
    kinds = sorted(set(map(str, cells)))
    return is_run(kinds) and kinds[0] in ("0", "1") and 2 * len(kinds) <= len(cells)


def _is_round(cell: str) -> bool:
    return cell.isdecimal() and cell[-1] in "05"


def look_like_names(cells: Sequence[str], name: str, others: Sequence[str]) -> bool:
    """Whether a first row or column of numbers, with this `name` if it has one, may only name the others."""
    if are_years(cells, others) or (VARIABLE.fullmatch(name) and len(set(cells)) > 1):
        return True
    are_counting = is_run(cells) or (name and is_run(sorted(cells)))
    if are_counting and ((name and len(cells) > 2) or not is_sized_like(max(cells, key=rough), others)):
        return True
    if _are_another_kind(cells, others):
        return True
    if min(steps := _steps(cells), default=0) <= 0:
        return False
    is_even = len(steps) == 1 and len(cells) > (2 if name else 3)
    stand_out = cells[0] == "0" or 2 * sum(map(_is_round, others)) < len(others)
    return is_even or (bool(name) and all(map(_is_round, cells)) and stand_out and len(others) > 3)
