"""Palette as code. The palettes are given, and what they achieve is worked out."""

import numpy as np

from pcaviz.reports.fit_script import NEAREST
from pcaviz.reports.script import Script
from pcaviz.views.palette.photo import colours_of, tuned_palette, visible_in
from pcaviz.views.palette.result import QUALITY_COUNTS, AgainstPcaResult, PaletteResult, StepsResult

MEASURES = '''
    def cost_of(colours):
        """X holds the photo's distinct colours, and counts the visible pixels of each."""
        return np.average(((X - colours[nearest(X, colours)]) ** 2).sum(axis=1), weights=counts)


    def decibels(cost):
        return 10 * np.log10(255**2 / (cost / 3)) if cost else np.inf

'''
PATCHES = """
    k, score_bits = {k}, {bits}
    height, width, _ = photo.shape
    padded = np.pad(photo, [(0, -height % 8), (0, -width % 8), (0, 0)], "edge")
    patches = padded.reshape(len(padded) // 8, 8, -1, 24).swapaxes(1, 2).reshape(-1, 192)
    mean, stored = np.rint(patches.mean(axis=0)), lambda values: np.float16(values).astype(float)
    basis = np.linalg.eigh(np.cov(patches.T, ddof=0))[1].T[::-1][:k]
    basis = stored(basis * np.sign(basis[range(k), np.abs(basis).argmax(axis=1)])[:, None])
    scores = (patches - mean) @ basis.T
    low = stored(scores.min(axis=0))
    step = np.maximum(stored(scores.max(axis=0) - low), 1e-6) / 2**score_bits
    levels = np.floor((scores - low) / step).clip(0, 2**score_bits - 1)
    rebuilt = np.rint((low + (levels + 0.5) * step) @ basis + mean).clip(0, 255)
    rebuilt = rebuilt.reshape(len(padded) // 8, -1, 8, 24).swapaxes(1, 2).reshape(padded.shape)
    squares = ((rebuilt[:height, :width] - photo) ** 2).sum(axis=2)
    print("PSNR of PCA", decibels(squares[visible > 0].mean()))
    print("its bits", len(patches) * k * score_bits + 16 * 194 * k + 8 * 192)
"""


def _bits_script(result: PaletteResult) -> Script:
    """Return code that counts the bits, and defines `cost_of` and `decibels`."""
    photo, picture = result.photo, result.picture
    points = colours_of(photo).points
    arrays = {"X": points.values, "counts": points.weights, "palette": picture.palette.colours}
    return (
        Script(arrays, "")
        .then(NEAREST)
        .then(MEASURES)
        .then(f"""
        pixels, K = {photo.pixels}, len(palette)
        bits = pixels * (K - 1).bit_length() + K * 24
        print("colours", K, "bits", pixels * 24, "to", bits, "or for each pixel", bits / pixels)
        print("share of the bits", bits / (pixels * 24), "compression", pixels * 24 / bits)
    """)
    )


def _psnr_script(result: PaletteResult) -> Script:
    """Return code that counts the bits, and prints the PSNR of the undithered picture."""
    return _bits_script(result).then('psnr = decibels(cost_of(palette))\nprint("PSNR", psnr)\n')


def compare_script(result: PaletteResult) -> Script:
    """Return code that prints the bits and the PSNR of the picture, dithered or not."""
    if not result.state.palette.dither:
        return _psnr_script(result)
    visible = _visible_mask(result)
    return _bits_script(result).then(
        """
        psnr = decibels(((original - palette[dithered.astype(int)]) ** 2).sum(axis=1).mean())
        print("PSNR", psnr)
        """,
        original=result.photo.rgb[visible],
        dithered=result.picture.indices[visible],
    )


def steps_script(result: StepsResult) -> Script:
    """Return code that prints this iteration's cost, and how many pixels change colour in it."""
    return _psnr_script(result).then(
        f"""
        print("iteration", {result.step}, "of", {len(result.run) - 1})
        print("cost", cost_of(centres), "final cost", cost_of(final))
        print("pixels that change", counts[nearest(X, centres) != nearest(X, before)].sum())
        """,
        before=result.run[max(result.step - 1, 0)].centres,
        centres=result.run[result.step].centres,
        final=result.run[-1].centres,
    )


def quality_script(result: PaletteResult) -> Script:
    """Return code that prints the PSNR at each K of the curve."""
    palettes = [tuned_palette(result.photo, k).colours for k in QUALITY_COUNTS]
    boundaries = np.cumsum([len(colours) for colours in palettes])[:-1].tolist()
    return _psnr_script(result).then(
        f"""
        for colours in np.split(palettes, {boundaries}):
            print("K", len(colours), "PSNR", decibels(cost_of(colours)))
        """,
        palettes=np.vstack(palettes),
    )


def against_pca_script(result: AgainstPcaResult) -> Script:
    """Return code that also stores the photo by PCA of its patches, and prints that PSNR."""
    patches = PATCHES.format(k=result.patches.code.k, bits=result.patches.code.score_bits)
    return _psnr_script(result).then(patches, photo=result.photo.rgb, visible=_visible_mask(result))


def _visible_mask(result: PaletteResult) -> np.ndarray:
    """Return which pixels are visible, which is all of them in an opaque photo."""
    visible = visible_in(result.photo)
    return np.ones(result.photo.rgb.shape[:2], bool) if visible is None else visible
