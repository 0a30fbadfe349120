"""Telling English from other languages by its function words."""

import numpy as np

from mdl.corpus.patterns.labels import FUNCTION_WORDS
from mdl.corpus.patterns.vocabulary import Codes
from mdl.corpus.readers.batch import Lexicon, among

_CLOSED_CLASSES = ("adp", "aux", "cconj", "det", "pron")
_WORDS_PER_FUNCTION_WORD = 7
"""At most this in English: a directory of hotels in the OANC has 5, and prose about 2.5. A few
sentences of Dutch, French, German and Spanish gave from 7.5 to 14."""


def is_english(form: Codes, pos: Codes, sentences: int, lexicon: Lexicon) -> bool:
    """English is assumed unless the function words show otherwise."""
    listed = among(form, [lexicon.words.code(word) for word in FUNCTION_WORDS])
    tagged = among(pos, [lexicon.pos.code(tag) for tag in _CLOSED_CLASSES])
    if np.count_nonzero(tagged & ~listed) > 1 + np.count_nonzero(tagged & listed):
        return False
    # Tags may be absent, or an English tagger's. But a toddler's English has few function words.
    words = np.count_nonzero(~among(pos, [*map(lexicon.pos.code, ("punct", "num", "sym"))]))
    running_text = words >= max(100, 5 * sentences)
    return not running_text or bool(_WORDS_PER_FUNCTION_WORD * np.count_nonzero(listed) >= words)
