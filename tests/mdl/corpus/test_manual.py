"""The manual's commands run, and its figures are today's."""

import json
import re
import shlex
from importlib.util import find_spec
from pathlib import Path

from mdl.corpus import shipped_counts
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


def test_the_sizes_are_those_of_the_shipped_counts():
    for name in SOURCES:
        assert f"| `{name}` | {shipped_counts(name).words:,} |" in LEARNABILITY
    assert re.search(r"parsed \d+% of the words", credit("all"))[0] in " ".join(
        LEARNABILITY.split()
    )


def test_the_correlations_are_those_that_the_commands_print(run):
    document = json.loads(run("learnability", "--json").stdout)
    ranked = [entry for entry in document["constructions"] if entry["rank"]]
    stated = f"is {document['spearman_with_paper']:.2f}, over the {len(ranked)} constructions"
    assert stated in " ".join(LEARNABILITY.split())
    speech, writing = document["registers"]
    assert (
        f"On the {speech['shared']} constructions that both estimate, speech gives "
        f"{speech['spearman_on_shared']:.2f} and writing {writing['spearman_on_shared']:.2f}."
    ) in " ".join(LEARNABILITY.split())
