"""What the window hands to other programs: a figure on a Mac's clipboard, and a workbook."""

import sys
from types import SimpleNamespace

from PySide6.QtGui import QGuiApplication


def test_a_macs_clipboard_gets_the_vectors_under_the_names_that_other_programs_know(
    start, monkeypatch
):
    declared, files = [], {}
    board = SimpleNamespace(
        declareTypes_owner_=lambda names, owner: declared.extend(names),
        setData_forType_=lambda data, name: files.update({name: data}),
    )
    appkit = SimpleNamespace(
        NSPasteboard=SimpleNamespace(generalPasteboard=lambda: board),
        NSData=SimpleNamespace(dataWithBytes_length_=lambda data, length: data[:length]),
    )
    app = start()
    monkeypatch.setitem(sys.modules, "AppKit", appkit)
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: "cocoa")
    app.click("Copy")
    assert declared == list(files) == ["com.adobe.pdf", "public.svg-image", "public.png"]
    assert [file[:4] for file in files.values()] == [b"%PDF", b"<?xm", b"\x89PNG"]


def test_a_table_is_saved_as_a_workbook_unless_another_ending_is_typed(start, tmp_path):
    app = start("results", "iris")
    app.expect(tmp_path / "table")
    app.click("Save table…")
    assert (tmp_path / "table.xlsx").read_bytes()[:2] == b"PK"
