"""The tables of what ships for corpora, from its files, its counts and the labelled samples."""

import json
import tomllib

from click.testing import CliRunner

from benchmarks import corpus_precision, corpus_recall, public_data
from docs.generate.limits import ROOT
from limitlearn.cli import cli
from limitlearn.report.text.learnability_tables import bound_text
from limitlearn.report.text.numbers import amount
from mdl.corpus import apply_template, load_constructions, predict, read_counts, shipped_counts
from mdl.corpus.counting.count import targets_of
from mdl.corpus.counting.matching import Compiler
from mdl.corpus.counting.shipped import PARTS, credit
from mdl.corpus.patterns.construction_files import DATA

_VARIANTS = {
    "All four corpora": "",
    "The same, with q pooled": "--q pooled",
    "The same, smoothed": "--smoothing 1/2",
    "Speech: `childes`": "--shipped speech",
    "Writing: the other three": "--shipped writing",
    "The two treebanks": "--shipped treebanks",
}
_PAGE = """# The shipped constructions and their figures

This page is generated from the shipped files by `python -m docs.generate`.

## Templates

Frames c and d are a and b with the `--like` verbs.
[Other verbs](constructions.md#a-list-of-verbs) says how to use a template.

{templates}

## Constructions

The verbs that allow both forms are from the paper's Table 1. The cost is that of the
[two grammars](learnability.md#the-two-grammars).

{constructions}

## Grammars

A construction can name one of these pairs as its `grammar`.

{grammars}

## Corpora

{credit} The model's version was 3.8.0.

{corpora}

## Years

These are the years of [the shipped counts](learnability.md#the-shipped-counts), in the paper's
order, with the default assumptions.

{years}

## Agreement with the paper

Spearman's ρ with the paper's order is over the constructions that have an estimate, from
`limitlearn learnability` with the options shown.

{agreement}

{registers}

## Precision

Each cell gives true instances / matches read, and a 95% Wilson interval in per cent. A dash means
that nothing matched. The last four verbs are the `passive` template's. The row *all* pools the
samples, so a rare frame weighs nearly as much as a common one, and a shared match counts once. The
matches are [model-labelled](constructions.md#precision).

| Construction | a | b | c | d |
|---|---|---|---|---|
{precision}
## Recall

Each cell gives the instances found / the true instances, with the same interval. A dash means that
there were none. The words are [model-labelled](constructions.md#recall).

| Words drawn | Read | b | c | d |
|---|---|---|---|---|
{recall}
## The intransitives' classes

These model-labelled classes are those of [a worked
example](worked-examples.md#verbs-that-take-no-object).

{classes}
"""


def shipped_page() -> str:
    return _PAGE.format(
        templates=table("Template | a | b | Default `--like` | Bits", _templates()),
        constructions=table("Name | a | b | c | d | Needs a parse | Bits", _constructions()),
        grammars=table("Pair | Bits", _grammars()),
        credit=credit("all"),
        corpora=table("Part | Words | Text | Trees", _corpora()),
        years=table("Construction | Paper's rank | a | b | c | d | Years | 95% interval", _years()),
        agreement=table("Counts | Options | Estimates | ρ", _agreement()),
        registers=_registers(),
        classes=table("Class | Verbs | Its q comes from | c | d | q", _classes()),
        precision=corpus_precision.table(corpus_precision.labels()),
        recall=corpus_recall.table(corpus_recall.labels()),
    )


def table(header, rows) -> str:
    lines = [f"| {header} |", "|---" * (header.count("|") + 1) + "|"]
    return "\n".join(lines + [f"| {' | '.join(map(str, row))} |" for row in rows])


def _documents(folder):
    return {p.stem: tomllib.loads(p.read_text("utf-8")) for p in sorted((DATA / folder).iterdir())}


def _bits(construction) -> str:
    size = construction.grammar.growth
    return f"{amount(float(size.cost(100_000)))} ({size.symbols} symbols)"


def _templates():
    for name, document in _documents("templates").items():
        [made] = apply_template(name, ["verb"])
        like = ", ".join(document["like"])
        yield f"`{name}`", made.a.description, made.b.description, like, _bits(made)


def _constructions():
    documents = _documents("constructions")
    for each in load_constructions():
        frames = [frame.description for frame in each.frames]
        if "template" in (document := documents[each.name.replace(" ", "_")]):
            frames[2:] = (f"the same with *{', '.join(document['like'])}*",) * 2
        needs = targets_of(each, Compiler())["a"].layers
        yield each.name, *frames, "yes" if "syntax" in needs else "no", _bits(each)


def _grammars():
    made = [apply_template(name, ["verb"])[0] for name in _documents("templates")]
    named = [document["grammar"] for document in _documents("templates").values()]
    pairs = dict(zip(named, made, strict=True))
    documents = _documents("constructions")
    for each in load_constructions():
        if name := documents[each.name.replace(" ", "_")].get("grammar"):
            pairs[name] = each
    return [(f"`{name}`", _bits(each)) for name, each in sorted(pairs.items())]


def _corpora():
    for name in PARTS["all"]:
        treebank = name in PARTS["treebanks"]
        text = public_data.SOURCES[f"ud-english-{name}" if treebank else name]["counted"]
        trees = "The treebank's" if treebank else "spaCy's"
        yield f"`{name}`", f"{shipped_counts(name).words:,}", text, trees


def _years():
    for rank, p in enumerate(predict(shipped_counts()), 1):
        counts = (rank, *(f"{count:,}" for _, count in p.counted.counts))
        if p.ideal:
            yield p.counted.name, *counts, amount(p.ideal.years), "–".join(map(amount, p.interval))
        else:
            yield p.counted.name, *counts, "no estimate", bound_text(p) or "–"


def _agreement():
    for name, options in _VARIANTS.items():
        printed = CliRunner().invoke(cli, ["learnability", *options.split(), "--json"]).stdout
        document = json.loads(printed)
        estimates = sum(bool(entry["rank"]) for entry in document["constructions"])
        shown = f"`{options}`" if options else "none"
        yield name, shown, estimates, f"{document['spearman_with_paper']:.2f}"


def _registers() -> str:
    printed = CliRunner().invoke(cli, ["learnability", "--json"]).stdout
    speech, writing = json.loads(printed)["registers"]
    return (
        f"On the {speech['shared']} constructions that both estimate, speech gives "
        f"{speech['spearman_on_shared']:.2f} and writing {writing['spearman_on_shared']:.2f}."
    )


def _classes():
    folder = ROOT / "examples/intransitives"
    counts = {each.name: each.counts for each in read_counts(folder / "counts.csv").constructions}
    for path in sorted((folder / "verbs").iterdir()):
        document = tomllib.loads(path.read_text("utf-8"))
        frames = counts[document["verbs"][0]]
        verbs, like = (f"*{', '.join(document[key])}*" for key in ("verbs", "like"))
        q = frames.c / (frames.c + frames.d)
        yield path.stem, verbs, like, f"{frames.c:,}", f"{frames.d:,}", f"{q:.2f}"
