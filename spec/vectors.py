"""Seeded test vectors, for implementations in other languages. The manual gives their format."""

import json
from collections.abc import Iterator
from itertools import cycle
from math import ceil
from typing import Any

import cpi
from cpi.files.model_json import model_document
from mdl import code_length
from mdl.rational import format_rational
from spec.strategies.choices import Choices, chances
from spec.strategies.generators import GENERATORS, random_model
from spec.strategies.nearby import random_sentence


def vector_lines(seed: int, count: int) -> Iterator[str]:
    """A header, then a line for each model. The families take turns."""
    yield json.dumps({"format": "limitlearn-vectors", "version": 1, "seed": seed, "count": count})
    choose = Choices(cpi.Source(seed).below)
    models = filter(None, (random_model(make, choose) for make in cycle(GENERATORS.values())))
    for _ in range(count):
        yield json.dumps(_vector(choose, next(models)))


def _vector(choose: Choices, model: cpi.Model) -> dict[str, Any]:
    sentences = sorted({(), *(random_sentence(choose, model) for _ in range(8))})
    rivals = [cpi.Table(entries=chances((x, choose.share()) for x in sentences)) for _ in range(3)]
    # Counts in proportion to one member's probabilities let any member win, given enough of them.
    listed: list[cpi.Model] = [model, *rivals]
    truth, draws = choose.one(listed), 10 ** choose.below(5)
    counts = {x: ceil(draws * truth.probability(x)) for x in sentences}
    sample = cpi.Sample({x: n for x, n in counts.items() if n} or {(): 1})
    learners = {"mdl": cpi.MDLLearner, "threshold": cpi.ThresholdLearner}
    members = cpi.ModelClass(listed, cpi.encode_model)
    return {
        **_coded(model),
        "sentences": [
            {
                "tokens": x,
                "probability": format_rational(p),
                "code_length": code_length(p) if p else None,
                "count": sample.get(x, 0),
            }
            for x, p in zip(sentences, model.probabilities(sentences), strict=True)
        ],
        "rivals": list(map(_coded, rivals)),
        "guesses": {name: listed.index(of(members).guess(sample)) for name, of in learners.items()},
    }


def _coded(model: cpi.Model) -> dict[str, Any]:
    code = cpi.encode_model(model)
    return {"model": model_document(model), "code": code, "code_length": len(code)}
