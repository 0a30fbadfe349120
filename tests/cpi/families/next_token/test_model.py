import pickle
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpi import Geometric, NextTokenProgram, decode_model, encode_model
from cpi.coding import alphabet_code
from cpi.families.next_token.code import write_program
from cpi.families.next_token.tree import Kind, Node
from cpi.files import export_model, load_model, save_model
from mdl.codes import BitWriter
from mdl.errors import InputError
from spec import reference
from tests.cpi.families.next_token.generated import program_texts

PRIMES = """def weights(prefix):
    n = len(prefix)
    prime = n > 1 and all(n % k != 0 for k in range(2, n))
    return {"a": 2, None: 1 if prime else 0}"""
MODEL = NextTokenProgram(text=PRIMES)


def test_only_prime_lengths_have_a_chance(check_against_reference):
    sentences = [("a",) * n for n in range(8)]
    third = Fraction(1, 3)
    assert MODEL.probabilities(sentences[:6]) == [0, 0, third, 2 * third**2, 0, 4 * third**3]
    check_against_reference(MODEL, sentences)
    assert all(len(x) % k for x in MODEL.draws(20, seed=1) for k in range(2, len(x)))


def test_a_failed_step_is_kept_with_its_line_and_prefix():
    model = NextTokenProgram(text="def weights(p):\n return {'a': 1, None: 1 / (1 - len(p))}")
    assert (model.probability("a"), model.mass()) == (0, Fraction(1, 2))
    assert str(model.form.failure).startswith("line 2: the step after 'a' fails: division by 0")


def test_names_comments_and_layout_are_free():
    text = "'''Primes.'''\n# Slow.\n" + PRIMES.replace("prime", "yes").replace("    ", "\t")
    other = NextTokenProgram(text=text)
    assert (other, hash(other), encode_model(other)) == (MODEL, hash(MODEL), encode_model(MODEL))
    assert str(other) == text
    assert MODEL not in (Geometric(stop="1/2"), NextTokenProgram(text=PRIMES.replace("2", "3")))


def test_the_code_is_as_documented(check_codeword):
    model = NextTokenProgram(text="def weights(p): return {'a': p}")
    head = "1  110000 010  101011 010  101111  010001  000110 010  000110 011"
    check_codeword(model, ["a"], head + "  000001  000011 1")


@given(program_texts())
def test_a_program_reads_back_from_its_code_text_json_and_pickle(text):
    model = NextTokenProgram(text=text)
    bits, saved = encode_model(model), model.model_dump_json()
    assert bits == reference.encode_model(reference.read_model(saved))
    assert NextTokenProgram(text=str(decode_model(bits))) == model
    assert NextTokenProgram.model_validate_json(saved) == pickle.loads(pickle.dumps(model)) == model


@given(program_texts(), st.randoms(use_true_random=True))
def test_damaged_bits_are_refused_or_are_another_programs_code(text, random):
    bits = encode_model(NextTokenProgram(text=text))
    for place in random.sample(range(len(bits)), 5):
        damaged = bits[:place] + "10"[int(bits[place])] + bits[place + 1 :]
        with suppress(InputError):
            assert encode_model(decode_model(damaged)) == damaged


def trees():
    def node(kind, label, children):
        arity = 3 if kind is Kind.CHOOSE else kind.value.count("{}")
        wanted = children[:label] if "{all}" in kind.value else (children * 4)[:arity]
        return Node(kind, tuple(wanted), "a" if kind is Kind.TOKEN else label)

    def grown(inner):
        children = st.lists(inner, min_size=1, max_size=3)
        return st.builds(node, st.sampled_from(Kind), st.integers(0, 2), children)

    return st.recursive(st.just(Node(Kind.VARIABLE)), grown, max_leaves=6)


def code_of(statement, parameters=1, alphabet=()):
    writer = BitWriter()
    function = Node(Kind.FUNCTION, (Node(Kind.BLOCK, (statement,)),), parameters)
    write_program(writer, (function,), {"a": 0})
    return alphabet_code(alphabet) + "1010" + writer.bits


@given(trees(), st.sampled_from([(), ("a",)]))
def test_the_code_of_any_tree_decodes_or_is_refused(node, alphabet):
    for bits in (code_of(part, 1, alphabet) for part in (node, Node(Kind.RETURN, (node,)))):
        with suppress(InputError):
            assert encode_model(decode_model(bits)) == bits


@pytest.mark.parametrize(
    ("bits", "cause"),
    [
        ("1 1010 1 000000", "not made of definitions"),
        ("1 1010 1 110001" + " 000111" * 5_000, "100 levels"),
        (code_of(Node(Kind.RETURN, (Node(Kind.NONE),)), 10**12), "50,000 nodes"),
        (code_of(Node(Kind.ASSIGN, (Node(Kind.VARIABLE, (), 5), Node(Kind.NONE)))), "no text"),
    ],
    ids=range(4),
)
def test_bits_that_are_no_program_are_refused(bits, cause):
    with pytest.raises(InputError, match=cause):
        decode_model(bits.replace(" ", ""))


def test_validation_keeps_the_line_in_its_message(complaint):
    assert complaint(NextTokenProgram, text="\nx = [1]").startswith("line 2, at column 5, '[1]'")
    assert complaint(NextTokenProgram, text="#" * 10**6).startswith("the program has over")


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_mark_of_byte_order_and_other_line_endings_are_read(ending, tmp_path):
    text = "\ufeff" + (PRIMES + "\n").replace("\n", ending)
    (path := tmp_path / "primes.NEXT").write_bytes(text.encode())
    assert load_model(path).text == NextTokenProgram(text=text).text == PRIMES


@pytest.mark.parametrize("write", [save_model, export_model])
def test_a_file_holds_the_text(write, tmp_path):
    write(MODEL, path := tmp_path / "primes.next")
    assert path.read_text() == PRIMES + "\n"
    write(MODEL, saved := tmp_path / "primes.json")
    assert load_model(saved).text == PRIMES
    with pytest.raises(InputError, match="no next-token program; save it as JSON"):
        write(Geometric(stop="1/2"), path)


def test_a_file_is_never_run(tmp_path):
    (path := tmp_path / "bad.next").write_text(f"\nx = open({str(tmp_path / 'made')!r}, 'w')\n")
    with pytest.raises(InputError, match="line 2: at column 5, no function 'open'"):
        load_model(path)
    assert list(tmp_path.iterdir()) == [path]
