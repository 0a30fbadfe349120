"""Records in ``files/`` what the manual of a release shows, and the files that it saves.

Run it in a checkout of the release, never of later work: ``PYTHONPATH=. python PATH/record.py``.
What earlier releases saved stays as it is.
"""

import json
import re
import shlex
from contextlib import chdir
from importlib import import_module
from pathlib import Path

import click
from click.testing import CliRunner

from cpi import Grammar, Mixture, Noisy, Table, encode_model
from cpi.files import model_to_json
from limitlearn.cli import cli
from mdl.corpus import count_corpus, load_constructions
from spec import CLAIMS

FILES = Path(__file__).resolve().parent / "files"
PACKAGES = (
    "mdl mdl.codes mdl.corpus mdl.judgments cpi cpi.files cpi.search spec spec.reference proofs"
)
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
JSON_COMMANDS = [
    "audit --claim ceiling-code-is-optimal --claim standard-models-are-computable",
    "compare coin.json anbn.pcfg sample.txt",
    "count gift.conllu --construction donate --examples 1",
    "diff coin.json anbn.pcfg",
    "identify sample.txt --steps 200 --family table",
    "judgments ratings.csv --predictions predictions.csv --resamples 100",
    "learnability gift.conllu --counts frames.csv --examples 1 --sensitivity",
    "power --r 0.6 --r-rival 0.1 --r-between 0.2 --constructions 90 --participants 20 --runs 20",
    "show anbn.pcfg",
    "stimuli check faulty-stimuli.csv",
]


def run(line):
    """The standard output of a command that is run in ``files/``."""
    with chdir(FILES):
        result = CliRunner().invoke(cli, shlex.split(line), catch_exceptions=False)
    assert result.exit_code in (0, 1), result.output
    return result.stdout


def options(command=cli, name="limitlearn"):
    """Each command's options by spelling, with how they are read."""
    context, own = click.Context(command, **command.context_settings), {}
    for option in (p for p in command.params if isinstance(p, click.Option)):
        about = option.to_info_dict()
        for key in option.opts:
            own[key] = {
                "values": 0 if about["is_flag"] else about["nargs"],
                "repeats": about["multiple"],
                "required": about["required"],
                "default": json.loads(json.dumps(about["default"], default=str)),
                "choices": list(about["type"].get("choices", ())),
            }
    found = {name: own}
    for part in command.list_commands(context) if isinstance(command, click.Group) else ():
        found |= options(command.get_command(context, part), f"{name} {part}")
    return found


def keys(value, path=""):
    """The path of every key in a JSON value, and the type of every leaf that is not null."""
    if isinstance(value, dict):
        return {path}.union(*(keys(item, f"{path}.{key}") for key, item in value.items()))
    if isinstance(value, list):
        return {path}.union(*(keys(item, f"{path}[]") for item in value))
    kind = {str: "string", bool: "boolean", int: "number", float: "number"}.get(type(value))
    return {path, f"{path}: {kind}"} if kind else {path}


def constructions_counted(counts):
    """Each construction's frames, and the symbols that its grammar adds."""
    return {c.name: [dict(c.counts), c.grammar.symbols] for c in counts.constructions}


def recorded(name):
    """One of the saved records."""
    return json.loads((FILES / f"{name}.json").read_text("utf-8"))


def _save(name, document):
    """One entry a line."""
    lines = (f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in document.items())
    (FILES / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def _record_manual():
    pages = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]
    blocks = {page.name: BLOCK.findall(page.read_text("utf-8")) for page in pages}
    examples = {
        name: [code for language, code in found if language in ("python", "pycon")]
        for name, found in blocks.items()
    }
    _save("examples", {name: codes for name, codes in examples.items() if codes})
    every = [block for found in blocks.values() for block in found]
    shell = "".join(code for language, code in every if language in ("sh", "console"))
    lines = re.findall(r"(?:^|[$|] )limitlearn ([^|#>\n]*)", shell.replace("\\\n", ""), re.M)
    text = "".join(page.read_text("utf-8") for page in pages)
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))
    words, flags = set(re.findall(r"\w+", code)), set(re.findall(r"(?<![\w-])-[\w-]+", code))
    # The release promises only the names in `__all__`, though its manual points to others.
    exported = [f"{p}.{name}" for p in PACKAGES.split() for name in import_module(p).__all__]
    names = {name for name in exported if name.rpartition(".")[2] in words}
    names |= {n for n in re.findall(r"\w+(?:\.\w+)+", code) if n.rpartition(".")[0] in exported}
    _save(
        "manual",
        {
            "names": sorted(names),
            "commands": sorted({" ".join(line.split()) for line in lines}),
            "claims": [id for id in CLAIMS if id in text],
        },
    )
    shown = {c: {flag: own[flag] for flag in own if flag in flags} for c, own in options().items()}
    _save("options", shown)
    printed = {line: keys(json.loads(run(f"{line} --json"))) for line in JSON_COMMANDS}
    _save(
        "keys",
        {
            line: sorted(p for p in paths if set(re.findall(r"\.(\w+)", p)) <= words)
            for line, paths in printed.items()
        },
    )


def _record_models():
    table, grammar = Table(entries={"a b": 1}), Grammar.from_text("S -> 'a' S 'b' [1/3] | [2/3]")
    noisy = Noisy(model=table, edits="1/10", strays="1/100")
    models = {
        "noisy": noisy,
        "noisy grammar": Noisy(model=grammar, edits="1/20"),
        "noisy with only strays": Noisy(model=grammar, strays="1/7"),
        "noisy mixture": Noisy(
            model=Mixture(components=[("1/4", table), ("3/4", grammar)]), edits="1/3"
        ),
    }
    rows = {
        name: {
            "sentence": "a",
            "model": json.loads(model_to_json(model)),
            "probability": str(model.probability("a")),
            "bits": encode_model(model),
        }
        for name, model in models.items()
    }
    _save("models", rows | recorded("models"))


def _record_constructions():
    found = {}
    for path in sorted(FILES.glob("constructions/*.toml")):
        counts = count_corpus(FILES / "datives.conllu", load_constructions([path]))
        found[f"constructions/{path.name}"] = constructions_counted(counts)
    _save("constructions", found)


if __name__ == "__main__":
    _record_manual()
    _record_models()
    _record_constructions()
    for ending in "json", "csv":
        run(f"count datives.conllu --counts frames.csv --examples 1 --out counts-2.{ending}")
