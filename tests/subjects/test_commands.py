"""The five subjects' commands, on questions from real papers and on input as people type it."""

import numpy as np
import pytest
from scipy.spatial import distance

from worked.__main__ import main

approx = pytest.approx
DANCES = [
    "she dances",
    "--start",
    "VB 0.1, MD 0.2, PRP 0.7",
    "--emissions",
    "P(she | PRP) = 1; P(dances | VB) = 0.3",
]
MOVES = ",VB,MD,PRP\nVB,0.1,0.2,0.05\nMD,0.5,0.3,0.01\nPRP,0.4,0.4,0.9"
DOCUMENTS = "D1: the cat sat\nD2: the dog sat\nD3: the cat and the cat"


def test_edit_distance(worked):
    costs = ["--insert", "2", "--delete", "2", "--substitute", "1"]
    assert worked("edit-distance", "WRONG", "WINGS", *costs)["distance"] == 4
    assert worked("edit-distance", "we sail home", "we sail", "--words")["distance"] == 1
    assert "--substitute 2" in worked("edit-distance", "intention", "execution")
    table = "word,slip,prior\nthe,7e-6,0.02\nthaw,0.001,7e-7"
    assert worked("edit-distance", "thew", "--candidates", table)["best"] == "the"


def test_a_table_of_transitions_that_shows_no_direction_is_asked_about(worked):
    assert "--earlier rows" in worked("hmm", *DANCES, "--transitions", MOVES)
    found = worked("hmm", *DANCES, "--transitions", MOVES, "--earlier", "rows")
    assert (found["path"], found["probability"]) == (["PRP", "VB"], approx(0.084))
    assert "from PRP sum to 1.7" in found["warnings"][0]


@pytest.mark.parametrize(
    "model",
    [
        ["--start", "F 0.7, D 0.3", "--transitions", "F D\nF 0.8 0.2\nD 0.4 0.6"],
        ["--start", "F,D\n0.7,0.3", "--transitions", ";F;D\nF;0,8;0,4\nD;0,2;0,6"],
        [
            "--transitions",
            "| | F | D |\n|--|--|--|\n| <s> | 0.7 | 0.3 |\n| F | 4/5 | 1/5 |\n| D | 0.4 | 0.6 |",
        ],
        [
            "--start",
            "P(F) = 0.7, P(D) = 0.3",
            "--transitions",
            "F -> F 0.8, F -> D 0.2\nD -> F 0.4, D -> D 0.6",
        ],
        ["--start", "F\t0.7\nD\t0.3", "--transitions", "F F 0.8\nF D 0.2\nD F 0.4\nD D 0.6"],
        ["--start", "F = 0.7, D = 0.3", "--transitions", "P(F|F)=0.8 P(D|F)=0.2\nP(F|D)=0.4 P(D|D)=0.6"],
    ],
)
@pytest.mark.parametrize("emissions", ["T I\nF 0.85 0.15\nD 0.4 0.6", "\tF\tD\nT\t0.85\t0.4\nI\t0.15\t0.6"])
def test_one_model_in_many_shapes(worked, model, emissions):
    assert worked("hmm", "T I T", *model, "--emissions", emissions)["total"] == approx(0.126204)


def test_an_end_a_fixed_first_tag_a_path_and_logarithms(worked):
    model = ["--start", "N", "--emissions", "a b\nN 0.5 0.5\nV 0.25 0.75"]
    moves = "N V </s>\nN 0.25 0.5 0.25\nV 0.25 0.25 0.5"
    found = worked("hmm", "a b", *model, "--transitions", moves, "--path", "N N")
    assert (found["probability"], found["path_probability"]) == (
        0.5 * 0.5 * 0.75 * 0.5,
        0.5 * 0.25 * 0.5 * 0.25,
    )
    logs = [
        "hmm",
        "a a",
        "--transitions",
        "N V\n<s> -1 -1\nN -2 -1\nV -1 -3",
        "--emissions",
        "a b\nN -1 -1\nV -4 -1",
    ]
    assert "--logs 2" in worked(*logs)
    assert worked(*logs, "--logs", "2")["logarithm"] == -5


def test_a_model_from_tagged_sentences(worked):
    command = ["hmm", "we fish", "--tagged", "we/P fish/V\nwe/P fish/V fish/N\nfish/N"]
    assert "--ending no" in worked(*command)
    assert worked(*command, "--ending", "no")["probability"] == approx(2 / 3)
    assert worked(*command, "--ending", "yes")["probability"] == approx(1 / 3)


def test_parse_from_a_file_and_in_normal_form(worked, tmp_path):
    (file := tmp_path / "grammar.txt").write_text("S → A 0.5 | S and S 0.5\r\nA → x 1\r\n", "utf-16")
    for options in ([], ["--normal-form"]):
        found = worked("parse", str(file), "x and x and x", *options)
        assert (found["parses"], found["probability"], found["total"]) == (2, 1 / 32, 1 / 16)
    assert worked("parse", "S -> S S | a", "a " * 35)["parses"] == 812_944_042_149_730_764
    assert worked("parse", "S -> a b", "b a")["parses"] == 0


def test_vectors(worked):
    found = worked("vectors", "2 4 6", "[6, 6, 6]")
    assert (found["dot"], found["cosine"], found["euclidean"]) == approx((72, 0.926, 4.472), abs=5e-4)
    assert worked("vectors", "cat: 2, dog: 3", "dog: 1, fish: 4, cat: 5")["dot"] == 13
    found = worked(
        "vectors", "--documents", DOCUMENTS, "--query", "Cat?", "--weighting", "raw", "--base", "2"
    )
    assert (found["ranking"], found["idf"]["and"]) == (["d1", "d3", "d2"], approx(1.585, abs=5e-4))
    assert "--weighting log" in worked("vectors", "--documents", DOCUMENTS, "--query", "cat")
    table = ["vectors", "--table", "x y\na 1 2\nb 3 6\nc 0 1"]
    assert worked(*table, "--first", "a b", "--second", "c", "--combine", "mean")["dot"] == 4
    assert worked(*table, "--side", "columns", "--query", "x")["dot"] == 20


def test_confusion_matches_the_classes_by_name(worked):
    found = worked("confusion", ",Chose spam,Chose ham\nIs ham,3,50\nIs spam,20,7", "--gold", "rows")
    assert found["classes"]["spam"] == approx({"precision": 20 / 23, "recall": 20 / 27, "f1": 0.8})
    assert "--gold columns" in worked("confusion", "20 7", "3 50")
    assert "--in-order" in worked("confusion", ",no,yes\nham,50,3\nspam,7,20", "--gold", "rows")
    assert "--in-order" in worked("confusion", ",spam,ham\nspam,50,3\nnot spam,7,20", "--gold", "rows")
    assert worked("confusion", "--tp", "80", "--fp", "20", "--fn", "10", "--tn", "90")["accuracy"] == 0.85


TWO_WORDS = ["a b", "--emissions", " a b\nN .9 .1\nV .2 .8"]


@pytest.mark.parametrize("end", ["STOP", "<E>", "♦", "whale"])
def test_any_name_for_the_end_is_asked_about(worked, end):
    model = [*TWO_WORDS, "--transitions", f" N V {end}\nbegin .6 .4 0\nN .2 .6 .2\nV .5 .1 .4"]
    assert "--end-name" in worked("hmm", *model)
    assert worked("hmm", *model, "--end-name", end)["probability"] == approx(0.6 * 0.9 * 0.6 * 0.8 * 0.4)
    assert worked("hmm", *model, "--end-name", "</s>")["probability"] == approx(0.6 * 0.9 * 0.6 * 0.8)


@pytest.mark.parametrize(
    "moves",
    [
        "a = {'N': {'N': 0.2, 'V': 0.8},\n 'V': {'N': 0.7, 'V': 0.3}}",
        "q(N|N)=0.2, q(V|N)=0.8, q(N|V)=0.7, q(V|V)=0.3",
        "N: N 0.2, V 0.8\nV: N 0.7, V 0.3",
    ],
)
def test_transitions_as_other_courses_write_them(worked, moves):
    found = worked("hmm", *TWO_WORDS, "--start", "N .6, V .4", "--transitions", moves)
    assert found["probability"] == approx(0.6 * 0.9 * 0.8 * 0.8)


def test_minus_infinity_is_the_logarithm_of_zero(worked):
    moves = " N V </s>\n<s> −1 −2 −∞\nN −3 −1 −1\nV −1 −3 −1"
    emitted = " they can fish\nN −2 −3 −3\nV −10 −1 −3"
    found = worked("hmm", "they can fish", "--transitions", moves, "--emissions", emitted, "--logs", "e")
    assert (found["path"], found["logarithm"]) == (["N", "V", "N"], approx(-10))


@pytest.mark.parametrize(
    ("rules", "words", "parses"),
    [
        ("S → AB | BC; A → BA | a; B → CC | b; C → AB | a", "baaba", 2),
        ("S -> SS | a", "a a a", 2),
        ("S -> aSb | ab", "['a', 'a', 'b', 'b']", 1),
    ],
)
def test_rules_with_no_spaces_are_asked_about(worked, rules, words, parses):
    assert "--unspaced yes" in worked("parse", rules, words)
    assert worked("parse", rules, words, "--unspaced", "yes")["parses"] == parses


def test_a_slip_in_a_grammar_is_named_and_not_answered_with_no_parse(worked):
    assert "put | between" in worked("parse", "S -> D N; D -> the / a; N -> dog", "the dog")
    assert "meant to be Det" in worked("parse", "S -> DET N; Det -> the; N -> dog", "the dog")
    assert "leads to Art" in worked("parse", "S -> Det N; Art -> the; N -> dog", "the dog")["warnings"][0]


@pytest.mark.parametrize(
    "rules",
    [
        'g = PCFG.fromstring("""\nS -> N N [1.0]\nN -> \'a\' [0.4] | \'b\' [0.6]\n""")',
        "S $\\rightarrow$ N N & 1.0 \\\\\nN $\\to$ \\textit{a} & 0.4 \\\\\nN $\\to$ \\textit{b} & 0.6",
    ],
)
def test_a_grammar_from_python_or_latex(worked, rules):
    assert worked("parse", rules, "a b")["total"] == approx(0.24)


def test_a_column_of_idfs_is_not_ranked_as_a_document(worked):
    table = ["--table", "term d1 d2 idf\ncar 27 4 1.65\nauto 3 33 2.08", "--side", "columns"]
    assert "--has-idf" in worked("vectors", *table)
    found = worked("vectors", *table, "--has-idf", "--weighting", "raw")
    assert found["weights"] == {"d1": approx([44.55, 6.24]), "d2": approx([6.6, 68.64])}


def test_what_may_not_be_a_factor_or_part_of_a_word_is_asked_about(worked):
    table = ["thew", "--candidates", "word,slip,prior,product\nthe,0.1,0.2,0.02\nthaw,0.5,0.01,0.005"]
    assert "--factors" in worked("edit-distance", *table)
    assert worked("edit-distance", *table, "--factors", "not-last")["score"] == approx(0.02)
    words = ["he was shot.", "he was shot dead.", "--words"]
    assert "--punctuation no" in worked("edit-distance", *words)
    assert worked("edit-distance", *words, "--punctuation", "no")["distance"] == 1


@pytest.mark.parametrize("text", ["TP 80, FP 20, FN 10, TN 90", "TP 80 FP 20\nFN 10 TN 90"])
def test_named_counts_are_not_read_as_a_matrix_with_its_errors_exchanged(worked, text):
    assert "--tp, --fp" in worked("confusion", text, "--gold", "rows")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("A a\nA 40 5\na 10 45", "A"),
        (",,Predicted,\n,,Spam,Not spam\nActual,Spam,40,5\n,Not spam,10,45", "Spam"),
        (",spam,not spam\nActual not spam,10,45\nspam,40,5", "spam"),
    ],
)
def test_each_row_of_a_matrix_finds_its_own_column(worked, text, name):
    found = worked("confusion", text, "--gold", "rows")
    assert (found["accuracy"], found["classes"][name]["precision"]) == approx((85 / 100, 40 / 50))


def test_a_start_or_an_end_that_emits_nothing_is_the_name_of_that_marker(worked):
    moves = " N V STOP\nq0 .6 .4 0\nN .2 .6 .2\nV .5 .1 .4"
    found = worked("hmm", *TWO_WORDS, "--transitions", moves, "--start", "q0", "--end", "STOP")
    assert found["probability"] == approx(0.6 * 0.9 * 0.6 * 0.8 * 0.4)


def test_headings_that_are_conditional_probabilities_and_a_path_of_tagged_words(worked):
    model = ["--start", "n .6, v .4", "--transitions", "P(N|.) P(V|.)\nN .7 .3\nV .4 .6"]
    model += ["--emissions", "w P(w|N) P(w|V)\nx .5 .1\ny .1 .7"]
    found = worked("hmm", "x y", *model, "--path", "x/V y/N")
    assert found["probability"] == approx(0.6 * 0.5 * 0.3 * 0.7)
    assert found["path_probability"] == approx(0.4 * 0.1 * 0.4 * 0.1)


def test_a_fixed_first_tag_with_tables_of_logarithms(worked):
    model = ["--transitions", "N V\nN -2 -1\nV -1 -1", "--emissions", "a b\nN -1 -2\nV -4 -1"]
    found = worked("hmm", "a b", *model, "--start", "N", "--earlier", "rows", "--logs", "2")
    assert found["logarithm"] == -1 - 1 - 1


def test_an_unknown_tag_is_reported_where_it_was_typed(worked):
    model = ["a", "--transitions", "N V\nN .7 .3\nV .4 .6"]
    assert "--emissions: “a”" in worked("hmm", *model, "--start", "N", "--emissions", "P(N | a) = 0.5")
    assert "--start: “X”" in worked("hmm", *model, "--start", "X", "--emissions", "P(a | N) = 0.5")


def test_tags_spelt_in_two_ways_are_not_answered_with_zero(worked):
    model = ["--start", "N .6, V .4", "--transitions", "Noun Verb\nN .7 .3\nV .4 .6"]
    assert "no word is given for “Noun”" in worked("hmm", *TWO_WORDS, *model)


@pytest.mark.parametrize(
    "rules",
    [
        "S -> N V : 1\nN -> he : 0.5\nV -> barks : 0.2",
        "S -> N V: 1\nN -> he: 0.5\nV -> barks: 0.2\nV -> : 0.8",
        "S -> N V, 1.0\nN -> he, 0.5\nV -> barks, 0.2",
        "P(S → N V) = 1\nP(N → he) = 1/2\nP(V → barks) = 1/5",
        "Rule\tProbability\nS -> N V\t1\nN -> he\t0,5\nV -> barks\t0,2",
        "Grammar\nS → N V 1\n\nLexicon:\nN: he 0.5, she 0.5\nV: barks 0.2 ∣ sings 0.8",
    ],
)
def test_a_grammar_as_papers_print_it(worked, rules):
    assert worked("parse", rules, "he barks")["probability"] == approx(0.5 * 0.2)


def test_a_heading_above_rules_is_shown_as_set_aside(capsys):
    main(["parse", "Toy grammar\nS -> a", "a"])
    assert "the heading “Toy grammar”" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("S -> A* N; A -> big; N -> dog", "is “A*” meant to be A?"),
        ("S -> A N # a phrase\nA -> big; N -> dog", "line 1: delete the comment"),
        ("S -> A N -0.1; A -> big -1; N -> dog −2", "-0.1 is no probability"),
        ("S -> A N\nA big\nN -> dog", "line 2: “A” is not part of a rule"),
        ("S -> A N\nA -> big,\nsmall\nN -> dog", "line 3: “small” is not part of a rule"),
    ],
)
def test_what_is_no_word_is_not_read_as_one(worked, rules, message):
    assert message in worked("parse", rules, "big dog")


def test_a_lexicon_with_no_bars_explains_why_there_is_no_parse(worked):
    assert "N → dog cat" in worked("parse", "S -> the N; N -> dog cat", "the dog")


def test_documents_keep_their_own_names(worked, tmp_path):
    (file := tmp_path / "docs.txt").write_text(
        "d0: mice eat cheese\r\nd1: dogs chase cats\r\nd2: cats chase mice"
    )
    command = ["vectors", "--documents", str(file), "--weighting", "counts"]
    assert worked(*command, "--query", "d1")["cosines"] == approx({"d0": 0, "d2": 2 / 3})
    assert "d0" in worked(*command, "--numbering", "no")["terms"]


def test_a_query_is_not_taken_for_a_document_nor_a_name_for_words(worked):
    weights = ["--weighting", "raw", "--base", "10"]
    assert "N and df" in worked("vectors", "--documents", "D1: a b\nD2: b c\nQuery: a", *weights)
    assert "such as d1" in worked("vectors", "--documents", "a b\nb c", "--query", "Doc 2", *weights)


def test_log_frequencies_with_no_idf(worked):
    table = "term SaS PaP WH\naffection 115 58 20\njealous 10 7 11\ngossip 2 0 6\nwuthering 0 0 38"
    options = ["--side", "columns", "--weighting", "log-tf", "--base", "10"]
    tf = np.array([[115, 10, 2, 0], [58, 7, 0, 0], [20, 11, 6, 38]])
    first, *rest = np.where(tf, 1 + np.log10(np.maximum(tf, 1)), 0)
    cosines = worked("vectors", "--table", table, *options)["cosines"]
    assert list(cosines.values()) == approx([1 - distance.cosine(first, other) for other in rest])


@pytest.mark.parametrize("name", ["Document {}", "## Text {}", "**d{}:**"])
def test_a_name_on_a_line_of_its_own_is_asked_about(worked, name):
    bodies = ["a b\nb", "b c", "c d"]
    text = "\n\n".join(f"{name.format(i)}\n{body}" for i, body in enumerate(bodies, start=1))
    command = ["vectors", "--weighting", "counts", "--documents"]
    assert "--numbering yes" in worked(*command, text)
    cosines = worked(*command, text, "--numbering", "yes")["cosines"]
    assert list(cosines.values()) == approx([1 - distance.cosine([1, 2, 0], [0, 1, 1]), 0])
    assert "query" in worked(*command, f"{text}\nQuery: b", "--numbering", "yes")["weights"]


def test_one_named_line_among_documents_is_asked_about(worked):
    command = ["vectors", "--documents", "a b\nb c\nFind: a", "--weighting", "counts"]
    assert "Give a query apart" in worked(*command)
    assert "find" in worked(*command, "--numbering", "no")["terms"]


@pytest.mark.parametrize("vector", ["[4,5,6]^T", "(4, 5, 6)ᵀ", "⟨4, 5, 6⟩", "v = <4 5 6>", "[4 5 6]^{T}"])
def test_a_vector_may_be_transposed_or_in_angle_brackets(worked, vector):
    assert worked("vectors", vector, "1 2 3")["dot"] == np.dot([4, 5, 6], [1, 2, 3])


@pytest.mark.parametrize(
    ("table", "spaces", "best"),
    [
        ("a lot,0.1,0.2\nall out,0.3,0.01", "within", "a lot"),
        ("a lot\t0.1\t0.2\nallot\t0.3\t0.01", None, "a lot"),
        ("a lot 0.1 0.2\nall out 0.3 0.01", "within", "a lot"),
        ("word x|w P(x|w) P(w)\nallot l|ll 0.1 0.2\nlot a|# 0.3 0.01", "between", "allot"),
    ],
)
def test_a_candidate_of_several_words_is_not_cut_short(worked, table, spaces, best):
    command = ["edit-distance", "alot", "--candidates", table]
    if spaces:
        assert f"--spaces {spaces}" in worked(*command)
        command += ["--spaces", spaces]
    assert worked(*command)["scores"][best] == approx(0.1 * 0.2)


def test_a_slash_between_words_is_refused_unless_it_is_quoted(worked):
    assert "put | between" in worked("parse", "S -> D N; D -> the/a; N -> dog | the", "the dog")
    assert worked("parse", "S -> C C; C -> 'and/or'", "and/or and/or")["parses"] == 1


EMITTED = "x y\nN .4 .6\nV .9 .1"


@pytest.mark.parametrize(
    "model",
    [
        ["--transitions", "<s> N V\nN .7 .2 .8\nV .3 .6 .4", "--emissions", EMITTED],
        ["--transitions", "<s> N V\nN .7 .2 .6\nV .3 .8 .4", "--emissions", EMITTED],
        [
            "--transitions",
            "1 2\n1 .2 .8\n2 .6 .4",
            "--emissions",
            ",x,y\n1,.4,.6\n2,.9,.1",
            "--start",
            "P(1) = .7, P(2) = .3",
        ],
        [
            *("--transitions", "1 2\n1 .2 .8\n2 .6 .4", "--start", "P(1) = .7, P(2) = .3"),
            *("--emissions", "x y\n1 .4 .6\n2 .9 .1", "--emissions-first-column", "names"),
        ],
    ],
)
def test_one_model_in_several_layouts(worked, model):
    total = (np.array([0.7, 0.3]) * [0.4, 0.9]) @ [[0.2, 0.8], [0.6, 0.4]] @ [0.6, 0.1]
    found = worked("hmm", "x y", *model)
    assert (found["total"], found["warnings"]) == (approx(total), [])


def test_a_column_for_the_start_does_not_settle_the_direction(worked):
    moves = "<s> N V\nN .7 .2 .5\nV .3 .6 .1"
    assert "--earlier" in worked("hmm", "x y", "--transitions", moves, "--emissions", EMITTED)


@pytest.mark.parametrize(
    "table",
    [
        "Predicted ham Predicted spam\nActual spam 10 40\nActual ham 45 5",
        "Predicted not spam Predicted spam\nActual spam 10 40\nActual not spam 45 5",
        "n=100\tPredicted: ham\tPredicted: spam\nActual: spam\t10\t40\nActual: ham\t45\t5",
    ],
)
def test_headings_of_several_words_keep_their_order(worked, table):
    spam = worked("confusion", table, "--gold", "rows", "--first-row", "names")["classes"]["spam"]
    assert (spam["precision"], spam["recall"]) == approx((40 / 45, 40 / 50))


def test_a_title_that_names_a_class_is_asked_about(worked):
    table = "called ham or marked as spam\nspam 10 40\nham 45 5"
    assert "--in-order" in worked("confusion", table, "--gold", "rows")
    assert (
        worked("confusion", "Results of the test\nspam 40 10\nham 5 45", "--gold", "rows")["accuracy"] == 0.85
    )


def test_a_vocabulary_size_below_the_true_one_is_a_flaw(worked):
    command = ["classify", "spam: win a prize\nham: a lunch", "a prize", "--V"]
    assert "less than the 4 words" in worked(*command, "1")["warnings"][0]
    assert not worked(*command, "4")["warnings"]
