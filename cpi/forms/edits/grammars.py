"""The sums over a sentence's sources, by the inside algorithm on grammars that make one edit."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from cpi.distribution import Body, Numbered
from cpi.forms.grammar.inside import inside
from cpi.forms.grammar.normal_form import normal_form
from cpi.forms.grammar.rules import Rules, renumbered
from cpi.forms.grammar.trie import Trie
from cpi.sample import Sentence


class GrammarSources:
    """Two weighted grammars: one deletes a token, and one replaces it or inserts before it."""

    def __init__(self, grammar: Rules, tokens: frozenset[str]) -> None:
        self._grammar, self._tokens = grammar, tokens
        rules = grammar.normal
        wild = 2 * len(rules)
        deleting = _with_one_edit(rules, lambda _: [()])
        adding = _with_one_edit(rules, lambda token: [(wild,), (wild, token)])
        adding.append(dict.fromkeys(zip(sorted(tokens)), Fraction(1)))
        (self._deleting, self._emptied), (self._adding, _) = _parser(deleting), _parser(adding)

    def sums(self, sentences: Sequence[Sentence]) -> Iterator[tuple[Fraction, Fraction]]:
        """For each sentence: over deletions, and over insertions and substitutions."""
        deleted = inside(self._deleting, sentences) | {(): self._emptied}
        added = inside(self._adding, sentences)
        # A token inserted at the very end is before no other.
        before = self._grammar.probabilities([x[:-1] for x in sentences])
        for x, begun in zip(sentences, before, strict=True):
            yield deleted[x], added[x] + (begun if x and x[-1] in self._tokens else 0)


def _with_one_edit(
    rules: Numbered, edits: Callable[[str], list[Body]]
) -> list[dict[Body, Fraction]]:
    """Each nonterminal with exactly one token beneath it edited, and then each as it was."""
    size = len(rules)
    plain = renumbered(rules, range(size, 2 * size))
    edited: list[dict[Body, Fraction]] = [defaultdict(Fraction) for _ in rules]
    for row, bodies in zip(edited, plain, strict=True):
        for body, weight in bodies.items():
            for at, symbol in enumerate(body):
                for new in [(symbol - size,)] if isinstance(symbol, int) else edits(symbol):
                    row[body[:at] + new + body[at + 1 :]] += weight
    return edited + plain


def _parser(rules: Numbered) -> tuple[Trie, Fraction]:
    """The trie and the weight of the empty sentence, for rules that are empty only directly."""
    empty = [row.get((), Fraction(0)) for row in rules]
    return Trie(normal_form(rules, empty)), empty[0]
