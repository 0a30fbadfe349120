"""The same counts from one process, several, and a Dask cluster on loopback."""

import multiprocessing
import socket
import subprocess
import sys
from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace

import pytest

from mdl import InputError
from mdl.corpus import count_corpus
from mdl.corpus.counting import cluster, workers


@pytest.fixture
def corpus(gift, chat, write, tmp_path, short_pieces):
    write("a.conllu", gift * 2000)
    chat("*MOT:\twho is it ?\n%mor:\tpro|who cop|be&3S pro|it ?")
    return tmp_path


@pytest.fixture
def eager(monkeypatch):
    """Start workers however brief the count."""
    monkeypatch.setattr(workers, "_SECONDS_TO_START", 0)


@pytest.mark.parametrize(
    ("seconds", "jobs", "shared"),
    [(2, None, False), (30, None, True), (30, 1, False), (2, 2, True), (0.3, 2, False)],
)
def test_workers_start_only_if_the_count_is_long(seconds, jobs, shared, corpus, monkeypatch):
    pools, clock = [], count(step=seconds / 35)  # The corpus has about 35 pieces.
    monkeypatch.setattr(workers, "time", SimpleNamespace(process_time=lambda: next(clock)))
    monkeypatch.setattr(workers, "available_cores", lambda: 2)
    monkeypatch.setattr(workers, "_in_a_pool", lambda *arguments: pools.append(arguments) or ())
    count_corpus(corpus, jobs=jobs)
    assert bool(pools) == shared


def test_a_killed_worker_is_one_error(corpus, eager):
    others = set(multiprocessing.active_children())

    def kill_the_workers(share, words):
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()

    with pytest.raises(InputError, match="a worker process was killed"):
        count_corpus(corpus, jobs=2, progress=kill_the_workers)


_WAITS_WITH_WORKERS = """
import multiprocessing, sys
from mdl.corpus import count_corpus
from mdl.corpus.counting import workers
from mdl.corpus.readers import pieces

def wait(share, words):
    if multiprocessing.active_children():
        print("working", flush=True)
        sys.stdin.read()

workers._SECONDS_TO_START = pieces.PIECE_CHARACTERS["conllu"] = 0
count_corpus(sys.argv[1], jobs=2, progress=wait)
"""


def test_workers_end_when_their_parent_is_terminated(corpus):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", _WAITS_WITH_WORKERS, corpus], **pipes) as parent:
        assert parent.stdout.readline() == b"working\n"
        parent.terminate()
        # The workers hold the pipe too, so it closes only when the last has ended.
        assert parent.communicate(timeout=60)[0] == b""


def test_processes_agree_with_one_and_report_faults(corpus, write, gift, eager):
    alone = count_corpus(corpus, examples=3, seed=7)
    assert alone.words == 8003
    assert count_corpus(corpus, examples=3, seed=7, jobs=2) == alone
    assert count_corpus(corpus, examples=3, seed=8) != alone
    write("z.conllu", gift + "1\tshort\n")
    with pytest.raises(InputError, match=r"z\.conllu, line 7"):
        count_corpus(corpus, jobs=2)


def test_dask_agrees_even_when_a_worker_is_lost(corpus):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as local:
        doomed = [local.workers[0].process.process]
        shares = []

        def kill_a_worker_midway(share, words):
            shares.append(share)
            if len(shares) == 8:
                local.sync(doomed[0].kill)

        address = local.scheduler_address
        counts = count_corpus(corpus, examples=3, scheduler=address, progress=kill_a_worker_midway)
        assert doomed[0].exitcode not in (None, 0)
    assert counts == count_corpus(corpus, examples=3)
    assert len(shares) > 20
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_an_address_that_is_not_one_is_named(corpus):
    pytest.importorskip("distributed")
    with pytest.raises(InputError, match="no Dask scheduler answers at 'nonsense"):
        count_corpus(corpus, scheduler="nonsense://x")


def test_a_port_that_is_open_but_silent_is_given_up(corpus, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("mdl.corpus.counting.cluster._CONNECTION_SECONDS", 1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(InputError, match="no Dask scheduler answers"):
            count_corpus(corpus, scheduler=address)


def test_a_workers_address_is_no_scheduler(corpus):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with distributed.LocalCluster(n_workers=1, processes=False, **local) as cluster:
        (worker,) = cluster.scheduler.workers
        with pytest.raises(InputError, match="no Dask scheduler answers"):
            count_corpus(corpus, scheduler=worker)


_ELSEWHERE = """
import asyncio, sys
from distributed import Scheduler, Worker

async def serve():
    options = {"host": "127.0.0.1", "dashboard_address": None}
    async with Scheduler(**options) if len(sys.argv) < 2 else Worker(sys.argv[1], **options) as it:
        print(it.address, flush=True)
        await it.finished()

asyncio.run(serve())
"""


@contextmanager
def dask_process(folder, *scheduler):
    """A scheduler, or a worker for one, that looks for `mdl` in this folder first."""
    command = [sys.executable, "-c", _ELSEWHERE, *scheduler]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, text=True, **streams) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("odd", "file", "message"),
    [
        ("scheduler", "mdl.py", "the Dask scheduler cannot import limitlearn; install"),
        ("worker", "mdl.py", "cannot import limitlearn; install"),
        ("worker", "mdl/corpus/__init__.py", "has another version of limitlearn; install"),
    ],
)
def test_a_cluster_without_this_code_is_one_message(odd, file, message, corpus, tmp_path_factory):
    pytest.importorskip("distributed")
    folder = tmp_path_factory.mktemp("elsewhere")
    (folder / file).parent.mkdir(parents=True, exist_ok=True)
    (folder / file).touch()
    if "/" in file:
        (folder / "mdl/__init__.py").touch()
    places = {"scheduler": None, "worker": None, odd: folder}
    with (
        dask_process(places["scheduler"]) as (_, address),
        dask_process(places["worker"], address),
    ):
        command = [sys.executable, "-m", "limitlearn", "count", corpus, "--scheduler", address]
        result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1), result.stderr
    assert result.stderr.startswith(f"Error: the Dask {odd} ")
    assert message in result.stderr


@pytest.mark.parametrize(("lost", "message"), [(0, "was lost"), (1, "has no workers")])
def test_a_cluster_that_goes_away_is_one_error(lost, message, corpus, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_CONNECTION_SECONDS", 2)
    with (
        dask_process(None) as (scheduler, address),
        dask_process(None, address) as (worker, _),
        pytest.raises(InputError, match=message),
    ):
        count_corpus(
            corpus, scheduler=address, progress=lambda *_: (scheduler, worker)[lost].kill()
        )
