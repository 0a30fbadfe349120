"""Models, bit codes, counts and constructions that a release saved mean what they did."""

import csv
import json
from fractions import Fraction

import pytest

from cpi import decode_model, encode_model
from cpi.files import load_model, model_to_json
from mdl.corpus import count_corpus, load_constructions, predict, read_counts, save_counts
from tests.released.record import FILES, constructions_counted, keys, recorded

MODELS = recorded("models")


@pytest.mark.parametrize("name", MODELS)
def test_a_saved_model_keeps_its_probability_its_json_and_its_bits(name, tmp_path):
    saved, path = MODELS[name], tmp_path / "model.json"
    path.write_text(json.dumps(saved["model"]))
    model = load_model(path)
    assert json.loads(model_to_json(model)) == saved["model"]
    assert encode_model(model) == saved["bits"]
    for copy in model, decode_model(saved["bits"]):
        assert copy.probability(saved["sentence"]) == Fraction(saved["probability"]) > 0


@pytest.mark.parametrize("ending", ["json", "csv"])
@pytest.mark.parametrize("name", ["counts", "counts-2"])
def test_saved_counts_give_the_same_counts_and_years(name, ending):
    predictions = {p.counted.name: p for p in predict(read_counts(FILES / f"{name}.{ending}"))}
    for saved in recorded(name)["constructions"]:
        counted = predictions[saved["name"]].counted
        assert (dict(counted.counts), counted.words) == (saved["counts"], saved["words"])
    # One bit is saved on each b, and the corpus is a year of input.
    assert predictions["shout"].ideal.years == Fraction(100, 20)


def test_counts_are_saved_with_the_same_keys_and_columns(tmp_path):
    def rows(path):
        return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))

    for name in "counts.json", "counts.csv":
        save_counts(read_counts(FILES / "counts.json"), tmp_path / name)
    assert keys(recorded("counts")) <= keys(json.loads((tmp_path / "counts.json").read_bytes()))
    for old, new in zip(rows(FILES / "counts.csv"), rows(tmp_path / "counts.csv"), strict=True):
        assert old.items() <= new.items()


def test_version_2_of_the_counts_learns_which_frames_were_wrong(tmp_path):
    table = tmp_path / "counts.csv"
    table.write_text(
        "construction,a,b,c,d,words,cost_bits,symbols,probabilities,patterns,verb_count\n"
        "create,1,11,8,10,1366253,,8,1,pc89b10679b3,665\n"
        "fall,1,251,33,56,1366253,,5,1,p07011957819,265\n"
        "shout,1,2,3,4,1366253,100,,,,\n"
    )
    counts = read_counts(table)
    assert [entry.unreliable for entry in counts.constructions] == [("a", "c"), ("a",), ()]
    trusted = [entry.model_copy(update={"unreliable": ()}) for entry in counts.constructions]
    for kept in counts, counts.model_copy(update={"constructions": tuple(trusted)}):
        for path in table, tmp_path / "counts.json":
            save_counts(kept, path)
            assert read_counts(path) == kept


@pytest.mark.parametrize(
    ("verb", "digest", "like"),
    [
        ("design", "p762168cca8a", "make"),
        ("design", "pcd8db5075cf", "make"),
        ("pick_out", "pa3df1d355ef", "make"),
        ("design", "pa7b6955bd32", "buy"),
        ("design", "p87b9c5f5c91", "buy"),
    ],
)
def test_no_years_rest_on_a_released_count_of_make(verb, digest, like, tmp_path):
    """Each digest is what one of the releases saved for the benefactive template."""
    (table := tmp_path / "counts.csv").write_text(
        "construction,a,b,c,d,words,symbols,probabilities,patterns\n"
        f"{verb},0,11,8,10,1366253,8,1,{digest}\n"
    )
    (found,) = predict(read_counts(table))
    assert (found.reason == "unreliable matches of c", not found.ideal) == (like == "make",) * 2


@pytest.mark.parametrize("name", ["counts", "counts-2"])
def test_versions_1_and_2_of_the_counts_migrate_whole(name, tmp_path):
    expected = recorded(name) | {"version": 3}
    for entry in expected["constructions"]:
        wrong = {"shout": [], "create": ["a", "c"]}.get(entry["name"], ["a"])
        entry |= {"verb_count": entry.get("verb_count"), "unreliable": wrong}
        entry["examples"] = [{"spans": []} | example for example in entry["examples"]]
        entry["grammar"] = entry["grammar"] and entry["grammar"] | {"checked": None}
    save_counts(read_counts(FILES / f"{name}.json"), tmp_path / "counts.json")
    assert json.loads((tmp_path / "counts.json").read_bytes()) == expected
    assert read_counts(tmp_path / "counts.json") == read_counts(FILES / f"{name}.json")


@pytest.mark.parametrize("name", ["counts.json", "counts.csv", "counts-2.json", "counts-2.csv"])
def test_counts_of_the_released_patterns_are_used_but_never_added_to_todays(name, run):
    saved = "--counts", FILES / name
    for more in [], ["--construction", "fall"], saved:
        result = run("learnability", *saved, *more)
        # The file keeps the warnings of the run that saved it.
        warned = "".join(f"Warning: {text}\n" for text in read_counts(FILES / name).warnings)
        if "fall" in more:
            warned += (
                f"Warning: {FILES / name}: the counts of 'fall' are of other patterns than those "
                "given; count again unless they stand for the same frames\n"
            )
        assert (result.exit_code, result.stderr) == (0, warned)
    mixed = run("learnability", *saved, FILES / "gift.conllu")
    assert (mixed.exit_code, "differ in their patterns" in mixed.stderr) == (2, True)


@pytest.mark.parametrize("name", recorded("constructions"))
def test_a_saved_construction_finds_what_it_did(name):
    found = count_corpus(FILES / "datives.conllu", load_constructions([FILES / name]))
    assert constructions_counted(found) == recorded("constructions")[name]
