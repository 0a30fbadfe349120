"""``limitlearn vectors``."""

import sys

import click

from limitlearn import outputs


@click.command("vectors")
@click.option("--seed", type=click.IntRange(min=0), required=True, help="Fixes every byte.")
@click.option("--count", type=click.IntRange(min=0), default=110, help="How many models.")
@outputs.file("--out", help="Save to this file instead of printing.")
def command(seed: int, count: int, out: str | None) -> None:
    """Write test vectors for another implementation, as JSON Lines."""
    from mdl.files.text import write_atomically
    from spec.vectors import vector_lines

    lines = (f"{line}\n".encode() for line in vector_lines(seed, count))
    if out:
        write_atomically(out, b"".join(lines))
    else:
        sys.stdout.buffer.writelines(lines)
