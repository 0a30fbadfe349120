"""Reading and writing NLTK's notation, JSON and the code."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpi import Grammar, decode_model, encode_model
from cpi.families.grammar import rules
from cpi.families.grammar.rules import named, names_of
from cpi.files.model_json import model_document
from cpi.forms.grammar import rules as rules_form
from mdl.errors import InputError

NESTED = Grammar.from_text("S -> 'a' S 'b' [3/4] | [1/4]")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff# nested\r\n\r\nS -> 'a' S 'b' [0.75]  # more\r\nS -> [.25]\r\n",
        'S->"a"S"b"[ 3/4 ]|ε[25e-2]',
        "S → 'a' S 'b' [3/4]\n  | '' [1/4]",
        "S -> 'a' S \\\n 'b' [3/4] | \\\n [1/4]",
        "%start NP-1/x\nA -> 'c' [1]\nNP-1/x -> 'a' NP-1/x 'b' [3/4] | [1/4]",
        "S -> 'a' S 'b' [3/4]\rS -> [1/4] \\",
        "S -> 'a' S 'b' [1/2] | [1/4] | 'c' B [0] | 'a' S 'b' [1/4]",
    ],
)
def test_other_spellings_are_the_same_grammar(text):
    assert Grammar.from_text(text) == NESTED
    assert hash(Grammar.from_text(text)) == hash(NESTED)


EXAMPLE = "write a rule as S -> 'a' S [1/2] | 'b' [1/2]"
RESCALE = "make them sum to 1, or rescale them with --normalise (in Python, normalise=True)"


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (
            "A -> 'a' [0.5] | 'b' [0.495]",
            f"the weights of A sum to 199/200; {RESCALE}",
        ),
        ("A -> 'a' [0]\nA -> 'b' [0]", "the weights of A sum to 0; give one above 0"),
        ("A -> 'a' [3]", f"the weights of A sum to 3; {RESCALE}"),
        ("A -> 'a' [-1] | 'b' [2]", "the weight '-1' is negative; give 0 or more"),
        (
            "A -> 'a' [half]",
            "'half' is not a rational number; "
            "write a fraction such as 2/9 or a decimal such as 0.25",
        ),
        ("A -> 'a' [1] | 'b'", f"a rule of A has no weight; {EXAMPLE}"),
        (
            "A -> a [1/2]\nA -> a a [1/2]",
            "the nonterminal a has no rules; give it some, or write 'a' in quotes if it is a token",
        ),
        ("A -> 'a [1]", """the ' of "'a [1]" is not closed; close it"""),
        ("A -> 'a' [1", "the [ of '[1' is not closed; close it"),
        (
            "A -> ‘X’",
            "'‘X’' is no symbol or weight; "
            "put tokens in straight quotes and weights in square brackets",
        ),
        (
            "A -> 'a' [1/2] 'b' [1/2]",
            """"'b'" follows a weight; """
            "put each weight after its symbols, and | between alternatives",
        ),
        ("A -> 'a' B -> 'b' [1]", "there is a second ->; begin each rule on its own line"),
        ("A 'a' [1]", f"it does not begin with a nonterminal and ->; {EXAMPLE}"),
        (r'A -> $"\q" [1]', r"""'"\\q"' has a bad escape; escape it as in JSON"""),
        (r'A -> $"\ud800" [1]', r"""'"\\ud800"' has a bad escape; escape it as in JSON"""),
        ("A -> '\ud800' [1]", r"'\ud800' holds a character that is not allowed; remove it"),
        ("%start B", f"the start symbol B has no rules; {EXAMPLE}"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_an_error_names_its_line_cause_and_remedy(refusal, rule, message):
    assert refusal(Grammar.from_text, f"S -> A [1]\n\n{rule}") == f"line 3: {message}"


def test_no_rules_is_an_error(refusal):
    message = "the grammar has no rules; write one, such as S -> 'a' [1]"
    assert refusal(Grammar.from_text, "# nothing") == message
    assert refusal(Grammar.from_text, "%start S").startswith("line 1: the start symbol S has no")


def test_weights_of_zero_cannot_be_normalised(refusal):
    assert "sum to 0" in refusal(Grammar.from_text, "S -> 'a' [0]", normalise=True)


def test_a_nonterminal_may_be_called_epsilon():
    assert Grammar.from_text("S -> ε ε [1]\nε -> 'a' [1]").probability("a a") == 1


def test_text_has_one_line_for_each_nonterminal_in_order_of_mention():
    text = """S -> B A [1/3] | [2/3]\nB -> "it's" 'x' [1]\nA -> $"\\n" $"'\\"" [1]"""
    first, second, third = text.split("\n")
    assert str(Grammar.from_text(f"{first}\n{third}\n{second}")) == text


def test_grammars_with_other_weights_or_of_another_type_differ():
    other = Grammar.from_text("S -> 'a' S 'b' [1/4] | [3/4]")
    assert len({NESTED, other, str(NESTED)}) == 3
    assert other != NESTED != str(NESTED)
    assert hash(other) != hash(NESTED)


def test_unnamed_nonterminals_get_letters_then_numbers():
    table = [{(head + 1,): Fraction(1)} for head in range(27)] + [{("a",): Fraction(1)}]
    assert "".join(names_of(named(table))) == "SABCDEFGHIJKLMNOPQRTUVWXYZN26N27"
    assert names_of(named([{("a",): Fraction(1)}], ["Top"])) == ["Top"]


# For each nonterminal: its number of rules, each rule's length and symbols, then the weights.
@pytest.mark.parametrize(
    ("text", "alphabet", "body"),
    [
        (
            "S -> A 'b' B [1/3] | [2/3]\nA -> 'a' [1]\nB -> A [1]",
            "ab",
            "010 00100 01 11 010 1 01000  1 010 10  1 010 001",
        ),
        ("S -> A S [1/2] | [1/2]\nA -> [1]", "", "010 011 1 00 1 1  1 1"),
    ],
)
def test_codewords(check_codeword, text, alphabet, body):
    check_codeword(Grammar.from_text(text), alphabet, body)


def test_normalising_is_exact():
    grammar = Grammar.from_text("S -> 'a' [0.5] | 'b' [0.495]", normalise=True)
    assert grammar.probability("a") == Fraction(100, 199)


def test_a_skeleton_is_not_refused_for_its_placeholder_weights():
    skeleton = Grammar.from_text("S -> S S [5] | 'x' |", skeleton=True)
    assert [rule.weight for rule in skeleton.rules] == [Fraction(1, 3)] * 3


@pytest.mark.parametrize(
    ("limit", "size", "message"),
    [
        ("MAX_NONTERMINALS", 2, "the grammar has over 1 nonterminals; use fewer"),
        ("MAX_SIZE", 7, "the grammar's rules hold over 6 symbols; use fewer rules"),
    ],
)
def test_text_fields_and_code_have_one_limit(monkeypatch, refusal, complaint, limit, size, message):
    text = "S -> A 'a' [1]\nA -> 'a' [1/2] | 'b' [1/2]"
    monkeypatch.setattr(rules_form, limit, size)
    grammar = decode_model(encode_model(Grammar.from_text(text)))
    monkeypatch.setattr(rules_form, limit, size - 1)
    assert complaint(Grammar, rules=grammar.rules) == message
    assert refusal(decode_model, encode_model(grammar)) == message
    # The size is refused before the weights are looked at.
    assert refusal(Grammar.from_text, text.replace("[1]", "")) == message


@given(st.text(st.sampled_from("a'\"\\ #|[]\n\r\u2028ε$"), min_size=1))
def test_any_token_survives_the_text(token):
    grammar = Grammar(rules=named([{(token, token): Fraction(1)}]))
    assert Grammar.from_text(str(grammar)).probability([token, token]) == 1


def test_json_form():
    assert model_document(NESTED)["rules"] == [
        {"left": "S", "right": [{"token": "a"}, "S", {"token": "b"}], "weight": "3/4"},
        {"left": "S", "right": [], "weight": "1/4"},
    ]


def test_any_bits_are_a_grammar_or_an_input_error():
    head = encode_model(Grammar.from_text("S -> 'a' [1]"))[:-5]
    codes = []
    for tail in (tail for n in range(11) for tail in product("01", repeat=n)):
        try:
            codes.append(encode_model(decode_model(head + "".join(tail))))
        except InputError:
            continue
    assert len(codes) > 5
    assert not any(a != b and b.startswith(a) for a in codes for b in codes)


def test_a_printed_treebank_has_signs_for_names_and_escapes_in_tokens():
    text = "S -> PRP$ , [1]\nPRP$ -> '1\\\\2' [1]\n, -> ',' [1]"
    printed = Grammar.from_text(f"Grammar with 3 productions (start state = S)\n{text}")
    assert printed.probability(["1\\2", ","]) == 1
    assert Grammar.from_text(text).probability(["1\\\\2", ","]) == 1


def test_rules_given_as_fields_are_checked_too(refusal):
    assert refusal(rules._nonterminal, "A B") == (
        "'A B' cannot name a nonterminal; leave out its spaces, quotes and brackets"
    )
    half = rules.Rule(left="S", right=(), weight=Fraction(1, 2))
    assert refusal(rules.canonical, [half]) == "the weights of S sum to 1/2; make them sum to 1"


def test_a_quoted_word_is_no_nonterminal_even_before_an_arrow(refusal):
    cause = refusal(Grammar.from_text, "S -> 'a' [1]\n'a' -> 'b' [1]")
    assert "it does not begin with a nonterminal and ->" in cause


def test_a_name_that_is_not_allowed_is_refused_with_its_line(refusal):
    message = refusal(Grammar.from_text, "S -> 'a' [1]\nB\ud800 -> 'b' [1]")
    assert "line 2" in message


@given(st.lists(st.integers(1, 1000), min_size=2, max_size=6), st.sampled_from(["", ".15g"]))
def test_printed_floats_that_miss_1_are_the_fractions_behind_them(counts, form):
    printed = [format(count / sum(counts), form) for count in counts]
    text = "S -> " + " | ".join(f"'{n}' [{weight}]" for n, weight in enumerate(printed))
    meant = list(map(Fraction, printed))
    if sum(meant) != 1:
        meant = [Fraction(count, sum(counts)) for count in counts]
    assert Grammar.from_text(text).probabilities(range(len(counts))) == meant


@pytest.mark.parametrize("weights", [("1", "1e-20"), ("1/2", f"{10**20 + 1}/{2 * 10**20}")])
def test_a_tiny_excess_that_is_no_printing_error_is_refused(weights, refusal):
    assert "--normalise" in refusal(Grammar.from_text, "S -> 'a' [{}] | 'b' [{}]".format(*weights))


def test_a_weight_before_its_rule_is_named(refusal):
    assert refusal(Grammar.from_text, "\n0.5 S --> a").startswith("line 2: the weight comes first")


def test_printed_floats_behind_which_are_no_simple_fractions_are_divided_by_their_sum():
    printed = ["0.376089810031715", "0.13824025824174066", "0.4856699317265444"]
    grammar = Grammar.from_text("S -> 'a' [{}] | 'b' [{}] | 'c' [{}]".format(*printed))
    assert grammar.probability("a") == Fraction(printed[0]) / sum(map(Fraction, printed))


def test_a_small_difference_of_floats_is_its_fraction():
    grammar = Grammar.from_text(f"S -> 'a' [0.9999] | 'b' [{1 - 0.9999}]")
    assert grammar.probability("b") == Fraction(1, 10000)
