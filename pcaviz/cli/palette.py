"""The palette command."""

import argparse
import json
import math
from pathlib import Path

from pcaviz.cli.arguments import FILE_HELP, read_file, refuse_to_replace
from pcaviz.cli.documents import add_save_argument, check_save, save_document
from pcaviz.cli.options import add_option, value_of
from pcaviz.core.palette import BitCount, Palette
from pcaviz.io.palettes import hex_of, save_palette
from pcaviz.io.pictures.photos import check_png_name
from pcaviz.io.source import ReadOptions
from pcaviz.io.table import Picture
from pcaviz.io.write import write_bytes
from pcaviz.lessons.lesson import Document
from pcaviz.model.data.samples import SAMPLES
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State, all_settings
from pcaviz.support.errors import InputError
from pcaviz.text.wording import counted, msg, tr
from pcaviz.views.palette.photo import dithered, encoded, painted, tuned_palette
from pcaviz.views.palette.settings import PaletteSettings
from pcaviz.views.palette.words import bit_sums, decibels, file_notes

OPTIONS = {"-k": "palette.k", "--dither": "palette.dither"}
USAGE = msg("FILE [options]")
DESCRIPTION = msg("Reduce a photo to K colours by K-means.")
EXAMPLES = (
    "pcaviz palette sample:coffee -k 8 -o eight.png",
    "pcaviz palette photo.jpg -k 16 --json",
)


def add_arguments(parser: argparse.ArgumentParser, words: list[str]) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help=tr(FILE_HELP, names=", ".join(SAMPLES)))
    for flag, path in OPTIONS.items():
        add_option(parser, flag, all_settings()[path])
    parser.set_defaults(**{"-k": str(PaletteSettings.k)})
    add(
        "-o", "--output", type=Path, metavar="OUT.png", help=tr("save the result as an indexed PNG")
    )
    add("--swatches", type=Path, metavar="OUT.gpl|csv", help=tr("save the palette"))
    add_save_argument(parser)
    add("--json", action="store_true")
    add("--force", action="store_true", help=tr("replace existing files"))


def run(given: argparse.Namespace) -> None:
    """Reduce the photo to K colours, save any files asked for, and print a report."""
    k = value_of("-k", all_settings()["palette.k"], getattr(given, "-k"))
    dither = getattr(given, "--dither")
    check_save(given)
    if given.output:
        check_png_name(given.output)
    refuse_to_replace([path for path in (given.output, given.swatches) if path], given.force)
    photo = read_file(given.file, ReadOptions(photo=True))
    if not isinstance(photo, Picture):
        raise InputError(
            tr("{name}: It is a table or a set of images, not a photo.", name=photo.name)
        )
    palette = tuned_palette(photo, k)
    bits = BitCount(photo.pixels, len(palette))
    psnr = palette.psnr
    notes = list(map(str, photo.notes))
    size = None
    if given.swatches:
        save_palette(given.swatches, palette, photo.name)
    if given.output or dither:
        picture = dithered(photo, palette) if dither else painted(photo, palette)
        psnr = picture.psnr
    if given.output:
        file = encoded(picture)
        write_bytes(given.output, file.content)
        notes, size = notes + file_notes(photo, file), len(file.content)
    state = shown(State(), photo).updated({"palette.k": k, "palette.dither": bool(dither)})
    save_document(Document(screen=state), given)
    if given.json:
        _print_json(palette, bits, psnr, size, notes)
        return
    before, after = bit_sums(bits)
    print(f"{photo.name} · K = {len(palette)} · {decibels(psnr)}")
    print(tr("Before: {before}", before=before))
    print(tr("After: {after}", after=after))
    if size:
        print(tr("Saved {name} ({size}).", name=given.output, size=counted(size, "byte")))
    for note in notes:
        print(tr("Note: {note}", note=note))


def _print_json(
    palette: Palette, bits: BitCount, psnr: float, file_bytes: int | None, notes: list[str]
) -> None:
    """Print the report as JSON. The PSNR of an exact picture, which is infinite, is null."""
    report = {
        "colors": len(palette),
        "palette": [hex_of(colour) for colour in palette.colours],
        "psnr": psnr if math.isfinite(psnr) else None,
        "bits_original": bits.original,
        "bits_compressed": bits.compressed,
        "file_bytes": file_bytes,
        "notes": notes,
    }
    print(json.dumps(report, indent=2))
