"""Provides the fixture that runs the command line."""

import json

import pytest

from pcaviz.cli import main


@pytest.fixture
def run(capsys, qapp):
    """Give a function that runs a command and checks its exit status.

    The function returns the one-line error if the status is not 0, the parsed output if the command
    has --json, and otherwise the output as text.
    """

    def run(*words, status=0):
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        assert code == status, err
        assert err.count("\n") == (1 if status else 0)
        if status:
            return err
        return json.loads(out) if "--json" in words else out

    return run
