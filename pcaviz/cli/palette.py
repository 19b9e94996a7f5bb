"""Reduce a photo to K colours by K-means."""

import argparse
import json
import math
from pathlib import Path

from pcaviz.cli.arguments import FILE_HELP, count, read_file, refuse_to_replace
from pcaviz.core.errors import InputError
from pcaviz.core.palette import MOST_COLOURS, BitCount, check_colour_count
from pcaviz.io.palettes import hex_of, save_palette
from pcaviz.io.pictures import check_png_name
from pcaviz.io.table import Picture
from pcaviz.io.write import write_bytes
from pcaviz.model.photo import dithered, encoded, painted, tuned_palette
from pcaviz.model.scenes.palette import bit_sums, decibels, file_notes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help=FILE_HELP)
    add(
        "-k",
        type=count,
        default=16,
        help=f"the number of colours, up to {MOST_COLOURS} (default: 16)",
    )
    add("-o", "--output", type=Path, metavar="OUT.png", help="save the result as an indexed PNG")
    add("--swatches", type=Path, metavar="OUT.gpl|csv", help="save the palette")
    add("--dither", action="store_true", help="spread each pixel's error over its neighbours")
    add("--json", action="store_true")
    add("--force", action="store_true", help="replace existing files")


def run(given: argparse.Namespace) -> None:
    check_colour_count(given.k)
    if given.output:
        check_png_name(given.output)
    refuse_to_replace([path for path in (given.output, given.swatches) if path], given.force)
    photo = read_file(given.file)
    if not isinstance(photo, Picture):
        raise InputError(f"{photo.name}: It is a table or a set of images, not a photo.")
    palette = tuned_palette(photo, given.k)
    bits = BitCount(photo.pixels, len(palette))
    psnr = palette.psnr
    notes = list(photo.notes)
    size = None
    if given.swatches:
        save_palette(given.swatches, palette, photo.name)
    if given.output or given.dither:
        picture = (dithered if given.dither else painted)(photo, palette)
        psnr = picture.psnr
    if given.output:
        file = encoded(picture)
        write_bytes(given.output, file.content)
        notes, size = notes + file_notes(photo, file), len(file.content)
    if not given.json:
        saved = [f"Saved {given.output}: {size:,} bytes"] if size else []
        before, after = bit_sums(bits)
        lines = [
            f"{photo.name} · K = {len(palette)} · {decibels(psnr)}",
            f"Before: {before}",
            f"After: {after}",
        ]
        print(*lines, *saved, *[f"Note: {note}" for note in notes], sep="\n")
        return
    report = {
        "colors": len(palette),
        "palette": [hex_of(colour) for colour in palette.colours],
        "psnr": psnr if math.isfinite(psnr) else None,
        "bits_original": bits.original,
        "bits_compressed": bits.compressed,
        "file_bytes": size,
        "notes": notes,
    }
    print(json.dumps(report, indent=2))
