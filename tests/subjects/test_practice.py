"""The five subjects' problems against separate calculations, and the marking of grids, paths and trees."""

import itertools
import math

import nltk
import pytest
from scipy.spatial import distance

from worked.errors import InputError
from worked.practice import problem
from worked.practice.parts import mark_chart
from worked.topics.parser.cky import parse


def statuses(made, **responses):
    return {label: verdict.status for label, verdict in made.mark(responses).items() if label in responses}


def as_text(rows):
    return "\n".join(" ".join(f"{x:.6g}" for x in row) for row in rows)


def edit_table(source, target, cost, slip=None):
    """The table, with one cell made too small if `slip` names it. Later cells carry that on."""
    D = [[i + j for j in range(len(target) + 1)] for i in range(len(source) + 1)]
    for i, j in itertools.product(range(1, len(source) + 1), range(1, len(target) + 1)):
        diagonal = D[i - 1][j - 1] + (0 if source[i - 1] == target[j - 1] else cost)
        D[i][j] = min(diagonal, D[i - 1][j] + 1, D[i][j - 1] + 1) - (0.5 if (i, j) == slip else 0)
    return D


def trellis(words, start, transitions, emissions, combine=max, places=12):
    columns = [{tag: start[tag] * emissions[tag][words[0]] for tag in start}]
    for word in words[1:]:
        last = columns[-1]
        found = {b: combine(last[a] * transitions[a][b] for a in start) * emissions[b][word] for b in start}
        columns.append({tag: float(f"{x:.{places}g}") for tag, x in found.items()})
    return [[column[tag] for column in columns] for tag in start]


def best_tags(words, start, transitions, emissions):
    def joint(tags):
        moves = math.prod(transitions[a][b] for a, b in itertools.pairwise(tags))
        return start[tags[0]] * moves * math.prod(emissions[t][w] for t, w in zip(tags, words, strict=True))

    return " ".join(tags := max(itertools.product(start, repeat=len(words)), key=joint)), joint(tags)


def nltk_trees(rules, words):
    lines = []
    for rule in rules:
        left, rights = rule.split(" -> ")
        for *symbols, p in map(str.split, rights.split(" | ")):
            lines.append(f"{left} -> {' '.join(s if s.isupper() else repr(s) for s in symbols)} [{p}]")
    return list(nltk.InsideChartParser(nltk.PCFG.fromstring(lines)).parse(words.split()))


def bracketed(tree):
    return nltk.Tree.convert(tree).pformat(margin=10**6)


def edit_distance(source, target, cost):
    return {"a": as_text(edit_table(source, target, cost)), "b": nltk.edit_distance(source, target, cost)}


def noisy_channel(typed, figures):
    scores = {word: math.prod(row) for word, row in figures.items()}
    return {"a": next(iter(scores.values())) / sum(scores.values()), "b": max(scores, key=scores.get)}


def viterbi(**data):
    return dict(zip("abc", (as_text(trellis(**data)), *best_tags(**data)), strict=True))


def forward(**data):
    rows = trellis(**data, combine=sum)
    return {"a": as_text(rows), "b": sum(row[-1] for row in rows)}


def cky(rules, words):
    trees = nltk_trees(rules, words)
    return {"b": bracketed(trees[0]), "c": trees[0].prob(), "d": sum(tree.prob() for tree in trees)}


def cosine(a, b):
    return {
        "a": sum(map(math.prod, zip(a, b, strict=True))),
        "b": 1 - distance.cosine(a, b),
        "c": math.dist(a, b),
    }


def tf_idf(tf, N, df):
    return {"a": math.log10(N / df), "b": (1 + math.log10(tf)) * math.log10(N / df)}


def precision_recall(TP, FP, FN):
    return {"a": TP / (TP + FP), "b": TP / (TP + FN), "c": 2 * TP / (2 * TP + FP + FN)}


def confusion(cells, gold, place):
    by_rows = [row[i] / sum(row) for i, row in enumerate(cells)]
    by_columns = [column[i] / sum(column) for i, column in enumerate(zip(*cells, strict=True))]
    precisions, recalls = (by_columns, by_rows) if gold == "rows" else (by_rows, by_columns)
    accuracy = sum(row[i] for i, row in enumerate(cells)) / sum(map(sum, cells))
    return {"a": precisions[place], "b": recalls[place], "c": sum(precisions) / 3, "d": accuracy}


ORACLES = [edit_distance, noisy_channel, viterbi, forward, cky, cosine, tf_idf, precision_recall, confusion]


@pytest.mark.parametrize("oracle", ORACLES)
def test_a_separate_calculation_is_marked_right_and_so_is_the_key(oracle):
    for seed in range(30):
        made = problem(oracle.__name__.replace("_", "-"), seed)
        found = {label: x if isinstance(x, str) else f"{x:.6g}" for label, x in oracle(**made.data).items()}
        assert set(statuses(made, **found).values()) == {"right"}, made
        assert set(statuses(made, **{part.label: part.key for part in made.parts}).values()) == {"right"}, (
            made
        )


@pytest.mark.parametrize("seed", range(8))
def test_the_first_wrong_cell_is_found_and_followed_through(seed):
    made = problem("edit-distance", seed)
    verdict = made.parts[0].mark(as_text(edit_table(**made.data, slip=(2, 1))))
    assert verdict.status == "mistake"
    assert "first wrong cell is D(2, 1)" in verdict.message and "no other slip" in verdict.message


@pytest.mark.parametrize("seed", range(8))
def test_a_slip_that_gives_the_whole_grid_is_named(seed):
    made = problem("viterbi", seed)
    assert made.parts[0].mark(as_text(trellis(**made.data, combine=sum))).slips == ["sum-for-maximum"]
    made = problem("edit-distance", seed)
    other = edit_table(**made.data | {"cost": 3 - made.data["cost"]})
    assert made.parts[0].mark(as_text(other)).slips == ["other-substitution"]


def test_a_slip_in_one_cell_is_named():
    made = problem("viterbi", 1)
    rows = trellis(**made.data)
    rows[0][2] /= made.data["emissions"]["N"][word := made.data["words"][2]]
    assert f"without P({word} | N)" in made.parts[0].mark(as_text(rows)).message


@pytest.mark.parametrize("seed", range(8))
def test_cells_may_be_rounded_to_three_figures_on_the_way(seed):
    made = problem("forward", seed)
    assert made.parts[0].mark(as_text(trellis(**made.data, combine=sum, places=3)), figures=3).earns


def test_a_total_follows_from_the_students_own_trellis():
    made = problem("forward", 2)
    rows = trellis(**made.data)
    responses = {"a": as_text(rows), "b": f"{rows[0][2] + rows[1][2]:.6g}"}
    assert statuses(made, **responses) == {"a": "mistake", "b": "follows"}
    assert made.mark(responses, follow_through=False)["b"].status == "wrong"


def test_a_path_follows_from_the_students_own_trellis():
    for seed in range(20):
        made = problem("viterbi", seed)
        data = made.data | {"start": {"N": 1, "V": 1}}
        if (tags := best_tags(**data)[0]) != made.parts[1].key:
            assert statuses(made, a=as_text(trellis(**data)), b=tags) == {"a": "mistake", "b": "follows"}
            assert statuses(made, b=tags) == {"b": "mistake"}
            return
    pytest.fail("no seed's path depends on the start")


def test_an_alignment_is_right_if_and_only_if_it_is_a_cheapest():
    made = problem("edit-distance", 3)
    source, target, cost = made.data.values()

    def alignments(a, b):
        if not (a or b):
            yield [], 0
        moves = [("del", a[1:], b, 1)] if a else []
        moves += [("ins", a, b[1:], 1)] if b else []
        if a and b:
            moves.append(("keep", a[1:], b[1:], 0) if a[0] == b[0] else ("sub", a[1:], b[1:], cost))
        for name, rest, others, price in moves:
            yield from (([name, *steps], price + more) for steps, more in alignments(rest, others))

    least = nltk.edit_distance(source, target, cost)
    for steps, price in alignments(source, target):
        assert made.parts[2].mark(" ".join(steps)).earns == (price == least), steps
    assert not made.parts[2].mark(made.parts[2].key + " keep").earns
    assert not made.parts[2].mark(made.parts[2].key.partition(" ")[2]).earns


def test_a_chart_of_symbols_and_its_trees():
    made = problem("cky", 1)
    chart, tree = made.parts[:2]
    verdict = chart.mark(chart.key.replace("PP", "-"))
    assert "the span from 3 to 5" in verdict.message and "P from 3 to 4 and NP from 4 to 5" in verdict.message
    assert "no other slip" in verdict.message
    assert "No rule makes VP" in chart.mark(chart.key.replace("PP", "PP, VP")).message
    assert "other parts are likelier" in tree.mark(bracketed(nltk_trees(**made.data)[1])).message
    assert "no rule makes it" in tree.mark(tree.key.replace("(V ", "(NP ")).message
    assert tree.mark(tree.key.lower().replace("(", "[").replace(")", "]")).earns


def test_a_tree_with_long_rules_is_marked_in_the_students_own_grammar():
    answer = parse("S -> A to A A | A to B; B -> A A; A -> x", "x to x x").answers["A tree"]
    right = ["(S (A x) to (A x) (A x))", "(S (A x) to (B (A x) (A x)))"]
    marks = [
        mark_chart(answer, text, (), 2).earns for text in [*right, "(S (A x) (A to) (B x x))", "(S x to x x)"]
    ]
    assert marks == [True, True, False, False]


@pytest.mark.parametrize(
    ("kind", "part", "text", "message"),
    [
        ("viterbi", 0, "1 2 3", "give 2 rows"),
        ("viterbi", 0, "1 2 3; 1 2", "row 2 needs 3 cells"),
        ("viterbi", 0, "1 2 3; 1 2 lots", "“lots” is not a number"),
        ("viterbi", 0, "- - -; - - -", "6 of the 6 cells"),
        ("viterbi", 1, "N or V", "“or” is not a step"),
        ("cky", 1, "(S (NP x)", "matching brackets"),
        ("cky", 1, "(S (NP x))", "the tree's words must be"),
    ],
)
def test_what_cannot_be_read_costs_no_try(kind, part, text, message):
    with pytest.raises(InputError, match=message):
        problem(kind, 1).parts[part].mark(text)


def test_a_path_or_a_tree_may_be_typed_as_other_tools_print_it():
    made = problem("viterbi", 1)
    tagged = " ".join(map("/".join, zip(made.data["words"], made.parts[1].key.split(), strict=True)))
    assert made.parts[1].mark(f"<s> {tagged}").status == "right"
    assert "too few steps" in made.parts[1].mark("N V").message
    tree = problem("cky", 1).parts[1]
    assert tree.mark(f"(ROOT {tree.key})").status == "right"
    assert tree.mark(tree.key.replace("(", "[.").replace(")", " ]")).status == "right"


@pytest.mark.parametrize(
    ("kind", "label", "text", "status"),
    [
        ("viterbi", "a", "sail steer fish\nN: 0.06 0.0448 0.004032\nV: 0.16 0.0048 0.001792", "right"),
        ("viterbi", "a", "V: 0.06 0.0448 0.004032\nN: 0.16 0.0048 0.001792", "unread"),
        ("viterbi", "a", "fish steer sail\n0.06 0.0448 0.004032\n0.16 0.0048 0.001792", "unread"),
        (
            "viterbi",
            "a",
            "||sail|steer|fish|\n|---|\n|N|.06|.0448|.00403|\n|V|.16|.0048|.00179|",
            "right",
        ),
        ("edit-distance", "a", "4 5 4 5 4; 3 4 3 4 5; 2 3 4 5 6; 1 2 3 4 5; 0 1 2 3 4", "unread"),
        ("edit-distance", "a", "0 1 2 3 4; 1 2 3 4 5; 2 3 4 3 4; 3 4 5 4 5; 4 5 6 5 4", "unread"),
        ("cky", "a", "NP | Ø | S | -- | S; NP, V | VP | - | VP; NP | - | NP; P | PP; NP", "right"),
        ("cky", "a", "NP | none | S | - | S; NP and V | VP | - | VP; NP | - | NP; P | PP; NP", "unread"),
        ("cky", "a", "NP | pp | S | - | S; NP, V | VP | - | VP; NP | - | NP; P | PP; NP", "mistake"),
        ("viterbi", "b", "sail: V, steer_N, fish/N.", "right"),
        ("viterbi", "b", "['V', 'N', 'N']", "right"),
        ("viterbi", "b", "fish/V steer/N sail/N", "unread"),
        ("viterbi", "b", "N/V N N", "unread"),
    ],
)
def test_a_charts_headings_and_layout_are_honoured_or_refused(kind, label, text, status):
    assert problem(kind, 3).mark({label: text})[label].status == status


@pytest.mark.parametrize(
    ("kind", "seed", "responses", "expected"),
    [
        ("forward", 309802, ["0.06 0.022 0.00188; 0.08 0.026 0.01168", "0.01356"], ["right", "follows"]),
        (
            "viterbi",
            6301,
            ["0.06 0.0886 0.007974; 0.28 0.0056 0.001772", "V-N-N", "0.007974"],
            ["mistake", "right", "follows"],
        ),
        ("viterbi", 6301, ["0.06 0.09 0.0081; 0.28 0.0056 0.0018", "VNN"], ["coarse", "right"]),
        ("viterbi", 6301, ["0.06 0.0896 ←V 0.008064 ←N; 0.28 0.0056 ←V 0.001792 ←N"], ["right"]),
    ],
)
def test_a_figure_that_is_read_from_the_students_own_trellis(kind, seed, responses, expected):
    verdicts = problem(kind, seed).mark(dict(zip("abc", responses, strict=False)))
    assert [verdict.status for verdict in verdicts.values()][: len(expected)] == expected


def test_a_distance_follows_from_the_students_own_table_and_from_no_other_cell():
    posed = problem("edit-distance", 498197)
    rows = [row.split() for row in posed.parts[0].key.split(";")]
    last = int(rows[-1][-1])
    # Every inner cell is too high by one, from the first on.
    slipped = [[int(x) + (i > 0 and j > 0) for j, x in enumerate(row)] for i, row in enumerate(rows)]
    table = "; ".join(" ".join(map(str, row)) for row in slipped)
    assert posed.mark({"a": table, "b": str(last + 1)})["b"].status == "follows"
    assert not posed.mark({"a": table, "b": str(last + 2)})["b"].earns
    for guess in (["7"] * 25, [*["-"] * 24, "7"], [*posed.parts[0].key.split()[:-1], "7"]):
        assert posed.mark({"a": " ".join(guess), "b": "7"})["b"].status == "may follow"
    assert posed.mark({"b": f"D(4,4) = {last}"})["b"].status == "right"
    steps = posed.parts[2].key.replace("keep", "Match").replace("substitute", "replace")
    assert posed.mark({"c": steps})["c"].status == "right"


def test_a_chart_needs_no_symbol_that_was_added_to_shorten_a_rule():
    found = parse("S -> NP VP; VP -> V | V NP | V NP NP; NP -> we | fish; V -> give", "we give fish fish")
    chart, tree = found.answers.values()
    rows = "NP | S | S | S; V VP | VP | VP; NP | -; NP"
    assert mark_chart(chart, rows, [], 2).status == mark_chart(chart, chart.key, [], 2).status == "right"
    assert "span from 1 to 4" in mark_chart(chart, rows.replace("VP | VP;", "VP | -;"), [], 2).message
    assert mark_chart(tree, "(S (NP “we”) (VP (V 'give') (NP fish) (NP fish)))", [], 2).status == "right"


@pytest.mark.parametrize(
    ("kind", "grid", "guess"),
    [
        ("cky", "NP | - | S | - | S 0.5; NP, V | VP | - | VP; NP | - | NP; P | PP; NP", "0.5"),
        ("viterbi", "0.32 0.0192 ?; 0.08 0.0384 0.9", "0.9"),
    ],
)
def test_a_guess_earns_nothing_for_standing_in_the_last_cell_too(kind, grid, guess):
    assert problem(kind, 1).mark({"a": grid, "c": guess})["c"].status == "may follow"
