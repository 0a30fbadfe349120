"""Running a program forwards, to draw a sentence. This defines what a program means."""

from collections.abc import Mapping

from cpi.families.geometric import draw_geometric
from cpi.forms.pattern import tree
from cpi.sample import MAX_TOKENS, Sentence, too_long
from cpi.source import Source


def run_program(root: tree.Node, source: Source) -> Sentence:
    """One sentence."""
    emitted: list[str] = []

    def run(node: tree.Node, counts: Mapping[str, int], kept: tuple[Sentence, ...]) -> None:
        match node:
            case tree.Word(tokens):
                emitted.extend(tokens)
            case tree.Chain(parts):
                for part in parts:
                    run(part, counts, kept)
            case tree.Choice(options, _):
                run(options[node.die.roll(source)], counts, kept)
            case tree.Repeat(body, times):
                for _ in range(tree.count_value(times, counts)):
                    run(body, counts, kept)
            case tree.Loop(body, times):
                for index in range(1, tree.count_value(times, counts) + 1):
                    run(body, tree.with_count(counts, index), kept)
            case tree.Draw(stop, least, body):
                value = least + draw_geometric(stop, source)
                run(body, tree.with_count(counts, value), kept)
            case tree.Keep(first, rest):
                start = len(emitted)
                run(first, counts, kept)
                run(rest, counts, (*kept, tuple(emitted[start:])))
            case _:
                emitted.extend(node.applied_to(kept[node.slot]))
        if len(emitted) > MAX_TOKENS:
            raise too_long()

    run(root, {}, ())
    return tuple(emitted)
