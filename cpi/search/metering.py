"""Charging the work of scoring a model to the budget of the search."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from cpi.distribution import Distribution, Model
from cpi.families.grammar import Grammar
from cpi.families.noise.model import clean_model
from cpi.forms import Edited, Machine, form_of
from cpi.forms.grammar import inside
from cpi.forms.grammar.trie import END, Trie
from cpi.sample import MAX_TOKENS, Sentence
from cpi.search.effort import Work, finished
from mdl.errors import InputError, TooLarge

_STEPS_PER_TOKEN = {"grammar": 0.003, "program": 0.005}
_DEFAULT_STEPS_PER_TOKEN, _STEPS_PER_OPERATION = 0.001, 0.0002
"""Roughly the milliseconds that exact scoring takes, on small models of each family."""
_STATES_TO_DOUBLE = 8
"""Hidden states add to that in proportion, as measured on models of 20 to 50."""
_PROBE_WORK = 10_000
"""Enough to show how a parse's work grows, and little enough to do at once."""
_CUBIC = {"grammar", "program"}
_MOST_WORK, _BATCH = 4_000_000, 256
"""The cubed tokens, and the sentences, scored between looks at the budget. More shares more work
among sentences, but overruns a time limit further."""
EDIT_SLOWDOWN = 8
"""A sentence's sources cost about this many times its probability: from 3 to 15 were measured."""


class MeteredModel(Distribution):
    """A model that reports the steps of each piece of work before it does that work."""

    def __init__(self, model: Model, charge: Callable[[float], None]) -> None:
        self.model, self._charge = model, charge
        self.answers: list[Fraction] = []
        """Every probability given, in the order asked, so that none is computed twice."""
        self.obstacles: list[InputError] = []

    def probability(self, sentence: Sentence) -> Fraction:
        """The model's probability."""
        return self.probabilities([sentence])[0]

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The model's probabilities."""
        try:
            answers = finished(metered(self.model, sentences), self._charge)
        except TooLarge as error:
            self.obstacles.append(TooLarge(*error.args))  # Its traceback would hold the chart.
            raise
        self.answers += answers
        return answers


def metered(
    model: Model, sentences: Sequence[Sentence], edits: Edited | None = None
) -> Work[list[Fraction]]:
    """The model's probabilities. The steps of each piece of work come before that work.

    Given its `edits`, they are the chances after an edit. It keeps those, so they are paid once.
    """
    clean, found = clean_model(model), dict[Sentence, Fraction]()
    evaluate = edits.edited if edits else model.evaluate
    slowdown = EDIT_SLOWDOWN if edits else 1
    for start in range(0, len(sentences), _BATCH):
        batch = sentences[start : start + _BATCH]
        for piece in _pieces(batch) if clean.family in _CUBIC else [batch]:
            yield judging_steps(clean, piece) * slowdown
            found.update(zip(piece, evaluate(piece), strict=True))
    return [found[sentence] for sentence in sentences]


def judging_steps(model: Model, sentences: Collection[Sentence]) -> float:
    """About the steps of a model's probabilities. They grow with its states or its ambiguity."""
    rate = _STEPS_PER_TOKEN.get(model.family, _DEFAULT_STEPS_PER_TOKEN)
    if isinstance(form := form_of(model), Machine):
        states = form.hidden_states or (0 if form.deterministic else len(form.rows))
        rate *= 1 + states / _STATES_TO_DOUBLE
    parsing = parsing_work(model.form.trie, sentences) if isinstance(model, Grammar) else 0
    return sum(map(len, sentences)) * rate + parsing * _STEPS_PER_OPERATION


def parsing_work(trie: Trie, sentences: Collection[Sentence]) -> int:
    """About the exact parser's work on these, as `MAX_WORK` counts it.

    One sentence stands for all that have as many binary digits in their length. So a very long
    one, which may well be a stray that hardly parses, has no say about the others. Nor is any one
    counted past its trial, since it may be refused then, or be ambiguous only at its start.
    """
    bands: dict[int, list[tuple[Sentence, int]]] = defaultdict(list)
    for previous, sentence in pairwise([(), *sorted(filter(trie.tokens.issuperset, sentences))]):
        shared = inside.shared_start(previous, sentence)
        bands[len(sentence).bit_length()].append((sentence, shared))
    total, trial = 0, inside.MAX_WORK // inside.TRIAL_SHARE
    for band in bands.values():
        probe, _ = band[len(band) // 2]
        columns = _probed(trie, probe)
        if last := len(columns) - 1:
            reach = MAX_TOKENS if columns[-1].scanned or last == len(probe) else last
            ending = columns[-1].work - columns[-2].work  # A last column is never shared.
            for (start, end), count in Counter((shared, len(s)) for s, shared in band).items():
                before = inside.foreseen(columns, last, min(start, reach))
                after = inside.foreseen(columns, last, min(end, reach))
                total += count * min(max(after - before, ending), trial)
    return total


def _probed(trie: Trie, sentence: Sentence) -> list[inside.EarleySet]:
    """Its columns, until it stops parsing or they show how the work grows."""
    columns: list[inside.EarleySet] = []
    values = defaultdict[int, int](int)
    for token in (*sentence, END):
        columns.append(column := inside.next_column(trie, columns, token, values))
        if not column.scanned or column.work > _PROBE_WORK:
            break
    return columns


def _pieces(sentences: Sequence[Sentence]) -> Iterator[Sequence[Sentence]]:
    """Runs of bounded work for a cubic parser, which does a shared beginning only once."""
    piece: list[Sentence] = []
    work = 0
    for sentence in sorted(sentences):
        shared = inside.shared_start(piece[-1], sentence) if piece else 0
        work += len(sentence) ** 3 - shared**3
        if piece and work > _MOST_WORK and 2 * shared < len(sentence):
            yield piece
            piece, work = [], len(sentence) ** 3
        piece.append(sentence)
    yield piece
