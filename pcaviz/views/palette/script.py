"""Palette as code. The palettes are given, and what they achieve is worked out."""

import numpy as np

from pcaviz.reports.fit_script import NEAREST
from pcaviz.reports.script import Script
from pcaviz.views.palette.photo import colours_of, tuned_palette, visible_in
from pcaviz.views.palette.result import QUALITY_COUNTS, PaletteResult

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


def script(result: PaletteResult) -> Script:
    photo, settings, picture = result.photo, result.state.palette, result.picture
    points = colours_of(photo).points
    arrays = {"X": points.values, "counts": points.weights, "palette": picture.palette.colours}
    code = (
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
    if (visible := visible_in(photo)) is None:
        visible = np.ones(photo.rgb.shape[:2], bool)
    if settings.mode == "compare" and settings.dither:
        return code.then(
            """
            psnr = decibels(((original - palette[dithered.astype(int)]) ** 2).sum(axis=1).mean())
            print("PSNR", psnr)
            """,
            original=photo.rgb[visible],
            dithered=picture.indices[visible],
        )
    code = code.then('psnr = decibels(cost_of(palette))\nprint("PSNR", psnr)\n')
    if result.run:
        return code.then(
            f"""
            print("iteration", {result.step}, "of", {len(result.run) - 1})
            print("cost", cost_of(centres), "final cost", cost_of(final))
            print("pixels that change", counts[nearest(X, centres) != nearest(X, before)].sum())
            """,
            before=result.run[max(result.step - 1, 0)].centres,
            centres=result.run[result.step].centres,
            final=result.run[-1].centres,
        )
    if result.patches:
        patches = PATCHES.format(k=result.patches.code.k, bits=result.patches.code.score_bits)
        return code.then(patches, photo=photo.rgb, visible=visible)
    if settings.mode == "quality":
        palettes = [tuned_palette(photo, k).colours for k in QUALITY_COUNTS]
        return code.then(
            f"""
            for colours in np.split(palettes, {np.cumsum(list(map(len, palettes)))[:-1].tolist()}):
                print("K", len(colours), "PSNR", decibels(cost_of(colours)))
            """,
            palettes=np.vstack(palettes),
        )
    return code
