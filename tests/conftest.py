"""Sets up the environment and the fixtures that all tests share."""

import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from pcaviz.io.bundled import resource
from pcaviz.io.languages import speak
from tests.states import sample

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"
os.environ.setdefault("QT_QPA_FONTDIR", str(resource("fonts")))  # Windows has none off the screen
settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


def _skip_or_fail(reason):
    """Skip a test that lacks something, or fail it in CI, where nothing should be lacking."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(autouse=True)
def collect_on_this_thread_only():
    """Switch off automatic garbage collection, and collect after each test instead.

    The program does likewise, since a collection on a worker thread could destroy Qt objects there.
    """
    gc.disable()
    yield
    gc.collect(1)


@pytest.fixture(autouse=True)
def in_english_afterwards():
    yield
    speak("en")


@pytest.fixture(scope="session")
def qapp_cls():
    """Make pytest-qt use the program's own application class."""
    from pcaviz.ui.window.app import Application

    return Application


@pytest.fixture(scope="session")
def outside():
    """Give the folder of real data files that may not be shipped, or skip if it is missing."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside data is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def program():
    """Give a function that returns the path of another program, or skips if it is missing.

    In CI, which installs them all, a missing program fails the test instead.
    """

    def find(name):
        path = shutil.which(name)
        if not path:
            _skip_or_fail(f"{name} is not installed")
        return path

    return find


@pytest.fixture(params=["pt", "es", "zh"])
def language(request, qapp):
    """Run the test once in each of Portuguese, Spanish and Chinese, then go back to English."""
    from pcaviz.ui.window.language import use_language

    if problem := use_language(request.param):
        _skip_or_fail(problem)
    yield request.param
    use_language("en")


@pytest.fixture(scope="session")
def mnist():
    return sample("mnist")


@pytest.fixture
def write(tmp_path):
    """Give a function that writes text or bytes to a temporary file, and returns its path."""

    def write(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
