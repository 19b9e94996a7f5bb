import json

import pytest

from pcaviz.cli import main


@pytest.fixture
def run(capsys, qapp):
    def run(*words, status=0):
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        assert code == status, err
        assert err.count("\n") == bool(status)
        return err if status else json.loads(out) if "--json" in words else out

    return run
