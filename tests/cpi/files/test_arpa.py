"""ARPA files, against the rule for backing off worked out on fractions."""

import gzip
import math
import random
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpi.files import arpa, load_model, model_from_arpa

TOY = (Path(__file__).parent / "toy.arpa").read_text()
TOY_CHANCES = {"tea": Fraction(3, 8), "milk": Fraction(1, 32), "coffee": 0}


def chance_after(context, word, chances, backoffs):
    if (*context, word) in chances:
        return chances[*context, word]
    return backoffs.get(context, 1) * chance_after(context[1:], word, chances, backoffs)


def random_ngrams(order, words, seed):
    """Some contexts give half their mass to some words, and back off for the others."""
    rng, outcomes = random.Random(seed), [*words, "</s>"]
    chances, backoffs = {(word,): Fraction(1, len(outcomes)) for word in outcomes}, {}
    chances["<s>",] = Fraction(0)
    for length in range(1, order):
        for context in [key for key in chances if len(key) == length and "</s>" not in key]:
            if listed := rng.sample(outcomes, rng.randrange(min(3, len(outcomes)))):
                lower = sum(chance_after(context[1:], w, chances, backoffs) for w in listed)
                chances |= {(*context, word): Fraction(1, 2 * len(listed)) for word in listed}
                backoffs[context] = 1 / (2 * (1 - lower))
    return chances, backoffs


def arpa_text(order, chances, backoffs, form):
    def log(value):
        return format(math.log10(value), form) if value else "-99"

    sections = [[key for key in chances if len(key) == n] for n in range(1, order + 1)]
    lines = ["\\data\\", *(f"ngram {n}={len(keys)}" for n, keys in enumerate(sections, 1))]
    for n, keys in enumerate(sections, 1):
        lines += ["", f"\\{n}-grams:"]
        for key in keys:
            backoff = [log(backoffs[key])] if key in backoffs else []
            lines.append("\t".join([log(chances[key]), " ".join(key), *backoff]))
    return "\n".join([*lines, "", "\\end\\", ""])


@pytest.mark.filterwarnings("ignore:no simple fractions")
@given(st.integers(1, 4), st.integers(0, 10**6), st.sampled_from([".15g", ".7g", ".4f"]))
def test_a_sentence_has_the_chance_that_backing_off_gives_it(order, seed, form):
    chances, backoffs = random_ngrams(order, "abc", seed)
    text = arpa_text(order, chances, backoffs, form)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arpa, "_MOST_NGRAM_ARCS", 100 * (seed % 2))
        model = model_from_arpa(text)
    for sentence in (s for length in range(5) for s in product("abc", repeat=length)):
        marked = ("<s>", *sentence, "</s>")
        expected = math.prod(
            chance_after(marked[max(0, at - order + 1) : at], marked[at], chances, backoffs)
            for at in range(1, len(marked))
        )
        close = expected if form == ".15g" else pytest.approx(expected, rel=0.01)
        assert model.probability(sentence) == close


@pytest.mark.parametrize(
    "text",
    [
        TOY,
        "Written by a toolkit -> for a test\n\n" + TOY.replace("\t", " ").replace("\n", " \r\n"),
        TOY.replace("-99", "0").replace("-0.60206\tmilk", "-0.60206\tmilk\t0"),
        TOY.replace("-0.1249387", "-0.1249")
        .replace("-0.1760913", "-0.1761")
        .replace("-0.30103", "-0.3010")
        .replace("-0.60206", "-0.6021"),
    ],
)
def test_simple_fractions_come_back_however_the_file_was_written(text, tmp_path):
    (tmp_path / "toy.lm").write_text(text)
    (tmp_path / "toy.ARPA.gz").write_bytes(gzip.compress(text.encode()))
    for path in tmp_path.iterdir():
        assert load_model(path).probabilities(list(TOY_CHANCES)) == list(TOY_CHANCES.values())


def test_a_context_that_does_not_back_off_allows_only_its_own_words():
    text = TOY.replace("<s>\t-0.30103", "<s>\t-99").replace("-0.1249387", "0")
    assert model_from_arpa(text).probabilities(["tea", "milk"]) == [Fraction(1, 2), 0]


def test_a_small_miss_is_rounded_and_a_large_one_needs_rescaling(refusal):
    with pytest.warns(UserWarning, match="rounded to 7 digits"):
        model = model_from_arpa(TOY.replace("-0.1249387", "-0.1249587"))
    assert model.probability("tea") == pytest.approx(3 / 8, rel=1e-4)
    text = TOY.replace("-0.1249387", "-0.60206")
    assert refusal(model_from_arpa, text).startswith("line 7: the chances after '<s>' sum to 0.5")
    assert model_from_arpa(text, normalise=True).probability("tea") == Fraction(1, 4)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\data\\", "", "no line says \\data\\"),
        ("\\end\\", "", "line 13: \\end\\ is missing"),
        ("\\end\\", "\\end\\\n\\data\\", "line 16: there is more after"),
        ("ngram 2=2", "ngram 2=3", "line 11: the header promises 3 2-grams, but 2 follow"),
        ("ngram 2=2", "ngram 3=2", "line 3: the number of 2-grams is due"),
        ("ngram 2=2", "ngram 2=2000000", "the model has over 1,000,000 arcs"),
        ("\tmilk", "\ttea", "line 9: 'tea' is listed twice"),
        ("<s> tea", "<s> rum", "line 12: 'rum' is not among the 1-grams"),
        ("<s> tea", "<s> tea\t-1", "line 12: an n-gram of the highest order has a back-off"),
        ("-0.60206\tmilk", "0.25\tmilk", "line 9: the chance is above 1"),
        ("-0.60206\tmilk", "-0,6\tmilk", "line 9: it is not a logarithm, 1 word and"),
        ("-0.1760913", "1e999", "line 8: the back-off weight is above"),
        ("</s>", "stop", "</s> is no 1-gram"),
    ],
)
def test_an_error_names_its_line_and_cause(refusal, old, new, message):
    assert refusal(model_from_arpa, TOY.replace(old, new)).startswith(message)


def test_a_vocabulary_past_the_limit_on_arcs_is_refused(refusal):
    text = arpa_text(2, *random_ngrams(2, [f"w{n}" for n in range(2000)], 0), ".7g")
    assert "over 1,000,000 arcs" in refusal(model_from_arpa, text)
