"""Small integer codes for the strings that patterns mention, looked up a column at a time."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Mask: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]
Codes: TypeAlias = NDArray[np.signedinteger[Any]]

KEY_BYTES = 8
PADDING = 32
STRAIGHTEN = str.maketrans(dict.fromkeys("’‘´ʼ`", "'"))
_KEEP_BYTES = np.array([(1 << 8 * size) - 1 for size in range(KEY_BYTES + 1)], np.uint64)
_KEEP_WINDOW = (np.tri(PADDING + 1, PADDING, -1, np.uint8) * np.uint8(255)).view(np.uint64)
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
_BEYOND_ASCII = np.uint64(0x8080808080808080)
_SLOT_BITS = 16
_UNDECIDED = -1


def spelling(text: str) -> str:
    """A word without differences of case or of apostrophe."""
    lower = text.lower()
    return lower.replace("`", "'") if lower.isascii() else lower.translate(STRAIGHTEN)


def key_of(text: bytes) -> int:
    """The first eight bytes as one number."""
    return int.from_bytes(text[:KEY_BYTES], "little")


@dataclass(frozen=True, slots=True)
class Column:
    """Stretches of a buffer. At least `PADDING` bytes follow the start of each."""

    data: bytes
    starts: Indices
    ends: Indices

    def keys(self) -> NDArray[np.uint64]:
        """`key_of` each stretch, with ASCII in lower case and backticks as apostrophes."""
        windows = np.ndarray(len(self.data) - KEY_BYTES + 1, "<u8", self.data, strides=(1,))
        keys: NDArray[np.uint64] = windows[self.starts]
        keys &= _KEEP_BYTES.take(self.ends - self.starts, mode="clip")
        letters = keys.view(np.uint8)
        letters |= (letters - np.uint8(ord("A")) < 26).view(np.uint8) * np.uint8(32)
        letters[letters == ord("`")] = ord("'")
        return keys

    def distinct(self, rows: Indices | slice = slice(None)) -> tuple[list[str], Indices]:
        """The texts at these rows with nearly all repeats removed, and which one each row has."""
        starts, ends = self.starts[rows], self.ends[rows]
        windows = np.ndarray(len(self.data) - PADDING + 1, f"V{PADDING}", self.data, strides=(1,))
        parts = windows[starts].view(np.uint64).reshape(-1, PADDING // KEY_BYTES)
        parts &= _KEEP_WINDOW.take(ends - starts, axis=0, mode="clip")
        slots = _slots_of(reduce(lambda mixed, part: mixed * _GOLDEN_RATIO + part, parts.T))
        own, occupant = np.arange(len(starts)), np.empty(1 << _SLOT_BITS, np.intp)
        occupant[slots] = own
        # A row stands for another of its slot only if they are the same to the last byte.
        twin = occupant[slots]
        same = reduce(np.logical_and, (parts == parts.take(twin, axis=0)).T)
        twin = np.where(same & (ends - starts < PADDING), twin, own)
        kept = twin == own
        spans = zip(starts[kept].tolist(), ends[kept].tolist(), strict=True)
        return [self.data[start:end].decode() for start, end in spans], (kept.cumsum() - 1)[twin]


class Vocabulary:
    """Numbers its words from 1. Any other string is 0.

    An unlisted string such as ``obl:foo`` has the code of ``obl``, if that is among `subtyped`.
    """

    def __init__(self, words: Iterable[str], *, subtyped: Collection[str] = ()) -> None:
        self.words = ("", *sorted(set(words) - {""}))
        self._codes = {word: code for code, word in enumerate(self.words)}
        self._subtyped = frozenset(subtyped)
        self._slots: Codes = np.zeros(1 << _SLOT_BITS, np.min_scalar_type(-len(self.words)))
        self._keys = np.array([key_of(word.encode()) for word in self.words], np.uint64)
        # The table settles short ASCII words with a slot to themselves, and `code` the rest.
        for code, slot in enumerate(_slots_of(self._keys)[1:], 1):
            simple = len(self.words[code].encode()) < KEY_BYTES and not self._slots[slot]
            self._slots[slot] = code if simple else _UNDECIDED

    def code(self, text: str) -> int:
        """The code of one string."""
        word = spelling(text)
        if word not in self._codes and (main := word.partition(":")[0]) in self._subtyped:
            word = main
        return self._codes.get(word, 0)

    def codes(self, texts: Iterable[str]) -> Codes:
        """The code of each string."""
        listed = list(texts)
        known = {text: self.code(text) for text in set(listed)}
        return np.fromiter(map(known.__getitem__, listed), self._slots.dtype, len(listed))

    def encode(self, column: Column) -> Codes:
        """The code of each stretch of UTF-8, with no Python step for most of them."""
        keys = column.keys()
        codes = self._slots.take(_slots_of(keys))
        undecided = (codes == _UNDECIDED) | (keys & _BEYOND_ASCII != 0)
        codes *= self._keys.take(codes) == keys
        if self._subtyped:
            undecided |= (codes == 0) & (keys != ord("_"))
        if len(rows := np.flatnonzero(undecided)):
            texts, which = column.distinct(rows)
            codes[rows] = self.codes(texts)[which]
        return codes


def _slots_of(keys: NDArray[np.uint64]) -> NDArray[np.int64]:
    mixed = keys * _GOLDEN_RATIO
    mixed >>= np.uint64(64 - _SLOT_BITS)
    return mixed.view(np.int64)
