import gzip
import io
import pickle

import h5py
import numpy as np
import pytest
import scipy.io
import scipy.sparse
from numpy.testing import assert_array_equal

from pcaviz import InputError
from pcaviz.io.arrays import numpy_files
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.io.table import Picture
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.setup import TableSetup

X = np.random.default_rng(0).normal(size=(6, 3))
OCTAVE = "# name: X\n# type: matrix\n# rows: 2\n# columns: 3\n 1 2 3\n 4 5 NA\n"


def idx(array):
    return bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes() + array.tobytes()


def test_idx_finds_its_labels_beside_it_gzipped_or_not(write):
    images = np.arange(60, dtype=np.uint8).reshape(3, 4, 5)
    write(idx(np.array([7, 2, 7], np.uint8)), "a-labels-idx1-ubyte")
    table = read(Source(write(gzip.compress(idx(images)), "a-images-idx3-ubyte.gz")))
    assert_array_equal(table.roles.image.fold(table.numbers)[..., 0], images)
    assert [table.cell(row, 0) for row in range(3)] == ["7", "2", "7"]


def test_a_mat_file_with_an_obvious_matrix_and_labels(tmp_path):
    names = np.array(list("aabbcc"), object)[:, None]
    scipy.io.savemat(path := tmp_path / "a.mat", {"X": X, "Xval": X + 1, "species": names, "n": 6})
    table = read(Source(path))
    assert_array_equal(table.numbers, X)
    assert (table.cell(2, 0), table.parts) == ("b", ("X", "Xval"))


def test_several_arrays_need_a_choice(tmp_path):
    scipy.io.savemat(
        path := tmp_path / "a.mat", {"run": {"one": X}, "two": scipy.sparse.csr_array(X + 1)}
    )
    with pytest.raises(InputError, match=r"several arrays\. Choose from run\.one, two") as refusal:
        read(Source(path))
    answer = refusal.value.answers["two (6×3)"]
    assert_array_equal(read(Source(path).with_options(**answer)).numbers, X + 1)


def test_matlab_pictures_are_stacked_last_and_stored_by_column(tmp_path):
    y, x = np.mgrid[:16, :16]
    faces = np.array([np.sin(y / 3 + n) + np.cos(x / 4 - n) for n in range(7)])
    for stored in (np.moveaxis(faces, 0, -1), faces.transpose(0, 2, 1).reshape(7, -1)):
        scipy.io.savemat(path := tmp_path / "a.mat", {"fea": stored})
        table = read(Source(path))
        assert_array_equal(table.roles.image.fold(table.numbers)[..., 0], faces)


def test_matlab_version_7_3(tmp_path):
    with h5py.File(path := tmp_path / "a.mat", "w", userblock_size=512) as file:
        file.create_dataset("X", data=X.T).attrs["MATLAB_class"] = np.bytes_("double")
    with path.open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
    assert_array_equal(read(Source(path)).numbers, X)


def test_octave_text(write):
    assert_array_equal(read(Source(write(OCTAVE, "a.mat"))).numbers, [[1, 2, 3], [4, 5, np.nan]])


def test_npz_with_labels_and_a_pickle_that_is_passed_over(tmp_path):
    np.savez(path := tmp_path / "a.npz", data=X, y=np.arange(6) % 2, extra=np.array([{}, {}]))
    assert dataset_of(TableSetup.of(read(Source(path)))).labels.names == ["0", "1"]


def test_a_large_npy_is_mapped_and_never_copied(tmp_path, monkeypatch):
    monkeypatch.setattr(numpy_files, "MAPPED_BYTES", 10)
    np.save(path := tmp_path / "a.npy", X)
    table = read(Source(path))
    assert isinstance(table.numbers.base.base, np.memmap) or isinstance(
        table.numbers.base, np.memmap
    )
    assert np.shares_memory(dataset_of(TableSetup.of(table)).values, table.numbers)


@pytest.mark.parametrize("white", [np.uint8(255), np.uint16(65535), 1.0, 255.0])
def test_an_array_with_three_channels_is_a_photo(tmp_path, white):
    np.save(path := tmp_path / "a.npy", np.ones((5, 6, 3), np.asarray(white).dtype) * white)
    photo = read(Source(path))
    assert isinstance(photo, Picture)
    assert (photo.rgb == 255).all()


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (npy(np.array([{}, {}])), "a.npy", "pickled"),
        (pickle.dumps(X), "a.npy", "Python pickle"),
        (npy(X)[:-9], "a.npy", "cut off"),
        (npy(X * 1j), "a.npy", "complex"),
        (npy(np.zeros((0, 3))), "a.npy", "shape 0×3"),
        (idx(np.zeros((3, 4, 5), "u1"))[:-1], "a", "cut off"),
        (gzip.compress(idx(np.zeros((3, 4, 5), "u1")))[:-9], "a.gz", "cut off"),
        (idx(np.zeros(3, "u1")), "a", "only labels"),
        (OCTAVE[:-4], "a.mat", "cut off"),
        (b"MATLAB 5.0 MAT-file", "a.mat", "not a MATLAB file"),
        (b"PK\3\4 and no more", "a.xlsx", "cut off"),
        (b"\x89PNG\r\n", "a.png", "damaged"),
        (b"%PDF-1.7", "a.csv", "PDF"),
        (b"<!DOCTYPE html>", "a.csv", "web page"),
        (bytes(range(256))[::-1] * 9, "a.csv", "not a kind of file"),
        (b"", "a.png", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_file_is_named_with_its_cause(write, content, name, cause):
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        read(Source(write(content, name)))


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv: No such file"):
        read(Source(tmp_path / "gone.csv"))


def test_labels_tell_which_way_round_a_matrix_is(tmp_path):
    scipy.io.savemat(path := tmp_path / "a.mat", {"X": X.T, "y": np.arange(6)})
    assert_array_equal(read(Source(path)).numbers, X)


def test_vectors_of_one_length_are_a_table(tmp_path):
    scipy.io.savemat(path := tmp_path / "a.mat", dict(zip("abc", X.T, strict=True)))
    table = read(Source(path))
    assert (table.columns, table.numbers.tolist()) == (("a", "b", "c"), X.tolist())


def test_a_table_of_vectors_says_what_was_not_read(tmp_path):
    np.savez(path := tmp_path / "a.npz", a=X[:, 0], b=X[:, 1], extra=np.array([{}, {}]))
    assert "Did not read extra" in " ".join(map(str, read(Source(path)).notes))


def test_bytes_in_records_are_text(tmp_path):
    records = [(kind.encode(), a, b) for kind, (a, b, _) in zip("aabbéé", X, strict=True)]
    np.save(path := tmp_path / "a.npy", np.array(records, "S2, f8, f8"))
    assert read(Source(path)).labels(0).names == ["a", "b", "é"]


def test_a_sparse_npz(tmp_path):
    scipy.sparse.save_npz(path := tmp_path / "a.npz", scipy.sparse.csr_array(X))
    assert_array_equal(read(Source(path)).numbers, X)
