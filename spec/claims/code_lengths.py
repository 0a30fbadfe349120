"""Claims about code lengths and the two-part code."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations, product
from math import ceil, floor
from typing import TypeAlias

import mdl
from mdl import Bits, Code
from mdl.codes import (
    BitReader,
    BitWriter,
    arithmetic_decode,
    arithmetic_encode,
    huffman_code,
    shannon_code,
)
from spec import reference
from spec.claims.agreement import as_length
from spec.claims.claim import Condition, Origin, claim
from spec.reference import codes
from spec.reference.bound import Priced

Chances: TypeAlias = Sequence[Fraction]

_PLACE = "The Minimum Description Length hypothesis"
_FINITE = "The distribution is finite, with positive rational probabilities."
CEILINGS = (
    "One loose sentence says that the most efficient code rounds each item's length up to whole "
    "bits. These claims fail if that rounding is taken literally, and the paper's argument "
    "does not need it."
)
IDEAL_LENGTHS = Condition(
    statement="Lengths are ideal: −log2 p, with no rounding.",
    predicate=lambda *case: case[-1] is Code.IDEAL,
)


def mean_length(source: Chances, model: Chances, code: Code) -> Bits:
    """The mean bits of one draw from `source`, coded by `model`."""
    lengths = (p * mdl.data_bits([(q, 1)], code) for p, q in zip(source, model, strict=True))
    return sum(lengths, Bits())


def mean_length_agrees(source: Chances, model: Chances, code: Code) -> bool:
    """The shipped mean length of a draw is the reference's."""
    each = (p * reference.data_bits([(q, 1)], code) for p, q in zip(source, model, strict=True))
    return as_length(mean_length(source, model, code)) == sum(each)


def huffman_mean_length(source: Chances) -> Fraction:
    """The mean bits of one draw in Huffman's code."""
    words = huffman_code(dict(enumerate(source))).codewords
    return sum((p * len(words[outcome]) for outcome, p in enumerate(source)), Fraction(0))


def shannon_words_agree(source: Chances) -> bool:
    """Likeliest first, Shannon's codeword is the first binary places of the mass before it."""
    words, before = shannon_code(dict(enumerate(source))).codewords, Fraction(0)
    for outcome, p in sorted(enumerate(source), key=lambda pair: -pair[1]):
        scale = 2 ** reference.code_length(p)
        if words[outcome] != codes.index(floor(before * scale), scale):
            return False
        before += p
    return True


def huffman_is_shortest(source: Chances) -> bool:
    """Huffman's code decodes, and no lengths that obey Kraft's inequality have a lower mean."""
    size, code = len(source), huffman_code(dict(enumerate(source)))
    shortest = min(
        sum(p * length for p, length in zip(source, lengths, strict=True))
        for lengths in product(range(size), repeat=size)
        if sum(2 ** (size - length) for length in lengths) <= 2**size
    )
    message = list(range(size))
    return huffman_mean_length(source) == shortest and code.decode(code.encode(message)) == message


def arithmetic_code_agrees(source: Chances, message: Sequence[int]) -> bool:
    """An arithmetic code is the first point of its interval, in one bit over its code length."""
    start, width = Fraction(0), Fraction(1)
    for outcome in message:
        start, width = start + width * sum(source[:outcome]), width * source[outcome]
    scale, chances = 2 ** (reference.code_length(width) + 1), dict(enumerate(source))
    bits = arithmetic_encode(message, chances)
    decoded = arithmetic_decode(bits, chances, len(message))
    return bits == codes.index(ceil(start * scale), scale) and decoded == list(message)


def elias_codes_agree(number: int) -> bool:
    """A number's gamma and delta codes, one after the other, are as defined and read back."""
    writer = BitWriter()
    writer.gamma(number)
    writer.delta(number)
    delta = codes.gamma(number.bit_length()) + f"{number:b}"[1:]
    reader = BitReader(writer.bits)
    read = reader.gamma(), reader.remaining, reader.delta(), reader.remaining
    return writer.bits == codes.gamma(number) + delta and read == (number, len(delta), number, 0)


def posteriors(models: Sequence[Priced], counts: Sequence[int]) -> list[Fraction]:
    """The reference's, under the prior 2^−bits. No logarithm is taken."""
    prior = [Fraction(1, 2**bits) for bits, _ in models]
    return reference.posterior([model for _, model in models], counts, prior)


@claim(
    id="ceiling-code-is-prefix-free",
    statement="Lengths of ⌈−log2 p⌉ bits obey Kraft's inequality, and belong to a code that "
    "can be decoded.",
    origin=Origin.RECONSTRUCTED,
    place=f"{_PLACE}, third paragraph",
    hypotheses=(_FINITE,),
    code=("mdl.code_length", "mdl.codes.shannon_code"),
)
def is_prefix_free(source: Chances) -> bool:
    """Kraft's sum is at most 1, and codewords of those lengths are prefix-free and decode."""
    lengths = [mdl.code_length(p) for p in source]
    if sum(Fraction(1, 2**length) for length in lengths) > 1:
        return False
    code, outcomes = shannon_code(dict(enumerate(source))), list(range(len(source)))
    words, message = [code.codewords[x] for x in outcomes], outcomes + outcomes[::-1]
    return (
        [len(word) for word in words] == lengths
        and not any(word.startswith(other) for word, other in permutations(words, 2))
        and code.decode(code.encode(message), len(message)) == message
    )


@claim(
    id="ceiling-code-within-one-bit",
    statement="On average the ceiling code spends the entropy, and less than one bit more.",
    place=f"{_PLACE}, third paragraph",
    hypotheses=(_FINITE,),
    code=("mdl.data_bits", "mdl.entropy"),
)
def is_within_one_bit(source: Chances) -> bool:
    """Entropy ≤ mean length < entropy + 1."""
    return 0 <= mean_length(source, source, Code.CEILING) - mdl.entropy(source) < 1


@claim(
    id="ceiling-code-is-optimal",
    statement="No code is shorter on average than the one with lengths ⌈−log2 p⌉.",
    origin=Origin.PAPER,
    place=f"{_PLACE}, third paragraph",
    hypotheses=(_FINITE,),
    survives="It is less than one bit an item from the best, and exactly the best when "
    "every probability is a power of 1/2.",
    cause=CEILINGS,
    code=("mdl.data_bits", "mdl.codes.huffman_code"),
)
def is_optimal(source: Chances) -> bool:
    """Huffman's code is no shorter on average."""
    return mean_length(source, source, Code.CEILING) <= huffman_mean_length(source)


@claim(
    id="accurate-models-code-shorter",
    statement="The more accurate a model's probabilities, the more briefly it codes draws on "
    "average.",
    origin=Origin.PAPER,
    place=f"{_PLACE}, third paragraph",
    hypotheses=(_FINITE,),
    condition=Condition(
        statement=f"{IDEAL_LENGTHS.statement} Accuracy means low divergence from the truth.",
        predicate=lambda *case: case[-2:] == ("divergence", Code.IDEAL),
    ),
    survives="The truth has the shortest ideal length of all, however accuracy is measured. "
    "Arithmetic coding comes within two bits of that length for a whole corpus.",
    cause=CEILINGS,
    caveat="Unrounded lengths alone do not save it: a model can be nearer by absolute error, "
    "and still code at greater length.",
    code=("mdl.data_bits", "mdl.divergence", "mdl.codes.arithmetic_encode"),
)
def nearer_is_shorter(
    source: Chances, nearer: Chances, further: Chances, measure: str, code: Code
) -> bool:
    """A model that is nearer to the source, by divergence or by absolute error, is the shorter."""

    def error(model: Chances) -> Bits | Fraction | int:
        absolute = sum(abs(p - q) for p, q in zip(source, model, strict=True))
        return mdl.divergence(source, model) if measure == "divergence" else absolute

    shorter = mean_length(source, nearer, code) < mean_length(source, further, code)
    return shorter or error(nearer) >= error(further)


@claim(
    id="ceiling-mdl-identifies",
    statement="Given enough data, MDL with every item rounded up to whole bits settles on the "
    "true model.",
    origin=Origin.RECONSTRUCTED,
    place=f"{_PLACE}, third and fourth paragraphs, read together",
    hypotheses=("The truth is among the models compared.",),
    survives="The paper never says that its identification algorithm uses these lengths. "
    "With ideal lengths MDL does identify the truth.",
    limit=True,
    argument="The witness shows that a wrong model costs less on each draw on average. By the "
    "strong law of large numbers its lead then grows without end, with probability 1.",
    cause=CEILINGS,
    code=("mdl.data_bits", "mdl.crossover"),
)
def truth_overtakes(truth: Priced, rival: Priced) -> bool:
    """From some number of draws on, the truth's mean two-part cost is no more than the rival's."""
    (truth_bits, source), (rival_bits, model) = truth, rival
    rival_rate, truth_rate = (mean_length(source, q, Code.CEILING) for q in (model, source))
    return mdl.crossover(rival_bits, rival_rate, truth_bits, truth_rate) is not None


@claim(
    id="mdl-equals-map",
    statement="MDL picks the model that a Bayesian with the prior 2^−bits finds most probable.",
    origin=Origin.PAPER,
    place="Footnote 3",
    hypotheses=("Both break ties towards the earlier model.",),
    condition=IDEAL_LENGTHS,
    survives="Ideal lengths are the usual reading of this correspondence.",
    cause=CEILINGS,
    code=("mdl.two_part_cost", "mdl.cheapest"),
)
def mdl_picks_the_map_model(models: Sequence[Priced], counts: Sequence[int], code: Code) -> bool:
    """The first model of least two-part cost is the first of greatest posterior."""
    costs = [mdl.two_part_cost(bits, zip(q, counts, strict=True), code) for bits, q in models]
    weights = posteriors(models, counts)
    return mdl.cheapest(costs) == weights.index(max(weights))


@claim(
    id="simple-then-accurate",
    statement="A cheap, inaccurate grammar leads at first. From one exact number of draws "
    "on, the dearer true grammar costs no more.",
    origin=Origin.PAPER,
    place=f"{_PLACE}, fourth paragraph, and Figure 1",
    hypotheses=(
        _FINITE,
        "Each draw costs its mean length.",
        "The cheap grammar differs from the true one, and allows every sentence that it does.",
    ),
    condition=IDEAL_LENGTHS,
    survives="With ceilings too, the grammar of lower mean length wins from an exact "
    "crossover on. It need not be the true one.",
    cause=CEILINGS,
    code=("mdl.crossover", "mdl.data_bits"),
)
def crosses_over_once(source: Chances, cheap: Chances, extra_bits: int, code: Code) -> bool:
    """The cheap model wins from 0 draws to just before the crossover, and never from there on."""
    cheap_rate, true_rate = (mean_length(source, model, code) for model in (cheap, source))
    turn = mdl.crossover(0, cheap_rate, extra_bits, true_rate)
    if not turn:
        return False
    return all(
        (n * cheap_rate < extra_bits + n * true_rate) == (n < turn)
        for n in (0, turn - 1, turn, turn + 1, turn * 10**9)
    )
