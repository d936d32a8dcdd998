"""Problems on edit distance and the noisy channel."""

from itertools import permutations

from worked.practice import Ask, Chance, Draft, kind
from worked.topics.edit_distance.distance import edit_distance
from worked.topics.edit_distance.spelling import noisy_channel
from worked.working import Table

_WORDS = (
    "sail sale seal salt slat last lost mast mats team tame time tide tied diet dent tend send sand dune "
    "undo rope pore port trip ripe pier peer reef free fare rate tear star rats oars soar shot host hose "
    "shoe line lean lane land lead deal dale tale late teal real rail lair liar isle lies stem mist"
)
_SPELLINGS = {
    "saul": ["sail", "soul", "haul"],
    "wale": ["whale", "wave", "wall"],
    "shp": ["ship", "shop", "sip"],
    "bot": ["boat", "boot", "but"],
    "tird": ["tired", "third", "bird"],
    "stor": ["storm", "store", "star"],
}


@kind(
    "edit-distance",
    "Minimum edit distance",
    topics="edit-distance",
    hint="Each cell is the least of three: the diagonal plus a substitution, or plus nothing if the letters "
    "match; the cell above plus a deletion; and the cell to the left plus an insertion.",
)
def _edit_distance(chance: Chance) -> Draft | None:
    source, target = chance.some(_WORDS.split(), 2)
    cost = chance.whole(1, 2)
    found = edit_distance(source, target, substitute=cost)
    if "keep" not in found.moves or "delete" not in found.moves:
        return None  # draw again: only substituting would be too easy
    table, edits = found.answers.values()
    return Draft(
        question=[
            f"Turn “{source}” into “{target}”. To insert or delete costs 1, and to substitute costs {cost}."
        ],
        conventions="the source is at the side and the target at the top; # stands for no letters",
        asks=[
            Ask("Fill in the table.", table),
            Ask("Give the minimum edit distance.", found.distance.last_step),
            Ask("List every step of a best alignment from the left, as keep, sub, del or ins.", edits),
        ],
        solution=found.parts,
        data={"source": source, "target": target, "cost": cost},
    )


@kind(
    "noisy-channel",
    "Correcting a spelling",
    topics="edit-distance",
    hint="Multiply the probability of the slip by that of the word. Then divide by the sum over the "
    "candidates.",
)
def _noisy_channel(chance: Chance) -> Draft | None:
    typed = chance.pick(list(_SPELLINGS))
    figures = {word: [chance.whole(1, 19) / 1000, chance.whole(1, 19) / 10_000] for word in _SPELLINGS[typed]}
    found = noisy_channel(typed, figures)
    if any(a == b for a, b in permutations(found.scores.values(), 2)):
        return None  # draw again: two candidates tie
    words = _SPELLINGS[typed]
    return Draft(
        question=[
            f"Someone typed “{typed}”, and meant one of these words.",
            Table(["w", f"P({typed} | w)", "P(w)"], [[word, *row] for word, row in figures.items()]),
        ],
        conventions="there are no other candidates",
        asks=[
            Ask(f"Find the probability that “{words[0]}” was meant.", found.probabilities[words[0]]),
            Ask("Which is the best correction?", found.best[0], tuple(words)),
        ],
        solution=found.parts,
        data={"typed": typed, "figures": figures},
    )
