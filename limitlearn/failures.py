"""Every failure as one message and an exit status. None exits with 0 or 1, which are verdicts."""

import errno
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import click
from click.exceptions import Exit

_TRACEBACK = "LIMITLEARN_TRACEBACK"
_CLOSED_PIPE = 141
"""What a shell reports for a program that SIGPIPE ends."""
_WRITE_ERRORS = errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF


class _BadInput(click.ClickException):
    exit_code = 2


class Crash(click.ClickException):
    """The work broke off, and the input may not be to blame."""

    exit_code = 3


class _Interrupted(click.ClickException):
    exit_code = 130


@contextmanager
def reported() -> Iterator[None]:
    """Turn whatever the block raises into an exception that click shows and exits on."""
    try:
        yield
    except (click.ClickException, Exit, SystemExit):
        raise
    except BrokenPipeError:
        raise Exit(_CLOSED_PIPE) from None
    except BaseException as error:
        failure = _explained(error)
        if os.environ.get(_TRACEBACK) and not isinstance(failure, _BadInput):
            traceback.print_exc()
        raise failure from None


def _explained(error: BaseException) -> click.ClickException:
    if isinstance(error, KeyboardInterrupt):
        return _Interrupted("interrupted before the work was done")
    if isinstance(error, MemoryError):
        # Its frames hold the memory that the message needs.
        traceback.clear_frames(error.__traceback__)
        return Crash("out of memory; use a smaller input, fewer --jobs or a larger machine")
    if isinstance(error, OSError) and (error.filename or error.errno in _WRITE_ERRORS):
        return _BadInput(f"{error.filename or 'cannot write the output'}: {error.strerror}")
    if isinstance(error, ValueError):
        from pydantic import ValidationError

        from mdl.errors import InputError, WorkerLost

        if isinstance(error, ValidationError):
            error = InputError.from_validation(error)
        if isinstance(error, InputError):
            return (Crash if isinstance(error, WorkerLost) else _BadInput)(str(error))
    cause = ": ".join([type(error).__name__, *str(error).splitlines()[:1]])
    return Crash(
        f"limitlearn crashed ({cause}), so this run decides nothing; "
        f"to see where, run it again with {_TRACEBACK}=1 in the environment"
    )
