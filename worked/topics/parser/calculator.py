"""The tool for parsing by CKY, and for putting a grammar in normal form."""

from typing import Annotated

from worked.engine.tools import Field, FieldError, Option, TextBox, Work, errors_in, tool
from worked.engine.tools.charts import EVERY_CELL
from worked.engine.tools.keywords import chosen
from worked.errors import Choice, Question
from worked.text.spellings import words_of
from worked.topics.parser import cky
from worked.topics.parser.normal_form import conversion, in_normal_form
from worked.topics.parser.reading import MAX_CHARACTERS, read_grammar

MAX_SHOWN = 15  # words, on a page
_GRAMMAR = Field(
    "Grammar",
    "S -> NP VP 1\nVP -> V NP 0.6 | VP PP 0.4\nNP -> NP PP 0.2 | we 0.3 | fish 0.3 | nets 0.2\n"
    "PP -> P NP 1\nV -> catch 0.5 | fish 0.5\nP -> with 1",
    about="Rules such as S -> NP VP 0.8, with probabilities or without. What no rule rewrites is a word.",
    box=TextBox(7, MAX_CHARACTERS),
    option=Option(positional="GRAMMAR", file="grammar.txt"),
)
_WORDS = Field("Words", "we catch fish with nets", box=TextBox(1, 1_000), option=Option(positional="WORDS"))
_CONVERT = Field("Chomsky normal form", choices={"no": "Keep my rules", "yes": "Convert them first"})
_RARE = "The start symbol, and how to read the rules"
_START = Field("Start symbol", about="If it is not the first rule's.", describes=["grammar"], fold=_RARE)
_SPACING = {"": "Ask if it seems so", "yes": "Yes: AB is A and B", "no": "No"}
_UNSPACED = Field("Symbols with no spaces", choices=_SPACING, describes=["grammar"], fold=_RARE)
_AS_TYPED = Field("Every word in the rules is meant as one", describes=["grammar"], fold=_RARE)
_EXAMPLES = [
    'worked parse grammar.txt "we catch fish with nets"',
    'worked parse "S -> S S | a" "a a a a"',
    "worked parse grammar.txt --normal-form",
]


@tool("parse", examples=_EXAMPLES)
def calculator(
    work: Work,
    grammar: Annotated[str, _GRAMMAR],
    words: Annotated[str | None, _WORDS] = None,
    normal_form: Annotated[bool, _CONVERT] = False,
    start: Annotated[str | None, _START] = None,
    unspaced: Annotated[str | None, _UNSPACED] = None,
    as_typed: Annotated[bool, _AS_TYPED] = False,
    every_cell: Annotated[bool, EVERY_CELL] = False,
) -> None:
    """Parse a sentence by CKY, or put a grammar in normal form.

    It gives the chart, the trees, the likeliest of them and the sentence's probability. Rules may be unary
    or long, but not empty. The limits are 40 words and 500 rules. More than 8 trees are counted, not drawn.
    """
    with errors_in("grammar"):
        options = chosen(read_grammar, start=start, unspaced=unspaced and unspaced == "yes")
        rules = work.let("grammar", read_grammar, grammar, **options)
        work.read["grammar"] = rules
        work.warn(*rules.flaws)
        if normal_form:
            work.show(conversion, rules)
            rules = work.let("converted", in_normal_form, rules)
            work.beside.append(rules.table("The grammar in normal form"))
            work.data["rules"] = list(map(str, rules.rules))
    if words:
        with errors_in("words"):
            work.at_most(len(words_of(words, rules.words)), MAX_SHOWN, "words")
            options = chosen(cky.parse, every_cell=every_cell)
            found = work.show(cky.parse, rules, words, **options)
        if found.obstacle and not as_typed:
            doubt = f"{found.obstacle}. If that is a remark or a mark, delete it. Or is a | missing?"
            with errors_in("grammar"):
                raise Question(doubt, Choice("The rules are right as they stand", "as_typed", True))
        _answer(work, found)
    elif not normal_form:
        raise FieldError("words", f"give some words to parse, or {work.advice(normal_form=True)}")


def _answer(work: Work, found: cky.Parsing) -> None:
    work.answer(parses=found.parses, probability=found.probability, total=found.total)
    work.warn(*found.flaws)
    work.data["trees"] = [tree.bracketed for tree in found.trees]
    if found.parses.exact:  # in full, however large
        work.data["parses"] = int(found.parses)
    if not found.trees:
        work.remarks.append("The grammar does not give this sentence.")
    else:
        work.beside.append(found.trees[0].drawn("A tree" if found.probability is None else "The best tree"))
