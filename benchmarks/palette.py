"""Palettes through the API: speed against libimagequant and faiss, quality against scikit-learn."""

from functools import partial

import faiss
import imagequant
import numpy as np
from sklearn.cluster import KMeans

from benchmarks.inputs import large_photo, photos
from benchmarks.measure import best, line, ms, peak_megabytes, race, race_table, table
from pcaviz import quantize
from pcaviz.core.patches import picture_psnr


def by_imagequant(rgba, shape, k):
    indices, palette = imagequant.quantize_raw_rgba_bytes(
        rgba, *shape[1::-1], dithering_level=0, max_colors=k
    )
    return np.array(palette, np.uint8).reshape(-1, 4)[:, :3], np.frombuffer(
        indices, np.uint8
    ).reshape(shape[:2])


def by_faiss(rgb, k):
    pixels = rgb.reshape(-1, 3).astype(np.float32)
    (model := faiss.Kmeans(3, k)).train(pixels)
    return model.index.search(pixels, 1)


def by_scikit_learn(rgb, k):
    pixels = rgb.reshape(-1, 3).astype(np.float64)
    model = KMeans(k, random_state=0).fit(pixels)
    model.cluster_centers_ = model.cluster_centers_.round()
    return model.cluster_centers_.astype(np.uint8)[model.predict(pixels)].reshape(rgb.shape)


def run(given):
    table(
        "Palettes of small photos",
        "K",
        "pcaviz",
        "libimagequant",
        "Ratio (least)",
        "PSNR",
        "Over libimagequant (least)",
        "Over scikit-learn",
    )
    for k in (16, 64, 256):
        found = []
        for rgb in photos(given.photos):
            peer = partial(
                by_imagequant, np.dstack([rgb, 0 * rgb[..., :1] + 255]).tobytes(), rgb.shape, k
            )
            palette, indices = peer()
            quality = [
                picture_psnr(rgb, copy, None)
                for copy in (palette[indices], by_scikit_learn(rgb, k))
            ]
            found.append(
                [best(partial(quantize, rgb, k)), best(peer), quantize(rgb, k).psnr, *quality]
            )
        mine, theirs, psnr, liq, sklearn = np.array(found).T
        line(
            k,
            ms(mine.mean()),
            ms(theirs.mean()),
            f"{theirs.sum() / mine.sum():.1f}× ({(theirs / mine).min():.1f}×)",
            f"{psnr.mean():.2f} dB",
            f"{(psnr - liq).mean():+.2f} ({(psnr - liq).min():+.2f}) dB",
            f"{(psnr - sklearn).mean():+.3f} dB",
        )
    large = large_photo(given.large_photo)
    race_table("The palette of a large photo", "faiss")
    race(
        f"{large.size / 3e6:.1f} MP, K = 16",
        partial(quantize, large, 16),
        partial(by_faiss, large, 16),
    )
    table("Ten times the pixels", "Work", "Time", "Memory")
    small, huge = (partial(quantize, large_photo(given.large_photo, size), 16) for size in (4, 40))
    line(
        "Palette, 4 to 40 MP",
        f"{best(huge) / best(small):.1f}×",
        f"{peak_megabytes(huge) / peak_megabytes(small):.1f}×",
    )
