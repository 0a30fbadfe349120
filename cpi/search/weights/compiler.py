"""Numba, for inner loops. Import this module, and those that use it, only when they are to run."""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_double
from inspect import getfile
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import caching, event, serialize

from cpi.search.effort import COMPILING

_Kernel = TypeVar("_Kernel", bound=Callable[..., Any])


class _Timer(event.Listener):  # type: ignore[misc]
    """Keeps `COMPILING`. One compilation may hold others, but no two threads compile at once."""

    _depth = 0

    def on_start(self, _: event.Event) -> None:
        self._depth += 1
        COMPILING.get(c_double()).value = inf

    def on_end(self, _: event.Event) -> None:
        self._depth -= 1
        COMPILING.get(c_double()).value = inf if self._depth else monotonic()


event.register("numba:compile", _Timer())


class _Checksummed(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Damaged machine code would end the process, so it is stored under zlib's checksum."""

    def reduce(self, result: object) -> bytes:
        return zlib.compress(serialize.dumps(super().reduce(result)))

    def rebuild(self, context: object, payload: bytes) -> object:
        return super().rebuild(context, pickle.loads(zlib.decompress(payload)))


class _OptionalCache(caching.FunctionCache):  # type: ignore[misc]
    """A cache only saves time, so any failure of it is a miss. A damaged pickle raises anything."""

    _impl_class = _Checksummed

    def __init__(self, kernel: Callable[..., Any]) -> None:
        super().__init__(kernel)
        files = sorted(Path(getfile(kernel)).parent.glob("[!.]*.py"))
        self._sources = zlib.crc32(b"".join(map(Path.read_bytes, files)))

    def _index_key(self, signature: object, codegen: object) -> object:
        """Numba sees a change only in the kernel's own file, but it may use others beside it."""
        return super()._index_key(signature, codegen), self._sources

    def load_overload(self, signature: object, context: object) -> object:
        with suppress(Exception):
            return super().load_overload(signature, context)
        with suppress(OSError):
            self.flush()  # Otherwise a damaged index would stop the new code from being saved.
        return None

    def save_overload(self, signature: object, result: object) -> None:
        with suppress(Exception):
            super().save_overload(signature, result)


def compiled(kernel: _Kernel, **options: bool) -> _Kernel:
    """The function in machine code, which is kept on disk for later runs where that is allowed.

    It may use the kernels and constants of its own folder. There is no fast-math, so every
    processor rounds alike.
    """
    dispatcher = njit(nogil=True, error_model="numpy", **options)(kernel)
    with suppress(RuntimeError, OSError):  # No cache can be written, or a source cannot be read.
        # This is what `cache=True` does. Numba has no public way to choose the class.
        dispatcher._cache = _OptionalCache(kernel)
    return cast(_Kernel, dispatcher)


def inlined(kernel: _Kernel) -> _Kernel:
    """`compiled`, for an inner kernel that makes no array, and so need not count references."""
    return compiled(kernel, forceinline=True, _nrt=False)
