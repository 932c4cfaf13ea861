"""`stress` on real programs for problems of many shapes."""

import json
import subprocess

import pytest
from stress.problems import MISTAKES, NEED_SIZE, programs
from stress.validators import VALIDATORS
from support import gridhop, need, thorough_but

# What memory outside an array holds is a matter of chance.
OTHER_VERDICTS = {
    "best_run/short_array": ("RE", "WA"),
    "equal_pairs/quadratic": ("TLE",),
    "least_multiple/subtracts": ("TLE",),
    "whole_root/never_meets": ("TLE",),
}
QUICK = ["islands/never_goes_up"]


@pytest.mark.parametrize("mistake", thorough_but(MISTAKES, QUICK))
def test_the_shrunk_input_is_small_valid_and_fails(mistake, tmp_path):
    compiler, paths = need("g++"), programs(mistake, tmp_path)
    done = gridhop("stress", *paths, "--json", "--seconds", 60, "--time-limit", 1)
    assert done.returncode == 1, done.err
    [finding] = json.loads(done.out)["findings"]
    assert VALIDATORS[mistake.split("/")[0]](finding["input"])
    assert len(finding["input"]) <= 100 or mistake in NEED_SIZE

    def run(path):
        subprocess.run([compiler, "-O2", "-w", path, "-o", tmp_path / "a.exe"], check=True)
        return subprocess.run(
            [tmp_path / "a.exe"], input=finding["input"], capture_output=True, text=True, timeout=60
        )

    assert run(paths[1]).stdout == finding["expected"]
    if mistake in OTHER_VERDICTS:
        assert finding["verdict"] in OTHER_VERDICTS[mistake]
    else:
        assert (finding["verdict"], finding["actual"]) == ("WA", run(paths[0]).stdout)
        assert finding["actual"] != finding["expected"]
