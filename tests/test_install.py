"""The wheel, installed away from the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support import EXAMPLES, ROOT, example, need


@pytest.mark.thorough
def test_all_commands_run_from_the_wheel(tmp_path):
    def run(*command, code=0, **options):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    # With no index and no dependencies, so that the test needs no network.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", ROOT)
    [wheel], site = (tmp_path / "dist").glob("*.whl"), tmp_path / "site"
    run(sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target", site, wheel)
    env = {**os.environ, "PYTHONPATH": str(site)}
    assert str(site) in run(
        sys.executable, "-c", "import gridhop; print(gridhop.__file__)", env=env
    )
    assert (site / "gridhop" / "py.typed").exists()
    assert (site / "gridhop/programs/languages/c/stdc++.h").exists()

    [script] = [*site.glob("bin/gridhop*"), *site.glob("Scripts/gridhop*")]
    for name in ("flea", "puzzle"):
        assert run(script, "solve", name, EXAMPLES / f"{name}.in", env=env) == example(
            f"{name}.out"
        )
        run(script, "show", name, EXAMPLES / f"{name}.in", "-o", "case.html", env=env)
        run(script, "export", name, f"{name}.zip", env=env)
    assert run(script, "gen", "flea", "--group", "sample", env=env) == example("flea.in")
    assert "AC" in run(
        script, "check", "puzzle", ROOT / "tests/classics/check/programs/puzzle.py", env=env
    )
    programs = [ROOT / "tests/classics/check/programs/flea.py"] * 2
    (tmp_path / "gen.py").write_text("import random\nprint(random.randint(1, 3), 1, 1, 1, 1)")
    assert "3 inputs" in run(script, "stress", *programs, "gen.py", "--seconds", "3", env=env)
    (tmp_path / "format.txt").write_text("N\n\n1 <= N <= 3\n")
    assert run(script, "format", "format.txt", env=env)
    run(script, "gen", "flea", "--group", "sample", "--out", "data", env=env)
    assert "AC" in run(script, "test", programs[0], env=env)
    run(script, "export", "flea", "flea.xml", env=env)
    assert "用法" in run(
        script,
        "--help",
        env={**env, "GRIDHOP_LANG": "zh", "PYTHONIOENCODING": "utf-8"},
        encoding="utf-8",
    )
    assert run(script, "play", "AB/C_", "A", env=env) == "A _\nC B\n"
    assert run(script, "route", "A_/CB", env=env) == "B\n"

    need("g++")
    shutil.copytree(EXAMPLES / "best_run", tmp_path, dirs_exist_ok=True)
    report = run(script, "stress", "mine.cpp", "accepted.cpp", "gen.cpp", "--json", code=1, env=env)
    assert json.loads(report)["findings"][0]["input"] == "2\n-1 0\n"
    assert_it_explains(script, tmp_path, env)


@pytest.mark.thorough
def test_it_installs_from_a_git_url(tmp_path):
    need("git")
    need("g++")
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    site, url = tmp_path / "site", f"git+{ROOT.as_uri()}"
    options = "--no-index", "--no-deps", "--no-build-isolation", "--target", site
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *options, url], check=True)
    [script] = [*site.glob("bin/gridhop*"), *site.glob("Scripts/gridhop*")]
    assert_it_explains(script, tmp_path, {**os.environ, "PYTHONPATH": str(site)})


def assert_it_explains(script, folder, env):
    shutil.copytree(EXAMPLES / "range_sum", folder, dirs_exist_ok=True)
    command = [script, "stress", "mine.cpp", "accepted.py", "statement.md", "-o", "failure.html"]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True)
    assert b"mine.cpp:12" in done.stdout and "prefix[" in (folder / "failure.html").read_text(
        "utf-8"
    )
