"""What `show` prints."""

from collections.abc import Sequence
from fractions import Fraction

import click

import cpi
from cpi.files.model_json import model_document
from cpi.forms import Machine, form_of
from cpi.sample import as_sentence, spell
from limitlearn.report.text.mass import mass_text
from limitlearn.report.text.numbers import ABSENT
from limitlearn.report.text.quantities import bounds_document, quantity_text
from limitlearn.report.text.terminal import print_json
from mdl import Bits, Interval
from mdl.rational import format_rational


def print_summary(model: cpi.Model, as_json: bool) -> None:
    """The model with its mass, code length, entropy and mean length."""
    bits, entropy, mean = len(cpi.encode_model(model)), cpi.entropy(model), cpi.mean_length(model)
    if as_json:
        document = {"model": model_document(model), "mass": model.mass(), "model_bits": bits}
        information = {
            "entropy_bits": bounds_document(entropy),
            "mean_length": None if isinstance(mean, Interval) else str(Bits.of(mean)),
            "mean_length_bounds": bounds_document(mean),
        }
        print_json(document | information)
        return
    click.echo(f"{model}\n\n{model.family}, {bits:,} bits, total mass {(mass := mass_text(model))}")
    click.echo(f"Entropy: {quantity_text(entropy, 'bits')}")
    click.echo(f"Mean length: {quantity_text(mean, 'tokens')}")
    if mass != "1":
        click.echo("A draw that never ends adds nothing to either.")


def print_likeliest(model: cpi.Model, count: int, as_json: bool) -> None:
    """The likeliest sentences, each with its probability."""
    top = cpi.likeliest_sentences(model, count)
    _print_rows("top", [{"sentence": spell(x), "probability": p} for x, p in top], as_json)


def print_explanations(model: cpi.Model, sentences: Sequence[str], as_json: bool) -> None:
    """Each sentence with its likeliest path or parse, and the probability of that alone."""
    rows = []
    for sentence in map(as_sentence, sentences):
        found: cpi.StatePath | cpi.Parse | None
        if isinstance(form_of(model), Machine):
            found = cpi.likeliest_path(model, sentence)
            text = " ".join(map(str, found.states)) if found else None
        else:
            found = cpi.likeliest_parse(model, sentence)
            text = str(found) if found else None
        p = found.probability if found else Fraction(0)
        rows.append({"sentence": spell(sentence), "probability": p, "explanation": text})
    _print_rows("explanations", rows, as_json)


def _print_rows(key: str, rows: Sequence[dict[str, object]], as_json: bool) -> None:
    if as_json:
        print_json({key: rows})
        return
    for row in rows:
        cells = (format_rational(v) if isinstance(v, Fraction) else v for v in row.values())
        print(*(cell or ABSENT for cell in cells), sep="\t")
