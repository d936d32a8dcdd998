"""The five subjects' data as books and programs print them."""

import nltk
import numpy as np
import pytest
from scipy.spatial import distance

from worked.__main__ import main

approx = pytest.approx
SHE_EATS = "NP -> she; VP -> eats"


def test_lists_of_words_from_python(worked):
    old, new = ["the", "cat", "sat"], ["the", "cat", "sat", "down"]
    for unit in ([], ["--words"]):
        assert worked("edit-distance", str(old), str(new), *unit)["distance"] == nltk.edit_distance(old, new)


@pytest.mark.parametrize(
    "pair",
    [
        ("I N T E * N T I O N", "* E X E C U T I O N"),
        ("INTE*NTION", "*EXECUTION"),
        ("INTE-NTION", "-EXECUTION"),
        ("I N T E N T I O N", "E X E C U T I O N"),
        ("“intention”", "“execution”"),
        ("#intention", "#execution"),
        ("“intention”.", "execution,"),
        ("I,N,T,E,N,T,I,O,N", "[E, X, E, C, U, T, I, O, N]"),
        ('X = "intention"', 'Y = "execution"'),
    ],
)
def test_what_is_printed_around_two_strings_is_asked_about(worked, pair):
    command = ["edit-distance", "--sub", "2", pair[0], f" {pair[1]}"]
    assert "--marks no" in worked(*command)
    found = worked(*command, "--marks", "no")
    assert (found["distance"], len(found["table"])) == (8, 10)


def test_marks_can_be_kept_and_a_hyphen_raises_no_question(worked):
    assert worked("edit-distance", "a*b", "ab", "--marks", "yes")["distance"] == 1
    assert worked("edit-distance", "e-mail", "email")["distance"] == 1
    assert worked("edit-distance", "a b c", "a c", "--words")["distance"] == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("REF: {}", "HYP: {}"),
        ("Reference: {}", "System output: {}"),
        ("REF {}", "HYP {}"),
        ("(a) {}", "(b) {}"),
        ("/{}/", "/{}/"),
    ],
)
def test_the_labels_and_brackets_of_two_sentences(worked, old, new):
    command = ["edit-distance", old.format("we sail at"), new.format("we sail at dawn"), "--words"]
    assert "--marks no" in worked(*command)
    assert worked(*command, "--marks", "no")["distance"] == 1


@pytest.mark.parametrize("typed", ["ﬂaw", "fl\u00adaw", "\ufeffflaw", "ｆlaw"])
def test_a_string_is_edited_as_it_looks(worked, typed):
    assert worked("edit-distance", typed, "lawn", "--sub", "2")["distance"] == 2


@pytest.mark.parametrize("heading", ["P(w) (×10^-6)", "P(w) × 10⁶", "P(w) per million", "P(w) (%)"])
def test_a_scale_in_a_heading_is_not_ignored(worked, heading):
    table = f"word,P(x|w),{heading}\nactress,0.000117,0.23\nacross,0.0000093,0.99"
    assert "may scale the figures" in worked("edit-distance", "acress", "--candidates", table)


def test_a_scale_may_stand_over_a_product_that_is_not_used(worked):
    table = "word,P(x|w),P(w),10^9 × product\nactress,1e-4,2e-5,2\nacross,1e-5,3e-4,3"
    found = worked("edit-distance", "acress", "--candidates", table, "--factors", "not-last")
    assert found["scores"]["across"] == approx(3e-9)


@pytest.mark.parametrize(
    "grammar",
    [
        r"S \rightarrow NP\ VP; NP \rightarrow she; VP \rightarrow eats",
        "S &\\to NP~VP \\\\\nNP &\\to \\text{she} \\\\\nVP &\\to V\\;NP \\mid eats \\\\\nV &\\to eats",
        's = CFG.fromstring("""\n... S -> NP VP\n... NP -> \'she\'\n... VP -> \'eats\'\n... """)',
        "| Rule | Prob |\n|---|---|\n| S → NP VP | 1 |\n| NP → she .5 \\| he | .5 |\n| VP → eats | 1 |",
        "| S → NP VP |\n|---|---|\n| NP → she |\n| VP → eats |",
        "s --> np, vp.\nnp --> [he] ; [she].\nvp --> [eats].",
        "| Rule |\n|---|\n| S → NP VP |\n| NP → she |\n| VP → eats |",
        """s --> np, vp. np --> ["she"] ; [','].\nvp --> ['eats'].""",
        f"S -> NP VP (Adv) (Adv); Adv -> now; {SHE_EATS}",
        f"S -> (Adv) NP VP (Adv); Adv -> now; {SHE_EATS}",
    ],
)
def test_a_grammar_in_other_notations(worked, grammar):
    assert worked("parse", grammar, "she eats")["parses"] == 1


def test_optional_symbols_agree_with_the_rules_written_out(worked):
    words = "; D -> 'the'; A -> 'old'; N -> 'man' | 'old'; P -> 'by'; PP -> P NP"
    long = "NP -> D N | D A N | D N PP | D A N PP" + words
    sentence = "the old man by the old by the man by the old old"
    trees = nltk.ChartParser(nltk.CFG.fromstring(long.replace("; ", "\n"))).parse(sentence.split())
    assert worked("parse", "NP -> D (A) N (PP)" + words, sentence)["parses"] == len(list(trees)) > 0
    assert "another without it" in worked("parse", "S -> (A) B 1; A -> a 1; B -> b 1", "a b")
    assert "in quotes" in worked("parse", "S -> (S) | a", "a")


def test_a_mark_that_may_only_join_symbols_is_refused(worked):
    assert "one right side, or two" in worked("parse", f"S -> NP, VP; {SHE_EATS}", "she eats")
    assert worked("parse", "E -> E + E | a", "a + a + a")["parses"] == 2
    assert worked("parse", f"S -> NP '+' VP; {SHE_EATS}", "she + eats")["parses"] == 1


def test_a_count_of_trees_names_its_rules_and_a_merged_rule_shows_its_product(capsys):
    main(["parse", f"S -> NP VP; {SHE_EATS}", "she eats"])
    assert "(S → NP VP) × n(NP, 0, 1)" in capsys.readouterr().out
    main(["parse", "S -> A 0.1 | a a 0.9; A -> b 0.6 | c 0.4", "--normal-form"])
    assert "0.1 × 0.6 = 0.06" in capsys.readouterr().out


WEATHER = [
    "3 1 3",
    "--transitions",
    "H C\nH .6 .4\nC .5 .5",
    "--emissions",
    ",1,2,3\nH,.2,.4,.4\nC,.5,.4,.1",
]


def test_a_start_without_names_is_offered_in_the_order_of_the_transitions(worked):
    offer = "P(H) = 0.8, P(C) = 0.2"
    assert offer in worked("hmm", *WEATHER, "--start", "π = [.8, .2]")
    assert worked("hmm", *WEATHER, "--start", offer)["probability"] == approx(
        0.8 * 0.4 * 0.4 * 0.5 * 0.5 * 0.4
    )


def test_tags_that_two_tables_name_differently_are_the_cause_given(worked):
    model = ["--start", "N", "--transitions", "N V\nN .2 .8\nV 1 0", "--emissions", "Noun Verb\nfish .5 .2"]
    assert "names the tags as the transitions do: N, V" in worked("hmm", "fish", *model)


@pytest.mark.parametrize("layout", ["{}\n{}", "[{}, {}]", "[{},\n {}]"])
def test_tagged_sentences_as_nltk_prints_them(worked, layout):
    sentences = [[("the", "D"), ("dog", "N"), ("n't", "V")], [("the", "D"), ("cat", "N")]]
    found = worked("hmm", "the dog", "--tagged", layout.format(*sentences), "--ending", "yes")
    assert found["probability"] == 1 / 2 * 1 / 2


VECTORS = {
    "king": [0.9, 0.8, 0.1],
    "man": [0.8, 0.1, 0.1],
    "woman": [0.1, 0.2, 0.9],
    "queen": [0.3, 0.9, 0.8],
}


def test_an_analogy(worked):
    table = [
        "vectors",
        "--table",
        "\n".join(f"{name} = {v}" for name, v in VECTORS.items()),
        "--side",
        "rows",
    ]
    king, man, woman, queen = map(np.array, VECTORS.values())
    cosine = approx(1 - distance.cosine(king - man + woman, queen))
    assert worked(*table, "--query", "king - man + woman")["cosines"] == {"queen": cosine}
    assert worked(*table, "--first", "king − man + woman", "--second", "queen")["cosine"] == cosine


@pytest.mark.parametrize("name", ["Norm", "count(w)", "DocFreq", "|v|"])
def test_a_last_column_that_may_sum_up_the_rest_is_asked_about(worked, name):
    cat, dog = [3, 4, 0, 50], [2, 1, 2, 30]
    table = "word,x,y,z,{}\ncat,{},{},{},{}\ndog,{},{},{},{}".format(name, *cat, *dog)
    command = ["vectors", "--table", table, "--side", "rows"]
    assert "--totals column" in worked(*command)
    assert worked(*command, "--totals", "column")["cosine"] == approx(1 - distance.cosine(cat[:3], dog[:3]))
    assert worked(*command, "--totals", "none")["cosine"] == approx(1 - distance.cosine(cat, dog))


@pytest.mark.parametrize(
    ("documents", "is_asked"),
    [
        ("Doc 1 cat dog\nDoc 2 cat bird bird", True),
        ("D1: cat\ndog\nD2: cat bird bird", True),
        ("Document 1\ncat\ndog\n\nDocument 2\ncat bird bird", True),
        ("Document 1 (D1): cat dog\nDocument 2 (D2): cat bird bird", False),
    ],
)
def test_the_names_of_documents_are_not_counted(worked, documents, is_asked):
    command = ["vectors", "--documents", documents, "--weighting", "counts", "--query", "cat"]
    if is_asked:
        assert "--numbering yes" in worked(*command)
        command += ["--numbering", "yes"]
    assert list(worked(*command)["cosines"].values()) == approx([2**-0.5, 5**-0.5])


def test_the_label_of_a_query_is_no_term(worked):
    command = ["vectors", "--documents", "a b\nb c", "--weighting", "counts", "--query", "Q: a b"]
    assert worked(*command)["cosine"] == approx(1)


@pytest.mark.parametrize(
    "table",
    [
        "n=165\tPredicted: NO\tPredicted: YES\nActual: NO\tTN = 50\tFP = 10\nActual: YES\tFN = 5\tTP = 100",
        ",Predicted Spam,Predicted Not Spam\nActual Not Spam,10 (FP),50 (TN)\nActual Spam,100 (TP),5 (FN)",
        "TP = 100, FP = 10\nFN = 5, TN = 50",
        "True positives (TP): 100; FN: 5; FP: 10; TN: 50.",
    ],
)
def test_cells_that_bear_their_own_names(worked, table):
    positive = worked("confusion", table)["classes"]["positive"]
    assert (positive["precision"], positive["recall"]) == approx((100 / 110, 100 / 105))


@pytest.mark.parametrize("count", ["1,000", "1 000", "40%", "9k", "1 million", "1e6", "10 − 5", "0.5", "-5"])
def test_a_named_count_is_never_read_in_part(worked, count):
    assert isinstance(worked("confusion", f"TP = {count}; FP = 10; FN = 5; TN = 50"), str)


def test_the_matrices_that_nltk_and_weka_print(worked):
    matrix = nltk.ConfusionMatrix(["DET", "NN", "VB", *["NN"] * 12], ["DET", "VB", "VB", *["NN"] * 12])
    classes = worked("confusion", str(matrix))["classes"]
    assert {tag: each["recall"] for tag, each in classes.items()} == approx(
        {tag: matrix.recall(tag) for tag in ("DET", "NN", "VB")}
    )
    weka = "=== Confusion Matrix ===\n\n  a  b   <-- classified as\n 49  1 |  a = sport\n  3 47 |  b = tech"
    assert worked("confusion", weka)["classes"]["sport"]["precision"] == approx(49 / 52)
    assert "--gold rows" in worked("confusion", weka, "--gold", "columns")


def test_a_true_side_that_the_labels_contradict_is_asked_about(worked):
    table = ",Actual Pos,Actual Neg\nPredicted Pos,30,10\nPredicted Neg,20,40"
    assert "--gold columns" in worked("confusion", table, "--gold", "rows")
    assert worked("confusion", table, "--gold", "columns")["classes"]["Pos"]["precision"] == 0.75


@pytest.mark.parametrize(
    ("rule", "word"),
    [
        ("S -> NP + VP", "+"),
        ("S -> NP VP  e.g. we run", "e.g."),
        ("S -> NP VP 2^-1", "2^-1"),
        ("S -> NP VP p=1", "p"),
    ],
)
def test_a_remark_that_blocks_every_parse_is_asked_about(worked, rule, word):
    others = "NP -> she 1; VP -> eats 1" if "=" in rule else SHE_EATS
    command = ["parse", f"{rule}; {others}", "she eats"]
    assert f"needs the word “{word}”" in worked(*command)
    assert worked(*command, "--as-typed")["parses"] == 0


def test_words_in_the_wrong_order_simply_have_no_parse(worked):
    assert worked("parse", f"S -> NP VP | S and S; {SHE_EATS}", "eats she")["parses"] == 0


def test_primes_probabilities_and_marks_that_cannot_be_used(worked):
    assert worked("parse", "S -> N' N′ 0.5; N’ -> a = 0.4", "a a")["total"] == approx(0.5 * 0.4 * 0.4)
    assert "another without it" in worked("parse", "S -> (A)* B; A -> a; B -> b", "a a b")
    assert "empty rule" in worked("parse", "S -> a S b | epsilon", "a b")


@pytest.mark.parametrize(("start", "end"), [("<s>/<s>", "</s>/</s>"), ("<s>/START", "")])
def test_a_tagged_marker_is_no_word(worked, start, end):
    text = f"{start} the/D dog/N {end}\n{start} a/D cat/N {end}"
    assert worked("hmm", "the dog", "--tagged", text, "--ending", "yes")["probability"] == 1 / 4


def test_tagged_sentences_whose_ends_are_in_doubt_are_refused(worked):
    command = ["hmm", "the dog", "--ending", "no", "--tagged"]
    assert "may end a sentence" in worked(*command, "the/D dog/N; a/D cat/N")
    assert "has none" in worked(*command, "the/D\ndog/N ./.\na/D cat/N ./.")
    assert worked(*command, "the/D dog/N\n\na/D cat/N ./.")["probability"] == 1 / 4


def test_a_word_that_has_a_capital_for_one_tag_only_is_refused(worked):
    model = ["hmm", "Time", "--start", "N .7, V .3", "--transitions", "N V\nN .4 .6\nV .8 .2", "--emissions"]
    emissions = "P(Time|N) = .5, P(time|V) = .4"
    assert "one word?" in worked(*model, emissions)
    assert worked(*model, f"{emissions}, P(time|N) = 0")["total"] == approx(0.7 * 0.5)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["parse", "E -> E + E | - (E) | id", "id + -"], "in quotes"),
        (["parse", "S -> " + "a " * 51, "a"], "at most 50 symbols"),
        (["parse", "S -> runs (intransitive)", "runs"], "in quotes"),
        (
            ["parse", "| Rule | Example |\n|---|---|\n| S -> runs | she runs |", "runs"],
            "no rule or probability",
        ),
        (["edit-distance", "['c', 'a', 't']", "cart"], "both the source and the target"),
        (["confusion", ",A,B,C\nA,5 (TP),1 (FN),2\nB,3 (FP),7 (TN),1\nC,4,2,9"], "worked: "),
        (["hmm", *WEATHER, "--start", "C 0.6, 0.4"], "as in N 0.6, V 0.4\n"),
    ],
)
def test_what_only_resembles_a_known_notation_is_refused(worked, command, cause):
    assert cause in worked(*command)


def test_pairs_end_their_sentences_as_slashes_do(worked):
    pairs = [
        ("<s>", "START"),
        ("we", "P"),
        ("fish", "V"),
        (".", "."),
        ("fish", "N"),
        ("sail", "V"),
        (".", "."),
    ]
    assert worked("hmm", "we fish", "--ending", "no", "--tagged", str(pairs))["probability"] == 1 / 2 * 1 / 2
