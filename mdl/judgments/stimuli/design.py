"""The paper's design: a Latin square over roles, presented in randomised blocks."""

import random
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from mdl.errors import InputError
from mdl.files.text import StrPath
from mdl.judgments.labels import ROLES, natural_order
from mdl.judgments.notes import listed
from mdl.judgments.stimuli.checks import role_faults
from mdl.judgments.stimuli.quadruplets import Stimulus, quadruplets, stimuli_by_line
from mdl.judgments.stimuli.words import written_words
from mdl.rational import Frozen, as_natural

MAX_TRIALS = 1_000_000
"""The most trials in the lists of all participants."""


class Trial(Frozen):
    """One sentence in one participant's list. Every number counts from 1."""

    participant: int
    condition: int
    position: int
    block: int
    stimulus: Stimulus


def read_whole_quadruplets(path: StrPath) -> tuple[Stimulus, ...]:
    """`read_stimuli`, but a missing or repeated role is an error that lists its item's lines."""
    stimuli = stimuli_by_line(path)
    for key, group in quadruplets(stimuli.values()).items():
        for _, fault in role_faults(group):
            rows = listed(
                f"line {line} has {s.role}" + ("" if written_words(s.sentence) else " but no words")
                for line, s in stimuli.items()
                if (s.item, s.set) == key
            )
            raise _not_whole(*key, f"{fault} ({rows})").at(path)
    return tuple(stimuli.values())


def _not_whole(item: str, set_name: str, fault: str) -> InputError:
    cause = f"in item {item} set {set_name}, {fault}"
    return InputError(cause, "give one sentence for each of a to d")


def latin_square(stimuli: Iterable[Stimulus]) -> tuple[tuple[Stimulus, ...], ...]:
    """The sentences of the four conditions, each with one role of every quadruplet.

    In each set, the first condition has 1a, 2b, 3c, 4d, 5a and so on. The second starts at 1b.

    >>> from mdl.judgments import builtin_stimuli
    >>> conditions = latin_square(builtin_stimuli())
    >>> [s.item + s.role for s in conditions[0][:5]], [len(c) for c in conditions]
    (['1a', '2b', '3c', '4d', '5a'], [32, 32, 32, 32])
    """
    groups = quadruplets(stimuli)
    if not groups:
        raise InputError("there are no stimuli", "give at least one quadruplet")
    sets: dict[str, list[dict[str, Stimulus]]] = {}
    for item, set_name in sorted(groups, key=lambda key: [*map(natural_order, reversed(key))]):
        group = groups[item, set_name]
        for _, fault in role_faults(group):
            raise _not_whole(item, set_name, fault)
        sets.setdefault(set_name, []).append(
            {s.role: s for s in group if written_words(s.sentence)}
        )
    return tuple(
        tuple(
            quadruplet[ROLES[(place + condition) % len(ROLES)]]
            for members in sets.values()
            for place, quadruplet in enumerate(members)
        )
        for condition in range(len(ROLES))
    )


def build_lists(stimuli: Iterable[Stimulus], participants: int, *, seed: int) -> tuple[Trial, ...]:
    """Every participant's trials in order. Participants take the four conditions in turn.

    The sets come one after another in random order, and each block has one sentence of each
    role. A list depends only on the seed and its number, so recruiting more people changes none.

    >>> from mdl.judgments import builtin_stimuli
    >>> trials = build_lists(builtin_stimuli(), 200, seed=1)
    >>> len(trials), sorted(trial.stimulus.role for trial in trials[:4])
    (6400, ['a', 'b', 'c', 'd'])
    """
    conditions = latin_square(stimuli)
    most = MAX_TRIALS // len(conditions[0])
    if not 1 <= as_natural(participants, "participants") <= most:
        raise InputError(f"participants is {participants}", f"give a number from 1 to {most:,}")
    trials = []
    for number in range(1, participants + 1):
        condition = (number - 1) % len(conditions)
        blocks = _blocks(conditions[condition], random.Random(f"{seed}/{number}"))
        ordered = [(block, s) for block, members in enumerate(blocks, 1) for s in members]
        trials += [
            Trial(participant=number, condition=condition + 1, position=at, block=block, stimulus=s)
            for at, (block, s) in enumerate(ordered, 1)
        ]
    return tuple(trials)


def _blocks(sentences: Sequence[Stimulus], source: random.Random) -> list[list[Stimulus]]:
    piles: dict[str, dict[str, list[Stimulus]]] = {}
    for stimulus in source.sample(sentences, len(sentences)):
        piles.setdefault(stimulus.set, {}).setdefault(stimulus.role, []).append(stimulus)
    blocks = []
    for set_name in source.sample(sorted(piles), len(piles)):
        for dealt in zip_longest(*piles[set_name].values()):
            block = [stimulus for stimulus in dealt if stimulus is not None]
            blocks.append(source.sample(block, len(block)))
    return blocks
