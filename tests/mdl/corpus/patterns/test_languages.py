"""Templates on treebanks that are not English. The trees are model-written."""

import json

import pytest

from mdl import InputError
from mdl.corpus import apply_template, count_corpus, load_constructions

FRENCH = (
    "Il/PRON/2/nsubj donne=donner/VERB/0/root un/DET/4/det livre/NOUN/2/obj à/ADP/6/case "
    "Paul/PROPN/2/obl:arg",
    "Il/PRON/3/nsubj lui/PRON/3/iobj donne=donner/VERB/0/root tout/PRON/3/obj",
    "Il/PRON/2/nsubj dit=dire/VERB/0/root tout/PRON/2/obj à/ADP/5/case Paul/PROPN/2/iobj",
)
GERMAN = (
    "1\tSie\tsie\tPRON\t_\tCase=Nom\t2\tnsubj\t_\t_\n"
    "2\tschickt\tschicken\tVERB\t_\tTense=Pres\t0\troot\t_\t_\n"
    "3\tdem\tder\tDET\t_\tCase=Dat\t4\tdet\t_\t_\n"
    "4\tKind\tKind\tNOUN\t_\t_\t2\tobl\t_\t_\n"
    "5\tGeld\tGeld\tNOUN\t_\tCase=Acc\t2\tobj\t_\t_\n\n"
)


@pytest.fixture
def french(write, conllu_of):
    return write("fr.conllu", "".join(map(conllu_of, FRENCH)))


def frames_of(path, constructions):
    return list(dict(count_corpus(path, constructions).constructions[0].counts).values())


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--template dative --verbs dire --like donner",
        "--template causative --verbs dire",
        "--template passive --verbs cost --like carry",
    ],
)
def test_english_patterns_are_refused(options, french, run):
    result = run("count", french, *options.split())
    assert (result.exit_code, "not in English" in result.stderr) == (2, True)


def test_a_preposition_can_be_set(french, run, write):
    options = "--template dative --verbs dire --like donner --preposition à --json"
    (entry,) = json.loads(run("count", french, *options.split()).stdout)["constructions"]
    assert entry["counts"] == {"a": 0, "b": 1, "c": 1, "d": 1}
    file = write("fr.toml", 'template="dative"\nverbs="dire"\nlike="donner"\npreposition=["à"]')
    assert frames_of(french, load_constructions(file)) == [0, 1, 1, 1]
    assert frames_of(french, apply_template("causative", ["dire"], ["donner"])) == [1, 0, 2, 0]


@pytest.mark.parametrize(("case", "found"), [(["Dat"], 1), (["Gen", "Dat"], 1), (["Gen"], 0)])
def test_a_case_can_be_set(case, found, write):
    german = apply_template("dative", ["schicken"], ["schicken"], preposition=["an"], case=case)
    assert frames_of(write("de.conllu", GERMAN), german) == [found, 0, found, 0]


def test_the_locative_has_two_prepositions(french):
    def locative(goal, other):
        words = {"preposition": [goal], "with_preposition": [other]}
        return frames_of(french, apply_template("locative", ["dire"], ["donner"], **words))

    assert (locative("à", "de"), locative("sur", "à")) == ([0, 1, 0, 1], [1, 0, 1, 0])


@pytest.mark.parametrize(
    ("template", "settings", "message"),
    [
        ("causative", {"like": ["x"], "preposition": ["à"]}, "no preposition to set"),
        ("dative", {"like": ["x"], "case": ["Dat"]}, "--preposition"),
        ("dative", {"preposition": ["à"]}, "--like"),
        ("locative", {"like": ["x"], "preposition": ["sur"]}, "--with-preposition"),
    ],
)
def test_no_setting_is_ignored_or_left_english(template, settings, message):
    with pytest.raises(InputError, match=message):
        apply_template(template, ["dire"], **settings)


def test_other_languages_do_not_dilute_the_english_rate(french, write, gift):
    counts = count_corpus([french, write("en.conllu", gift)])
    assert {entry.words for entry in counts.constructions} == {4}
    assert "fr.conllu: it is not English" in counts.warnings[0]


def test_running_text_is_known_without_its_tags(write, conllu_of):
    words = ["le", "petit", "chat", "dort", "dans", "la", "grande", "maison"]
    path = write("fr.conllu", conllu_of(" ".join(f"{w}/X/0/root" for w in words)) * 20)
    with pytest.raises(InputError, match="not in English"):
        count_corpus(path)


def test_a_transcript_states_its_languages(write, frames):
    said = "\tit's mine .\n%mor:\tpro|it~cop|be&3S pro|mine .\n"
    ids = "@ID:\tnld, eng|x|FAT|||||Father|||\n@ID:\teng|x|MOT|||||Mother|||\n"
    assert frames(write("a.cha", f"{ids}*FAT:{said}*MOT:{said}*FAT:\t[- eng]{said}"), "is") == "cc"
    with pytest.raises(InputError, match="not in English"):
        frames(write("b.cha", f"{ids}*FAT:{said}"), "is")


@pytest.mark.parametrize(
    "tree",
    [
        "Nobody/PRON/2/nsubj gave=give/VERB/0/root anyone/PRON/2/iobj money/NOUN/2/obj",
        "Someone/PRON/2/nsubj gave=give/VERB/0/root himself/PRON/2/iobj none/PRON/2/obj",
    ],
)
def test_english_with_only_rarer_function_words_is_english(tree, write, conllu_of):
    path = write("a.conllu", conllu_of(tree))
    assert frames_of(path, load_constructions(["donate"])) == [0, 0, 1, 0]
