"""``limitlearn prob``."""

import click

from limitlearn import options


@click.command("prob")
@click.argument("model_path", metavar="MODEL")
@click.argument("sentences_path", metavar="SENTENCES")
@click.option("--prefix", is_flag=True, help="Print the chance that a sentence begins so.")
@click.option(
    "--by-token",
    is_flag=True,
    help="Print a table of each token's probability after those before it, and its surprisal "
    "in bits. The end of the sentence is </s>.",
)
@options.chars
@options.as_is
@options.normalise
def command(
    model_path: str, sentences_path: str, prefix: bool, by_token: bool, **given: bool
) -> None:
    """Print each sentence with its exact probability.

    SENTENCES has one a line, or is - for standard input.
    """
    from cpi import prefix_probability, surprisals
    from cpi.files import read_sentences
    from cpi.sample import spell
    from limitlearn.report.text.mass import load_with_warning
    from limitlearn.report.text.surprisal import HEADER, chance_text, surprisal_rows
    from mdl.errors import reading

    if prefix and by_token:
        raise click.UsageError("--prefix and --by-token cannot be used together; give one")
    model = load_with_warning(model_path, given.pop("normalise"))
    if by_token:
        print(HEADER)
    for line, sentence in read_sentences(sentences_path, **given):
        with reading(sentences_path, line):
            if by_token:
                print(*surprisal_rows(line, sentence, surprisals(model, sentence)), sep="\n")
                continue
            chance = prefix_probability(model, sentence) if prefix else model.probability(sentence)
        print(spell(sentence, "" if given["chars"] else " "), chance_text(chance), sep="\t")
