import subprocess
import time

import numpy as np
import pytest

from pcaviz.support.processes import in_another_process_if
from pcaviz.support.progress import Interrupted, watched_by


def test_cancelling_ends_the_process_that_does_the_work(monkeypatch):
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(popen(*a, **k)) or started[0]
    )

    def cancel(done):
        if started:
            raise Interrupted

    with watched_by(cancel), pytest.raises(Interrupted):
        in_another_process_if(True, time.sleep, 600)
    assert started[0].wait(30) != 0


def test_its_errors_come_back():
    with watched_by(lambda done: None), pytest.raises(np.linalg.LinAlgError):
        in_another_process_if(True, np.linalg.eigh, np.ones(3))
