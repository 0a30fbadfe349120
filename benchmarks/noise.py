"""Recover the formal languages from errorful samples, and compare with the true models.

The errors are made here, and not by `cpi.Noisy`. They differ from it on purpose: junk has 1 to 10
tokens, and a deletion never empties a sentence. With --misfit a substitution also always changes
its token, and junk has three tokens that the language lacks.

Run: `python -m benchmarks.noise [--edits 0.02] [--strays 0.002] [--steps N] [NAME or MODEL...]`
"""

import argparse
import random
import time
from pathlib import Path

from benchmarks.public_data import dataset
from benchmarks.true_languages import true_model
from cpi import Sample, diff
from cpi.files import load_model, read_sample
from cpi.search import identify


def corrupted(sentence, tokens, options, generator):
    """The sentence as it is heard."""
    chance, heard = generator.random(), list(sentence)
    if chance < options.strays:
        return generator.choices([*tokens, *"#%&" * options.misfit], k=generator.randint(1, 10))
    if heard and chance < options.strays + options.edits:
        kind, at = (
            generator.choice(["delete", "insert", "replace"]),
            generator.randrange(len(heard)),
        )
        if kind == "insert":
            heard.insert(generator.randint(0, len(heard)), generator.choice(tokens))
        elif kind == "replace":
            others = [token for token in tokens if token != heard[at]] if options.misfit else []
            heard[at] = generator.choice(others or tokens)
        elif len(heard) > 1 or options.empty:
            del heard[at]
    return heard


def sources(options):
    """Each language's name, true model, clean draws and generator of errors."""
    files = [Path(name) for name in options.names if Path(name).is_file()]
    for path in files:
        truth = load_model(path)
        said = list(truth.draws(options.draws, options.seed))
        yield path.stem, truth, said, random.Random(options.seed)
    if files and len(files) == len(options.names):
        return
    for path in sorted(dataset("formal-languages").glob("*/*-100000.txt")):
        kind, name = path.parent.name, path.name.split("-")[0]
        if not options.names or {kind, name} & set(options.names):
            clean = read_sample(path, chars=True, counts=True)
            generator = random.Random(f"{name} {options.seed}")
            said = generator.sample(list(clean), options.draws, counts=list(clean.values()))
            yield name, true_model(name), said, generator


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="languages, classes or model files")
    parser.add_argument("--edits", type=float, default=0.02)
    parser.add_argument("--strays", type=float, default=0.002)
    parser.add_argument("--draws", type=int, default=50_000)
    parser.add_argument("--misfit", action="store_true")
    parser.add_argument("--empty", action="store_true", help="let a deletion empty a sentence")
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print each model that led")
    options = parser.parse_args()
    outcomes = []
    for name, truth, said, generator in sources(options):
        tokens = sorted(truth.vocabulary())
        sample = Sample(corrupted(sentence, tokens, options, generator) for sentence in said)
        began = time.process_time()
        result = identify(sample, noise=True, seconds=options.seconds, steps=options.steps)
        took = time.process_time() - began
        outcomes.append(diff(result.model, truth).verdict != "different")
        print(
            f"{name:13}{'identified' if outcomes[-1] else 'MISSED':11}{result.model.family:10}"
            f"edits {result.noise.edits!s:7}strays {result.noise.strays!s:7}{result.fit:11}"
            f"final guess at {result.leads[-1].steps} of {result.steps} steps, "
            f"{took:.1f} s of CPU",
            flush=True,
        )
        for lead in result.leads if options.show else ():
            print(f"{lead.steps} steps, {lead.total_bits:.0f} bits: {str(lead.model)[:400]}")
    print(f"{sum(outcomes)} of {len(outcomes)}")


if __name__ == "__main__":
    main()
