"""Compares the API's palettes with those of libimagequant, faiss and scikit-learn."""

from functools import partial

import faiss
import imagequant
import numpy as np
from sklearn.cluster import KMeans

from benchmarks.inputs import SIZES, content, large_photo, photos
from benchmarks.measure import (
    growth_line,
    growth_table,
    line,
    ms,
    race,
    race_line,
    race_table,
    table,
    times,
)
from pcaviz import quantize
from pcaviz.core.patches import picture_psnr
from pcaviz.drawing.raster import opaque


def by_imagequant(rgba, k):
    """Return libimagequant's palette of up to k colours, and each pixel's index in it."""
    height, width = rgba.shape[:2]
    indices, palette = imagequant.quantize_raw_rgba_bytes(
        rgba.tobytes(), width, height, dithering_level=0, max_colors=k
    )
    return np.array(palette, np.uint8).reshape(-1, 4)[:, :3], np.frombuffer(indices, np.uint8)


def by_faiss(rgb, k):
    """Cluster the pixels with faiss, and return each one's squared distance and cluster."""
    pixels = rgb.reshape(-1, 3).astype(np.float32)
    model = faiss.Kmeans(3, k)
    model.train(pixels)
    return model.index.search(pixels, 1)


def by_scikit_learn(rgb, k):
    """Return the picture redrawn in the k colours that scikit-learn's K-means finds."""
    pixels = rgb.reshape(-1, 3).astype(np.float64)
    model = KMeans(k, random_state=0).fit(pixels)
    model.cluster_centers_ = model.cluster_centers_.round()
    return model.cluster_centers_.astype(np.uint8)[model.predict(pixels)].reshape(rgb.shape)


def compare(rgb, k):
    """Return our time and libimagequant's, then our PSNR, its PSNR and scikit-learn's."""
    peer = partial(by_imagequant, opaque(rgb), k)
    cost, (palette, indices) = race(partial(quantize, rgb, k), peer, rounds=2), peer()
    rivals = palette[indices].reshape(rgb.shape), by_scikit_learn(rgb, k)
    quality = (picture_psnr(rgb, copy, None) for copy in rivals)
    return cost.seconds, cost.peer, quantize(rgb, k).psnr, *quality


def run(given):
    """Print the tables for small photos, for a large photo and for photos of three sizes."""
    speed = ("pcaviz, ms", "libimagequant, ms", "Ratio (least)")
    quality = ("PSNR, dB", "Over libimagequant (least)", "Over scikit-learn")
    table("Palettes of small photos", "K", *speed, *quality)
    for k in (16, 64, 256):
        found = [compare(rgb, k) for rgb in photos(given.photos)]
        mine, theirs, psnr, liq, sklearn = np.array(found).T
        line(
            k,
            ms(mine.mean()),
            ms(theirs.mean()),
            f"{times(theirs.sum() / mine.sum())} ({times((theirs / mine).min())})",
            f"{psnr.mean():.2f}",
            f"{(psnr - liq).mean():+.2f} ({(psnr - liq).min():+.2f})",
            f"{(psnr - sklearn).mean():+.3f}",
        )

    def against_faiss(rgb):
        return race(partial(quantize, rgb, 16), partial(by_faiss, rgb, 16), rounds=2)

    large = large_photo(given.large_photo)
    race_table("The palette of a large photo", "faiss")
    race_line(f"{large.size / 3e6:.1f} MP, K = 16", against_faiss(large))
    growth_table("Palettes at three sizes")
    inputs = (content("photo", size, given.large_photo) for size in SIZES)
    growth_line("`quantize`, K = 16", [against_faiss(photo.rgb) for photo in inputs])
