"""An option that is given is used, or is named as not used."""

import pytest
from support import gridhop, write_files

FILES = {
    "right.py": "print(input())",
    "wrong.py": "print(0)",
    "broken.py": "print(",
    "tests/1.in": "1\n",
    "tests/1.ans": "1\n",
}


def run(folder, line):
    write_files(folder, FILES)
    return gridhop(*line.split(), cwd=folder)


@pytest.mark.parametrize(
    ("line", "options", "why"),
    [
        ("test right.py --seconds 1 --seed 1 --args 1", "--seconds, --seed, --args", "generator"),
        ("stress right.py right.py --input tests --seed 2", "--seed", "generator"),
        ("test right.py --save kept --explain", "--save, --explain", "nothing failed"),
        ("test broken.py -o a.html", "-o", "does not compile"),
        ("test right.py --reference right.py", "--reference", "has its answer"),
        ("test right.py wrong.py --save kept", "--save", "no new test"),
    ],
)
def test_it_is_named(line, options, why, tmp_path):
    [said] = (one for one in run(tmp_path, line).err.splitlines() if "not used" in one)
    assert said.startswith(f"{options}: ") and why in said
    assert not (tmp_path / "kept").exists()


def test_a_failing_test_is_saved(tmp_path):
    assert run(tmp_path, "test wrong.py --save kept").returncode == 1
    saved = {path.name: path.read_text() for path in (tmp_path / "kept").iterdir()}
    assert saved == {"wa.in": "1\n", "wa.out": "1\n"}


def test_help_has_the_usual_options_first_and_the_classics_apart(tmp_path):
    text = run(tmp_path, "stress --help").out.partition("options:")[2]
    assert text.index("--explain") < text.index("comparing outputs:") < text.index("--checker ")
    general, classics = run(tmp_path, "--help").out.split("commands for the flea and the puzzle:")
    assert "\n  trace " in general and "\n  solve " in classics
