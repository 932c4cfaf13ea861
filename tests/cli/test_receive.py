"""`gridhop receive`, with posts such as Competitive Companion sends."""

import json
import re
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection

from support import GRIDHOP, gridhop, write_files


def problem(name="A. Sum", size=1, **more):
    tests = [{"input": "1 2\n", "output": "3\n"}]
    batch = {"id": "b", "size": size}
    return {
        "name": name,
        "timeLimit": 9500,
        "memoryLimit": 64,
        "tests": tests,
        "batch": batch,
        **more,
    }


@contextmanager
def receiving(folder):
    with subprocess.Popen(
        [*GRIDHOP, "receive"],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        port = int(re.search(r"port (\d+)", process.stderr.readline())[1])

        def post(body, **headers):
            connection = HTTPConnection("127.0.0.1", port, timeout=30)
            headers = {key.replace("_", "-"): value for key, value in headers.items()}
            connection.request("POST", "/", body and json.dumps(body), headers)
            status = connection.getresponse().status
            connection.close()
            return status

        try:
            yield process, post
        finally:
            process.kill()


def test_one_problem_is_ready_for_test_and_other_posts_are_refused(tmp_path):
    with receiving(tmp_path) as (process, post):
        assert (
            post(problem(), Origin="https://example.com") == post(problem(), Origin="null") == 403
        )
        assert post(None, Content_Length=str(1 << 30)) == 413
        post({"tests": 7})
        assert not any(tmp_path.iterdir())
        post(problem(), Origin="chrome-extension://abc")
        assert process.wait(30) == 0
    write_files(tmp_path, {"a.py": "print(3)"})
    done = gridhop("test", "a.py", cwd=tmp_path)
    assert done.returncode == 0 and "9.5 s, 64 MiB" in done.err


def test_a_contest_gets_folders_that_the_post_cannot_choose_and_replaces_nothing(tmp_path):
    write_files(tmp_path, {"B/tests/1.in": "mine"})
    with receiving(tmp_path) as (process, post):
        for name in ("A. Sum", "B - Taken", "../../up", "A. Again"):
            post(problem(name, 4))
        assert process.wait(30) == 2
    assert sorted(path.parts[-3] for path in tmp_path.rglob("1.ans")) == ["3", "4", "A"]
    assert (tmp_path / "B/tests/1.in").read_text() == "mine"
