"""The manual's commands run, and its table of results is today's."""

import json
import re
import shlex
from importlib.util import find_spec
from pathlib import Path

from limitlearn.report.text.learnability_tables import bound_text
from limitlearn.report.text.numbers import amount
from mdl.corpus import predict, shipped_counts
from mdl.corpus.counting.shipped import SOURCES, credit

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
    write("explain.toml", blocks(CONSTRUCTIONS, "toml")[1])
    lines = "".join(blocks(LEARNABILITY + CORPORA + CONSTRUCTIONS, "sh")).splitlines()
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("limitlearn")]
    assert len(commands) > 10
    write("novels/emma.txt", "She gave me tea.")
    if not find_spec("en_core_web_sm"):
        commands = [command for command in commands if "parsed/" not in command]
    for _, *arguments in commands:
        result = run(*arguments)
        assert result.exit_code == 0, (arguments, result.output)


def test_the_results_are_those_of_the_shipped_counts():
    predictions = predict(shipped_counts())
    for rank, p in enumerate(predictions, 1):
        counts = " | ".join(f"{count:,}" for _, count in p.counted.counts)
        if p.ideal:
            years = f"{amount(p.ideal.years)} | {'–'.join(map(amount, p.interval))}"
        else:
            years = f"no estimate | {bound_text(p) or '–'}"
        assert f"| {p.counted.name} | {rank} | {counts} | {years} |" in LEARNABILITY
    for name in SOURCES:
        assert f"| `{name}` | {shipped_counts(name).words:,} |" in LEARNABILITY
    assert re.search(r"parsed \d+% of the words", credit("all"))[0] in " ".join(
        LEARNABILITY.split()
    )


def test_the_correlations_are_those_that_the_commands_print(run):
    def printed(options):
        return json.loads(run("learnability", *options.split(), "--json").stdout)

    rows = re.findall(
        r"^\| [^|]+ \| (?:`(--[^`]+)`|none) \| (\d+) \| (\S+) \|$", LEARNABILITY, re.M
    )
    assert len(rows) == 6
    for options, estimates, rho in rows:
        document = printed(options)
        ranked = [entry for entry in document["constructions"] if entry["rank"]]
        assert (str(len(ranked)), f"{document['spearman_with_paper']:.2f}") == (estimates, rho)
    speech, writing = printed("")["registers"]
    assert (
        f"On the {speech['shared']} constructions that both estimate, speech gives "
        f"{speech['spearman_on_shared']:.2f} and writing {writing['spearman_on_shared']:.2f}."
    ) in " ".join(LEARNABILITY.split())
