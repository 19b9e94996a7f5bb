import contextlib
import errno
import io
import os
import struct
import tracemalloc
import zipfile
import zlib

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils import get_column_letter

from pcaviz import InputError
from pcaviz.io.bundled import resource
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.io.write import atomic, write_bytes
from pcaviz.lessons.lesson_file import read_lesson
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import open_source


def npy_header(shape):
    np.lib.format.write_array_header_1_0(
        file := io.BytesIO(), {"descr": "<f8", "fortran_order": False, "shape": shape}
    )
    return file.getvalue()


def zipped(entries):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file.getvalue()


def png_header(width, height):
    def chunk(content):
        return (
            struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))
        )

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + chunk(b"IDAT")
    )


DIAGONAL = "".join(
    f'<c r="{get_column_letter(8 * (n % 2048) + 1)}{20 * n}"><v>1</v></c>' for n in range(1, 4000)
)


@pytest.mark.parametrize(
    ("content", "length", "limit"),
    [
        (b"a,b\n1,2\n" * 99, 2_100_000_000, "2 GB"),
        (zipped({"a.npy": npy_header((10**8, 11))}), 0, "1,000,000,000"),
        (b"\0\0\x08\x03" + struct.pack(">III", 2_000_000, 28, 28), 0, "1,000,000,000"),
        (zipped({"xl/worksheets/sheet1.xml": DIAGONAL}), 0, "1,000,000,000"),
        (png_header(20_000, 13_000), 0, "250"),
    ],
    ids=["text", "npz", "idx", "xlsx", "png"],
)
def test_input_past_a_limit_is_refused_from_its_first_bytes(write, content, length, limit):
    with (path := write(content, "big")).open("ab") as file:
        file.truncate(length or len(content))
    tracemalloc.start()
    with pytest.raises(InputError, match=f"limit.* {limit}"):
        read(Source(path))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100e6


SOUND = {
    "idx": b"\0\0\x08\x03" + struct.pack(">III", 4, 3, 2) + bytes(range(24)),
    "octave": b"# name: X\n# type: matrix\n# rows: 3\n# columns: 2\n 1 2\n 3 5\n 5 4\n",
    "table": 'Title\n\n;"a";b;c\n;cm;kg;%\nx;1,5;2;u\ny;3;4,25;é\nTotal;4,5;6,25;\n'.encode(),
    "bare table": b"1 2 3\n4.5 NA 6\n7 8 1e3\n2 2 2\n",
}


@st.composite
def damaged(draw, content):
    content = bytearray(content[: draw(st.just(len(content)) | st.integers(0, len(content)))])
    for _ in range(draw(st.integers(0, 4))):
        start = draw(st.integers(0, len(content)))
        patch = draw(
            st.binary(max_size=2)
            | st.sampled_from([b'"', b"\n", b";", b",", b"#", b" ", b"9", b"e999"])
        )
        content[start : start + draw(st.integers(0, 3))] = patch
    return bytes(content)


@pytest.mark.parametrize("kind", SOUND)
@settings(max_examples=300)
@given(st.data())
def test_a_damaged_file_gives_a_result_or_a_message(tmp_path_factory, kind, data):
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(data.draw(damaged(SOUND[kind])))
    opened = open_source(Source(path))
    assert (
        str(opened.problem).startswith("damaged: ")
        if hasattr(opened, "problem")
        else len(opened.table) > 1
    )


@settings(max_examples=150)
@given(st.data(), st.booleans())
def test_a_damaged_lesson_gives_scenes_or_a_message(tmp_path_factory, data, inside):
    sound = resource("lessons/plane.pcaviz")
    with zipfile.ZipFile(sound) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    if inside:
        digits = [n for n, byte in enumerate(entries["lesson.json"]) if chr(byte).isdigit()]
        index = bytearray(entries["lesson.json"])
        for place in data.draw(st.lists(st.sampled_from(digits), min_size=1, max_size=5)):
            index[place] = ord(data.draw(st.sampled_from("0129")))
        entries["lesson.json"] = bytes(index)
    path = tmp_path_factory.getbasetemp() / "damaged.pcaviz"
    path.write_bytes(zipped(entries) if inside else data.draw(damaged(sound.read_bytes())))
    with contextlib.suppress(InputError):
        states = filter(None, (scene.state for scene in read_lesson(path).scenes))
        assert all(result_of(state).sentence for state in states)


def test_a_write_that_fails_leaves_the_earlier_file_and_nothing_else(write, tmp_path):
    path = write("earlier")
    with pytest.raises(InputError, match=r"table\.csv: No space"), atomic(path) as file:
        file.write(b"half of it")
        assert path.read_text() == "earlier"  # so it would survive a kill at this point
        raise OSError(28, "No space left on device")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])


def test_a_replaced_file_stays_as_private_as_it_was(write):
    (path := write("earlier")).chmod(0o600)
    mode = path.stat().st_mode
    write_bytes(path, b"later")
    assert (path.read_text(), path.stat().st_mode) == ("later", mode)


@pytest.mark.parametrize("call", ["chmod", "fsync"])
def test_a_file_is_replaced_on_a_share_that_lacks_some_calls(write, monkeypatch, call):
    def unsupported(*_, **__):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    path = write("earlier")
    monkeypatch.setattr(os, call, unsupported)
    write_bytes(path, b"later")
    assert path.read_text() == "later"


def test_a_workbook_whose_list_of_sheets_is_damaged_gets_a_message(tmp_path):
    pd.DataFrame(np.eye(3)).to_excel(path := tmp_path / "a.xlsx", engine="openpyxl")
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    entries["xl/workbook.xml"] += b"&"
    path.write_bytes(zipped(entries))
    with pytest.raises(InputError, match="damaged"):
        read(Source(path))
