"""The shipped codes against their Lean definitions.

- `BitWriter` and `BitReader` are compared with `gamma`, `delta`, `index`, `textCode`, `weightsCode`
  and their readers, on damaged bits too.
- `mdl.code_length`, `shannon_code` and `PrefixCode.decode` are compared with `ceilingBits`,
  `shannonCode` and `decode`, on finite distributions.
- `mdl.crossover` of two models' `mdl.cross_entropy` is compared with `crossover` of
  `Grammar.ofModel`, on finite lengths.
"""

from fractions import Fraction
from math import prod

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from mdl import InputError, code_length, cross_entropy, crossover, entropy, kernel
from mdl.codes import BitReader, BitWriter, shannon_code, stream
from proofs.prover.oracle import OracleError

near_powers = st.builds(lambda k, step: 2**k + step, st.integers(1, 300), st.integers(-1, 1))
positives = st.integers(1, 40) | st.integers(1, 2**200) | near_powers
masses = st.lists(st.integers(0, 4) | positives, min_size=1, max_size=8).filter(any)
bit_strings = st.text("01", max_size=24)
weights = st.lists(st.integers(1, 4) | positives, min_size=1, max_size=7).map(
    lambda parts: [Fraction(part, sum(parts)) for part in parts]
)
texts = st.text(st.characters(codec="utf-8"), min_size=1, max_size=4)
places, sizes, small = st.integers(0, 2000), st.integers(0, 4), st.integers(1, 3)


def written(method, *arguments):
    writer = BitWriter()
    getattr(writer, method)(*arguments)
    return writer.bits


def read(bits, method, *arguments):
    reader = BitReader(bits)
    try:
        value = getattr(reader, method)(*arguments)
    except InputError:
        return None
    return [value, bits[len(bits) - reader.remaining :]]


def read_weights(bits, size):
    found = read(bits, "distribution", size)
    return found and [[list(weight.as_integer_ratio()) for weight in found[0]], found[1]]


def damaged(bits, place):
    """The bits with more after them, cut short, and with one flipped."""
    bits += "01"
    place %= len(bits)
    return bits, bits[:place], bits[:place] + "10"[int(bits[place])] + bits[place + 1 :]


def both_shannon_codes(ask, masses):
    total = sum(masses)
    shipped = shannon_code({symbol: Fraction(mass, total) for symbol, mass in enumerate(masses)})
    return shipped, ask("shannonCode", list(enumerate(masses)), total)


@given(positives, positives)
@example(1, 2**49 + 1)
def test_code_lengths(ask, a, b):
    assert kernel.code_length(a, b) == ask("codeLength", a, b)
    p = Fraction(min(a, b), max(a, b))
    assert code_length(p) == ask("ceilingBits", p)


@given(positives)
def test_writing_elias_codes(ask, number):
    assert written("gamma", number) == ask("gamma", number)
    assert written("delta", number) == ask("delta", number)
    assert written("natural", number - 1) == ask("gamma", number)
    assert kernel.gamma_length(number) == len(ask("gamma", number))


@given(positives, positives)
def test_writing_an_index(ask, a, choices):
    assert written("index", a % choices, choices) == ask("index", a % choices, choices)


@given(bit_strings, st.integers(1, 40))
@example("11", 3)
def test_reading_any_bits(ask, bits, choices):
    assert read(bits, "gamma") == ask("readGamma", bits)
    assert read(bits, "delta") == ask("readDelta", bits)
    assert read(bits, "index", choices) == ask("readIndex", choices, bits)


def check_weights(ask, weights, place):
    bits = written("distribution", weights)
    assert bits == ask("weightsCode", weights)
    for given_bits in damaged(bits, place):
        assert read_weights(given_bits, len(weights)) == ask(
            "readWeights", len(weights), given_bits
        )


def check_stray_weights(ask, bits, size):
    assert read_weights(bits, size) == ask("readWeights", size, bits)


def check_text(ask, text, place):
    bits = written("text", text)
    assert bits == ask("textCode", text)
    for given_bits in damaged(bits, place):
        assert read(given_bits, "text") == ask("readText", given_bits)


@given(weights, places)
def test_whole_and_damaged_weights(ask, weights, place):
    check_weights(ask, weights, place)


@given(bit_strings, sizes)
@example("0110101", 2)  # 2/4 and 2/4
def test_reading_any_bits_as_weights(ask, bits, size):
    check_stray_weights(ask, bits, size)


@given(texts, places)
def test_whole_and_damaged_text(ask, text, place):
    check_text(ask, text, place)


def shares_written_once(writer, spare):
    if len(spare) > 1:
        half = len(spare) // 2
        writer.index(sum(spare[:half]), sum(spare) + 1)
        writer._shares(spare[:half])
        writer._shares(spare[half:])


def text_counted_in_characters(writer, text):
    writer.gamma(len(text))
    for byte in text.encode():
        writer.index(byte, 256)


@pytest.mark.parametrize(
    ("fault", "check", "inputs"),
    [
        ((BitWriter, "_shares", shares_written_once), check_weights, (weights, places)),
        ((stream, "lcm", lambda *numbers: prod(numbers)), check_weights, (weights, places)),
        ((stream, "gcd", lambda *numbers: 1), check_stray_weights, (bit_strings, st.just(2))),
        ((BitWriter, "text", text_counted_in_characters), check_text, (texts, places)),
    ],
    ids=["one copy of a share", "not the least denominator", "not in lowest terms", "not bytes"],
)
def test_a_planted_fault_is_caught(ask, monkeypatch, fault, check, inputs):
    @settings(max_examples=1000, phases=[Phase.generate], report_multiple_bugs=False)
    @given(st.tuples(*inputs))
    def compare(case):
        check(ask, *case)

    monkeypatch.setattr(*fault)
    with pytest.raises(AssertionError):
        compare()


@given(st.lists(st.tuples(small, small), min_size=2, max_size=3), st.integers(0, 2), small, small)
def test_the_crossover_of_two_models(ask, counts, unused, cheap_bits, true_bits):
    true_counts, cheap_counts = zip(*counts, strict=True)
    truth = [Fraction(count, sum(true_counts)) for count in true_counts]
    cheap = [Fraction(count, sum(cheap_counts) + unused) for count in cheap_counts]
    sample = [outcome for outcome, count in enumerate(true_counts) for _ in range(count)]
    shipped = crossover(cheap_bits, cross_entropy(truth, cheap), true_bits, entropy(truth))
    assert shipped == ask("crossoverOfModels", sample, cheap_bits, cheap, true_bits, truth)


@given(masses)
def test_shannon_codewords(ask, masses):
    shipped, defined = both_shannon_codes(ask, masses)
    assert shipped.codewords == dict(defined)


@given(masses, st.data())
def test_decoding_whole_and_damaged_messages(ask, masses, data):
    shipped, defined = both_shannon_codes(ask, masses)
    message = data.draw(st.lists(st.sampled_from(sorted(shipped.codewords)), max_size=5))
    whole = shipped.encode(message)
    for bits in whole, whole[:-1], whole + "1", data.draw(bit_strings):
        try:
            decoded = shipped.decode(bits, len(message))
        except InputError:
            decoded = None
        assert decoded == ask("decode", defined, len(message), bits)


@pytest.mark.parametrize(
    ("call", "complaint"),
    [(["omega", 1], "no definition"), (["gamma"], "too few"), (["gamma", 1, 2], "too many")],
)
def test_the_oracle_refuses_a_bad_request_and_carries_on(ask, call, complaint):
    with pytest.raises(OracleError, match=complaint):
        ask(*call)
    assert ask("gamma", 5) == "00101"
