"""Why a sentence has no parse, when the cause may be a remark or a mark that was read as a word."""

from collections.abc import Collection, Sequence

from worked.topics.parser.grammar import Grammar, Rule, Word


def _usable(rules: Sequence[Rule], start: str, words: Collection[str]) -> list[Rule]:
    """The rules that can be in a tree whose words are among these, in any order."""
    made = set(words)
    while new := {rule.left for rule in rules if made.issuperset(rule.right)} - made:
        made |= new
    complete = [rule for rule in rules if made.issuperset(rule.right)]
    reached = {start}
    while new := {x for rule in complete if rule.left in reached for x in rule.right} - reached:
        reached |= new
    return [rule for rule in complete if rule.left in reached]


def _covers(rules: Sequence[Rule], words: Collection[str]) -> bool:
    return {x for rule in rules for x in rule.right}.issuperset(words)


def missing_word(grammar: Grammar, sentence: Sequence[str]) -> str:
    """A rule's word that the sentence lacks, and without which its own words could all be used."""
    words = set(map(Word, sentence))
    strict = _usable(grammar.rules, grammar.start, words)
    if _covers(strict, words):
        return ""
    shortened = {
        rule._replace(right=right): rule
        for rule in reversed(grammar.rules)
        if (right := tuple(x for x in rule.right if x in words or not isinstance(x, Word)))
    }
    lenient = _usable(list(shortened), grammar.start, words)
    blocked = [shortened[rule] for rule in reversed(lenient) if shortened[rule] != rule]
    if not (blocked and _covers(lenient, words)):
        return ""
    word = next(x for x in blocked[0].right if isinstance(x, Word) and x not in words)
    return f"{blocked[0]} needs the word “{word}”, which the sentence lacks"
