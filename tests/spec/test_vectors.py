"""The test vectors, read as the manual describes them and checked against the reference."""

import json
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from cpi.coding import families
from docs.generate.bit_codes import needed, needed_by
from spec import reference, vectors

PINNED = Path(__file__).parent / "vectors-1.jsonl"
"""Version 1, from seed 0. If this must change, the version must rise."""


@pytest.fixture(scope="module")
def records():
    return [json.loads(line) for line in vectors.vector_lines(1, 110)][1:]


def check(record):
    listed = []
    for entry in record, *record["rivals"]:
        model = reference.read_model(json.dumps(entry["model"]))
        assert entry["code"] == reference.encode_model(model)
        assert entry["code_length"] == len(entry["code"])
        listed.append((model.probability, entry["code_length"]))
    for row in record["sentences"]:
        chance = listed[0][0](tuple(row["tokens"]))
        assert row["probability"] == str(Fraction(chance))
        assert row["code_length"] == (reference.code_length(chance) if chance else None)
    counts = {tuple(row["tokens"]): row["count"] for row in record["sentences"] if row["count"]}
    assert record["guesses"] == {
        "mdl": reference.mdl_guess(listed, counts),
        "threshold": reference.threshold_guess([p for p, _ in listed], counts),
    }


def test_every_value_is_that_of_the_reference(records):
    for record in [*records[:44], *map(json.loads, PINNED.read_text().splitlines()[1:])]:
        check(record)


def test_the_manual_lists_every_definition_that_a_code_needs(records):
    listed = {d for family in reference.families.FAMILIES.values() for d in needed_by(family)}
    listed |= {*needed([(reference.encode_model.__module__, "encode_model")])}
    models, entered = [reference.read_model(record["model"]) for record in records], set()
    sys.setprofile(lambda at, *_: entered.add((at.f_globals["__name__"], at.f_code.co_qualname)))
    try:
        for model in models:
            reference.encode_model(model)
    finally:
        sys.setprofile(None)
    own = {(m, name) for m, name in entered if m.startswith("spec.") and "<" not in name}
    assert ("spec.reference.codes", "gamma") in own
    assert own <= listed
    assert not [name for _, name in listed if name.endswith(("._probability", ".mass"))]


def test_the_vectors_vary(records):
    assert {record["model"]["family"] for record in records} == set(families())
    assert {"0", "1"} < {row["probability"] for record in records for row in record["sentences"]}
    guesses = [(record["guesses"]["mdl"], record["guesses"]["threshold"]) for record in records]
    assert [set(column) for column in zip(*guesses, strict=True)] == [{0, 1, 2, 3}] * 2
    assert any(mdl != threshold for mdl, threshold in guesses)


def test_version_1_keeps_its_bytes_under_another_hash_seed(run):
    arguments = "vectors", "--seed", "0", "--count", "11"
    printed = subprocess.run(
        [sys.executable, "-c", "from limitlearn.cli import main; main()", *arguments],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        check=True,
    )
    assert printed.stdout == run(*arguments).stdout_bytes == PINNED.read_bytes()


def test_a_longer_run_extends_a_shorter_one(run, tmp_path, records):
    assert run("vectors", "--seed", 1, "--count", 3, "--out", tmp_path / "v.jsonl").stdout == ""
    header, *lines = map(json.loads, (tmp_path / "v.jsonl").read_text().splitlines())
    assert header == {"format": "limitlearn-vectors", "version": 1, "seed": 1, "count": 3}
    assert lines == records[:3]


def test_an_interrupted_run_leaves_the_old_file(run, tmp_path, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    (path := tmp_path / "v.jsonl").write_text("old")
    monkeypatch.setattr(vectors, "_vector", interrupted)
    assert run("vectors", "--seed", 0, "--out", path).exit_code == 130
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
