"""The sentences and read-outs of Palette's tabs, and the wording that its command shares."""

import math

from pcaviz.core.palette import BitCount
from pcaviz.io.table import Picture
from pcaviz.model.analysis.clustering import iteration_limit_note
from pcaviz.model.results.base import Readouts
from pcaviz.text.wording import counted, ntr, number, percent, tr
from pcaviz.views.palette.photo import Encoded
from pcaviz.views.palette.result import AgainstPcaResult, CompareResult, PaletteResult, StepsResult


def compression_sentence(result: PaletteResult) -> str:
    """Say what share of the original bits the picture takes, and at what quality."""
    colours, share = counted(result.bits.colours, "colour"), percent(1 / _compression(result))
    if math.isinf(result.picture.psnr) and result.picture.stride == 1:
        return tr(
            "In {colours}, the photo takes {share} of the bits, with no error.",
            colours=colours,
            share=share,
        )
    return tr(
        "In {colours}, the photo takes {share} of the bits, at a PSNR of {psnr}.",
        colours=colours,
        share=share,
        psnr=psnr_text(result),
    )


def compare_sentence(result: CompareResult) -> str:
    """Give the compression and the quality, followed by any warnings about the PNG file."""
    notes = file_notes(result.photo, result.file) if result.file else []
    return " ".join([compression_sentence(result), *notes])


def steps_sentence(result: StepsResult) -> str:
    """Say what this iteration does and what the cost is, and if the run ends before settling."""
    iteration, last = result.run[result.step], len(result.run) - 1
    if result.step == 0:
        colours = counted(result.bits.colours, "colour")
        sentence = tr("Start with {colours}, and give each pixel the nearest.", colours=colours)
    else:
        sentence = ntr(
            "Iteration {step} of {last}: each colour moves to the mean of its pixels, and {n} pixel"
            " changes colour.",
            "Iteration {step} of {last}: each colour moves to the mean of its pixels, and {n}"
            " pixels change colour.",
            int(iteration.changed),
            step=result.step,
            last=last,
        )
    sentence += " " + tr("The cost is {cost}.", cost=iteration.assigned_cost)
    if result.step == last and not iteration.settled:
        sentence += " " + iteration_limit_note()
    return sentence


def against_pca_sentence(result: AgainstPcaResult) -> str:
    """Give the quality that each method reaches in the same bits."""
    if not result.patches.code.k:
        return tr(
            "K-means reaches {psnr} in {bits} bits. That is too few for PCA to store even one"
            " component, so it shows only the mean patch.",
            psnr=psnr_text(result),
            bits=result.bits.compressed,
        )
    return tr(
        "In at most {bits} bits, K-means on colours reaches {psnr} and PCA on 8×8 patches {rival}.",
        bits=result.bits.compressed,
        psnr=psnr_text(result),
        rival=decibels(result.patches.psnr),
    )


def compression_readouts(result: PaletteResult) -> Readouts:
    """Return the PSNR and the compression ratio."""
    return {
        "psnr": (tr("PSNR"), psnr_text(result)),
        "compression": (tr("Compression"), f"{number(_compression(result), 3)} : 1"),
    }


def compare_readouts(result: CompareResult) -> Readouts:
    """Return the PSNR, the compression, and the sizes of the PNG and of the source file."""
    readouts = compression_readouts(result)
    size = counted(len(result.file.content), "byte") if result.file else "…"
    readouts["png"] = tr("PNG file"), size
    if result.photo.file_bytes is not None:
        readouts["source"] = tr("Source file"), counted(result.photo.file_bytes, "byte")
    return readouts


def steps_readouts(result: StepsResult) -> Readouts:
    """Return the PSNR, the compression, and the cost at this iteration and at the last."""
    return compression_readouts(result) | {
        "cost": (tr("Cost"), number(result.run[result.step].assigned_cost)),
        "final_cost": (tr("Final cost"), number(result.run[-1].assigned_cost)),
    }


def against_pca_readouts(result: AgainstPcaResult) -> Readouts:
    """Return each method's PSNR, and the bits per pixel that the palette takes."""
    return {
        "psnr": (tr("K-means"), psnr_text(result)),
        "rival": (tr("PCA"), decibels(result.patches.psnr)),
        "rate": (tr("Bits per pixel"), number(result.bits.compressed / result.bits.pixels, 3)),
    }


def _compression(result: PaletteResult) -> float:
    """Return how many times as many bits the original takes."""
    return result.bits.original / result.bits.compressed


def psnr_text(result: PaletteResult) -> str:
    """Write the picture's PSNR, or an ellipsis while it is only a preview."""
    return "…" if result.picture.stride > 1 else decibels(result.picture.psnr)


def decibels(psnr: float) -> str:
    """Write a PSNR in decibels, or “no error” if it is infinite."""
    return tr("no error") if math.isinf(psnr) else tr("{psnr} dB", psnr=number(psnr))


def bit_sums(bits: BitCount) -> tuple[str, str]:
    """Write out the arithmetic of the bits in the original, and of those with the palette."""
    return (
        tr("{pixels} pixels × 24 bits = {bits} bits", pixels=bits.pixels, bits=bits.original),
        tr(
            "{pixels} × {index_bits} + {colours} × 24 = {bits} bits",
            **vars(bits),
            index_bits=bits.index_bits,
            bits=bits.compressed,
        ),
    )


def file_notes(photo: Picture, file: Encoded) -> list[str]:
    """Return warnings if the PNG is larger than its source, or could not be indexed."""
    notes = []
    if photo.file_bytes is not None and len(file.content) > photo.file_bytes:
        notes.append(
            tr(
                "The PNG ({size}) is larger than its source ({source}).",
                size=counted(len(file.content), "byte"),
                source=counted(photo.file_bytes, "byte"),
            )
        )
    if not file.indexed:
        notes.append(
            tr("Its soft transparency needs more than 256 entries, so the PNG is not indexed.")
        )
    return notes
