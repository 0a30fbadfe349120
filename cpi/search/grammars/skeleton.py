"""The exact weights of a given grammar."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice
from math import inf
from random import Random

from pydantic import ValidationError

from cpi.distribution import Body, Numbered
from cpi.families.grammar import Grammar
from cpi.families.grammar.rules import named
from cpi.forms.grammar.fixed_point import ending_chances
from cpi.forms.grammar.inside import inside
from cpi.forms.grammar.normal_form import normal_form
from cpi.forms.grammar.trie import Trie
from cpi.sample import Sentence, spell
from cpi.search.effort import Work, steps
from cpi.search.grammars.circuit import FittedDraft, fitted
from cpi.search.grammars.draft import Production, model_bits, productive
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.lexicon import Classes, collapsed, token_counts
from cpi.search.grammars.selection import LONGEST, Excerpt
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.snapping import Weights
from mdl.errors import InputError, TooLarge, quoted

MAX_RULES = 150
"""The most rules in a skeleton. The words that only one nonterminal lists count as one."""
_SPLITS = 15_000
"""The size of the histogram. More gives surer weights, and slower. A guess."""
_STARTS, _ROUNDS = 8, 60
"""More starts and rounds find more peaks of an ambiguous grammar, and take longer. Guesses."""
_NEEDLESS_BITS = 4
"""A rule that gains under this cannot pay for its own code."""
_MOST_CHECKED = 200
"""The sentences parsed exactly, so as to name one that is not derived. The judge parses all."""
_STAND_IN = Fraction(1, 1 << 20)
"""In place of an irrational chance of the empty sentence, and small so that sums converge."""

_Meanings = dict[Production, list[Body]]


def weightings(skeleton: Grammar, search: Search) -> Proposals:
    """These rules with ever better weights. One that the sample does not need may be dropped.

    There are several starts, since the likelihood of an ambiguous grammar has several peaks.

    >>> from cpi import Sample
    >>> skeleton = Grammar.from_text("List -> 'x' List | 'x'", skeleton=True)
    >>> sample = Sample(Grammar.from_text("S -> S 'x' [2/7] | 'x' [5/7]").draws(9000, seed=0))
    >>> proposals = weightings(skeleton, Search(sample))
    >>> print(next(proposal for proposal in proposals if isinstance(proposal, Grammar)))
    List -> 'x' List [2/7] | 'x' [5/7]
    """
    _require_usable(skeleton, search)
    classes = _classes(skeleton.form.table, search.encoded.alphabet)
    if not (meanings := _meanings(skeleton.form.table, classes)):
        return
    if len(meanings) > MAX_RULES:
        raise TooLarge(f"the skeleton has over {MAX_RULES} rules, word lists aside", "use fewer")
    counts = token_counts(search.encoded)
    lists = {rule: bodies for rule, bodies in meanings.items() if len(bodies) > 1}
    shared = {rule: [counts[str(token)] for (token,) in bodies] for rule, bodies in lists.items()}
    corpus = yield from collapsed(search.sample, classes)
    histogram = yield from Histogram(corpus, Excerpt(corpus.commonest(_SPLITS))).tabled()
    random, least, cheapest = Random(0), inf, inf
    for start in range(_STARTS):
        draft = {rule: 1 + random.random() * start**2 for rule in meanings}
        fit = yield from fitted(draft, histogram, rounds=_ROUNDS, tolerance=0)
        if fit.misfit > least + 1:
            continue
        least = min(least, fit.misfit)
        lean = yield from _without_needless(fit, histogram)
        for each in [fit] if lean is fit else [fit, lean]:
            for exact, bits, misfit in (yield from each.roundings(histogram, histogram, shared)):
                yield steps(20 * len(skeleton.rules))
                bits += misfit + model_bits(each.draft, histogram.terminals)
                if bits < cheapest + _NEEDLESS_BITS and (
                    grammar := _weighted(skeleton, meanings, exact, search)
                ):
                    cheapest = min(cheapest, bits)
                    yield grammar


def _require_usable(skeleton: Grammar, search: Search) -> None:
    if unknown := set(search.encoded.alphabet) - skeleton.vocabulary():
        cause = f"no rule of the skeleton has the token {quoted(min(unknown))}"
        raise InputError(cause, "add one, or check how the sentences are split into tokens")
    if min(map(len, search.sample)) > LONGEST:
        cause = f"every sentence has over {LONGEST} tokens"
        raise TooLarge(cause, "fit the skeleton to a sample that has shorter ones")
    for sentence in underived(skeleton, islice(search.sample, _MOST_CHECKED), longest=20):
        cause = f"the skeleton cannot derive {quoted(spell(sentence))}"
        raise InputError(cause, "add the rule that is missing, or leave the sentence out")


def underived(skeleton: Grammar, sentences: Iterable[Sentence], longest: int) -> list[Sentence]:
    """Those up to this length that have no derivation, whatever the weights."""
    short = [sentence for sentence in sentences if len(sentence) <= longest]
    chances = ending_chances(skeleton.form.table, silently=True)
    empty = [p if isinstance(p, Fraction) else _STAND_IN for p in chances.values()]
    weights = inside(Trie(normal_form(skeleton.form.table, empty)), short) | {(): empty[0]}
    return [sentence for sentence in short if not weights[sentence]]


def _classes(table: Numbered, tokens: Sequence[str]) -> Classes:
    """Each token alone, except that those which only one nonterminal lists go together."""
    uses = Counter(symbol for bodies in table for body in bodies for symbol in body)
    heads = {body: head for head, bodies in enumerate(table) for body in bodies}
    groups: defaultdict[int | str, list[str]] = defaultdict(list)
    for token in tokens:
        groups[heads.get((token,), token) if uses[token] == 1 else token].append(token)
    return list(groups.values())


def _meanings(table: Numbered, classes: Classes) -> _Meanings:
    """Each rule over terminals, and the bodies that it stands for.

    Rules with a token that was never seen have no part in any derivation, and are left out.
    """
    terminal = {token: ~number for number, members in enumerate(classes) for token in members}
    meanings: defaultdict[Production, list[Body]] = defaultdict(list)
    for head, bodies in enumerate(table):
        for body in bodies:
            if all(isinstance(s, int) or s in terminal for s in body):
                symbols = tuple(s if isinstance(s, int) else terminal[s] for s in body)
                meanings[head, symbols].append(body)
    return {rule: meanings[rule] for rule in productive(dict.fromkeys(meanings, 1.0))}


def _without_needless(fit: FittedDraft, histogram: Histogram) -> Work[FittedDraft]:
    """The fit, less each rule whose best weight is as good as 0."""
    while True:
        loss, draft = next(fit.deletions())
        if loss > _NEEDLESS_BITS or not (draft := productive(draft)):
            return fit
        smaller = yield from fitted(draft, histogram, rounds=_ROUNDS, tolerance=0)
        if smaller.misfit > fit.misfit + _NEEDLESS_BITS:
            return fit
        fit = smaller


def _weighted(
    skeleton: Grammar, meanings: _Meanings, exact: dict[Production, Weights], search: Search
) -> Grammar | None:
    """The skeleton with these weights, unless they make its probabilities irrational."""
    table = [dict.fromkeys(bodies, Fraction(0)) for bodies in skeleton.form.table]
    for rule, weights in exact.items():
        table[rule[0]].update(zip(meanings[rule], weights, strict=True))
    rules = named(table, skeleton.form.names)
    try:
        return Grammar(rules=tuple(rule for rule in rules if rule.weight))
    except ValidationError as error:
        remedy = "give only the start symbol an empty rule, and use that symbol in no rule"
        search.obstacles.append(InputError(InputError.from_validation(error).cause, remedy))
        return None
