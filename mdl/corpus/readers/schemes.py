"""Redrawing trees of other dependency schemes as Universal Dependencies."""

from collections import Counter

import numpy as np

from mdl.corpus.patterns.labels import BE, FOREIGN_RELATIONS, PREDICATES
from mdl.corpus.patterns.pattern import Layer
from mdl.corpus.patterns.vocabulary import Indices, Mask
from mdl.corpus.readers.batch import Batch, Field, Lexicon, among
from mdl.errors import quoted

MAX_UNKNOWN_SHARE = 0.05
"""With more unknown labels than this, a scheme is taken to be unknown. A few stray labels
should not cost a corpus its trees, and about a third of the labels of SUD are unknown."""


def make_universal(batch: Batch, lexicon: Lexicon) -> None:
    """Rename relations and let content words head their phrases. Valid UD stays as it is."""
    rel, pos = lexicon.rel.code, lexicon.pos.code
    _check_scheme(batch, lexicon)
    original = batch.rel
    renamed = lexicon.rel.codes(FOREIGN_RELATIONS.get(name, name) for name in lexicon.rel.words)
    batch.rel = renamed.take(original)
    batch.pos[batch.pos == pos("conj")] = pos("cconj")
    batch.rel[(batch.rel == rel("aux")) & (batch.pos == pos("part"))] = rel("mark")
    _lower_prepositions(batch, lexicon, original == rel("pobj"))
    _lower_copulas(batch, lexicon, among(original, [rel(name) for name in PREDICATES]))
    _demote_prepositional_objects(batch, lexicon)
    _separate_objects(batch, lexicon)


def _demote_prepositional_objects(batch: Batch, lexicon: Lexicon) -> None:
    """Some treebanks call "about flights" an object. In English no object has a preposition."""
    rel = lexicon.rel.code
    is_preposition = among(batch.pos, [lexicon.pos.code("adp"), lexicon.pos.code("sconj")])
    is_preposition &= batch.form != lexicon.words.code("'s")
    nouns = batch.head[is_preposition & (batch.rel == rel("case"))]
    nouns = nouns[batch.layers["english"][batch.sentence[nouns]]]
    batch.rel[nouns[among(batch.rel[nouns], [rel("obj"), rel("iobj")])]] = rel("obl")


def _check_scheme(batch: Batch, lexicon: Lexicon) -> None:
    """Warn of unknown labels. If they are many, patterns would find nothing, or the wrong thing."""
    attached = (batch.head != batch.rows) & batch.layers["syntax"].take(batch.sentence)
    _check_labels(batch, "rel", attached, "syntax", "trees", "relations")
    _check_labels(batch, "pos", np.ones_like(attached), "pos", "parts of speech", "tags")
    vague = attached & among(batch.rel, [0, lexicon.rel.code("dep")])
    if batch.layers["syntax"].any() and 2 * np.count_nonzero(vague) > np.count_nonzero(attached):
        batch.layers["syntax"][:] = False
        batch.warnings.append("trees were not used, as most of their relations are '_' or 'dep'")


def _check_labels(
    batch: Batch, field: Field, examined: Mask, layer: Layer, what: str, labels: str
) -> None:
    rows = np.flatnonzero(examined & (getattr(batch, field) == 0))
    if not len(rows):
        return
    names, which = batch.texts(field, rows)
    unknown = Counter(names[index] for index in which if names[index] not in ("", "_"))
    listed = ", ".join(quoted(name) for name, _ in unknown.most_common(3))
    if unknown.total() > MAX_UNKNOWN_SHARE * examined.sum():
        batch.layers[layer][:] = False
        batch.warnings.append(
            f"{what} were not used, as their scheme is unknown, with {labels} such as {listed}"
            "; convert them to Universal Dependencies"
        )
    elif unknown:
        batch.warnings.append(f"a few {labels} are unknown and match no pattern: {listed}")


def _lower_prepositions(batch: Batch, lexicon: Lexicon, is_object: Mask) -> None:
    if not is_object.any():
        return
    rel, pos = lexicon.rel.code, lexicon.pos.code
    is_preposition = among(batch.pos, [pos("adp"), pos("part"), pos("sconj")])
    objects = _promote(batch, is_object & is_preposition[batch.head], rel("case"))
    plain = objects[~among(batch.rel[objects], [rel("root"), rel("obl:agent")])]
    nominal = among(batch.pos[batch.head[plain]], [pos("noun"), pos("propn"), pos("pron")])
    batch.rel[plain] = np.where(nominal, rel("nmod"), rel("obl"))


def _lower_copulas(batch: Batch, lexicon: Lexicon, is_predicate: Mask) -> None:
    if is_predicate.any():
        is_be = batch.lemma == lexicon.words.code("be")
        by_form = among(batch.form, [lexicon.words.code(form) for form in BE])
        is_be |= by_form & ~batch.layers["lemma"].take(batch.sentence)
        _promote(batch, is_predicate & is_be[batch.head], lexicon.rel.code("cop"))


def _promote(batch: Batch, chosen: Mask, relation: int) -> Indices:
    """Put a chosen word in the place of its head, which then hangs from it by `relation`."""
    rows = np.flatnonzero(chosen & ~chosen[batch.head])
    lowered, first = np.unique(batch.head[rows], return_index=True)
    raised = rows[first]
    heir = batch.rows.copy()
    heir[lowered] = raised
    heads = heir[batch.head]
    heads[raised] = heads[lowered]
    heads[lowered] = raised
    batch.head = heads
    batch.rel[raised] = batch.rel[lowered]
    batch.rel[lowered] = relation
    return raised


def _separate_objects(batch: Batch, lexicon: Lexicon) -> None:
    """Of a verb's two objects, the first that follows it is the indirect one."""
    objects = np.flatnonzero(batch.rel == lexicon.rel.code("obj"))
    verbs = batch.head[objects]
    candidates = objects[(np.bincount(verbs)[verbs] > 1) & (objects > verbs)]
    _, first = np.unique(batch.head[candidates], return_index=True)
    batch.rel[candidates[first]] = lexicon.rel.code("iobj")
