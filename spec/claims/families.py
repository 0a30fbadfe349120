"""Claims about every model family: its probabilities, its code and its sampler.

A case is a model's JSON, which the shipped code and the reference each read for themselves. A
family with no reference definition is held to the laws that any family must keep.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import accumulate, product
from typing import Any, TypeAlias

import cpi
from cpi import Model, Sentence, Source
from cpi.coding import as_model
from cpi.families.next_token.running import Evaluator
from cpi.forms import form_of, machine_of, rules_of
from cpi.forms.next_token import FailedStep
from cpi.sample import SentenceLike, as_sentence
from mdl.errors import InputError, TooLarge
from spec import reference
from spec.claims.chances import is_plausible, outcome_chances
from spec.claims.claim import Condition, Origin, claim
from spec.reference.families import Noisy, UnknownFamily
from spec.reference.families.next_token import NextTokenProgram

Saved: TypeAlias = Mapping[str, Any]

_NUMERALS = [(str(n),) for n in range(8)]
_ODDITIES = [("01",), ("00",), ("1", "2"), ("-1",), ("²",), ("unheard",)]
_LONGEST_DRAW = 7
"""Longer draws are not put to the reference, whose time grows quickly with their length."""
_RUNS = 150
"""The runs of a sampler that are followed. More would tighten the bound on longer sentences."""


def definition(saved: Saved) -> reference.Model | Model:
    """The reference's reading of a model. If it lacks a family in it, the shipped one stands in."""
    try:
        return reference.read_model(saved)
    except UnknownFamily:
        return as_model(saved)


def _defined_code(saved: Saved) -> str:
    model = definition(saved)
    return cpi.encode_model(model) if isinstance(model, Model) else reference.encode_model(model)


def defined_bits(model: Model) -> int:
    """The length of the model's code, by the reference if that defines its families."""
    return len(_defined_code(model.model_dump(mode="json")))


class _Brief(Source):
    """Gives up on a draw that goes on and on."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._left = iter(range(40))

    def bits(self, width: int) -> int:
        if next(self._left, None) is None:
            raise TooLarge("the draw is long")
        return super().bits(width)


def _short_sentences(model: Model) -> list[Sentence]:
    tokens = sorted(model.vocabulary())[:4]
    sizes = range(4 if len(tokens) < 4 else 3)
    strings = [x for size in sizes for x in product(tokens, repeat=size)]
    return list(dict.fromkeys(strings + _NUMERALS + _ODDITIES))


def _trial_sentences(model: Model) -> list[Sentence]:
    """All short sentences, some longer draws, and near misses of those."""
    sentences = _short_sentences(model)
    for seed in range(8):
        with suppress(InputError):
            if len(x := model.draw(_Brief(seed))) <= _LONGEST_DRAW:
                sentences += [x, x[1:], x[:-1], x[::-1], x + x[-1:]]
    return list(dict.fromkeys(sentences))


def scores_as_defined(saved: Saved, texts: Sequence[SentenceLike]) -> bool:
    """Alone, together and in each of a model's forms, probabilities are the reference's."""
    model, sentences = as_model(saved), list(map(as_sentence, texts))
    chances = list(map(definition(saved).probability, sentences))
    forms = {form_of(model), machine_of(model), rules_of(model)}
    found = model.probabilities(texts)
    return (
        all(type(p) is Fraction and p >= 0 for p in found)
        and found == chances == list(map(model.probability, texts))
        and [x in model for x in texts[:3]] == list(map(bool, chances[:3]))
        and all(form.probabilities(sentences) == chances for form in forms if form)
        and sum(chances) <= (1 if (mass := model.mass()) is None else mass) <= 1
    )


def has_its_mass(saved: Saved) -> bool:
    """The model's mass is the reference's."""
    return as_model(saved).mass() == definition(saved).mass()


def steps_as_defined(text: str, prefixes: Sequence[Sentence]) -> bool:
    """A next-token program has the reference's weights after each prefix, or fails as that does."""
    evaluator, found = Evaluator(cpi.NextTokenProgram(text=text).tree), {}
    for prefix in prefixes:
        with suppress(FailedStep):
            found[prefix] = evaluator.weights(prefix)
    return all(found.get(x, {}) == NextTokenProgram(text=text).weights(x) for x in prefixes)


def noise_agrees(clean: Model, saved: Saved) -> bool:
    """A model within noise has the reference's chances and errors.

    `clean` stands in for the saved model. The noise begins with other rates than the saved ones.
    """
    defined = Noisy.model_validate(saved)
    start = cpi.Noisy(**{**saved, "model": clean, "edits": "1/2", "strays": 0, "stray_length": 9})
    sample = cpi.Sample({x: 1 + len(x) for x in _short_sentences(start)})
    model = start.with_rates(defined.edits, defined.strays, defined.stray_length)
    errors = tuple((x, n, cause) for x, n in sample.items() if (cause := defined.error(x)))
    chances = list(map(defined.probability, sample))
    return (model.probabilities(list(sample)), model.errors(sample)) == (chances, errors)


def _has_code(model: Model, bits: str) -> bool:
    return cpi.encode_model(model) == bits == _defined_code(model.model_dump(mode="json"))


def _decoded(bits: str) -> Model | None:
    try:
        return cpi.decode_model(bits)
    except InputError:
        return None


def first_bits_are_exact(saved: Saved, width: int) -> bool:
    """A sampler's first bits settle most draws, and give no sentence more than its probability.

    It must begin by taking `width` bits at once.
    """
    defined = reference.read_model(saved)
    chances = outcome_chances(as_model(saved).draw, 2**width + 1, Fraction(1, 2**width))
    within = all(chance <= defined.probability(x) for x, chance in chances.items())
    return within and sum(chances.values()) > Fraction(9, 10)


def choices_are_fair(chance: Fraction) -> bool:
    """From fair bits, every ticket is equally likely, and a toss has its chance."""
    bound = chance.denominator
    tickets = outcome_chances(partial(Source.below, bound=bound), _RUNS)
    tosses = outcome_chances(partial(Source.happens, chance=chance), _RUNS)
    return (
        sorted(tickets) == list(range(bound))
        and all(Fraction(3, 4) <= p * bound <= 1 for p in tickets.values())
        and tosses.get(True, 0) == chance
    )


def frequencies_match(saved: Saved, draws: int, seed: int) -> bool:
    """In one seeded run, short sentences are as frequent as they should be, alone and together.

    A shorter run from the same seed begins this one.
    """
    model = as_model(saved)
    run = list(model.draws(draws, seed))
    counts, sentences = Counter(run), _short_sentences(model)
    if not model.vocabulary():
        sentences += [(str(n),) for n in range(len(_NUMERALS), 60)]
    seen = [counts[x] for x in sentences]
    chances = list(map(definition(saved).probability, sentences))
    events = zip([*seen, *accumulate(seen)], [*chances, *accumulate(chances)], strict=True)
    return (
        len(run) == draws
        and all(list(model.draws(fewer, seed)) == run[:fewer] for fewer in (0, 1, 5))
        and all(model.probabilities([x for x in counts if len(x) <= _LONGEST_DRAW]))
        and all(is_plausible(count, draws, p) for count, p in events)
    )


@claim(
    id="families-are-distributions",
    statement="Every family gives each sentence the probability that its definition says, and "
    "those sum to at most 1.",
    place="Gold revisited, second paragraph",
    code=("cpi.Model.probability", "cpi.Model.probabilities", "cpi.Distribution.mass"),
)
def is_as_defined(saved: Saved) -> bool:
    """A model's probabilities and mass are the reference's, and they sum to at most the mass."""
    return scores_as_defined(saved, _trial_sentences(as_model(saved))) and has_its_mass(saved)


@claim(
    id="model-codes-decode",
    statement="Every model can be read back from its code, and no code begins another. So the "
    "lengths of all models obey Kraft's inequality.",
    place="The Minimum Description Length hypothesis, first paragraph",
    code=("cpi.encode_model", "cpi.decode_model"),
)
def decodes(saved: Saved) -> bool:
    """Its code is the reference's, and decodes to it. Nearby bits are refused, or another's."""
    model, bits = as_model(saved), _defined_code(saved)
    decoded = _decoded(bits)
    flips = (bits[:k] + "10"[int(bits[k])] + bits[k + 1 :] for k in range(len(bits))[:-40:-3])
    return (
        _has_code(model, bits)
        and decoded is not None
        and _has_code(decoded, bits)
        and (decoded, hash(decoded)) == (model, hash(model))
        and not any(map(_decoded, [bits[:-1], bits + "0", bits + "1"]))
        and all(
            other != model and _has_code(other, near) for near in flips if (other := _decoded(near))
        )
    )


@claim(
    id="learner-can-generate",
    statement="Whoever holds a model can draw sentences with exactly its probabilities.",
    origin=Origin.PAPER,
    place="Gold revisited, end of the third paragraph",
    hypotheses=("The model has total mass 1.", "The random bits are fair and independent."),
    code=("cpi.Distribution.draw", "cpi.Distribution.draws", "cpi.Source"),
)
def samples_exactly(saved: Saved) -> bool:
    """The sampler's likeliest runs give no sentence more than its probability.

    Only a model whose mass is not known to be 1 may refuse to be sampled.
    """
    model, defined = as_model(saved), definition(saved)
    try:
        chances = outcome_chances(model.draw, _RUNS)
    except TooLarge:
        raise
    except InputError:
        return model.mass() != 1
    short = (x for x in chances if len(x) <= _LONGEST_DRAW)
    return all(chances[x] <= defined.probability(x) for x in short)


@claim(
    id="standard-models-are-computable",
    statement="Every PCFG, n-gram model and HMM defines a computable distribution over sentences.",
    origin=Origin.PAPER,
    place="Footnote 1",
    hypotheses=("The weights are rational.",),
    condition=Condition(
        statement="Generation ends with probability 1.",
        predicate=lambda model: reference.read_model(model.model_dump_json()).mass() == 1,
    ),
    survives="The probabilities can be computed in any case. What may fail is that they sum "
    "to 1, and the learners here need only a sum of at most 1.",
    code=("cpi.Grammar", "cpi.NGram", "cpi.HiddenMarkov"),
)
def is_a_computable_distribution(model: Model) -> bool:
    """The shipped code computes the probabilities that the reference defines, and the mass is 1."""
    return model.mass() == 1 and is_as_defined(model.model_dump(mode="json"))
