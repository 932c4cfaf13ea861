import os
import shutil
import signal
import tempfile

import psutil
import pytest
from hypothesis import HealthCheck, settings
from support import gridhop, need, precompilers

os.environ["GRIDHOP_LANG"] = "en"
# A shell starts background jobs with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    """The tests share a build cache of their own. Workers inherit its name."""
    if not hasattr(config, "workerinput"):
        cache = os.environ["GRIDHOP_CACHE"] = tempfile.mkdtemp(prefix="gridhop-tests-")
        config.add_cleanup(lambda: remove_cache(cache))


def remove_cache(folder):
    """A process that is still building a header ends once its cache is gone."""
    workers = precompilers(folder)
    shutil.rmtree(folder, ignore_errors=True)
    psutil.wait_procs(workers, 5)


@pytest.fixture(scope="session", autouse=True)
def no_process_is_left(tmp_path_factory):
    yield
    workers = precompilers(base := tmp_path_factory.getbasetemp())
    for lock in list(base.rglob("precompiling.lock")) if workers else ():
        shutil.rmtree(lock.parent, ignore_errors=True)
    psutil.wait_procs(workers, 5)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = need("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens the page of a command. It must log nothing and fetch nothing."""
    trouble, path = [], tmp_path / "case.html"

    def open_page(*args, stdin="", **options):
        gridhop(*args, "-o", path, stdin=stdin)
        page = browser.new_page(**options)
        page.on("console", trouble.append)
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request))
        page.goto(path.as_uri())
        return page

    yield open_page
    assert trouble == []
