"""`gridhop format`, and `gridhop stress` with a format in the generator's place."""

import json

import pytest
from support import gridhop, write_files

FORMAT = "输入格式\nN\nA_1 … A_N\n数据范围\n1 ≤ N ≤ 2×10^5\n1 ≤ A_i ≤ 10^9\n"
RIGHT = "input()\nprint(max(map(int, input().split())))\n"
WRONG = "input()\nprint(max(map(int, input().split()[:2])))\n"
STRESS = "stress", "mine.py", "right.py", "format.txt"


@pytest.fixture
def run(tmp_path):
    def run(*args, **others):
        files = {"format.txt": FORMAT, "mine.py": WRONG, "right.py": RIGHT}
        write_files(tmp_path, files | {k.replace("_", "."): v for k, v in others.items()})
        return gridhop(*args, cwd=tmp_path)

    return run


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_format_is_explained_however_it_was_saved(run, encoding):
    done = run("format", "format.txt", format_txt=FORMAT.replace("\n", "\r\n").encode(encoding))
    assert done.returncode == 0 and "A_i" in done.out and "Example 3" in done.out


def test_a_matrix_is_counted_by_its_rows(run):
    layout = "H W\nA_{1,1} ... A_{1,W}\n...\nA_{H,1} ... A_{H,W}\n"
    done = run("format", "format.txt", format_txt=layout + "1 <= H, W, A_{i,j} <= 9\n")
    assert "there are W for each i" in done.out


def test_a_failure_before_any_comparison_has_no_count(run):
    done = run(*STRESS, mine_py="1 / 0", right_py="assert False")
    assert done.returncode == 1 and "RE: Runtime error. The seed was 1." in done.out


@pytest.mark.thorough
def test_inputs_are_validated(run):
    assert run("format", "format.txt", "--input", "a.in", a_in="1\n5\n").returncode == 0
    done = run("format", "format.txt", "--input", ".", b_in="2\n5 0\n")
    assert done.returncode == 1 and "1 of 2 inputs" in done.out
    assert "b.in:2" in done.err and "1 ≤ A_i ≤ 10^9" in " ".join(done.err.split())


@pytest.mark.parametrize("command", [("format", "format.txt"), STRESS])
def test_a_line_that_is_not_understood_stops_the_run(run, command):
    done = run(*command, format_txt=FORMAT + "A_i is prime\n")
    assert done.returncode == 2 and "format.txt:7" in done.err and not done.out


def test_stress_finds_and_shrinks(run):
    done = run(*STRESS, "--json")
    assert (done.returncode, json.loads(done.out)["findings"][0]["input"]) == (1, "3\n1 1 2\n")


@pytest.mark.thorough
def test_a_full_size_failing_input_is_shrunk(run):
    values = [5 + number % 1000 for number in range(200_000)]
    values[123_456] = 987_654_321
    wrong = "input()\nprint(max(a for a in [0, *map(int, input().split())] if a != 987654321))"
    text = f"200000\n{' '.join(map(str, values))}\n"
    done = run(*STRESS, "--input", "big.in", "--json", mine_py=wrong, big_in=text)
    assert json.loads(done.out)["findings"][0]["input"] == "1\n987654321\n"


def test_an_invalid_input_blames_no_program(run):
    done = run(*STRESS, "--input", "a.in", a_in="3\n1 0 9\n")
    assert done.returncode == 2 and "a.in:2" in done.err and not done.out


@pytest.mark.thorough
def test_a_tree_whose_size_is_fixed_and_large_loads(tmp_path):
    tree = "N\nu_1 v_1\n...\nu_{N-1} v_{N-1}\nN = 200000\n1 <= u_i, v_i <= N\nThe graph is a tree"
    (tmp_path / "tree.txt").write_text(tree)
    (tmp_path / "a.in").write_text("2\n1 2\n")
    assert gridhop("format", "tree.txt", "--input", "a.in", cwd=tmp_path).returncode == 1


@pytest.mark.parametrize("source", ["format.txt", "gen.py"])
@pytest.mark.thorough
def test_only_what_the_validator_passes_is_tried_and_shrunk_to(source, tmp_path):
    files = {
        "format.txt": "P\n2 <= P <= 1000\n",
        "gen.py": "import random\nprint(random.randint(2, 1000))",
        "prime.py": "p = int(input())\nexit(42 if all(p % k for k in range(2, p)) else 43)",
        "mine.py": "assert int(input()) < 20",
    }
    write_files(tmp_path, files)
    args = "mine.py", source, "--no-reference", "--validator", "prime.py", "--json"
    [finding] = json.loads(gridhop("stress", *args, cwd=tmp_path).out)["findings"]
    p = int(finding["input"])
    assert p > 20 and all(p % k for k in range(2, p))


def test_a_validator_that_passes_nothing_gives_no_verdict(tmp_path):
    write_files(tmp_path, {"f.txt": "P\n2 <= P <= 9\n", "no.py": "exit(1)", "mine.py": ""})
    args = "mine.py", "f.txt", "--no-reference", "--validator", "no.py", "--seconds", 0.5
    done = gridhop("stress", *args, cwd=tmp_path)
    assert done.returncode == 2 and "the validator passed only 0" in done.err
