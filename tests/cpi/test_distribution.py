"""What every distribution and every model can do without defining it."""

import pickle
from fractions import Fraction

import pytest

from cpi import Automaton, Distribution, Geometric, Mixture, Source, Table, distribution


class Greeting(Distribution):
    def probability(self, sentence):
        return Fraction(sentence == ("hello",))


class Digit(Greeting):
    def draw(self, source):
        return (str(source.below(10)),)


def test_a_distribution_needs_only_its_probability(refusal):
    assert Greeting().evaluate([("hello",), ()]) == [1, 0]
    assert Greeting().mass() is None
    assert (
        refusal(Greeting().draw, Source(0)) == "Greeting cannot be sampled; give it a draw method"
    )


def test_draws_come_from_one_source_whatever_the_batches(monkeypatch, refusal):
    monkeypatch.setattr(distribution, "_BATCH", 3)
    source = Source(5)
    expected = [Digit().draw(source) for _ in range(7)]
    assert all(list(Digit().draws(count, seed=5)) == expected[:count] for count in range(8))
    assert refusal(Digit().draws, -1, seed=0).startswith("the number of draws is -1;")


def test_a_batch_is_a_list_of_sentences_in_any_form(refusal):
    model = Geometric(stop="1/2")
    assert model.probabilities([0, "1", ["2"]]) == [Fraction(1, 2**n) for n in (1, 2, 3)]
    message = "the sentences are one string; give a list, or call probability"
    assert refusal(model.probabilities, "0 1") == message


def test_a_copy_and_a_pickle_leave_cached_tables_behind():
    model = Automaton(states=[{"stop": "1/2", "arcs": [("a", 0, "1/2")]}])
    fresh = pickle.dumps(model)
    assert model.probability("a") == Fraction(1, 4)
    assert pickle.dumps(model) == fresh
    assert pickle.loads(fresh) == model.model_copy() == model
    assert model.model_copy(update={"states": [{"stop": 1}]}).probability("a") == 0


def test_the_errors_that_families_share(refusal):
    assert refusal(distribution.require_computable, 2_000_001) == (
        "the exact probability needs over 2,000,000 bits; "
        "use a shorter sentence, a smaller number or simpler weights"
    )
    assert str(distribution.deficient(Fraction(1, 2))) == (
        "the model has total mass 1/2, so a draw may never end; "
        "change its weights so that the mass is 1"
    )


def test_a_repr_is_one_short_line():
    assert repr(Table(entries={"a": "1/10", "b": "9/10"})) == "<Table 1/10 a; 9/10 b>"
    assert repr(Table(entries={"a" * 58: 1})) == f"<Table 1 {'a' * 58}>"
    assert repr(Table(entries={"a" * 59: 1})) == f"<Table 1 {'a' * 58}…>"


def test_a_notebook_shows_the_first_lines_as_text():
    def shown(tokens):
        return Table(entries=dict.fromkeys(tokens, Fraction(1, len(tokens))))._repr_html_()

    assert shown(["<b>", "c"]) == "<b>Table</b><pre>1/2  &lt;b&gt;\n1/2  c</pre>"
    assert shown(range(10, 50)).endswith("1/40  49</pre>")
    assert shown(range(10, 51)).endswith("1/41  49\n… and 1 more lines</pre>")
    assert shown(["a" * 397]).endswith(f"1  {'a' * 397}</pre>")
    assert shown(["a" * 398]).endswith(f"1  {'a' * 397}…</pre>")


def test_a_mixture_says_why_it_takes_no_distribution_of_your_own():
    message = (
        "Greeting has no form, so it cannot be part of a model; "
        "write it as a NextTokenDistribution, or list its sentences in a Table "
    )
    with pytest.raises(ValueError, match=f", {message}"):
        Mixture(components=[(1, Greeting())])


def test_a_repr_of_many_lines_shows_the_first():
    table = Table(entries=dict.fromkeys(range(100, 200), Fraction(1, 100)))
    assert repr(table).startswith("<Table 1/100 100; 1/100 101; ")
