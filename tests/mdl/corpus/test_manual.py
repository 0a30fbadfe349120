"""The manual's commands run."""

import re
import shlex
from importlib.util import find_spec
from pathlib import Path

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
