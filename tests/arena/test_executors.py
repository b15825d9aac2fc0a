import os
from itertools import count, islice

import pytest

from tablezoo_training.arena.run.executors import TASKS_AHEAD, executor


def test_results_come_in_order_and_tasks_are_taken_lazily():
    tasks = count()
    results = executor(3, threads=True).map(lambda: lambda task: task * task, tasks)
    assert list(islice(results, 50)) == [task * task for task in range(50)]
    results.close()
    assert next(tasks) <= 50 + 3 * TASKS_AHEAD


def test_a_task_is_run_again_if_its_process_dies_and_errors_come_back(tmp_path):
    def work(task):
        if task == 2 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)
        if task == 5:
            raise ValueError("no fives")
        return task, os.getpid()

    results = executor(2).map(lambda: work, range(6))
    tasks, processes = zip(*islice(results, 5), strict=True)
    assert tasks == (0, 1, 2, 3, 4) and os.getpid() not in processes
    assert (tmp_path / "died").exists()
    with pytest.raises(ValueError, match="no fives"):
        next(results)
