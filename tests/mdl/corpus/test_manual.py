"""The manual's commands run, and its figures are today's."""

import json
import re
import shlex
from importlib.util import find_spec
from pathlib import Path

from benchmarks import corpus_recall
from mdl.corpus.counting.shipped import credit

DOCS = Path(__file__).parents[3] / "docs"
LEARNABILITY, CORPORA, CONSTRUCTIONS = (
    (DOCS / f"{page}.md").read_text("utf-8")
    for page in ("learnability", "corpora", "constructions")
)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def test_the_commands_run(run, write, gift, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("my-corpus/a.conllu", "# speaker_role = Mother\n# child_age = 24\n" + gift)
    write("coca.csv", blocks(LEARNABILITY, "csv")[0])
    explain = (DOCS.parent / "examples/explain.toml").read_text("utf-8")
    assert blocks(CONSTRUCTIONS, "toml")[1] in explain
    write("examples/explain.toml", explain)
    lines = "".join(blocks(LEARNABILITY + CORPORA + CONSTRUCTIONS, "sh")).splitlines()
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("limitlearn")]
    assert len(commands) > 10
    write("novels/emma.txt", "She gave me tea.")
    if not find_spec("en_core_web_sm"):
        commands = [command for command in commands if "parsed/" not in command]
    for _, *arguments in commands:
        result = run(*arguments)
        assert result.exit_code == 0, (arguments, result.output)


def test_the_figures_of_the_shipped_counts(run):
    page, document = (
        " ".join(LEARNABILITY.split()),
        json.loads(run("learnability", "--json").stdout),
    )
    ranked = [entry for entry in document["constructions"] if entry["rank"]]
    assert f"is {document['spearman_with_paper']:.2f}, over the {len(ranked)} constructions" in page
    assert re.search(r"parsed \d+% of the words", credit("all"))[0] in page


def test_the_totals_of_recall():
    page, rows = " ".join(CONSTRUCTIONS.split()), corpus_recall.labels()
    found = {f: [f in row["matched"] for row in rows if row["frame"] == f] for f in "bcd"}
    assert all(f"{sum(each)} of {len(each)} for {f}" in page for f, each in found.items())
