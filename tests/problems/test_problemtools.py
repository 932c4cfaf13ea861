"""On generated packages, the ICPC's marks are those of problemtools' own judge."""

import json
import re
import subprocess
from random import Random

import pytest
from support import gridhop, need, write_files

pytestmark = pytest.mark.thorough
PROGRAMS = 3


def settings(rng, is_root):
    mode = rng.choice(["sum", "min", "max", "avg"])
    flags = [mode, "ignore_sample"] if is_root and rng.random() < 0.5 else [mode]
    flags.append(rng.choice(["always_accept"] if is_root else ["", "accept_if_any_accepted"]))
    some = [
        f"on_reject: {rng.choice(['break', 'continue'])}",
        f"accept_score: {rng.choice([1, 7, 12.5])}",
        f"reject_score: {rng.choice([0, 0, 0.5])}",
    ]
    return "\n".join([f"grader_flags: {' '.join(flags)}", *rng.sample(some, rng.randint(0, 3))])


def package(rng):
    folders = ["sample", *rng.sample(["secret/a", "secret/b", "secret/b/c", "secret/d"], 3)]
    files = {
        "problem.yaml": "name: A\ntype: scoring",
        "data/testdata.yaml": settings(rng, True),
        "data/secret/testdata.yaml": settings(rng, False),
    }
    inputs = []
    for folder in folders:
        if folder == "sample" or rng.random() < 0.7:
            files[f"data/{folder}/testdata.yaml"] = settings(rng, False)
        for name in rng.sample(["1", "10", "2", "z"], 2):
            inputs.append(len(inputs))
            files |= {f"data/{folder}/{name}.{end}": f"{inputs[-1]}\n" for end in ("in", "ans")}
    for number in range(PROGRAMS):
        wrong = rng.sample(inputs, number + 1)
        program = f"n = int(input())\nprint(-1 if n in {wrong} else n)\n"
        files[f"submissions/accepted/s{number}.py"] = "#!/usr/bin/env python3\n" + program
    return files


@pytest.mark.parametrize("seed", range(8))
def test_scores_agree(seed, tmp_path):
    home = tmp_path / "task"
    write_files(home, package(Random(seed)))
    command = [need("verifyproblem"), home, "-p", "submissions", "-t", "5"]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    theirs = dict(re.findall(r"(s\d\.py).*?AC \(([\d.]+)\)", said))
    assert len(theirs) == PROGRAMS, said
    done = gridhop("test", home / "submissions", "--input", home, "--json")
    for row in map(json.loads, done.out.splitlines()):
        shown = theirs[row["file"][-5:]]
        digits = len(shown.partition(".")[2])
        assert abs(row["score"] - float(shown)) <= 0.5 / 10**digits + 0.005
