"""Frame counts: what counting gives and prediction takes."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, StrictInt, model_validator

from mdl.corpus.counting.matching import Compiler, patterns_digest, step_digest
from mdl.corpus.patterns.constructions import FRAMES, Construction, FrameName, Name
from mdl.corpus.patterns.grammars import GrammarSize
from mdl.corpus.patterns.pattern import LAYERS, Layer, Pattern
from mdl.errors import InputError, quoted
from mdl.files.cells import name_key
from mdl.rational import Frozen, Rational

MAX_COUNT = 10**15
"""The greatest count of words or of matches."""
_Count: TypeAlias = Annotated[StrictInt, Field(ge=0, le=MAX_COUNT)]
_UNCHECKED = (
    "some of the counts that were added together do not record their patterns, so nothing "
    "checked that they count the same thing"
)
_BENEFACTIVE_FORMS = (
    ("09a086f9c336eff0a8f43ebb", "243e9c7c741fac6201e093a5"),
    ("e73bbc227852a5e2d4237d5d", "db81aca429d79d1b7919d30d"),
)
"""The digests of that template's double object and for-phrase, in versions 1 and 2."""


class FrameCounts(Frozen):
    """How often each of the four frames occurs.

    >>> FrameCounts(a=0, b=7, c=30, d=10).b
    7
    """

    a: _Count
    b: _Count
    c: _Count
    d: _Count


class Example(Frozen):
    """A sentence that matched a frame, and where it is.

    Each of `spans` gives the start and the end in `sentence` of a word that matched.
    """

    frame: FrameName
    file: str
    line: int
    sentence: str
    spans: tuple[tuple[_Count, _Count], ...] = ()


class ConstructionCounts(Frozen):
    """One construction's counts, in the `words` words that have the annotation it needs.

    `counts` is None, never zeros, where no sentence has that annotation. `missing` says what the
    other sentences lack. `cost_bits` overrides the cost of `grammar`. `patterns` is a digest that
    keeps counts of different definitions from being merged. `verb_count` is every use of the
    construction's verb in those words, or None if it has no verb or that was not counted.
    `unreliable` lists the frames whose matches are mostly wrong, or could not be checked.

    >>> ConstructionCounts(name="shout", counts=None, words=0, missing=["syntax"]).missing
    ('syntax',)
    """

    name: Name
    counts: FrameCounts | None
    words: _Count
    missing: tuple[Layer, ...] = ()
    grammar: GrammarSize | None = None
    cost_bits: Rational | None = None
    patterns: str | None = None
    examples: tuple[Example, ...] = ()
    verb_count: _Count | None = None
    unreliable: tuple[FrameName, ...] = ()

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.cost_bits is not None and not 0 < self.cost_bits <= MAX_COUNT:
            raise InputError("cost_bits is out of range", "give a cost above 0 and up to 10^15")
        return self


def _with_unreliable(entry: ConstructionCounts) -> ConstructionCounts:
    """An entry saved before version 3, with the frames that the patterns of that time got wrong."""
    if not entry.patterns or "unreliable" in entry.model_fields_set:
        return entry
    of_make = name_key(entry.name) == "create" or entry.patterns in _benefactives(entry.name)
    return entry.model_copy(update={"unreliable": ("a", "c") if of_make else ("a",)})


def _benefactives(verb: str) -> Iterator[str]:
    """The digests that the benefactive template gave this verb, with *make* in frames c and d."""
    compiler = Compiler()
    steps = [compiler.add(Pattern.model_construct(lemma=(v,)), {}) for v in (verb, "make")]
    for forms in _BENEFACTIVE_FORMS:
        pairs = ([compiler.digests[step], bytes.fromhex(form)] for step in steps for form in forms)
        yield patterns_digest((step_digest("and", pair) for pair in pairs), LAYERS[:3])


class Counts(Frozen):
    """The counts of some constructions in a corpus of `words` words, with what a user should know.

    `skipped` counts invalid sentences, and `flagged` utterances whose tiers do not align. Counts
    of an earlier version, or of none, become version 3.

    Version 1 has no `verb_count` or `spans`, and neither it nor version 2 says if a grammar was
    `checked`. They keep the cost that they state, unless today's construction is named. Where they
    record their patterns, frame a is unreliable, as is c of the benefactive with *make* alone.

    >>> from mdl.corpus import treebank_counts
    >>> len(treebank_counts().constructions)
    15
    """

    version: Annotated[Literal[1, 2, 3], AfterValidator(lambda _: 3)] = 3
    words: _Count
    constructions: tuple[Annotated[ConstructionCounts, AfterValidator(_with_unreliable)], ...]
    skipped: _Count = 0
    flagged: _Count = 0
    warnings: tuple[str, ...] = ()


def merge_counts(parts: Iterable[Counts]) -> Counts:
    """The counts of several corpora taken as one. Constructions are matched by name.

    >>> from mdl.corpus import treebank_counts
    >>> once = treebank_counts()
    >>> merge_counts([once, once]).words == 2 * once.words
    True
    """
    parts = list(parts)
    merged: dict[str, ConstructionCounts] = {}
    warnings = [warning for part in parts for warning in part.warnings]
    for entry in (entry for part in parts for entry in part.constructions):
        key = name_key(entry.name)
        if key in merged and bool(merged[key].patterns) != bool(entry.patterns):
            warnings.append(_UNCHECKED)
        merged[key] = _sum(merged[key], entry) if key in merged else entry
    return Counts(
        words=sum(part.words for part in parts),
        constructions=tuple(merged.values()),
        skipped=sum(part.skipped for part in parts),
        flagged=sum(part.flagged for part in parts),
        warnings=tuple(dict.fromkeys(warnings)),
    )


def restricted(counts: Counts, constructions: Iterable[Construction]) -> Counts:
    """The counts of these constructions alone, with their grammars."""
    known = {name_key(entry.name): entry for entry in counts.constructions}
    entries = []
    for construction in constructions:
        if (entry := known.get(name_key(construction.name))) is None:
            raise InputError(
                f"the counts have no construction {quoted(construction.name)}",
                "give a corpus to count it in",
            )
        entries.append(entry.model_copy(update={"grammar": construction.growth}))
    return counts.model_copy(update={"constructions": tuple(entries)})


def _best_known(sizes: set[GrammarSize]) -> set[GrammarSize]:
    """A checked size replaces any other, and one known to be unchecked replaces its twin."""
    unchecked = {size for size in sizes if size.checked is False}
    twins = {size.model_copy(update={"checked": None}) for size in unchecked}
    return {size for size in sizes if size.checked} or sizes - twins


def _sum(first: ConstructionCounts, second: ConstructionCounts) -> ConstructionCounts:
    counted = [entry.counts for entry in (first, second) if entry.counts]
    totals = {frame: sum(getattr(counts, frame) for counts in counted) for frame in FRAMES}
    verbs = [entry.verb_count for entry in (first, second) if entry.counts]
    shared = {}
    for key in "patterns", "grammar", "cost_bits":
        values = {getattr(first, key), getattr(second, key)} - {None}
        values = _best_known(values) if key == "grammar" else values
        if len(values) > 1:
            raise InputError(
                f"the counts of {quoted(first.name)} differ in their {key}",
                "count the corpora again under one definition, or use their counts apart",
            )
        shared[key] = next(iter(values), None)
    return ConstructionCounts(
        name=first.name,
        counts=FrameCounts(**totals) if counted else None,
        words=sum(entry.words for entry in (first, second) if entry.counts),
        missing=tuple(layer for layer in LAYERS if layer in first.missing + second.missing),
        examples=first.examples + second.examples,
        # A total from only some of the words would give too low a rate.
        verb_count=sum(filter(None, verbs)) if verbs and None not in verbs else None,
        unreliable=sorted({*first.unreliable, *second.unreliable}),
        **shared,
    )
