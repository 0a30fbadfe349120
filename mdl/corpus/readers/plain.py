"""Parsing plain text with spaCy into CoNLL-U, which is then read like any treebank.

A line of 40 characters or more runs on if it does not end in `.`, `?` or `!`, or ends in a title
such as *Mr.* Curly apostrophes are straightened. A saved sentence has `# sent_id`, `# text` and the
`# source_line` on which it begins. Its words have lemmas, UPOS, XPOS, FEATS, `SpaceAfter=No` and
spaCy's own relations, and a contraction is a multiword token.
"""

import hashlib
import re
import threading
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from mdl.corpus.patterns.triggers import Triggers
from mdl.corpus.readers.batch import Batch, Lexicon
from mdl.corpus.readers.conllu import read_conllu
from mdl.errors import InputError, quoted

DEFAULT_MODEL = "en_core_web_sm"
_ENDS_A_SENTENCE = re.compile(r"""(?<!\bMr|\bDr|\bSt)(?<!\bMrs)[.?!]["'”)\]]*$""")
_PASSAGE = re.compile(r"\S.{0,5000}(?:[.?!](?=\s)|$)|\S.{0,5000}(?=\s)|\S{1,5000}", re.DOTALL)
_APOSTROPHE = re.compile(r"’|(?<=[^\W\d_])`(?=[^\W\d_])")
_FUSED = {
    ("wan", "na"): ("want", "to"),
    ("gim", "me"): ("give", "me"),
    ("lem", "me"): ("let", "me"),
}
"""Words that spaCy leaves whole and then often takes for nouns, with what their halves mean."""

_HOST_LEMMAS = {(host, meant[0]): meant[0] for (host, _), meant in _FUSED.items()}
_PASSAGES_AT_ONCE = 16
_ONE_THREAD_AT_A_TIME = threading.Lock()


class ParsedSentence(NamedTuple):
    """The line where a sentence begins, and its CoNLL-U from ``# text`` to the blank line."""

    line: int
    conllu: str


def parse_text(text: str, first_line: int, model: str) -> list[ParsedSentence]:
    """The sentences that spaCy finds in some text."""
    parser = _parser(model)
    passages = list(_passages(_APOSTROPHE.sub("'", unicodedata.normalize("NFC", text)), first_line))
    flat = (" ".join(passage.split()) for _, passage in passages)
    documents = parser.pipe(flat, batch_size=_PASSAGES_AT_ONCE)
    sentences: list[ParsedSentence] = []
    # The zone frees each new word's strings, which would otherwise pile up for ever.
    with _ONE_THREAD_AT_A_TIME, parser.memory_zone():
        for (line, passage), document in zip(passages, documents, strict=True):
            sentences.extend(_sentences(document, passage, line))
    return sentences


def read_plain(
    text: str, first_line: int, model: str, lexicon: Lexicon, triggers: Triggers, *, feats: bool
) -> Batch:
    """The batch that the saved parse of some text would give, but with the text's own lines."""
    sentences = parse_text(text, first_line, model)
    conllu = "".join(sentence.conllu for sentence in sentences)
    batch = read_conllu(conllu.encode(), 0, lexicon, triggers, ages=False, feats=feats)
    ends = list(accumulate(sentence.conllu.count("\n") for sentence in sentences))

    def locate(row: int) -> tuple[int, str]:
        line, sentence = batch.locate(row)
        return sentences[bisect_right(ends, line)].line, sentence

    return replace(batch, locate=locate)


def model_identity(model: str) -> str:
    """A model's name and version, spaCy's version, and a digest of the model's files."""
    parser = _parser(model)
    from spacy.about import __version__

    digest = hashlib.sha256()
    for path in sorted(parser.path.rglob("*")) if parser.path else ():
        if path.is_file():
            with path.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
    name = "{lang}_{name} {version}".format_map(parser.meta)
    return f"{name}, spaCy {__version__}, files {digest.hexdigest()[:12]}"


@lru_cache(maxsize=1)
def _parser(model: str) -> Any:
    try:
        import spacy
    except ImportError:
        raise InputError(
            "plain text needs spaCy to parse it",
            "install limitlearn's spacy extra, or give CoNLL-U or CHAT files",
        ) from None
    try:
        parser = spacy.load(model, exclude=["ner"])
    except (OSError, AttributeError):
        raise InputError(
            f"spaCy has no model {quoted(model)}",
            f"install one with `python -m spacy download {DEFAULT_MODEL}`",
        ) from None
    for (host, clitic), (verb, follower) in _FUSED.items():
        for written in host, host.title():
            halves = [{"ORTH": written, "NORM": verb}, {"ORTH": clitic, "NORM": follower}]
            parser.tokenizer.add_special_case(written + clitic, halves)
    return parser


def _passages(text: str, first_line: int) -> Iterator[tuple[int, str]]:
    """Stretches to parse, with their lines. A line runs on if it looks wrapped."""
    lines = [line.strip() for line in text.split("\n")]
    start = 0
    for end, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        wrapped = len(line) >= 40 and following and not _ENDS_A_SENTENCE.search(line)
        if not wrapped:
            joined = "\n".join(lines[start:end])
            for part in _PASSAGE.finditer(joined):
                yield first_line + start + joined.count("\n", 0, part.start()), part[0]
            start = end


def _sentences(document: Any, passage: str, line: int) -> Iterator[ParsedSentence]:
    line_of_word = [n for n, text in enumerate(passage.split("\n"), line) for _ in text.split()]
    flat = document.text
    for span in document.sents if document.has_annotation("SENT_START") else [document[:]]:
        rows = (row for words in _written_words(span) for row in _rows(words, span.start - 1))
        conllu = "\n".join([f"# text = {span.text}", *rows, "\n"])
        yield ParsedSentence(line_of_word[flat.count(" ", 0, span.start_char)], conllu)


def _written_words(span: Any) -> list[list[Any]]:
    """The tokens, with those of one written word together, as in don't, gonna or cannot."""
    groups: list[list[Any]] = []
    joined = False
    for word in span:
        is_word = any(map(str.isalnum, word.text))
        if joined and (is_word or word.tag_ == "POS"):
            groups[-1].append(word)
        else:
            groups.append([word])
        joined = is_word and not word.whitespace_
    return groups


def _rows(words: list[Any], offset: int) -> Iterator[str]:
    """The rows of one written word. A token's ID is its place in the document less `offset`."""
    last = words[-1]
    misc = "_" if last.whitespace_ or last.i + 1 == len(last.doc) else "SpaceAfter=No"
    if len(words) > 1:
        form = "".join(word.text for word in words)
        yield "\t".join([f"{words[0].i - offset}-{last.i - offset}", form, *"_" * 7, misc])
        misc = "_"
    for word in words:
        lemma = _HOST_LEMMAS.get((word.lower_, word.norm_), word.lemma_)
        pos = word.pos_.replace("SPACE", "X")
        features = "|".join(sorted(word.morph, key=str.lower))
        fields = (str(word.i - offset), word.text, lemma, pos, word.tag_, features)
        yield "\t".join(field or "_" for field in (*fields, *_attachment(word, offset), "_", misc))


def _attachment(word: Any, offset: int) -> tuple[str, str]:
    if not word.dep_:
        return "", ""
    return ("0", "root") if word.head.i == word.i else (str(word.head.i - offset), word.dep_)
