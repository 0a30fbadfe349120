"""The family that wraps a model in noise."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cpi import (
    Automaton,
    Geometric,
    Grammar,
    Mixture,
    Noisy,
    Program,
    Sample,
    Source,
    Table,
    decode_model,
    encode_model,
)
from cpi.families.noise import model as family
from cpi.forms.edits import channel
from cpi.forms.edits.programs import ProgramSources
from mdl import InputError, TooLarge
from spec import reference
from spec.claims.chances import outcome_chances

PAIR = Table(entries={"a b": 1})
TREES = Grammar.from_text("S -> S S [1/4] | 'a' S 'b' [1/4] | 'a' [1/4] | 'b' 'b' [1/4]")
COPIES = Program(text="n ~ geometric(1/3) from 0; 'a' x=('a' [1/3] | 'b' [2/3])^n reverse(x)")
NUMERALS = Mixture(components=[("1/3", Geometric(stop="1/2")), ("2/3", COPIES)])
CLEAN = [
    Table(entries={"": "1/6", "a": "1/2", "b a b": "1/3"}),
    Automaton(
        states=[
            {"stop": "1/5", "arcs": [("a", 0, "1/5"), ("a", 1, "2/5"), ("b", 1, "1/5")]},
            {"stop": "1/3", "arcs": [("b", 0, "2/3")]},
        ]
    ),
    TREES,
    Grammar.from_text("S -> A S A [1/3] | A [1/3] | [1/3]\nA -> 'a' [1/4] | 'b' [3/4]"),
    COPIES,
    Program(text="n ~ geometric(1/2) from 1; 'a'^n x=('b' [1/2] | ε [1/2]) 'a'^n x 'b'^n"),
    Program(text="x=('a' [1/2] | 'b' 'a' [1/4] | ε [1/4]) relabel(x, 'a' -> 'b')"),
    Program(
        text="x=('a' [1/2] | 'b' [1/2]) y=('b' [1/3] | 'a' 'b' 'a' [2/3]) (y [1/9] | ε [8/9]) x"
    ),
    NUMERALS,
]


def defined(model):
    return reference.read_model(model.model_dump(mode="json"))


@pytest.mark.parametrize("may_empty", [True, False])
@pytest.mark.parametrize("clean", CLEAN)
def test_short_sentences_have_the_probabilities_of_the_definition(clean, may_empty):
    more = {"edit_tokens": "1", "stray_tokens": "2", "stray_length": 2, "may_empty": may_empty}
    model = Noisy(model=clean, edits="1/5", strays="1/7", **more)
    sentences = [x for size in range(4) for x in product("ab", repeat=size)]
    sentences += map(tuple, ["1", "2", "3", "a1", "1a", "a2", "3a", "23", "abb1"])
    assert model.probabilities(sentences) == list(map(defined(model).probability, sentences))


@given(st.sampled_from(CLEAN), st.lists(st.text("aaabbbc", max_size=7).map(tuple), max_size=3))
@example(CLEAN[-2], [tuple("aabaa"), tuple("aaba"), tuple("abaa")])
@example(COPIES, [tuple("abab")])
@example(Program(text="'a' 'a' 'b' [1/2] | 'a' 'b' 'b' [1/4] | 'c' 'c' 'c' [1/4]"), [("a", "b")])
@example(Program(text="('c' 'c' 'c' [1/2] | 'a' [1/2]) ('b' 'b' [1/2] | 'a' [1/2])"), [("a",) * 2])
def test_one_pass_gives_the_sums_of_listing_every_source(clean, sentences):
    edits = channel.Channel(clean, frozenset("abc"), True)
    assert list(edits._sums(sentences)) == list(edits._listed(sentences))


@pytest.mark.parametrize("may_empty", [True, False])
@pytest.mark.parametrize("said", ["", "a", "a b a"])
def test_the_sampler_gives_each_edit_its_chance(said, may_empty):
    clean = Table(entries={said: 1})
    model = Noisy(model=clean, edits="1/4", edit_tokens="a b", may_empty=may_empty)
    chances = outcome_chances(model.draw, 1000)
    assert sum(chances.values()) == 1
    assert model.probabilities(list(chances)) == list(chances.values())


def test_the_sampler_gives_strays_and_unnamed_numerals_their_chance():
    model = Noisy(
        model=Geometric(stop=1), edits="1/2", strays="1/4", edit_tokens="a", stray_tokens="b"
    )
    chances = outcome_chances(model.draw, 600)
    for x in [("0",), ("a", "0"), ("0", "a"), (), ("a",), ("b",), ("b", "a")]:
        assert chances[x] == model.probability(x) > 0


def test_errors_are_the_sentences_that_noise_is_likelier_to_make():
    heard = Noisy(model=PAIR, edits="1/10", strays="1/100")
    sample = Sample({"a b": 9, "a": 3, "b b b b": 2})
    assert heard.errors(sample) == ((("a",), 3, "edit"), (("b",) * 4, 2, "stray"))
    # Here "a" is as likely said as misheard, and the empty sentence as likely an edit as a stray.
    lone = Table(entries={"a": 1})
    assert Noisy(model=lone, edits="3/4").errors(Sample(["a"])) == ()
    tied = Noisy(model=lone, edits="3/10", strays="1/2")
    assert tied.errors(Sample([""])) == (((), 1, "edit"),)


def test_other_rates_share_the_sums_over_sources():
    first = Noisy(model=PAIR, edits="1/10")
    other = first.with_rates(Fraction(1, 5), Fraction(1, 7), 2)
    assert other == Noisy(model=PAIR, edits="1/5", strays="1/7", stray_length=2)
    assert other.form.edited is first.form.edited
    assert family.clean_model(other) == family.clean_model(PAIR) == PAIR


@pytest.mark.parametrize("rest", ["x", "'c' reverse(x)"])
def test_a_part_that_is_copied_is_followed_only_halfway(rest):
    copies = Program(text=f"n ~ geometric(1/3) from 1; x=('a' [1/2] | 'b' [1/2])^n {rest}")
    sources = ProgramSources(copies.form.root, frozenset("abc"))
    sources.sums(tuple("ab" * 20))
    assert len(sources._beginnings) < 1000


def test_a_part_that_may_not_be_copied_is_followed_in_full():
    maybe = Program(text="n ~ geometric(1/2) from 1; x='a'^n (x [1/2] | 'b' [1/2])")
    deleted, _ = ProgramSources(maybe.form.root, frozenset("ab")).sums(tuple("aaaaa"))
    sources = maybe.probabilities([tuple("aaaaaa"), tuple("aaaaab")])
    assert deleted == 6 * sources[0] + sources[1]


def test_a_deficient_model_keeps_its_lost_mass_and_is_not_sampled():
    leaky = Noisy(model=Grammar.from_text("S -> S S [3/5] | 'x' [2/5]"), strays="1/4")
    assert leaky.mass() == Fraction(3, 4)
    with pytest.raises(InputError, match="mass 3/4"):
        leaky.draw(Source(0))
    assert Noisy(model=Grammar.from_text("S -> S S S [1/2] | 'a' [1/2]")).mass() is None


@pytest.mark.parametrize(
    "noise",
    [{"strays": 1}, {"edits": 1}, {"edits": "2/7", "strays": "1/5000", "may_empty": False}],
)
def test_the_code_is_the_references_and_decodes(noise):
    model = Noisy(model=PAIR, edit_tokens="d c a", stray_tokens="c e e", stray_length=7, **noise)
    assert (model.edit_tokens, model.stray_tokens) == (("c", "d"), ("e",))
    assert encode_model(model) == reference.encode_model(defined(model))
    assert decode_model(encode_model(model)) == model


def test_the_readable_form_follows_the_clean_models():
    assert str(Noisy(model=PAIR, edits="1/50", edit_tokens="c d")).splitlines() == [
        "1  a b",
        "with chance 1/50, one edit, with more tokens: c d",
        "with chance 0, a stray sentence of mean length 4",
    ]
    assert "0, one edit that empties no sentence\n" in str(Noisy(model=PAIR, may_empty=False))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"edits": "2/3", "strays": "1/2"}, "edits and strays sum to more than 1; lower them"),
        ({"model": Noisy(model=PAIR)}, "the model has noise already; give its clean model"),
        ({"model": Mixture(components=[(1, Noisy(model=PAIR))])}, "has noise already"),
        ({"model": Geometric(stop=1)}, "names no token for an edit to use; give edit_tokens"),
        ({"model": "zipf", "edit_tokens": "a"}, "not a model family"),
        ({"stray_length": 0}, "stray_length"),
    ],
)
def test_what_is_no_noisy_model_is_refused(fields, message):
    with pytest.raises(ValueError, match=message):
        Noisy(**{"model": PAIR} | fields)


def test_limits_are_kept(monkeypatch, refusal):
    assert refusal(Noisy(model=NUMERALS, edits="1/2").probability, "a " * 2000) == (
        "a sentence of 2,000 tokens has too many neighbours to list; use a shorter one, or a model "
        "of one family"
    )
    assert Noisy(model=NUMERALS, strays="1/2").probability("a " * 2000) > 0
    monkeypatch.setattr(channel, "MAX_SOURCE_TOKENS", 36)
    assert Noisy(model=NUMERALS, edits="1/2").probability("a a a") > 0
    assert Noisy(model=TREES, edits="1/2").probability("a a a a") > 0
    rare = Table(entries={"a": Fraction(1, 2**1000), "b": 1 - Fraction(1, 2**1000)})
    with pytest.raises(TooLarge, match="bits"):
        channel.Channel(rare, frozenset("ab"), True).edited([("a",) * 2000])
    monkeypatch.setattr(family, "MAX_TOKENS", 2)
    assert list(Noisy(model=PAIR).draws(1, seed=0)) == [("a", "b")]
    with pytest.raises(TooLarge):
        list(Noisy(model=PAIR, edits=1).draws(50, seed=0))


def test_answers_are_remembered_up_to_a_limit(monkeypatch):
    monkeypatch.setattr(channel, "MOST_REMEMBERED", 1)
    edits = channel.Channel(PAIR, frozenset("ab"), True)
    sizes = [edits.edited([x]) and len(edits._known) for x in [("a",), ("b",), ()]]
    assert sizes == [1, 2, 1]
