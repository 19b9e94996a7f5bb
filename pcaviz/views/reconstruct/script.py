"""Reconstruct as code."""

from pcaviz.reports import fit_script as fit
from pcaviz.reports.script import Script
from pcaviz.views.reconstruct.result import ReconstructResult


def script(result: ReconstructResult) -> Script:
    settings, examples = result.state.reconstruct, result.examples
    vectors = 1 + result.state.data.preparation.scaled  # the mean, and any scale
    code = fit.script(result).then(f"""
        stored = n * k + d * k + {vectors} * d
        print("values stored", stored, "of", n * d, "compression", n * d / stored)
        print("no saving from k =", max(np.ceil((n - {vectors}) * d / (n + d)), 0))


        def rebuilt(images, k):
            return mean + scale * ((images - mean) / scale @ components[:k].T @ components[:k])


        def distance(images, others):
            return (((images - others) / scale) ** 2).sum(axis=1).mean()

    """)
    if settings.mode == "draw":
        return code.then(
            '\nprint("error of the drawing", distance(drawing, rebuilt(drawing, k)))\n',
            drawing=examples.given,
        )
    if result.held_out is not None:
        code = code.then(
            '\nprint("held-out error", distance(held_out, rebuilt(held_out, k)))\n',
            held_out=result.held_out.values,
        )
    if settings.mode == "eigen":
        return code.then('print("shares up to k", shares[max(k - 6, 0) : k])\n')
    if settings.mode == "one":
        by_hand = {int(n): float(size) for n, size in settings.scores if 0 <= n < result.k}
        return code.then(
            f"""
            image_scores = (image - mean) / scale @ components[:k].T
            for component, deviations in {by_hand}.items():  # those that were set by hand
                image_scores[component] = deviations * np.sqrt(eigenvalues[component])
            print("scores in standard deviations", image_scores / np.sqrt(eigenvalues[:k]))
            print("rebuilt image", mean + scale * (image_scores @ components[:k]))
            """,
            image=examples.clean[0],
        )
    if settings.noise:
        return code.then(
            """
            through = distance(rebuilt(noisy, k), rebuilt(clean, k)) / distance(noisy, clean)
            errors = [distance(rebuilt(noisy, count), clean) for count in range(rank + 1)]
            print("noise that gets through", through, "cleanest at k =", np.argmin(errors))
            """,
            clean=examples.clean,
            noisy=examples.given,
        )
    return code
