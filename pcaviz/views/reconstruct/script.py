"""Reconstruct as code."""

from pcaviz.core.gaps import LEAST_NOISE
from pcaviz.reports import fit_script as fit
from pcaviz.reports.script import Script
from pcaviz.views.reconstruct.restoring import RestoredResult
from pcaviz.views.reconstruct.result import ReconstructResult


def _shared_script(result: ReconstructResult) -> Script:
    """Return code that fits, counts the values stored, and defines `rebuilt` and `distance`."""
    vectors = 2 if result.state.data.preparation.scaled else 1  # the mean, and any scale
    return fit.script(result).then(f"""
        stored = n * k + d * k + {vectors} * d
        print("values stored", stored, "of", n * d, "compression", n * d / stored)
        print("no saving from k =", max(np.ceil((n - {vectors}) * d / (n + d)), 0))


        def rebuilt(images, k):
            return mean + scale * ((images - mean) / scale @ components[:k].T @ components[:k])


        def distance(images, others):
            return (((images - others) / scale) ** 2).sum(axis=1).mean()

    """)


def _image_set_script(result: ReconstructResult) -> Script:
    """Return the shared code, followed by the error on any held-out images."""
    code = _shared_script(result)
    if result.held_out is None:
        return code
    return code.then(
        '\nprint("held-out error", distance(held_out, rebuilt(held_out, k)))\n',
        held_out=result.held_out.values,
    )


def compare_script(result: ReconstructResult) -> Script:
    """Return code for the errors and storage, and for how much of any noise gets through."""
    code = _image_set_script(result)
    if not result.state.reconstruct.noise:
        return code
    return code.then(
        """
        through = distance(rebuilt(noisy, k), rebuilt(clean, k)) / distance(noisy, clean)
        errors = [distance(rebuilt(noisy, count), clean) for count in range(rank + 1)]
        print("noise that gets through", through, "cleanest at k =", np.argmin(errors))
        """,
        clean=result.examples.clean,
        noisy=result.examples.given,
    )


def eigen_script(result: ReconstructResult) -> Script:
    """Return code that also prints the shares of variance of the last six components kept."""
    return _image_set_script(result).then('print("shares up to k", shares[max(k - 6, 0) : k])\n')


def one_image_script(result: ReconstructResult) -> Script:
    """Return code that scores the chosen image, sets any scores by hand, and rebuilds it."""
    scores = result.state.reconstruct.scores
    by_hand = {int(n): float(size) for n, size in scores if 0 <= n < result.k}
    return _image_set_script(result).then(
        f"""
        image_scores = (image - mean) / scale @ components[:k].T
        for component, deviations in {by_hand}.items():  # those that were set by hand
            image_scores[component] = deviations * np.sqrt(eigenvalues[component])
        print("scores in standard deviations", image_scores / np.sqrt(eigenvalues[:k]))
        print("rebuilt image", mean + scale * (image_scores @ components[:k]))
        """,
        image=result.examples.clean[0],
    )


def draw_script(result: ReconstructResult) -> Script:
    """Return code that rebuilds the drawing and prints its error."""
    return _shared_script(result).then(
        '\nprint("error of the drawing", distance(drawing, rebuilt(drawing, k)))\n',
        drawing=result.examples.given,
    )


def restore_script(result: RestoredResult) -> Script:
    """Return code that estimates the rubbed-out pixels from the others, and prints their error."""
    return fit.script(result).then(
        f"""
        # Each component is shrunk by the noise in it, and then fitted to the pixels that are left.
        varying, gone = (np.ptp(raw, axis=0) > 0).sum(), rubbed > 0
        freedom = max((n - 1 - k) * (varying - k), 1)
        noise = eigenvalues[k:].sum() * n * varying / min(varying, n - 1) / freedom
        noise = max(min(noise, np.append(eigenvalues, 0)[k]), {LEAST_NOISE} * eigenvalues[0])
        signal = 1 - noise / np.maximum(eigenvalues[:k], noise)
        W, x = components[:k] * np.sqrt(signal)[:, None], (image - mean) / scale
        z = np.linalg.solve(W[:, ~gone] @ W[:, ~gone].T + np.diag(1 - signal), W @ (x * ~gone))
        restored = np.where(gone, mean + scale * (z @ W), image)
        left, of_mean = ((z @ W - x)[gone] ** 2).sum(), (x[gone] ** 2).sum()
        print("rubbed out", gone.mean(), "error", left, "of the mean image", of_mean)
        print("the one as a share of the other", left / of_mean if of_mean else None)
        """,
        image=result.damage.whole,
        rubbed=result.damage.rubbed.astype(int),
    )
