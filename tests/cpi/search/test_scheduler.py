"""The one rule for sharing effort."""

from itertools import chain, islice, repeat
from math import inf

from hypothesis import given
from hypothesis import strategies as st

from cpi import Geometric
from cpi.search.scheduler import TURN, Pause, Task, interleaved, scheduled

MODEL = Geometric(stop="1/2")


def order(count, **tasks):
    """The names of the tasks that give the first items."""
    names = {task: name for name, task in tasks.items()}
    return "".join(names[task] for task, _ in islice(scheduled(list(names)), count))


@given(st.lists(st.tuples(st.integers(1, 9), st.integers(1, 80)), min_size=1, max_size=5))
def test_no_task_is_ever_more_than_a_turn_ahead_of_its_share(terms):
    tasks = [Task(repeat(float(size)), share) for share, size in terms]
    for _ in islice(scheduled(tasks), 300):
        least = min(task.spent / task.share for task in tasks)
        for task, (share, size) in zip(tasks, terms, strict=True):
            assert task.spent < least * share + TURN + size


def test_turns_come_in_proportion_to_the_shares():
    assert order(8, a=Task(repeat(TURN), 1), b=Task(repeat(TURN), 4)) == "abbbbabb"


def test_the_first_in_the_list_wins_a_tie():
    a, b, c = (Task(repeat(TURN), 1) for _ in range(3))
    assert order(6, b=b, c=c, a=a) == "bcabca"


def test_a_turn_lasts_until_its_steps_are_spent_and_models_are_free():
    a = Task(iter([MODEL, 2.0, MODEL, 2.0, 2.0]), 1, turn=3)
    assert order(6, a=a, b=Task(repeat(4.0), 1, turn=3)) == "aaaaba"
    assert a.spent == 6


def test_a_pause_gives_its_steps_to_the_others_and_is_not_passed_on():
    a = Task(chain([Pause(6 * TURN)], repeat(TURN)), 2)
    assert order(4, a=a, b=Task(repeat(TURN), 1)) == "bbba"
    assert a.spent == TURN


def test_a_task_that_only_pauses_holds_up_no_other():
    assert order(50, a=Task(repeat(Pause()), 100), b=Task(repeat(TURN), 1)) == "b" * 50


def test_an_empty_pause_ends_a_turn_only_if_another_is_further_behind():
    a = Task(iter([Pause(0), 1.0, Pause(0), 1.0]), 1)
    assert order(3, a=a, b=Task(repeat(TURN), 1)) == "aba"


def test_only_a_pause_ends_an_infinite_turn_and_then_the_others_catch_up():
    a = Task(chain([TURN] * 3, [Pause(0)], repeat(TURN)), 1, turn=inf)
    assert order(10, a=a, b=Task(repeat(TURN), 1)) == "aaabbbaaaa"


def test_a_task_that_is_over_leaves_the_list_and_the_last_ends_the_work():
    tasks = [Task(iter(work), 1) for work in ([], [TURN], [1.0, Pause()], [TURN, MODEL, 2.0])]
    assert [item for _, item in scheduled(tasks)] == [TURN, 1.0, TURN, MODEL, 2.0]
    assert tasks == []


def test_two_tasks_may_share_one_piece_of_work():
    work = iter([TURN] * 3)
    assert order(9, a=Task(work, 1), b=Task(work, 1)) == "aba"


def test_a_task_that_joins_meanwhile_and_work_done_for_one_are_counted():
    first, late = Task(repeat(TURN), 1), Task(repeat(TURN), 1)
    items = scheduled(tasks := [first])
    next(items)
    first.charge(TURN)
    tasks.append(late)
    assert [task for task, _ in islice(items, 3)] == [late, late, first]


def test_interleaving_gives_the_items_alone():
    tasks = [Task(iter([100.0, 101.0]), 1), Task(iter([60.0, 61.0, MODEL]), 2)]
    assert list(interleaved(tasks)) == [100.0, 60.0, 61.0, MODEL, 101.0]
    assert list(interleaved([])) == []
