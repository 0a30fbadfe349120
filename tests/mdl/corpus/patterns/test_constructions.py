import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mdl import Bits, InputError
from mdl.corpus import apply_template, count_corpus, load_constructions
from mdl.corpus.counting.matching import Compiler
from mdl.corpus.counting.word_sets import rows_of
from mdl.corpus.patterns.pattern import Pattern
from mdl.corpus.patterns.vocabulary import PADDING, Column, Vocabulary, spelling
from mdl.corpus.readers.batch import AnalysedSentence, AnalysedWord, batch_of

OWN = """
name = "tea"
a.match = { form = "tea", previous.form = "cold" }
b.match = { form = "tea", not.previous.form = "cold" }
c.match = { lemma = "give", child.rel = "iobj" }
d.match = { pos = "PRON" }
grammar.old = ["NP -> [adjective] [drink]"]
grammar.new = ["NP -> [adjective] [drink] | hot tea"]
"""


def test_the_papers_constructions_ship_in_its_order():
    assert ", ".join(construction.name for construction in load_constructions()) == (
        "is, arrive, come, donate, fall, disappear, what is, pour, vanish, create, who is, "
        "going to, suggest, that, want to"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_users_own_construction(encoding, write, gift):
    own = load_constructions(write("own.toml", OWN.replace("\n", "\r\n").encode(encoding)))
    entry = count_corpus(write("a.conllu", gift), own).constructions[0]
    assert dict(entry.counts) == {"a": 0, "b": 1, "c": 1, "d": 2}
    # The new alternative has two symbols and an end mark, and needs one probability.
    assert entry.grammar.cost(256) == 3 * 8 + Bits.log2(100)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("lemma =", "lema =", "'c.match.lema' is unknown"),
        ("d.match", "d.matches", "'d.matches' is unknown"),
        ('"PRON"', '"PRONOUN"', "'d.match.pos.0'.*not a universal part of speech"),
        ('"iobj"', '"dative"', "'c.match.child.0.rel.0'.*not a universal relation"),
        ('pos = "PRON"', "pos = []", "'d.match.pos'.*empty"),
        ('pos = "PRON"', 'is = "nothing"', "'d.match.is': no term 'nothing'"),
        ('name = "tea"', "", "'name'.*required"),
        ('name = "tea"', 'name = "x"\nterms.loop.is = "loop"', "'terms.loop.is'"),
        ('name = "tea"', 'name = "x"\nterms.passive = {}', "shipped term"),
        ('name = "tea"', "version = 2", "'version'"),
        ('name = "tea"', "name = “tea”", "line 2.*straight quotes"),
        ('name = "tea"', 'template = "dativ"', "'template'.*dative"),
        ('name = "tea"', 'template = "dative"', "'verbs' is missing"),
        (" | hot tea", "", "'grammar'.*no more symbols"),
        (" | hot tea", " | [hot tea", "'grammar.new.0'.*not a rule"),
        ('{ pos = "PRON" }', "{ not = " * 5000 + "{}" + "}" * 5000, "nests over"),
        ("d.match", "d.match" + ".not" * 5000, "nests over"),
        ('name = "tea"', "#" * 200_001, "over 200,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_the_key(old, new, message, write):
    with pytest.raises(InputError, match=f"own.toml.*{message}"):
        load_constructions(write("own.toml", OWN.replace(old, new)))


def test_a_template_covers_a_list_of_verbs(write, gift):
    file = write("verbs.toml", 'template = "dative"\nverbs = ["Give", "say"]\nlike = ["give"]')
    assert load_constructions(file) == apply_template("dative", ["give", "say"])
    give, say = count_corpus(write("a.conllu", gift), load_constructions(file)).constructions
    assert (give.counts.a, say.counts.a, say.counts.c) == (1, 0, 1)


def test_a_users_own_template(write):
    write("mine.toml", OWN.replace('"tea"', '"$verb"').replace('"give"', '["$like", "lend"]'))
    (made,) = load_constructions(write("use.toml", 'template="mine.toml"\nverbs="sip"\nlike="pay"'))
    assert (made.name, made.a.match.form, made.c.match.lemma) == ("sip", ("sip",), ("pay", "lend"))


def test_two_constructions_cannot_share_a_name():
    with pytest.raises(InputError, match="two constructions"):
        load_constructions(["going to", "Going_To"])


def matches(pattern, tokens, i):
    """The meaning of a pattern, one word at a time."""

    def reaches(word, step):
        j = i + step
        while 0 <= j < len(tokens) and not matches(word, tokens, j):
            if word.skip is None or not matches(word.skip, tokens, j):
                return False
            j += step
        return 0 <= j < len(tokens)

    head = tokens[i].head - 1
    children = [j for j, token in enumerate(tokens) if token.head == i + 1]
    return (
        (not pattern.form or tokens[i].form in pattern.form)
        and pattern.side in (None, head >= 0 and ("left" if i < head else "right"))
        and (not pattern.either or any(matches(part, tokens, i) for part in pattern.either))
        and not any(matches(part, tokens, i) for part in pattern.neither)
        and all(any(matches(part, tokens, j) for j in children) for part in pattern.child)
        and (pattern.head is None or (head >= 0 and matches(pattern.head, tokens, head)))
        and (pattern.next is None or reaches(pattern.next, 1))
        and (pattern.previous is None or reaches(pattern.previous, -1))
    )


def _nested(inner):
    neighbour = st.builds(lambda word, skip: word | {"skip": skip}, inner, st.none() | inner)
    several = st.lists(inner, min_size=1, max_size=2)
    keys = {"any": several, "not": several, "child": several, "head": inner, "next": neighbour}
    keys |= {"previous": neighbour, "side": st.sampled_from(["left", "right"]), "form": _FORMS}
    parts = st.one_of(*(st.tuples(st.just(key), value) for key, value in keys.items()))
    return st.lists(parts, min_size=1, max_size=2).map(dict)


_FORMS = st.sampled_from("xyz")
_PATTERNS = st.recursive(
    st.fixed_dictionaries({}, optional={"form": _FORMS}), _nested, max_leaves=5
)
_TREES = st.lists(st.tuples(_FORMS, st.integers(0, 20)), min_size=1, max_size=9).map(
    lambda words: [AnalysedWord(form, head=head % (i + 1)) for i, (form, head) in enumerate(words)]
)


@given(_PATTERNS.map(Pattern.model_validate), st.lists(_TREES, min_size=2, max_size=4))
def test_matching_on_sets_is_matching_word_by_word(pattern, trees):
    compiler = Compiler()
    plan = compiler.plan([compiler.add(pattern, {})])
    batch = batch_of(
        [AnalysedSentence(1, "", tree, 0, frozenset()) for tree in trees], plan.lexicon
    )
    verdicts = [matches(pattern, tree, i) for tree in trees for i in range(len(tree))]
    (found,) = (results[step] for step, results in plan.run(batch))
    assert rows_of(found).tolist() == [row for row, verdict in enumerate(verdicts) if verdict]
    triggered = batch.sentence[plan.triggers.among(batch.form, batch.lemma)]
    assert set(batch.sentence[rows_of(found)]) <= set(triggered)


_STEMS = st.sampled_from(["", "disappea", "é" * 4, "x" * 31])
_WORDS = st.lists(
    st.builds(str.__add__, _STEMS, st.text("rRk\u212a'’`éÉ:", max_size=2)), max_size=8
)


@given(_WORDS, _WORDS, st.booleans())
@example(["''", "éé", "k"], ["'’", "`'", "éÉ", "\u212a"], False)
def test_encoding_a_column_is_looking_up_each_word(known, others, subtypes):
    vocabulary = Vocabulary((spelling(word) for word in known), subtyped=["r", "k"] * subtypes)
    words = known + others + [word.upper() for word in known]
    sizes = np.array([len(word.encode()) for word in words], np.intp)
    column = Column(
        "".join(words).encode() + b"r" * PADDING, sizes.cumsum() - sizes, sizes.cumsum()
    )
    assert vocabulary.encode(column).tolist() == [vocabulary.code(word) for word in words]


@pytest.mark.parametrize(("b", "found"), [('form = "tea"', 1), ('form_regex = ".*e"', 3)])
def test_an_expression_beside_another_test_still_serves_elsewhere(b, found, write, gift):
    text = OWN.replace('form = "tea", previous.form = "cold"', 'pos = "PRON", form_regex = ".*e"')
    own = load_constructions(
        write("own.toml", text.replace('form = "tea", not.previous.form = "cold"', b))
    )
    counts = count_corpus(write("a.conllu", gift), own).constructions[0].counts
    assert (counts.a, counts.b) == (2, found)


def test_the_deepest_pattern_allowed_can_be_matched(write, gift):
    terms = "".join(
        f'terms.t{n} = {{ pos = "NOUN", not = [{{ form = "x" }}, {{ is = "t{n - 1}" }}] }}\n'
        for n in range(1, 29)
    )
    frames = "".join(f'{frame}.match.is = "t28"\n' for frame in "abcd")
    text = f'name = "deep"\ngrammar = "dative"\nterms.t0.form = "tea"\n{terms}{frames}'
    own = load_constructions(write("own.toml", text))
    assert count_corpus(write("a.conllu", gift), own, examples=1).constructions[0].counts.a == 1


def test_frames_that_we_measured_as_wrong_are_marked_in_a_users_constructions(write, gift):
    def unreliable(constructions):
        return count_corpus(write("a.conllu", gift), constructions).constructions[0].unreliable

    assert unreliable(apply_template("benefactive", ["design"])) == ("a", "c")
    assert unreliable(apply_template("benefactive", ["design"], ["buy", "make"])) == ("a", "c")
    assert unreliable(apply_template("benefactive", ["design"], ["buy"])) == ("a",)
    borrowing = OWN.replace('form = "tea", previous.form = "cold"', 'is = "double object"')
    for text, frames in (OWN, ()), (borrowing, ("a",)), ("unreliable = []" + borrowing, ()):
        assert unreliable(load_constructions(write("own.toml", text))) == frames
