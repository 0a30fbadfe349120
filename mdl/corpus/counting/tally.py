"""Counting one piece of a corpus: the unit of work, here or on any worker."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import reduce
from heapq import nsmallest
from operator import and_, itemgetter
from typing import NamedTuple, TypeAlias

import numpy as np

from mdl.corpus.counting.matching import MatchPlan
from mdl.corpus.counting.word_sets import rows_of, word_set
from mdl.corpus.patterns.pattern import LAYERS, Layer
from mdl.corpus.patterns.vocabulary import Indices, Mask
from mdl.corpus.readers.batch import Batch
from mdl.corpus.readers.chat import read_chat
from mdl.corpus.readers.conllu import read_conllu
from mdl.corpus.readers.conllu_columns import in_standard_columns
from mdl.corpus.readers.pieces import Piece
from mdl.corpus.readers.plain import read_plain
from mdl.corpus.readers.schemes import make_universal
from mdl.corpus.readers.spans import spans_of
from mdl.corpus.readers.speakers import Selection
from mdl.errors import InputError, reading

_FAULTS_KEPT = 3
_WARNINGS_KEPT = 10


class Target(NamedTuple):
    """A step of the plan, counted in the sentences that have these layers."""

    step: int
    layers: tuple[Layer, ...]


_Rank: TypeAlias = tuple[int, int]
"""An example's. Those of lowest rank are kept, so the order of the work does not matter."""


@dataclass(frozen=True)
class Job:
    """What to count in every piece."""

    plan: MatchPlan
    targets: frozenset[Target]
    selection: Selection
    skip_invalid: bool
    examples: int
    seed: int | None
    spacy_model: str


@dataclass
class Faults:
    """How many sentences had a fault, and the first few faults."""

    count: int = 0
    first: list[InputError] = field(default_factory=list)

    def add(self, other: "Faults") -> None:
        """Include the faults of later text."""
        self.count += other.count
        self.first = (self.first + other.first)[:_FAULTS_KEPT]


@dataclass
class Tally:
    """What some pieces hold. Its size grows only with the number of files."""

    words: Counter[frozenset[Layer]] = field(default_factory=Counter)
    """Selected words, by the annotation that their sentences have."""
    unknown: int = 0
    """Words left out because the corpus does not give the role or age to select by."""
    roles: set[str] = field(default_factory=set)
    transcripts: Counter[str] = field(default_factory=Counter)
    """For each file that names its speakers, how many of its pieces have a target child."""
    matches: Counter[Target] = field(default_factory=Counter)
    features_met: set[int] = field(default_factory=set)
    """The steps that test a feature, and found it on some word."""
    examples: dict[Target, list[tuple[_Rank, dict[str, object]]]] = field(default_factory=dict)
    """Each has the fields of an `Example`, but for its frame."""
    skipped: Faults = field(default_factory=Faults)
    flagged: Faults = field(default_factory=Faults)
    warnings: list[str] = field(default_factory=list)
    """The first few things that a user should know of particular files."""

    def add(self, other: "Tally", examples: int) -> None:
        """Include the tally of later text, keeping this many examples of each target."""
        self.words.update(other.words)
        self.unknown += other.unknown
        self.roles |= other.roles
        self.transcripts.update(other.transcripts)
        self.matches.update(other.matches)
        self.features_met |= other.features_met
        for target, found in other.examples.items():
            both = self.examples.get(target, []) + found
            self.examples[target] = nsmallest(examples, both, itemgetter(0))
        self.skipped.add(other.skipped)
        self.flagged.add(other.flagged)
        self.warnings = list(dict.fromkeys(self.warnings + other.warnings))
        if len(self.warnings) > _WARNINGS_KEPT:
            self.warnings[_WARNINGS_KEPT:] = ["there are more warnings about particular files"]


def tally_piece(job: Job, number: int, piece: Piece) -> Tally:
    """Count the piece that has this number in the corpus."""
    with reading(piece.name):
        batch = _read(job, piece)
    if batch.skipped and not job.skip_invalid:
        raise batch.skipped[0].at(piece.name)
    make_universal(batch, job.plan.lexicon)
    tally = Tally(skipped=_faults(batch.skipped, piece), flagged=_faults(batch.flagged, piece))
    tally.warnings = [f"{piece.name}: {warning}" for warning in batch.warnings]
    if batch.has_target_child is not None:
        tally.transcripts[piece.name] = batch.has_target_child
    foreign = batch.words.any() and not batch.layers["english"].any()
    if foreign and any("english" in target.layers for target in job.targets):
        tally.warnings.append(f"{piece.name}: it is not English, so English patterns pass it over")
    selected = _select(batch, job.selection, tally)
    chosen = word_set(selected.take(batch.sentence))
    annotated = {layer: word_set(has.take(batch.sentence)) for layer, has in batch.layers.items()}
    targets = defaultdict(list)
    for target in job.targets:
        targets[target.step].append(target)
    for step, results in job.plan.run(batch):
        matched = results[step]
        tally.features_met.update(filter(results.get, job.plan.feature_steps))
        for target in targets[step]:
            found = reduce(and_, (annotated[layer] for layer in target.layers), matched & chosen)
            tally.matches[target] = found.bit_count()
            for rank, row in _ranked(rows_of(found), job, number) if job.examples else ():
                shown = _shown(batch, row, job.plan.matched_words(step, row, results, batch))
                tally.examples.setdefault(target, []).append((rank, {"file": piece.name, **shown}))
    return tally


def _shown(batch: Batch, row: int, words: set[int]) -> dict[str, object]:
    """The line and the sentence of a row, and where some of its words stand."""
    line, text = batch.locate(row)
    sentence = batch.sentence_of(row)
    forms, which = batch.texts("form", np.array(sentence))
    spans = spans_of(text, [forms[index] for index in which], {w - sentence.start for w in words})
    return {"line": line, "sentence": text, "spans": spans}


def _read(job: Job, piece: Piece) -> Batch:
    lexicon, triggers, feats = job.plan.lexicon, job.plan.triggers, bool(job.plan.feature_steps)
    if piece.format == "conllu":
        # Block by block, since one accent would put a whole piece on the slow path of `encode`.
        data = b"".join(map(str.encode, piece.blocks))
        if piece.headers:
            data = in_standard_columns(data.decode(), piece.line, piece.headers).encode()
        return read_conllu(
            data, piece.line, lexicon, triggers, ages=job.selection.by_age, feats=feats
        )
    text = "".join(piece.blocks)
    if piece.format == "chat":
        return read_chat(text, piece.line, piece.headers, lexicon, job.selection)
    return read_plain(text, piece.line, job.spacy_model, lexicon, triggers, feats=feats)


def _faults(errors: list[InputError], piece: Piece) -> Faults:
    first = [InputError(e.cause, "", piece.name, e.line) for e in errors[:_FAULTS_KEPT]]
    return Faults(len(errors), first)


def _select(batch: Batch, selection: Selection, tally: Tally) -> Mask:
    """Which sentences count. Their words go into the tally."""
    verdicts = [selection.admits(speaker) for speaker in batch.speakers]
    selected: Mask = np.array([verdict is True for verdict in verdicts], bool)[batch.speaker]
    unknown = np.array([verdict is None for verdict in verdicts], bool)[batch.speaker]
    tally.unknown = int(batch.words[unknown].sum())
    tally.roles = {speaker.role for speaker in batch.speakers if speaker.role}
    kinds = sum(batch.layers[layer] << bit for bit, layer in enumerate(LAYERS))
    for kind in np.flatnonzero(np.bincount(kinds)):
        if words := int(batch.words[selected & (kinds == kind)].sum()):
            layers = frozenset(layer for bit, layer in enumerate(LAYERS) if kind >> bit & 1)
            tally.words[layers] = words
    return selected


def _ranked(rows: Indices, job: Job, number: int) -> list[tuple[_Rank, int]]:
    """The first rows or, with a seed, a uniform sample of them."""
    if job.seed is None:
        return [((number, row), row) for row in rows[: job.examples].tolist()]
    generator = np.random.default_rng([job.seed, number, len(rows)])
    draws = generator.integers(1 << 63, size=len(rows))
    return [((int(draws[i]), number), int(rows[i])) for i in draws.argsort()[: job.examples]]
