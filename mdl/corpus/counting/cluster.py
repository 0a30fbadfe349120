"""A Dask cluster, checked before it is given work. Whatever goes wrong with it is one error."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any

from mdl.errors import InputError, WorkerLost, quoted
from mdl.processes import lost_worker

_CONNECTION_SECONDS = 10


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """A client of a scheduler that has workers, where every process runs this same code."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import CommClosedError, get_address_host_port
    except ImportError:
        raise InputError("a scheduler needs Dask", "install limitlearn's dask extra") from None
    try:
        get_address_host_port(address)
        with ThreadPoolExecutor(1) as thread:  # A notebook's own thread already runs a loop.
            thread.submit(asyncio.run, _greet(address)).result()
        client = Client(address, timeout=_CONNECTION_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"no Dask scheduler answers at {quoted(address)}",
            "start one, and give its address in the form tcp://host:8786",
        ) from None
    # Its private loop would print a traceback for each wait that `awaited` gives up.
    client.loop.asyncio_loop.set_exception_handler(lambda *_: None)
    try:
        with client:
            _require_workers(client)
            _require_this_code(client)
            yield client
    except KilledWorker:
        raise lost_worker() from None
    except (CancelledError, CommClosedError):
        cause = f"the scheduler at {quoted(address)} was lost, or cancelled the work"
        raise WorkerLost(cause, "read its log, and run this again") from None


async def _greet(address: str) -> None:
    """A client would wait for ever on the dashboard's port, and crash on a worker's."""
    from distributed import Security, rpc

    settings = Security().get_connection_args("client")
    async with asyncio.timeout(_CONNECTION_SECONDS), rpc(address, connection_args=settings) as peer:
        if (await peer.identity())["type"] == "Worker":
            raise ValueError("it is a worker")


def awaited(future: Any) -> Any:
    """A task's result. Dask alone would wait for ever on a cluster whose workers have all left."""
    seconds = _CONNECTION_SECONDS
    while future.status != "error":
        with suppress(TimeoutError):
            return future.result(timeout=seconds)
        _require_workers(future.client)
        seconds *= 2  # The wait includes the result's transfer, which begins again.
    return future.result()


def _require_workers(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=3 * _CONNECTION_SECONDS)
    except TimeoutError:
        cause = f"the scheduler at {quoted(client.scheduler.address)} has no workers"
        raise InputError(cause, "start some with `dask worker`") from None


def _require_this_code(client: Any) -> None:
    """Another version could count by other rules, and nobody would notice."""

    def version() -> str | None:
        # A local function is sent whole, so it runs even where this module is missing.
        try:
            root = Path(import_module("mdl.corpus").__path__[0]).parent
        except ImportError:
            return None
        sources = sorted(file.read_text("utf-8") for file in root.rglob("*.py"))
        return sha256("".join(sources).encode()).hexdigest()

    own, found = version(), {"the Dask scheduler": client.run_on_scheduler(version)}
    found |= {f"the Dask worker {name}": its for name, its in client.run(version).items()}
    for place, its in found.items():
        if its != own:
            fault = "has another version of limitlearn" if its else "cannot import limitlearn"
            remedy = "install this version on the scheduler and every worker, and restart them"
            raise InputError(f"{place} {fault}", remedy)
