"""Counting constructions in a corpus."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache, partial
from typing import Any, TypeAlias

from mdl.corpus.counting.corpus import Corpus
from mdl.corpus.counting.count_files import read_counts
from mdl.corpus.counting.counts import (
    ConstructionCounts,
    Counts,
    FrameCounts,
    merge_counts,
    restricted,
)
from mdl.corpus.counting.matching import Compiler, patterns_digest
from mdl.corpus.counting.shipped import shipped_counts
from mdl.corpus.counting.tally import Faults, Job, Tally, Target, tally_piece
from mdl.corpus.counting.workers import results_of
from mdl.corpus.patterns.construction_files import distinct, load_constructions, unreliable_frames
from mdl.corpus.patterns.constructions import FRAMES, Construction
from mdl.corpus.patterns.pattern import LAYERS, Layer, Pattern
from mdl.corpus.readers.plain import DEFAULT_MODEL
from mdl.corpus.readers.sources import Format
from mdl.corpus.readers.speakers import Selection
from mdl.errors import InputError, quoted
from mdl.files.cells import name_key
from mdl.files.text import StrPath
from mdl.rational import as_natural

_Targets: TypeAlias = dict[str, Target]
"""What is counted for one construction: each frame, and under "verb" every use of its verb."""

_RESPELLED = (
    "{} was not counted: its q is above its max_q, so the corpus seems to spell both forms alike"
)


def count_corpus(
    corpus: StrPath | Iterable[StrPath],
    constructions: Iterable[Construction] | None = None,
    *,
    selection: Selection | None = None,
    format: Format | None = None,
    encoding: str | None = None,
    skip_invalid: bool = False,
    examples: int = 0,
    seed: int | None = None,
    spacy_model: str = DEFAULT_MODEL,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Callable[[float, int], None] | None = None,
) -> Counts:
    r"""Count the frames of `constructions`, by default the paper's, in files, folders or archives.

    `examples` sentences are kept for each frame: the first ones or, with a `seed`, a random
    sample. `jobs` processes share the work, or with None one for each core; a script that asks for
    several needs a ``__main__`` guard. `progress` is told the share read and the words counted.
    Files that are not in UTF-8 need their `encoding`.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     chat = "*MOT:\twho is it ?\n%mor:\tpro:int|who cop|be&3S pro:per|it ?\n"
    ...     _ = pathlib.Path(folder, "door.cha").write_text(chat)
    ...     count_corpus(folder, load_constructions(["who is"])).constructions[0].counts
    FrameCounts(a=0, b=1, c=0, d=0)
    """
    wanted = load_constructions() if constructions is None else distinct(constructions)
    compiler, targets = _compiled_default() if constructions is None else _compiled(wanted)
    counted = frozenset(target for own in targets for target in own.values())
    job = Job(
        compiler.plan(target.step for target in counted),
        counted,
        selection or Selection(),
        skip_invalid,
        as_natural(examples, "examples"),
        None if seed is None else as_natural(seed, "seed"),
        spacy_model,
    )
    reader = Corpus(corpus, format, encoding)
    total, work = Tally(), partial(tally_piece, job)
    results = results_of(work, reader.pieces(format), lambda: reader.share_read, jobs, scheduler)
    with closing(results):
        for tally in results:
            total.add(tally, examples)
            if progress:
                progress(reader.share_read, total.words.total())
    _require_the_language(wanted, total)
    entries = [_entry(*pair, compiler, total) for pair in zip(wanted, targets, strict=True)]
    respelled = [entry.name for entry in entries if not (entry.counts or entry.missing)]
    return Counts(
        words=total.words.total(),
        constructions=tuple(entries),
        skipped=total.skipped.count,
        flagged=total.flagged.count,
        warnings=(*reader.warnings(), *_warnings(total, job), *map(_RESPELLED.format, respelled)),
    )


def gather_counts(
    corpus: Sequence[StrPath] = (),
    saved: Sequence[StrPath] = (),
    constructions: Sequence[Construction] | None = None,
    *,
    selection: Selection | None = None,
    shipped: str | None = None,
    **options: Any,
) -> Counts:
    """A corpus's counts added to those in `saved` files or, with neither, the shipped counts.

    `shipped` names a part of those to add, as `shipped_counts` takes it. Only `constructions` are
    kept, if they are given. The `options` are those of `count_corpus`.

    >>> len(gather_counts(constructions=load_constructions(["is", "that"])).constructions)
    2
    """
    if not corpus and selection not in (None, Selection()):
        raise InputError("saved counts cannot be filtered by speaker or age", "give a corpus")
    parts = [_read_for(path, constructions or ()) for path in saved]
    if shipped or not (corpus or saved):
        parts.append(shipped_counts(shipped or "all"))
        for entry in _of_other_patterns(parts[-1], constructions or ()):
            cause = f"the shipped counts of {quoted(entry.name)} are of other patterns"
            raise InputError(cause, "give a corpus to count yours in, and no --shipped")
    if corpus:
        parts.append(count_corpus(corpus, constructions, selection=selection, **options))
    counts = merge_counts(parts)
    return counts if constructions is None else restricted(counts, constructions)


def _read_for(path: StrPath, wanted: Iterable[Construction]) -> Counts:
    """Saved counts, to be priced by the grammars of the wanted constructions."""
    counts = read_counts(path)
    warnings = list(counts.warnings)
    for entry in _of_other_patterns(counts, wanted):
        cause = f"the counts of {quoted(entry.name)} are of other patterns than those given"
        warnings.append(f"{path}: {cause}; count again unless they stand for the same frames")
    return counts.model_copy(update={"warnings": tuple(warnings)})


def _of_other_patterns(
    counts: Counts, wanted: Iterable[Construction]
) -> Iterator[ConstructionCounts]:
    """A template names a construction after its verb, so a name alone may mean other frames."""
    known = {name_key(entry.name): entry for entry in counts.constructions if entry.patterns}
    compiler = Compiler()
    for one in wanted:
        entry = known.get(name_key(one.name))
        if entry and entry.patterns != _patterns(targets_of(one, compiler), compiler):
            yield entry


def _compiled(constructions: Sequence[Construction]) -> tuple[Compiler, list[_Targets]]:
    compiler = Compiler()
    return compiler, [targets_of(construction, compiler) for construction in constructions]


@cache
def _compiled_default() -> tuple[Compiler, list[_Targets]]:
    return _compiled(load_constructions())


def targets_of(construction: Construction, compiler: Compiler) -> _Targets:
    """A sentence must have what the construction `needs`, or else all that its frames test."""
    steps = [compiler.add(frame.match, construction.terms) for frame in construction.frames]
    tested = {layer for step in steps for layer in compiler.layers[step]}
    needed = {*(construction.needs or tested), *["english"] * construction.english}
    targets = dict(zip(FRAMES, (Target(step, _in_order(needed)) for step in steps), strict=True))
    if construction.verb:
        step = compiler.add(Pattern(lemma=(construction.verb,), pos=("verb",)), {})
        targets["verb"] = Target(step, _in_order(needed | compiler.layers[step]))
    return targets


def _in_order(layers: Container[str]) -> tuple[Layer, ...]:
    return tuple(layer for layer in LAYERS if layer in layers)


def _patterns(targets: _Targets, compiler: Compiler) -> str:
    return patterns_digest((compiler.digests[targets[f].step] for f in FRAMES), targets["a"].layers)


def _entry(
    construction: Construction, targets: _Targets, compiler: Compiler, tally: Tally
) -> ConstructionCounts:
    needed, verb = targets["a"].layers, targets.get("verb")
    words = _words_with(needed, tally)
    missing = tuple(layer for layer in needed if any(layer not in has for has in tally.words))
    counts = FrameCounts(**{frame: tally.matches[targets[frame]] for frame in FRAMES})
    verb_is_known = verb and words and _words_with(verb.layers, tally) == words
    entry = ConstructionCounts(
        name=construction.name,
        counts=None if missing and not words else counts,
        words=words,
        missing=missing,
        grammar=construction.growth,
        patterns=_patterns(targets, compiler),
        verb_count=tally.matches[verb] if verb and verb_is_known else None,
        unreliable=unreliable_frames(construction),
        examples=[
            {"frame": frame, **example}
            for frame in FRAMES
            for _, example in tally.examples.get(targets[frame], [])
        ],
    )
    # A q that is higher than real speech would give, in at least 100 matches, is no evidence.
    both = counts.c + counts.d
    if construction.max_q and both >= 100 and counts.c > construction.max_q * both:
        return entry.model_copy(update={"counts": None, "words": 0, "missing": ()})
    return entry


def _require_the_language(wanted: Sequence[Construction], tally: Tally) -> None:
    """Refuse a corpus with no English, if it is English that the patterns or verbs are for."""
    found = tally.matches.total()
    for_english = all(one.english or (one.verb and not found) for one in wanted)
    if wanted and for_english and tally.words and not _words_with(["english"], tally):
        raise InputError(
            "the corpus is not in English, and the patterns name no word of its language",
            "use a --template with its own --verbs and --like, and with its --preposition and "
            "--case where the template has them",
        )


def _words_with(needed: Iterable[Layer], tally: Tally) -> int:
    return sum(count for layers, count in tally.words.items() if layers.issuperset(needed))


def _warnings(tally: Tally, job: Job) -> Iterator[str]:
    selection = job.selection
    yield from _listed(tally.skipped, "invalid sentences were skipped")
    yield from _listed(
        tally.flagged,
        "utterances have tiers that do not align, and those tiers were not used",
    )
    yield from tally.warnings
    unmet = [step for step in job.plan.feature_steps if step not in tally.features_met]
    for step in unmet if _words_with(["feats"], tally) else ():
        feature = " or ".join(job.plan.steps[step].values)
        yield f"no sentence that could match has the feature {feature}; check its spelling"
    if tally.unknown:
        yield f"{tally.unknown:,} words were left out, as their speaker or child's age is not given"
    childless = sorted(name for name, pieces in tally.transcripts.items() if not pieces)
    if childless and not selection.speakers:
        yield (
            f"nobody was left out of the transcripts that have no target child ({len(childless):,}"
            f", such as {childless[0]}); choose whose speech counts with --speakers"
        )
    roles = ", ".join(sorted(tally.roles)) or "none"
    if absent := sorted(set(selection.speakers) - tally.roles - {"all"}):
        yield f"no speaker has the role {', '.join(absent)}; the corpus's roles are: {roles}"
    if not tally.words:
        only_child = tally.roles and not selection.speakers and not selection.by_age
        hint = "; the target child's own speech needs --speakers all" if only_child else ""
        yield f"no words were counted{hint}"


def _listed(faults: Faults, what: str) -> Iterator[str]:
    if faults.count:
        more = "; and more" if faults.count > len(faults.first) else ""
        yield f"{faults.count:,} {what}: {'; '.join(map(str, faults.first))}{more}"
