import os
import shutil
import signal
import tempfile

from hypothesis import HealthCheck, settings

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
        config.add_cleanup(lambda: shutil.rmtree(cache, ignore_errors=True))
