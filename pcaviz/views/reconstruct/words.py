"""The sentences and read-outs of Reconstruct's tabs."""

import math

from pcaviz.model.results.base import Readouts, fit_readouts
from pcaviz.model.results.fit import kept_sentence
from pcaviz.text.wording import counted, fixed, ntr, number, percent, share_kept, tr
from pcaviz.views.reconstruct.restoring import RestoredResult
from pcaviz.views.reconstruct.result import ReconstructResult

DIGITS = 5  # the significant digits of an error


def compare_sentence(result: ReconstructResult) -> str:
    """Say what k components keep and cost or, if there is noise, how much of it gets through."""
    if result.state.reconstruct.noise:
        return tr(
            "With {components}, {noise} of the noise gets through. These images come out cleanest"
            " at k = {best}.",
            components=counted(result.k, "component"),
            noise=percent(result.examples.noise_kept[result.k], 0),
            best=result.examples.errors.argmin(),
        )
    if result.k == 0:
        return tr(
            "With no components, every image becomes the mean image: none of the variance is kept."
        )
    return f"{kept_sentence(result)} {_error_sentence(result)}"


def _error_sentence(result: ReconstructResult) -> str:
    """Give the error per image, that of any held-out images, and the compression."""
    error = number(result.pca.errors[result.k], DIGITS)
    units = result.state.data.preparation.units
    if result.held_out_errors is None:
        return tr(
            "The squared error per image is {error} in {units}, and the compression {compression}.",
            error=error,
            units=units,
            compression=_compression_ratio(result),
        )
    return tr(
        "The squared error per image is {error} in {units} ({held_out} when held out), and the"
        " compression {compression}.",
        error=error,
        units=units,
        held_out=number(result.held_out_errors[result.k], DIGITS),
        compression=_compression_ratio(result),
    )


def eigen_sentence(result: ReconstructResult) -> str:
    """Say how to read the eigen-images, and how much of the variance k of them keep."""
    return tr(
        "Each image is roughly the mean plus a mix of these. Red is a positive weight, and"
        " blue negative. With {components}, {kept} of the variance is kept.",
        components=counted(result.k, "component"),
        kept=share_kept(result.pca.kept[result.k]),
    )


def one_image_sentence(result: ReconstructResult) -> str:
    """Say how many scores stand for the image, and whether any is set by hand."""
    sentence = ntr(
        "This image is now {n} score instead of {pixels} pixel values.",
        "This image is now {n} scores instead of {pixels} pixel values.",
        result.k,
        pixels=len(result.pca.mean),
    )
    if result.state.reconstruct.scores:
        sentence += " " + tr("Some scores are set by hand.")
    return sentence


def draw_sentence(result: ReconstructResult) -> str:
    """Give the error of the rebuilt drawing, or invite the user to draw."""
    if not result.state.reconstruct.strokes:
        return tr("Draw in the left square with the mouse, and see what the components make of it.")
    return ntr(
        "Your drawing, rebuilt from {n} component that never saw it. The error is {error} in"
        " {units}.",
        "Your drawing, rebuilt from {n} components that never saw it. The error is {error} in"
        " {units}.",
        result.k,
        error=result.examples.errors[result.k],
        units=result.state.data.preparation.units,
    )


def restore_sentence(result: RestoredResult) -> str:
    """Say how well the rubbed-out part is restored."""
    sentences = [
        tr(
            "{share} of this image is rubbed out, and estimated from the rest by {components}.",
            share=percent(result.damage.rubbed.mean(), 0),
            components=counted(result.k, "component"),
        )
    ]
    if result.error is not None:
        share = percent(result.error, 0)
        sentences.append(tr("The error there is {share} of the mean image’s.", share=share))
    return " ".join(sentences)


def restore_readouts(result: RestoredResult) -> Readouts:
    """Return the variance kept, and whether the components have seen the whole image before."""
    seen = tr("fitted") if result.held_out is None else tr("held out")
    return draw_readouts(result) | {"seen": (tr("This image was"), seen)}


def image_set_readouts(result: ReconstructResult) -> Readouts:
    """Return the variance kept, the errors and the storage, for the whole image set."""
    readouts = fit_readouts(result.state.data, result.pca, result.k, DIGITS)
    readouts |= _storage_readouts(result)
    if result.held_out_errors is not None:
        error = number(result.held_out_errors[result.k], DIGITS)
        readouts["held_out"] = tr("Held-out error"), error
    return readouts


def one_image_readouts(result: ReconstructResult) -> Readouts:
    """Return the image set's read-outs, under a line that says that they cover every image."""
    heading = {"images": (tr("Over all the images"), fixed(result.pca.count))}
    return heading | image_set_readouts(result)


def draw_readouts(result: ReconstructResult) -> Readouts:
    """Return only the variance kept."""
    return {"kept": fit_readouts(result.state.data, result.pca, result.k, DIGITS)["kept"]}


def _storage_readouts(result: ReconstructResult) -> Readouts:
    """Compare the values stored with the original's, and give the k at which the saving ends."""
    images, pixels = result.pca.count, len(result.pca.mean)
    spare = images * pixels - _values_stored(result, 0)
    break_even = max(math.ceil(spare / (images + pixels)), 0)
    return {
        "stored": (tr("Values stored"), fixed(_values_stored(result, result.k))),
        "original": (tr("In the original"), fixed(images * pixels)),
        "compression": (tr("Compression"), _compression_ratio(result)),
        "futile": (tr("No saving from k"), fixed(break_even)),
    }


def _compression_ratio(result: ReconstructResult) -> str:
    original = result.pca.count * len(result.pca.mean)
    return f"{number(original / _values_stored(result, result.k), 3)} : 1"


def _values_stored(result: ReconstructResult, k: int) -> int:
    """Count the values in k components, their scores, the mean and any scale."""
    images, pixels = result.pca.count, len(result.pca.mean)
    vectors = 2 if result.state.data.preparation.scaled else 1
    return (images + pixels) * k + pixels * vectors
