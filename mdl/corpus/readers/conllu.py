"""Reading CoNLL-U into a batch.

A past participle has the XPOS `VBN` or `VVN`. Where XPOS is not Penn's, it has `Voice=Pass`, or a
`VerbForm=Part` that is not present or progressive and does not end in *-ing*. A backtick or an
acute accent is an apostrophe, and spaCy's white-space tokens are dropped. Columns of a file's own
are read more slowly, and a comment that changes them after the usual ones is refused.
"""

import re
from collections.abc import Callable

import numpy as np

from mdl.corpus.patterns.labels import CLITICS, CONTRACTIBLE, FUSED_TO
from mdl.corpus.patterns.text_tests import feature_test
from mdl.corpus.patterns.triggers import Triggers
from mdl.corpus.patterns.vocabulary import Codes, Column, Indices, Mask, key_of
from mdl.corpus.readers.batch import Batch, Field, Lexicon, among
from mdl.corpus.readers.chat_words import split_form
from mdl.corpus.readers.conllu_check import repaired
from mdl.corpus.readers.conllu_columns import STANDARD, column_names
from mdl.corpus.readers.conllu_comments import Comments, speakers_of
from mdl.corpus.readers.conllu_rows import ColumnName, Irregular, Rows
from mdl.corpus.readers.language import is_english
from mdl.corpus.readers.lemmas import lemmas_are_copies
from mdl.corpus.readers.speakers import TARGET_CHILD
from mdl.errors import InputError

_TEXT = re.compile(r"#\s*text\s*=(.*)")
_BROKEN_OFF = re.compile(r"trail|interrupt")
_PENN_VERBS = [key_of(tag) for tag in (b"vb", b"vbd", b"vbg", b"vbn", b"vbp", b"vbz")]
_SCHEME_SAMPLE = 500
"""These first words are always kept, so that an unknown scheme shows whatever is counted."""


def read_conllu(
    text: bytes, first_line: int, lexicon: Lexicon, triggers: Triggers, *, ages: bool, feats: bool
) -> Batch:
    """The valid sentences of some UTF-8 text, with the faults of the others.

    Only the words of sentences that hold a trigger are sure to be put in the batch. `ages` and
    `feats` say whether to look for the child's age and for morphological features.
    """
    rows, faults = _valid_rows(text, first_line)
    comments = Comments(rows)
    if any(n not in (None, STANDARD) for n in comments.values("global.columns", column_names)[1]):
        raise InputError(
            "a global.columns comment changes the columns part of the way through",
            "put those sentences in a file of their own",
        )
    forms = rows.column("form")
    form = lexicon.words.encode(forms)
    lemma = lexicon.words.encode(rows.column("lemma"))
    pos = lexicon.pos.encode(rows.column("pos"))
    written = _contractions(rows, form, lexicon)
    form[list(written)] = lexicon.words.codes(written.values())
    _analyse_gimme(form, lemma, pos, lexicon)
    _tag_possessives(rows, form, pos, lexicon)
    spaces = _spaces(rows, forms, pos, lexicon)
    counted = _is_word(rows, pos, lexicon) & ~rows.continues & ~_is_clitic(form, rows, lexicon)
    counted[spaces] = False
    speaker, speakers = speakers_of(comments, ages)
    kind, broken_off = comments.values("type", lambda kind: bool(_BROKEN_OFF.search(kind)))
    lemmatised = _has_lemmas(rows, lemma, pos, lexicon)
    # Patterns that do without lemmas may still list some, which are right for uninflected words.
    lemma = np.where(lemma == lexicon.words.code("_"), form, lemma)
    chosen = triggers.among(form, lemma)
    chosen[:_SCHEME_SAMPLE] = True
    kept, head = _without(spaces, _whole_sentences(chosen, rows), rows)
    rel = lexicon.rel.encode(rows.column("rel", kept))
    roots = np.flatnonzero(rel == lexicon.rel.code("root"))
    head[roots] = roots
    verbs = np.flatnonzero(among(pos, [lexicon.pos.code("verb"), lexicon.pos.code("aux")]))
    copied = lemmas_are_copies(rows, verbs)
    roles = {speaker.role for speaker in speakers} - {None}
    return Batch(
        form=form.take(kept),
        lemma=lemma.take(kept),
        pos=pos.take(kept),
        rel=rel,
        head=head,
        participle=_participles(rows, kept, pos.take(kept) == lexicon.pos.code("verb")),
        sentence=rows.sentence.take(kept),
        words=_per_sentence(counted, rows),
        fragment=np.array(broken_off, bool)[kind],
        layers={
            "lemma": lemmatised & (not copied),
            "pos": _per_sentence(pos != 0, rows) > 0,
            "syntax": _per_sentence(rows.attached, rows) > 0,
            "feats": _has_features(rows, pos, lexicon) if feats else np.zeros(len(kind), bool),
            "english": np.full(len(kind), is_english(form, pos, len(kind), lexicon)),
        },
        speaker=speaker,
        speakers=speakers,
        locate=lambda row: _locate(rows, written, first_line, int(kept[row])),
        texts=lambda name, some: _texts(rows, written, name, kept[some]),
        has_target_child=TARGET_CHILD in roles if roles else None,
        warnings=["lemmas were not used, as they copy the forms; lemmatise the corpus"] * copied,
        skipped=faults,
    )


def _contractions(rows: Rows, form: Codes, lexicon: Lexicon) -> dict[int, str]:
    """The forms as written of words that are spelled in full under a token such as gonna."""
    later = np.flatnonzero(rows.continues)
    full = later[among(form[later], [lexicon.words.code(word) for word in CONTRACTIBLE])]
    written: dict[int, str] = {}
    for words, token in rows.tokens_with(full):
        written.update(zip(words, split_form(token, len(words)) or (), strict=False))
    return written


def _analyse_gimme(form: Codes, lemma: Codes, pos: Codes, lexicon: Lexicon) -> None:
    """Taggers take gimme for a name, whether or not it is split."""
    code = lexicon.words.code
    found = np.flatnonzero(among(form, [code("gim"), code("gimme")]))
    found = found[(lemma[found] != code("_")) & (pos[found] != 0)]
    lemma[found], pos[found] = code("give"), lexicon.pos.code("verb")


def _tag_possessives(rows: Rows, form: Codes, pos: Codes, lexicon: Lexicon) -> None:
    """In "Emma's going away upset him", spaCy's XPOS is right and its UPOS is not."""
    found = np.flatnonzero((form == lexicon.words.code("'s")) & (pos == lexicon.pos.code("aux")))
    possessive = rows.column("xpos", found).keys() == key_of(b"pos")
    pos[found[possessive]] = lexicon.pos.code("part")


def _spaces(rows: Rows, forms: Column, pos: Codes, lexicon: Lexicon) -> Indices:
    """The tokens that spaCy makes of extra white space."""
    tagged = pos == lexicon.pos.code("space")
    # As signed bytes, those beyond ASCII lie below the space too.
    opening = rows.bytes.take(forms.starts).view(np.int8)
    found = np.flatnonzero(tagged | (opening <= ord(" ")) | (opening == ord("_")))
    blank: Mask = tagged[found] | (rows.column("xpos", found).keys() == key_of(b"_sp"))
    blank |= _test(rows, "form", found, lambda form: not form.strip())
    return found[blank]


def _without(dropped: Indices, words: Indices, rows: Rows) -> tuple[Indices, Indices]:
    """Whole sentences less some words, and the place of each one's head among those left."""
    if not len(dropped):
        return words, np.arange(len(words)) + (rows.head.take(words) - words)
    heir = np.arange(len(rows.head))
    heir[dropped] = rows.head[dropped]
    for _ in range(len(dropped).bit_length()):
        heir[dropped] = heir[heir[dropped]]
    words = words[~np.isin(words, dropped)]
    heads = heir[rows.head[words]]
    return words, words.searchsorted(np.where(np.isin(heads, dropped), words, heads))


def _has_lemmas(rows: Rows, lemma: Codes, pos: Codes, lexicon: Lexicon) -> Mask:
    """Some word has one, and every verb. Some treebanks give only those of function words."""
    given = lemma != lexicon.words.code("_")
    verbs = pos == lexicon.pos.code("verb")
    found: Mask = _per_sentence(given, rows) > 0
    found[rows.sentence[verbs & ~given]] = False
    if verbs.any() and not given[verbs].any():
        # The sentences with no verb would be all that is left, and they are no sample.
        found[:] = False
    return found


def _has_features(rows: Rows, pos: Codes, lexicon: Lexicon) -> Mask:
    """A sentence such as "Hello!" has no features to give, so it goes with the others."""
    given = rows.bytes.take(rows.column("feats").starts) != ord("_")
    inflected = among(pos, [0, *map(lexicon.pos.code, ("verb", "aux", "noun", "pron"))])
    exempt = (_per_sentence(inflected, rows) == 0) & given.any()
    found: Mask = (_per_sentence(given, rows) > 0) | exempt
    return found


def _texts(
    rows: Rows, written: dict[int, str], name: Field, words: Indices
) -> tuple[list[str], Indices]:
    texts, which = rows.column(name, words).distinct()
    if name == "form":
        for index in np.flatnonzero(np.isin(words, list(written))):
            which[index] = len(texts)
            texts.append(written[words[index]])
    return texts, which


def _whole_sentences(chosen: Mask, rows: Rows) -> Indices:
    """The words of each sentence that has a chosen one."""
    wanted = np.zeros(len(rows.lengths), bool)
    wanted[rows.sentence.take(np.flatnonzero(chosen))] = True
    return np.flatnonzero(wanted.take(rows.sentence))


def _valid_rows(text: bytes, first_line: int) -> tuple[Rows, list[InputError]]:
    try:
        return Rows(text), []
    except Irregular:
        tidy, faults = repaired(text.decode(), first_line)
        return Rows(tidy.encode()), faults


def _per_sentence(chosen: Mask, rows: Rows) -> Indices:
    # Most words are chosen, so it is quicker to count the rest.
    rest = rows.sentence.take(np.flatnonzero(~chosen))
    return rows.lengths - np.bincount(rest, minlength=len(rows.lengths))


def _participles(rows: Rows, words: Indices, is_verb: Mask) -> Mask:
    """By the Penn tag or, for a verb that has none, by another tag or by its features."""
    verbs = np.flatnonzero(is_verb)
    tags = rows.column("xpos", words[verbs]).keys()
    is_verb[verbs] = (tags == key_of(b"vbn")) | (tags == key_of(b"vvn"))
    others = verbs[~np.isin(tags, _PENN_VERBS)]
    present = _test(rows, "form", words[others], lambda form: form.lower().endswith("ing"))
    is_verb[others] |= _test(rows, "feats", words[others], _is_past_participle) & ~present
    return is_verb


def _is_past_participle(feats: str) -> bool:
    present = feature_test(["tense=pres", "aspect=prog"])(feats)
    return feature_test(["voice=pass"] if present else ["voice=pass", "verbform=part"])(feats)


def _is_word(rows: Rows, pos: Codes, lexicon: Lexicon) -> Mask:
    """Not punctuation: by its tag or, if it has none, by having a letter or a digit."""
    found: Mask = pos != lexicon.pos.code("punct")
    untagged = np.flatnonzero(pos == 0)
    found[untagged] = _test(rows, "form", untagged, lambda form: any(map(str.isalnum, form)))
    return found


def _is_clitic(form: Codes, rows: Rows, lexicon: Lexicon) -> Mask:
    """Written as part of the word before it, though no range row may say so."""
    code = lexicon.words.code
    found = among(form, [code(clitic) for clitic in CLITICS]) & ~rows.continues
    loose = np.flatnonzero(found)
    found[loose] = _test(rows, "misc", loose - 1, lambda misc: "SpaceAfter=No" in misc)
    for host, clitic in FUSED_TO.items():
        found[1:] |= (form[:-1] == code(host)) & (form[1:] == code(clitic))
    found[rows.firsts[rows.lengths > 0]] = False
    return found


def _test(rows: Rows, column: ColumnName, words: Indices, holds: Callable[[str], bool]) -> Mask:
    texts, which = rows.column(column, words).distinct()
    return np.array([holds(text) for text in texts], bool)[which]


def _locate(rows: Rows, written: dict[int, str], first_line: int, row: int) -> tuple[int, str]:
    sentence = int(rows.sentence[row])
    lines = rows.block(sentence)
    text = next((found[1] for found in map(_TEXT.match, lines) if found), "").strip()
    if not text:
        words = rows.firsts[sentence] + np.arange(rows.lengths[sentence])
        forms, which = _texts(rows, written, "form", words)
        text = " ".join(forms[index] for index in which if forms[index].strip())
    return first_line + int(rows.lines[row]), text
