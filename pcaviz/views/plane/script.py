"""Plane as code."""

from pcaviz.reports.fit_script import fitted, kept
from pcaviz.reports.script import Script
from pcaviz.views.plane.result import BeatResult, PlaneResult, StepsResult


def fit_script(result: PlaneResult) -> Script:
    """Write code that fits the two features, and prints their covariance and components."""
    code = fitted(result.state.data, result.dataset, result.plane.pca, 2)
    if result.state.plane.orientation:
        code = code.then(f"""
            on_show = {result.plane.axes.round(2).tolist()}  # take their signs
            components *= np.sign((components * on_show).sum(axis=1))[:, None]
        """)
    return kept(code, 1).then("""
        (xx, xy), (_, yy) = covariance = X.T @ X / (n - ddof)
        print("covariance", covariance, "PC1 and PC2", components, sep="\\n")
    """)


def steps_script(result: StepsResult) -> Script:
    """Write code that fits the data, and then follows the first point through each step."""
    return fit_script(result).then("""
        score = X[0] @ components[0]
        print("first point", raw[0], "mean", mean, "centred", raw[0] - mean)
        print("scale", scale, "x", X[0], "score z", score, "z v1", score * components[0])
        print("rebuilt", mean + scale * score * components[0])
    """)


def beat_script(result: BeatResult) -> Script:
    """Write code that fits the data, and then measures what the user's line keeps and loses."""
    angle = float(result.state.plane.angle)
    return fit_script(result).then(f"""
        line = np.array([np.cos(np.radians({angle})), np.sin(np.radians({angle}))])
        variance = line @ covariance @ line
        lost = xx + yy - variance
        print("your line keeps", variance, "and loses", lost, "of", xx + yy)
        print("its mean error", lost * (n - ddof) / n)
        print("angle of PC1", np.degrees(np.arctan2(*components[0, ::-1])) % 180)
    """)


def regression_script(result: PlaneResult) -> Script:
    """Write code that fits the data, and then gives the errors of least squares and of PC1."""
    return fit_script(result).then("""
        lines = {"least squares": np.array([xx, xy]), "PC1": components[0]}
        for name, (run, rise) in lines.items():
            across = ((X @ [-rise, run]) ** 2).mean()
            print(name, "slope", rise / run, "vertical error", across / run**2, end=" ")
            print("perpendicular error", across / (run**2 + rise**2))
    """)
