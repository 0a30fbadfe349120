import multiprocessing
import os
import signal
import sys
import threading
import time
from ctypes import c_double
from fractions import Fraction
from itertools import cycle, repeat
from math import inf, nan
from types import SimpleNamespace

import pytest

from cpi import Distribution, Geometric, Program, Sample, Table
from cpi.search import identify, jobs
from cpi.search.registry import Entry
from cpi.search.weights.compiler import compiled
from mdl.errors import InputError, TooLarge

COPIES = Program(text="n ~ geometric(1/3) from 1; x=('a' [1/2] | 'b' [1/2])^n x")
SAMPLE = Sample(COPIES.draws(300, seed=0))


def course(result):
    return result.steps, result.runner_up, [(lead.model, lead.steps) for lead in result.leads]


def only(monkeypatch, proposer):
    for module in "engine", "identification":
        monkeypatch.setattr(f"cpi.search.{module}.PROPOSERS", [Entry("table", proposer)])


@pytest.mark.parametrize("method", sorted({jobs.START_METHOD, "spawn"}))
def test_the_number_of_jobs_does_not_change_a_search(monkeypatch, method):
    monkeypatch.setattr(jobs, "START_METHOD", method)
    settings = {"steps": 1200, "thorough": True, "families": ["ngram", "program", "grammar"]}
    children = set()
    result = identify(
        SAMPLE,
        jobs=3,
        on_progress=lambda _: children.update(multiprocessing.active_children()),
        **settings,
    )
    assert course(result) == course(identify(SAMPLE, **settings))
    assert result.model == COPIES
    assert children
    assert not any(child.is_alive() for child in children)


def reports_what_it_sees(search):
    seen = 0
    for number in range(400):
        seen += search.best is not None and search.best.stop.denominator
        yield Geometric(stop=f"1/{2 + number + seen % 3}")
        yield 10.0 if number % 50 else 350.0


def test_a_proposer_sees_the_same_leaders_in_any_process(monkeypatch):
    only(monkeypatch, reports_what_it_sees)
    sample = Sample({"100": 10**6, "700": 10**6})
    one, two = (identify(sample, steps=5000, thorough=True, jobs=n) for n in (1, 2))
    assert course(one) == course(two)
    assert len(one.leads) > 50


def fails(search):
    yield from [50.0] * 10
    raise TooLarge("far too much", "ask for less")


def dies(search):
    yield from [50.0] * 10
    os.kill(os.getpid(), signal.SIGTERM)


def hangs(search):
    yield COPIES
    yield from [50.0] * 10
    signal.pause()


@pytest.mark.parametrize(("proposer", "message"), [(fails, "far too much"), (dies, "was killed")])
def test_a_failure_in_another_process_is_reported(monkeypatch, proposer, message):
    only(monkeypatch, proposer)
    with pytest.raises(InputError, match=message):
        identify(SAMPLE, jobs=2)
    assert not multiprocessing.active_children()


def test_the_time_limit_holds_while_a_turn_is_awaited(monkeypatch):
    only(monkeypatch, hangs)
    compiled_afresh()  # That was before the search.
    result = identify(SAMPLE, seconds=1, jobs=2, thorough=True)
    assert (result.model, result.stopped) == (COPIES, "seconds")


def compiled_afresh():
    return compiled(eval("lambda: 1"))()  # It has no file, and so no cache.


def compiles_for_longer_than_the_limit(search):
    import numba

    def stub():
        """Only its overload runs."""

    @numba.extending.overload(stub)
    def typed_slowly():
        time.sleep(compiled_afresh() + 1)  # One compilation ends within another.
        return lambda: None

    yield Table(entries=dict.fromkeys(SAMPLE, Fraction(1, len(SAMPLE))))
    yield from [50.0] * 10
    numba.njit(lambda: stub())()
    yield from [50.0] * 10
    yield COPIES
    yield from repeat(50.0)


@pytest.mark.parametrize("count", [1, 2])
def test_compiling_does_not_count_against_the_time_limit(monkeypatch, count):
    only(monkeypatch, compiles_for_longer_than_the_limit)
    result = identify(SAMPLE, seconds=2, jobs=count, thorough=True, families=["table"])
    assert (result.model, result.stopped) == (COPIES, "seconds")


def test_compilations_that_overlap_are_left_off_the_clock_only_once(monkeypatch):
    monkeypatch.setattr(jobs, "monotonic", iter([100, 101, 105, 112, 120]).__next__)
    pool, seconds = jobs.Jobs(3), []
    for ends in (0, 0), (inf, inf), (109, 111), (109, 111):
        pool.compiling[1:] = map(c_double, ends)
        seconds.append(pool.seconds_compiling())
    assert seconds == [0, 4, 10, 10]


@pytest.mark.parametrize("count", [0, -1, 1.5, True, None])
def test_there_must_be_a_job(count):
    with pytest.raises(InputError, match=f"jobs is {count}; give a whole number, 1 or more"):
        identify(SAMPLE, jobs=count)


def brief_course(count):
    return course(identify(SAMPLE, steps=300, thorough=True, families=["program"], jobs=count))


def test_any_number_of_jobs_will_do():
    assert brief_course(10**10) == brief_course(1)


def test_a_worker_of_a_pool_may_ask_for_jobs():
    with multiprocessing.get_context(jobs.START_METHOD).Pool(1) as pool:
        assert pool.apply(brief_course, [2]) == brief_course(1)


def loads_the_compiler(search):
    """A fork that kept another thread's locks would wait here for ever."""
    yield COPIES
    yield from [50.0] * 10
    import numba

    assert numba.njit(lambda: 7)() == 7
    yield from [50.0] * 10


def imports_a_slow_module(search):
    yield COPIES
    yield from [50.0] * 10
    import slow_module

    yield from [slow_module.STEPS] * 10


def search_beside(background, begun, release):
    """A search in which the other thread is busy when a process is first due, and ends later."""
    thread = threading.Thread(target=background)
    thread.start()
    begun.wait()
    children = set()

    def watch(progress):
        children.update(multiprocessing.active_children())
        if progress.steps > 250:
            release.set()
            thread.join()

    result = identify(SAMPLE, jobs=2, seconds=120, thorough=True, steps=900, on_progress=watch)
    assert (result.model, result.stopped, len(children)) == (COPIES, "steps", 1)


def test_no_fork_while_another_thread_compiles(monkeypatch):
    import numba

    only(monkeypatch, loads_the_compiler)
    begun, release = threading.Event(), threading.Event()

    def stub():
        """Only its overload runs."""

    @numba.extending.overload(stub)
    def typed_slowly():
        begun.set()
        release.wait()
        return lambda: None

    search_beside(numba.njit(lambda: stub()), begun, release)


def test_no_fork_while_another_thread_imports(monkeypatch, tmp_path):
    only(monkeypatch, imports_a_slow_module)
    events = SimpleNamespace(begun=threading.Event(), release=threading.Event())
    monkeypatch.setitem(sys.modules, "slow_events", events)
    monkeypatch.syspath_prepend(tmp_path)
    text = "import slow_events as e; e.begun.set(); e.release.wait(); STEPS = 50.0"
    (tmp_path / "slow_module.py").write_text(text)
    search_beside(lambda: __import__("slow_module"), events.begun, events.release)
    del sys.modules["slow_module"]


def test_a_fork_is_undone_if_another_thread_began_to_load_meanwhile(monkeypatch):
    expected = brief_course(1)
    monkeypatch.setattr(jobs, "_another_thread_is_loading", cycle([False, True]).__next__)
    assert brief_course(2) == expected
    assert not multiprocessing.active_children()


def test_the_search_goes_on_alone_where_no_process_can_start(monkeypatch):
    def refuse(_):
        raise BlockingIOError

    monkeypatch.setattr(multiprocessing.process.BaseProcess, "start", refuse)
    assert brief_course(2) == brief_course(1)


class Own(Distribution):
    def probability(self, sentence):
        return 0


@pytest.mark.parametrize("item", ["a", Own(), None, -1, nan])
def test_a_proposer_that_yields_no_model_is_told_what_to_do(item):
    with pytest.raises(InputError, match="which has no code; yield models of the built-in"):
        identify(SAMPLE, proposers=[lambda _: iter([item])], steps=100)
