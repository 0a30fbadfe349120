"""Running a program against a sentence, to sum the chances of every run that emits it.

A count is drawn only as far as the repetitions need it. Until it is settled, a run knows that it
is at least some value, which is all there is to know of a geometric count. So every partial run
carries its true chance, and a count that never shows is never drawn.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeAlias

from flint import fmpq

from cpi.arithmetic import Expression, variables_of
from cpi.distribution import require_computable
from cpi.forms.pattern import tree
from cpi.sample import MAX_TOKENS, Sentence, too_long
from mdl.errors import TooLarge
from mdl.rational import from_flint, to_flint

MAX_WORK = 2_000_000
"""The most partial runs followed for one sentence."""

_Counts: TypeAlias = tuple[int, ...]
"""The value of each count in scope, or ~v if it is only known to be at least v."""
_Way: TypeAlias = tuple[_Counts, fmpq | None, bool]
"""The counts after some draws, their chance if there were any, and whether the repetition ends."""
Runs: TypeAlias = dict[tuple[int, _Counts, tuple[tuple[int, int], ...]], fmpq]
"""The chance of each (position, counts, spans of the kept strings)."""
Draws: TypeAlias = tuple[tree.Draw | None, ...]
"""How each count in scope is drawn. A loop's count is not."""


class PatternProgram:
    """A pattern program's tree. Every run of it ends."""

    mass = Fraction(1)

    def __init__(self, root: tree.Node) -> None:
        self.root = root

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The chance of each sentence."""
        return list(map(Matcher(self.root).probability, sentences))


class Matcher:
    """Exact probabilities under one program."""

    def __init__(self, root: tree.Node) -> None:
        self.root = root
        self._solved: dict[int, dict[tuple[int, _Counts], list[_Way]]] = {}
        self._weights = {
            id(node): [to_flint(weight) for weight in node.weights]
            for node in tree.descendants(root)
            if isinstance(node, tree.Choice)
        }
        self.token_chances = {
            id(node): chances for node in tree.descendants(root) if (chances := _one_token(node))
        }
        self.sentence: Sentence = ()
        self.work = 0

    def probability(self, sentence: Sentence) -> Fraction:
        """The chance that the program emits exactly this sentence."""
        if len(sentence) > MAX_TOKENS:
            raise too_long()
        self.sentence, self.work = sentence, 0
        runs = self.match(self.root, {(0, (), ()): fmpq(1)}, ())
        total = runs.get((len(sentence), (), ()), fmpq(0))
        return from_flint(total)

    def spend(self, work: int) -> None:
        """Count partial runs against `MAX_WORK`."""
        self.work += work
        if self.work > MAX_WORK:
            raise TooLarge(
                f"the program can match the sentence in over {MAX_WORK:,} partial ways",
                "use a shorter sentence or a less ambiguous program",
            )

    def match(self, node: tree.Node, runs: Runs, draws: Draws) -> Runs:
        """The runs after the node. A subclass that overrides this can read other texts."""
        self.spend(len(runs))
        text, after = self.sentence, {}
        if chances := self.token_chances.get(id(node)):
            return {
                (at + 1, counts, kept): chance * chances[text[at]]
                for (at, counts, kept), chance in runs.items()
                if at < len(text) and text[at] in chances
            }
        match node:
            case tree.Word(tokens):
                for (at, counts, kept), chance in runs.items():
                    if text[at : at + len(tokens)] == tokens:
                        after[at + len(tokens), counts, kept] = chance
            case tree.Choice(options, _):
                for option, weight in zip(options, self._weights[id(node)], strict=True):
                    taking = {run: chance * weight for run, chance in runs.items()}
                    for run, chance in self.match(option, taking, draws).items():
                        after[run] = after.get(run, 0) + chance
            case tree.Reuse(slot, _, _):
                for (at, counts, kept), chance in runs.items():
                    start, end = kept[slot]
                    reach = at + end - start
                    if reach <= len(text) and text[at:reach] == node.applied_to(text[start:end]):
                        after[reach, counts, kept] = chance
            case tree.Chain(parts):
                after = runs
                for part in parts:
                    after = after and self.match(part, after, draws)
            case tree.Repeat() | tree.Loop():
                after = self._repeat(node, runs, draws)
            case tree.Draw(_, least, body):
                after = self._with_count(body, runs, (*draws, node), ~least)
            case _:
                after = self.keep(node, runs, draws)
        return after

    def _with_count(self, body: tree.Node, runs: Runs, draws: Draws, value: int) -> Runs:
        inner = {(at, (*counts, value), kept): p for (at, counts, kept), p in runs.items()}
        after: Runs = {}
        for (at, counts, kept), chance in self.match(body, inner, draws).items():
            after[at, counts[:-1], kept] = after.get((at, counts[:-1], kept), 0) + chance
        return after

    def keep(self, node: tree.Keep, runs: Runs, draws: Draws) -> Runs:
        """`match`, for a node that keeps a string for reuse."""
        by_start: dict[int, Runs] = {}
        for run, chance in runs.items():
            by_start.setdefault(run[0], {})[run] = chance
        inner = {
            (at, counts, (*kept, (start, at))): chance
            for start, group in by_start.items()
            for (at, counts, kept), chance in self.match(node.first, group, draws).items()
        }
        after: Runs = {}
        for (at, counts, kept), chance in self.match(node.rest, inner, draws).items():
            after[at, counts, kept[:-1]] = after.get((at, counts, kept[:-1]), 0) + chance
        return after

    def _repeat(self, node: tree.Repeat | tree.Loop, runs: Runs, draws: Draws) -> Runs:
        """Run the body again and again. After each round, let out the runs whose count that is."""
        after: Runs = {}
        rounds, solved = 0, self._solved.setdefault(id(node), {})
        while runs:
            going: Runs = {}
            for (at, counts, kept), chance in runs.items():
                if (ways := solved.get((rounds, counts))) is None:
                    ways = list(self._ways(node.times, rounds, counts, draws))
                    solved[rounds, counts] = ways
                for drawn, p, ends in ways:
                    into, key = after if ends else going, (at, drawn, kept)
                    share = chance if p is None else chance * p
                    into[key] = into[key] + share if key in into else share
            rounds += 1
            if isinstance(node, tree.Loop):
                runs = self._with_count(node.body, going, (*draws, None), rounds)
            else:
                runs = self.match(node.body, going, draws)
        return after

    def _ways(
        self, times: Expression, rounds: int, counts: _Counts, draws: Draws
    ) -> Iterator[_Way]:
        """Draw just enough to tell whether a count that is at least `rounds` is more."""
        self.spend(10)
        names, used = tree.count_names(len(counts)), variables_of(times)
        least = {name: max(value, ~value) for name, value in zip(names, counts, strict=True)}
        ends, chance = tree.count_value(times, least) == rounds, None
        for slot, draw in enumerate(draws if ends else ()):
            if draw and counts[slot] < 0 and names[slot] in used:
                value, stop = ~counts[slot], to_flint(draw.stop)
                require_computable(value * draw.stop.denominator.bit_length())
                # The count rises with each variable, so a higher value means another round.
                higher = (*counts[:slot], ~(value + 1), *counts[slot + 1 :])
                yield higher, (chance or 1) * (1 - stop), False
                counts, chance = (*counts[:slot], value, *counts[slot + 1 :]), (chance or 1) * stop
        yield counts, chance, ends


def _one_token(node: tree.Node) -> dict[str, fmpq]:
    """The chance of each token, if the node is a choice of single tokens. They are common."""
    chances: dict[str, fmpq] = {}
    if isinstance(node, tree.Choice):
        for option, weight in zip(node.options, node.weights, strict=True):
            if not isinstance(option, tree.Word) or len(option.tokens) != 1:
                return {}
            chances[option.tokens[0]] = chances.get(option.tokens[0], 0) + to_flint(weight)
    return chances
