"""Every reader, against the bare call of the library under it."""

from functools import partial

import numpy as np
import pandas as pd
import scipy.io
from PIL import Image

from benchmarks.inputs import correlated, faces, large_photo, mnist
from benchmarks.measure import race, race_table
from pcaviz.io.read import read
from pcaviz.io.source import Source


def make_files(folder, photo):
    """Each file, with the peer that reads it. Files that are there already are kept."""

    def frame(rows, features):
        return (
            pd.DataFrame(correlated(rows, features))
            .add_prefix("v")
            .assign(group=np.arange(rows) % 3)
            .astype({"group": str})
            .replace({"group": {"0": "a", "1": "b", "2": "c"}})
        )

    def write_faces(path):
        path.mkdir()
        for number, row in enumerate(faces().numbers):
            Image.fromarray(row.reshape(112, 92)).save(path / f"{number}.pgm")

    def decoded(path):
        with Image.open(path) as image:
            return np.asarray(image)

    digits = pd.DataFrame(np.column_stack([mnist().texts[0].codes, mnist().numbers]))
    kinds = {
        "150 rows.csv": (lambda path: frame(150, 4).to_csv(path, index=False), pd.read_csv),
        "15 MB.csv": (
            lambda path: frame(80_000, 20).to_csv(path, index=False, float_format="%.6f"),
            pd.read_csv,
        ),
        "150 MB.csv": (
            lambda path: frame(800_000, 20).to_csv(path, index=False, float_format="%.6f"),
            pd.read_csv,
        ),
        "named rows.csv": (
            lambda path: (
                frame(500_000, 8).rename(index="sample {}".format).to_csv(path, float_format="%.6f")
            ),
            pd.read_csv,
        ),
        "MNIST.csv": (
            lambda path: digits.to_csv(path, index=False, header=False),
            partial(pd.read_csv, header=None),
        ),
        "20,000 rows.xlsx": (
            lambda path: frame(20_000, 10).to_excel(path, index=False),
            partial(pd.read_excel, engine="calamine"),
        ),
        "80 MB.npy": (lambda path: np.save(path, correlated(200_000, 50)), np.load),
        "80 MB.mat": (
            lambda path: scipy.io.savemat(path, {"X": correlated(200_000, 50)}),
            scipy.io.loadmat,
        ),
        "large.jpg": (
            lambda path: Image.fromarray(large_photo(photo)).save(path, quality=92),
            decoded,
        ),
        "400 faces": (write_faces, lambda path: [decoded(file) for file in path.iterdir()]),
    }
    for name, (write, _) in kinds.items():
        if not (folder / name).exists():
            write(folder / name)
    return {folder / name: peer for name, (_, peer) in kinds.items()}


def run(given):
    race_table("Reading", "The bare library")
    for path, peer in make_files(given.folder, given.large_photo).items():
        race(path.name, partial(read, Source(path)), partial(peer, path))
