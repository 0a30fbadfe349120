"""Model files, and the formats that their names and contents choose."""

import gzip
import json
import pickle
from fractions import Fraction
from pathlib import Path

import pytest

from cpi import Distribution, Geometric, Grammar, Table
from cpi.files import export_model, load_model, model_to_json, save_model
from mdl import InputError

SAVED = Path(__file__).parent / "version-1-models.jsonl"
HEAD = '{"format": "limitlearn-model", "version": 1, '


@pytest.mark.parametrize("line", SAVED.read_text("utf-8").splitlines(), ids=lambda line: line[:20])
def test_version_1_files_still_open(line, tmp_path):
    sentence, probability, document = json.loads(line)
    (tmp_path / "m.json").write_text(json.dumps(document))
    assert load_model(tmp_path / "m.json").probability(sentence) == Fraction(probability)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": "limitlearn-model", "version": 2}', "version 2 is unknown"),
        ('{"format": "limitlearn-model", "version": true}', "version True is unknown"),
        ("[]", "not a model"),
        ('{\n"format": }', "line 2: it is not valid JSON"),
        (HEAD + '"family": "os.system"}', "not a model family"),
        (HEAD + '"family": "geometric", "stop": 0.5}', "'stop'.*float"),
        (HEAD + '"family": "geometric", "stop": "1e999999999"}', "exponent"),
        (HEAD + '"family": "geometric", "stop": 1e999999999}', "float"),
        (HEAD + '"family": "geometric", "stop": "1/2", "stop": "1/3"}', "twice"),
        (HEAD + '"family": "geometric", "stop": "1/2", "step": 1}', "'step'"),
        (HEAD + '"family": "geometric", "stop": ' + "1" * 5000 + "}", "digits"),
        (HEAD + '"family": "table", "entries": [[["\\ud800"], 1]]}', "entries"),
        (HEAD + '"family": "mixture", "components": [[1, {"family": "table"}]]}', "entries"),
        ("[" * 100_000, "nested"),
        ("S -> 'a' [0.5] | 'b' [0.495]", "199/200"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_bad_model_file_is_named_with_its_fault(text, message, tmp_path):
    (tmp_path / "m.json").write_text(text)
    with pytest.raises(InputError, match=rf"m\.json.*{message}"):
        load_model(tmp_path / "m.json")


def test_fractions_of_any_size_are_saved(tmp_path):
    tiny = Fraction(1, 10**6000)
    model = Table(entries={"a": tiny, "b": 1 - tiny})
    save_model(model, tmp_path / "m.json")
    assert load_model(tmp_path / "m.json") == model


def test_a_grammar_is_saved_in_the_form_that_its_name_asks_for(tmp_path):
    grammar = Grammar.from_text("S -> 'a' S [1/3] | [2/3]")
    for name, text in ("g.PCFG", str(grammar)), ("g.json", model_to_json(grammar)):
        save_model(grammar, tmp_path / name)
        assert (tmp_path / name).read_text().strip() == text
        assert load_model(tmp_path / name) == grammar


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def fail(_descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "m.json").write_text("old")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(InputError, match="No space"):
        save_model(Table(entries={"a": 1}), tmp_path / "m.json")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("m.json", "old")]


@pytest.mark.parametrize(("name", "start"), [("m.att", "0\t"), ("m.cfg", "S ->"), ("m.txt", "{")])
def test_any_model_is_saved_in_the_format_of_the_ending(name, start, tmp_path):
    save_model(Table(entries={"0 1": "1/3", "0": "2/3"}), tmp_path / name)
    assert (tmp_path / name).read_text().startswith(start)
    assert load_model(tmp_path / name).probability("0 1") == Fraction(1, 3)


@pytest.mark.parametrize("write", [save_model, export_model])
def test_what_a_format_cannot_hold_is_not_written(write, refusal, tmp_path):
    class Own(Distribution):
        def probability(self, sentence):
            return Fraction(not sentence)

    numbers = Geometric(stop="1/2")
    assert "no grammar is known" in refusal(write, numbers, tmp_path / "m.pcfg")
    assert "no automaton is known" in refusal(write, numbers, tmp_path / "m.att")
    assert "read, but not written" in refusal(write, numbers, tmp_path / "m.arpa")
    assert "a model file holds no code" in refusal(write, Own(), tmp_path / "m.json")
    assert "a model file holds no code" in refusal(model_to_json, Own())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["model", "model.fst", "model.pcfg"])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\xd6\xfd\xb2\x7e\x06\0\0\0vector", "binary OpenFst file; give the text that `fstprint`"),
        (b"HFST\0\x2e\0", "binary HFST"),
        (b"mmap lm format version 5\n\0", "binary KenLM file; give the ARPA file"),
        (gzip.compress(b"S -> 'a' [1]", mtime=0), "compressed with gzip; decompress"),
        (pickle.dumps({}), "a pickle"),
        (b"# rules\n0.5 S --> a S\n", "line 2: the weight comes first"),
        (b"[1/2] S -> 'a'\n", "line 1: the weight comes first"),
        (b"S -> [0.5] 'a'\n", "put each weight after its symbols"),
        (b"S -> 'caf\xe9' [1]", "for Latin-1, `iconv"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_another_format_is_named_with_the_way_in(name, content, message, refusal, tmp_path):
    (tmp_path / name).write_bytes(content)
    assert message in refusal(load_model, tmp_path / name)


def test_a_grammar_with_no_arrows_is_named(refusal, tmp_path):
    (tmp_path / "g.gr").write_text("# rules\n\n1\tS\tNP VP\n")
    assert "line 3: it looks like a grammar whose weights come first" in refusal(
        load_model, tmp_path / "g.gr"
    )
