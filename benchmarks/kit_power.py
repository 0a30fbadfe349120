"""How many bugs `check_scorer` and `check_sampler` find in `examples/plain_pcfg.py`.

Run `python -m benchmarks.kit_power`. Each bug is an edit of the example's text, with a witness on
which the edit changes the answer. The checks are called as the example calls them.

The bugs are model-written. `BUGS` were chosen without sight of the source of the checks or of the
strategies, which found 17 of them and were then improved. `FRESH` came after that, with sight of
the source. The checks found 9, and the strategies then gained joined tokens for the first.
"""

# An edit is easier to read on one line.
# ruff: noqa: E501

import time
from pathlib import Path
from typing import Any, NamedTuple

from cpi import Grammar
from proofs import check_sampler, check_scorer
from spec.strategies import grammars

EXAMPLE = (Path(__file__).parents[1] / "examples/plain_pcfg.py").read_text().split("RESULTS")[0]


class Bug(NamedTuple):
    name: str
    edits: dict[str, str]
    grammar: str
    sentence: str | None = None  # None for a bug in the sampler.


AMBIGUOUS = "S -> S S [1/3] | 'a' [2/3]"
LONG = "S -> 'a' S [19/20] | 'b' [1/20]"
CHOICE = "generator.choices(rights, weights)[0]"
OVER_RULES = "sum(weight * derives(right, start, end) for right, weight in rules[first])"
MATCH = "float(sentence[start:end] == (first.token,))"
WHOLE = "derives((grammar.rules[0].left,), 0, len(sentence))"

BUGS = [
    Bug(
        "max for sum over splits",
        {
            "sum(derives((first,), start, cut) * derives(rest, cut, end) for cut in cuts)": "max((derives((first,), start, cut) * derives(rest, cut, end) for cut in cuts), default=0)"
        },
        AMBIGUOUS,
        "a a a",
    ),
    Bug(
        "the last split of a wide span is skipped",
        {"end - len(rest) + 1)": "max(end - len(rest), min(start + 2, end - len(rest) + 1)))"},
        AMBIGUOUS,
        "a a a",
    ),
    Bug(
        "unit rules are applied only twice in a row",
        {
            "def derives(symbols, start, end):": "def derives(symbols, start, end, units=0):",
            OVER_RULES: "sum(weight * derives(right, start, end, units + 1) for right, weight in rules[first] if units < 2 or right[1:] or not isinstance(right[0], str))",
        },
        "S -> A [1]\nA -> B [1]\nB -> C [1]\nC -> 'a' [1]",
        "a",
    ),
    Bug(
        "an index by right side keeps one left side",
        {"for rule in grammar.rules:": "for rule in {r.right: r for r in grammar.rules}.values():"},
        "S -> A B [1]\nA -> 'a' [1]\nB -> 'a' [1]",
        "a a",
    ),
    Bug(
        "cells below 1e-12 are pruned",
        {OVER_RULES: f"p if (p := {OVER_RULES}) > 1e-12 else 0.0"},
        "S -> 'a' S [1/1000] | 'b' [999/1000]",
        "a a a a a b",
    ),
    Bug(
        "the rules are cached by the nonterminals' names",
        {
            "def inside(": "SEEN = {}\ndef inside(",
            "rules = rules_of(grammar)": "rules = SEEN.setdefault(tuple(r.left for r in grammar.rules), rules_of(grammar))",
        },
        "S -> S S [1/4] | 'a' [3/4]",
        "a",
    ),
    Bug(
        "weights in float32",
        {"float(rule.weight)": "float(__import__('numpy').float32(rule.weight))"},
        AMBIGUOUS,
        "a",
    ),
    Bug(
        "a token that is a nonterminal's name is expanded",
        {
            "        if isinstance(first, str):": "        if getattr(first, 'token', None) in list(rules):\n            first = first.token\n        if isinstance(first, str):"
        },
        "S -> 'A' A [1]\nA -> 'a' [1]",
        "A a",
    ),
    Bug(
        "the start symbol is taken to be S",
        {WHOLE: "derives(('S',), 0, len(sentence))"},
        "ROOT -> 'a' [1]",
        "a",
    ),
    Bug(
        "binarisation gives every piece the rule's weight",
        {"weight * derives(right": "weight ** max(1, len(right) - 1) * derives(right"},
        "S -> 'a' S 'b' [1/2] | 'c' [1/2]",
        "a c b",
    ),
    Bug(
        "the sentence is put in lower case",
        {"    @cache": "    sentence = tuple(map(str.lower, sentence))\n    @cache"},
        "S -> 'John' [1]",
        "John",
    ),
    Bug(
        "a token matches any span that it begins",
        {MATCH: "float(sentence[start:end][:1] == (first.token,))"},
        "S -> 'a' [1]",
        "a a",
    ),
    Bug(
        "a derivation deeper than 10 is drawn again",
        {
            "for _ in range(count):": "while len(sentences) < count:",
            "[], [grammar.rules[0].left]": "[], [(grammar.rules[0].left, 0)]",
            "symbol = stack.pop()": "symbol, depth = stack.pop()\n            if depth > 10:\n                break",
            f"reversed({CHOICE})": f"(each, depth + 1) for each in reversed({CHOICE})",
            "        sentences.append(": "        else:\n            sentences.append(",
        },
        LONG,
    ),
    Bug(
        "sentences are cut at 50 tokens",
        {"while stack:": "while stack and len(tokens) < 50:"},
        LONG,
    ),
    Bug(
        "each draw is seeded again",
        {"        tokens, stack =": "        generator.seed(seed)\n        tokens, stack ="},
        LONG,
    ),
    Bug(
        "<= on cumulative weights, in whole percents",
        {
            CHOICE: "rights[next(i for u in [generator.randrange(100) / 100] for i in range(len(rights)) if u <= sum(weights[: i + 1]))]"
        },
        "S -> 'a' [1/2] | 'b' [1/2]",
    ),
    Bug("the seed is not used", {"random.Random(seed)": "random.Random()"}, LONG),
    Bug("a right side is pushed in the wrong order", {f"reversed({CHOICE})": CHOICE}, LONG),
    Bug(
        "a nonterminal's choice is kept for the sentence, unless it is recursive",
        {
            "        while stack:": "        kept = {}\n        while stack:",
            f"stack.extend(reversed({CHOICE}))": f"right = kept.get(symbol) or {CHOICE}\n                if not any(isinstance(each, str) for each in right):\n                    kept[symbol] = right\n                stack.extend(reversed(right))",
        },
        "S -> A A [1]\nA -> 'a' [1/2] | 'b' [1/2]",
    ),
    Bug(
        "tokens are joined by spaces and split again",
        {"tuple(tokens)": "tuple(' '.join(tokens).split(' '))"},
        "S -> 'a' [1/2] | [1/2]",
    ),
]

FRESH = [
    Bug(
        "a span is compared as one string",
        {"sentence[start:end] == (first.token,)": "''.join(sentence[start:end]) == first.token"},
        "S -> 'ab' [1]",
        "a b",
    ),
    Bug(
        "unknown tokens are dropped",
        {
            "    @cache": "    sentence = tuple(t for t in sentence if t in grammar.vocabulary())\n    @cache"
        },
        AMBIGUOUS,
        "a z",
    ),
    Bug(
        "equal terms fall together in a set",
        {
            OVER_RULES: "sum({weight * derives(right, start, end) for right, weight in rules[first]})"
        },
        "S -> A [1/2] | 'a' [1/2]\nA -> 'a' [1]",
        "a",
    ),
    Bug(
        "a right side is cut to three symbols",
        {"(rule.right, float": "(rule.right[:3], float"},
        "S -> 'a' 'a' 'a' 'b' [1]",
        "a a a b",
    ),
    Bug(
        "left-recursive rules are skipped",
        {"in rules[first])": "in rules[first] if right[0] != first)"},
        AMBIGUOUS,
        "a a",
    ),
    Bug(
        "a span's first part has at most 5 tokens",
        {"end - len(rest) + 1)": "min(end - len(rest), start + 5) + 1)"},
        AMBIGUOUS,
        "a a a a a a a",
    ),
    Bug(
        "a rule's tokens come out before its nonterminals",
        {CHOICE: f"sorted({CHOICE}, key=lambda s: isinstance(s, str))"},
        "S -> A 'b' [1]\nA -> 'a' [1]",
    ),
    Bug(
        "symbols are expanded breadth first",
        {"stack.pop()": "stack.pop(0)", f"reversed({CHOICE})": CHOICE},
        "S -> A 'b' [1]\nA -> 'a' [1]",
    ),
    Bug(
        "the generator is seeded with the count",
        {"random.Random(seed)": "random.Random(count)"},
        LONG,
    ),
    Bug(
        "equal draws are grouped, as by a Counter",
        {"return sentences": "return sorted(sentences, key=sentences.index)"},
        LONG,
    ),
]


def planted(edits: dict[str, str]) -> dict[str, Any]:
    """The example's functions, after the edits."""
    text, names = EXAMPLE, dict[str, Any]()
    for old, new in edits.items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    exec(text, names)
    return names


def answer(code: dict[str, Any], bug: Bug) -> object:
    """What the code says on the bug's witness, after a call that fills any cache."""
    code["inside"](Grammar.from_text(AMBIGUOUS), ("a",))
    grammar = Grammar.from_text(bug.grammar)
    if bug.sentence is None:
        return code["sample"](grammar, 1000, 0)
    return code["inside"](grammar, tuple(bug.sentence.split()))


def is_found(bug: Bug) -> bool:
    """Print the outcome of a default check, and its CPU seconds beyond the example's own."""
    code, start, own = planted(bug.edits), time.process_time(), []

    def timed(*arguments: object) -> Any:
        began = time.process_time()
        try:
            return code["sample" if bug.sentence is None else "inside"](*arguments)
        finally:
            own.append(time.process_time() - began)

    if bug.sentence is None:
        result = check_sampler(timed, grammars())
    else:
        result = check_scorer(timed, grammars(empty_rules=False, cycles=False), 1e-9)
    found, seconds = result.verdict == "refuted", time.process_time() - start - sum(own)
    print(f"{'found ' if found else 'MISSED'} {seconds:5.1f} s  {bug.name}", flush=True)
    return found


if __name__ == "__main__":
    for bugs in BUGS, FRESH:
        print(f"{sum(map(is_found, bugs))} of {len(bugs)} found\n")
