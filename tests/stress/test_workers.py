"""A search with workers reports what one without them does."""

import json

import pytest
from support import gridhop, write_files

from gridhop.system.copies import CAN_COPY

pytestmark = pytest.mark.skipif(not CAN_COPY, reason="only Linux has workers")

# The failure is rare enough to come long after the workers have started.
FILES = {
    "a.py": "n = int(input())\nprint(n + (n % 499 == 321))",
    "b.py": "print(input())",
    "f.txt": "N\n\n1 <= N <= 10^9\n",
}
NONE = "from gridhop.stress import budgets\nbudgets.WORKERS_AFTER = 10**9\n"
# Each worker leaves a file, and ends of a sudden once it has had so many tasks.
WATCHED = """import itertools, os
from gridhop.stress.search import InputSearch
passes, tasks = InputSearch._passes, itertools.count()
def watched(*arguments):
    open(os.path.join(os.path.dirname(__file__), "has-worked"), "w").close()
    return passes(*arguments) if next(tasks) < {tasks} else os._exit(1)
InputSearch._passes = watched
"""


def report(folder, start_up):
    write_files(folder, {**FILES, "site/sitecustomize.py": start_up})
    env = {"PYTHONPATH": str(folder / "site")}
    done = gridhop("stress", *FILES, "--seconds", "60", "--json", cwd=folder, env=env)
    return json.loads(done.out)


@pytest.mark.thorough
@pytest.mark.parametrize("tasks", [10**9, 20])
def test_the_same_seed_gives_the_same_report_even_if_workers_are_lost(tasks, tmp_path):
    alone = report(tmp_path, NONE)
    assert alone["verdict"] == "WA" and alone["inputs"] > 200
    assert report(tmp_path, WATCHED.format(tasks=tasks)) == alone
    assert (tmp_path / "site/has-worked").exists()
