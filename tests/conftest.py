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


@pytest.fixture(autouse=True)
def collect_on_this_thread_only():
    """As in the program: a collection on a worker thread could destroy Qt objects there."""
    gc.disable()
    yield
    gc.collect(1)


@pytest.fixture(autouse=True)
def in_english_afterwards():
    yield
    speak("en")


@pytest.fixture(scope="session")
def qapp_cls():
    from pcaviz.ui.window.app import Application

    return Application


@pytest.fixture(scope="session")
def outside():
    """Real files that may not be shipped. The tests that need them skip without them."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside data is not beside this checkout")
    return folder


@pytest.fixture
def program():
    """Finds another program. In CI, which installs them all, a missing one is a failure."""

    def find(name):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        return shutil.which(name) or stop(f"{name} is not installed")

    return find


@pytest.fixture(params=["pt", "es", "zh"])
def language(request, qapp):
    """It is spoken until the test ends."""
    from pcaviz.ui.window.language import use_language

    if problem := use_language(request.param):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(problem)
    yield request.param
    use_language("en")


@pytest.fixture(scope="session")
def mnist():
    return sample("mnist")


@pytest.fixture
def write(tmp_path):
    def write(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
