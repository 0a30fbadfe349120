"""Constructions with two real grammars."""

import json
import re
import tomllib
from functools import partial
from importlib.util import find_spec

import pytest

from cpi import Grammar
from cpi.families.symbol_code import symbol_bits
from limitlearn.restrictions import check_grammars
from mdl import Bits, InputError, corpus
from mdl.corpus.patterns.construction_files import DATA

load_constructions = partial(corpus.load_constructions, check=check_grammars)
apply_template = partial(corpus.apply_template, check=check_grammars)

OLD = "S -> Verb Object [1]\nVerb -> 'fall' [1/2] | 'drop' [1/2]\nObject -> 'it' [1/2] | [1/2]"
NEW = (
    "S -> A [1/2] | B [1/2]\nA -> 'drop' Object [1]\nB -> 'fall' [1]\nObject -> 'it' [1/2] | [1/2]"
)
SENTENCES = 'sentences = { a = "fall it", b = "fall", c = "drop it", d = ["drop"] }'
FRAMES = "".join(
    f'{frame}.match = {{ form = "{word}" }}\n'
    for frame, word in zip("abcd", ("never", "she", "gave", "tea"), strict=True)
)
FREE_TEXT = 'old = ["VP -> verb NP"]\nnew = ["VP -> verb NP | bar baz qux quux"]'
TEMPLATES = sorted(path.stem for path in (DATA / "templates").iterdir())
SHIPPED = [*corpus.load_constructions(), *(corpus.apply_template(t, ["x"])[0] for t in TEMPLATES)]


def real(old=OLD, new=NEW, sentences=SENTENCES):
    return f"old = {json.dumps(old)}\nnew = {json.dumps(new)}\n{sentences}"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return write


@pytest.fixture
def own(write):
    return lambda grammar: write("own.toml", f'name = "own"\n{FRAMES}[grammar]\n{grammar}')


@pytest.fixture
def text(write):
    words = enumerate(["She", "gave", "tea"], 1)
    rows = (
        f"{n}\t{w}\t{w.lower()}\tX\t_\t_\t{n - 1}\t{'dep' if n > 1 else 'root'}\t_\t_\n"
        for n, w in words
    )
    return write("a.conllu", "".join(rows) + "\n")


def first(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["constructions"][0]


@pytest.mark.parametrize("construction", SHIPPED, ids=lambda c: c.description[:30])
def test_each_shipped_pair_passes_the_check_with_the_growth_that_it_records(construction):
    pair = construction.grammar
    assert check_grammars(pair) == pair.growth
    old, new = Grammar.from_text(pair.old), Grammar.from_text(pair.new)
    assert symbol_bits(new, 200) - symbol_bits(old, 200) == pair.growth.cost(200)
    # The new grammar gives b what the old gave a, and changes nothing else, as the saving assumes.
    sentences = [sentence for _, (sentence,) in pair.sentences]
    a, b, c, d = old.probabilities(sentences)
    assert new.probabilities(sentences) == [0, a + b, c, d]
    assert a / (a + b) == c / (c + d)


def test_every_shipped_pair_is_in_use_and_so_checked():
    files = {tomllib.loads(path.read_text("utf-8"))["new"] for path in DATA.glob("grammars/*")}
    used = {c.grammar.new for c in SHIPPED}
    assert {text.replace("$verb", "x") for text in files} <= used


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize("verb", ["shout", "turn out", "give", "will", "to"])
def test_a_users_verb_gets_real_grammars(template, verb):
    (construction,) = corpus.apply_template(template, [verb], like=["give"])
    assert check_grammars(construction.grammar) == construction.grammar.growth
    assert construction.verb in construction.grammar.sentences.a[0]


def test_the_cost_is_the_difference_of_the_two_grammars(own, text, run):
    path = own(real())
    cost = symbol_bits(Grammar.from_text(NEW)) - symbol_bits(Grammar.from_text(OLD))
    (p,) = corpus.predict(corpus.count_corpus(text, load_constructions(path)))
    assert p.grammar_cost == cost == 3 * Bits.log2(100_000)
    printed = first(run("learnability", text, "--construction", path, "--json"))
    assert printed["grammar_cost_exact"] == str(cost)
    assert printed["ideal"]["years"] == str(p.ideal.years)


def test_grammars_in_files_are_found_beside_the_construction(own, write):
    inline = load_constructions(own(real()))[0].grammar.growth
    write("old.pcfg", "\ufeff" + OLD.replace("\n", "\r\n"))
    write("rules/new.pcfg", NEW)
    assert load_constructions(own(real("old.pcfg", "rules/new.pcfg")))[0].grammar.growth == inline


def test_a_users_template_is_checked_for_each_verb(write):
    write("forms/old.pcfg", OLD.replace("fall", "$verb"))
    grammar = real("old.pcfg").replace("fall", "$verb")
    template = write("forms/template.toml", f"{FRAMES}[grammar]\n{grammar}")
    listed = write("verbs.toml", 'template = "forms/template.toml"\nverbs = ["rise", "go"]')
    assert load_constructions(listed) == apply_template(template, ["rise", "go"])
    assert [c.grammar.sentences.b for c in load_constructions(listed)] == [("rise",), ("go",)]
    with pytest.raises(InputError, match="still derives 'drop it'"):
        apply_template(template, ["rise", "drop"])


@pytest.mark.parametrize(
    ("grammar", "message"),
    [
        (real(new=OLD), "new grammar still derives 'fall it', of frame a"),
        (real(old=NEW), "old grammar does not derive 'fall it', of frame a"),
        (
            real(new=NEW.replace("'fall'", "'drop'")),
            "new grammar does not derive 'fall', of frame b",
        ),
        (
            real(new=NEW.replace("'it'", "'fall'")),
            "new grammar does not derive 'drop it', of frame c",
        ),
        (real(new=NEW.replace("| [1/2]", "| 'it' [1/2]")), "not derive 'drop', of frame d"),
        (real().replace('["drop"]', '["drop", "Drop."]'), "old grammar does not derive 'Drop.'"),
        (real(new=NEW.replace("'fall' [1]", "'fall' [1/2] | 'bar' 'baz' [1/2]")), "token 'bar'"),
        (real(new=NEW + "\nS -> bar baz qux quux"), "line 5 of the new grammar.*no weight"),
        (real(old=OLD.replace("[1]", "[2]")), "line 1 of the old grammar.*sum to 1$"),
        (real(new="S -> 'fall' [1/3] | 'drop' [1/3] | 'drop' 'it' [1/3]"), "no more symbols"),
        (real(sentences=SENTENCES.replace('b = "fall", ', "")), "'grammar.sentences.b'"),
        (real(sentences=""), "add grammar.sentences"),
        (real() + "\ngrowth = { symbols = 1, probabilities = 0 }", "'grammar.growth' is unknown"),
        (real(old=["S -> a"]), "'grammar.old'"),
        (real(old="gone.pcfg"), "gone.pcfg"),
        (real().replace('["drop"]', '["drop  it"]'), "two frames have the same sentence"),
    ],
    ids=range(16),
)
def test_anything_else_is_refused(grammar, message, own, text, run):
    with pytest.raises(InputError, match=message):
        load_constructions(own(grammar))
    result = run("count", text, "--construction", own(grammar))
    assert (result.exit_code, result.stdout) == (2, "")


def test_mdl_alone_refuses_grammars_that_it_cannot_check(own):
    with pytest.raises(InputError, match=r"own\.toml.*limitlearn\.restrictions"):
        corpus.load_constructions(own(real()))


def test_a_shipped_pair_can_be_named(write):
    def named(name):
        return write("own.toml", f'name = "own"\nverb = "say"\ngrammar = "{name}"\n{FRAMES}')

    pair = corpus.load_constructions(named("Dative"))[0].grammar
    assert pair == apply_template("dative", ["say"])[0].grammar
    with pytest.raises(InputError, match=r"'dativ'.*causative"):
        load_constructions(named("dativ"))


@pytest.mark.parametrize("saved", ["counts.csv", "counts.json"])
def test_free_text_with_foreign_words_is_counted_but_gives_no_years(
    saved, own, text, run, tmp_path
):
    given = text, "--construction", own(FREE_TEXT)
    run("count", *given, "--out", tmp_path / saved)
    for source in given, ("--counts", tmp_path / saved):
        entry = first(run("learnability", *source, "--json"))
        assert (entry["grammar_cost"], entry["ideal"], entry["counts"]["b"]) == (None, None, 1)
        assert "free text" in entry["reason"]
        trusted = first(run("learnability", *source, "--trust-free-text", "--json"))
        assert (round(trusted["grammar_cost"], 1), trusted["ideal"]["occurrences_needed"]) == (
            89.7,
            90,
        )
    (p,) = corpus.predict(corpus.count_corpus(text, corpus.load_constructions(given[2])))
    assert (p.ideal, p.reason) == (None, entry["reason"])
    assert run("learnability", *given, "--html", tmp_path / "r.html").exit_code == 0


def test_free_text_in_its_constructions_own_words_is_priced(own, text, run):
    given = (
        text,
        "--construction",
        own(FREE_TEXT.replace("bar baz qux quux", "gave NP [a drink] tea")),
    )
    assert round(first(run("learnability", *given, "--json"))["grammar_cost"], 1) == 89.7
    assert "no checked grammars" in " ".join(run("learnability", *given).output.split())


def test_half_a_free_text_grammar_takes_the_other_half_from_its_template(write):
    head = 'template = "causative"\nverbs = ["rise"]\n[grammar]\n'
    (half,) = corpus.load_constructions(write("v.toml", head + 'new = "VP -> a b c d e $verb"'))
    assert (half.grammar.old, half.growth.checked) == (("VP -> [verb] NP | [verb]",), False)
    (whole,) = load_constructions(write("v.toml", head + real()))
    assert (whole.grammar.old, whole.grammar.growth.checked) == (OLD, True)


def test_the_manuals_python_calls_give_the_command_lines_figures(run):
    printed = json.loads(run("learnability", "--json").stdout)["constructions"]
    found = corpus.predict(corpus.shipped_counts())
    assert [e["ideal"] and e["ideal"]["years"] for e in printed] == [
        p.ideal and str(p.ideal.years) for p in found
    ]
    assert [p.counted.grammar for p in found] == [c.grammar.growth for c in SHIPPED[:15]]


LIKE = {"donate": "give", "suggest": "tell", "create": "make", "pour": "load", "fall": "drop"}
LIKE |= {"arrive": "land", "come": "land", "disappear": "hide", "vanish": "hide", "kick": "push"}
PASSIVE = corpus.apply_template("passive", ["kick"])


@pytest.mark.skipif(not find_spec("en_core_web_sm"), reason="spaCy's model is not installed")
@pytest.mark.parametrize("construction", [*SHIPPED[:15], *PASSIVE], ids=lambda c: c.name)
def test_each_shipped_sentence_matches_its_own_frame_and_no_other(construction, write):
    for frame, (tokens,) in construction.grammar.sentences:
        words = tokens.replace("[like]", LIKE.get(construction.name, ""))
        words = words.replace("-ed", "ed").replace("-", " ")
        sentence = re.sub(r" (?=['.,?])", "", words[0].upper() + words[1:])
        path = write("sentence.txt", sentence if sentence[-1] in ".?" else sentence + ".")
        (entry,) = corpus.count_corpus(path, [construction]).constructions
        assert [name for name, count in entry.counts if count] == [frame], sentence
