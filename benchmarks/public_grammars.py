"""Grammars that others published, as targets for identification."""

import json
import random
from fractions import Fraction

from benchmarks.public_data import dataset
from benchmarks.toy_languages import weighted
from cpi import Grammar


def potashnik_names():
    """The names of the grammars of Potashnik (arXiv 2312.15321)."""
    paths = (dataset("cfg-targets") / "potashnik").glob("*.txt")
    return sorted(path.stem for path in paths if path.stem != "LICENSE")


def potashnik(name, seed):
    """One of them, with its lexicon and seeded weights. It was published with none."""
    folder = dataset("cfg-targets") / "potashnik"
    lines = (folder / f"{name}.txt").read_text("utf-8-sig").splitlines()
    rules = [line.replace("->", " ").split() for line in lines if line.strip()[:1] not in "#"]
    lexicon = "LexiconSingleVerbalCategory" if "Single" in name else "Lexicon"
    text = (folder / f"{lexicon if 'Fragment' in name else 'ClassicalLexicon'}.json").read_text()
    [lists] = json.loads(text[text.index("{") :]).values()
    used = {symbol for rule in rules for symbol in rule}
    rules += [[tag, word] for tag, words in lists.items() if tag in used for word in words]
    return weighted(rules, random.Random(f"{name} {seed}"))


def white_cotterell(switches):
    """That of White & Cotterell (2021). Bit k of `switches` reverses the rules marked k + 1."""
    rules = []
    for line in (
        (dataset("cfg-targets") / "white-cotterell/base-grammar.gr").read_text().split("\n")
    ):
        if line.strip():
            weight, head, body, *mark = line.strip().split("\t")
            turned = mark and switches >> (int(mark[0]) - 1) & 1
            rules.append((head, body.split()[:: -1 if turned else 1], Fraction(weight)))
    heads = {head for head, _, _ in rules}
    lines = (
        f"{head} -> {' '.join(s if s in heads else repr(s) for s in body)} [{weight}]"
        for head, body, weight in rules
    )
    return Grammar.from_text("\n".join(lines), normalise=True)
