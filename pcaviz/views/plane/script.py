"""Plane as code."""

from pcaviz.reports import matrix_script
from pcaviz.reports.fit_script import fitted, kept
from pcaviz.reports.script import Script
from pcaviz.views.plane.result import BeatResult, PlaneResult, StepsResult


def fit_script(result: PlaneResult) -> Script:
    """Write code that fits the two features, and prints their covariance and components."""
    code = fitted(result.state.data, result.dataset, result.plane.pca, 2)
    return _with_covariance(kept(_oriented(code, result), 1), "X.T @ X / (n - ddof)")


def fit_of_matrix(result: PlaneResult) -> Script:
    """Write code that prints the components of two features of a matrix that was given."""
    code = _oriented(matrix_script.fitted(result, 2), result)
    return _with_covariance(code, "Sigma")


def _oriented(code: Script, result: PlaneResult) -> Script:
    """Add code that gives the components any directions that they have kept in the plot."""
    if not result.state.plane.orientation:
        return code
    return code.then(f"""
        on_show = {result.plane.axes.round(2).tolist()}  # take their signs
        components *= np.sign((components * on_show).sum(axis=1))[:, None]
    """)


def _with_covariance(code: Script, expression: str) -> Script:
    """Add code that defines the `covariance` by an expression, and prints it with PC1 and PC2."""
    return code.then(f"""
        (xx, xy), (_, yy) = covariance = {expression}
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
    code = _with_users_line(fit_script(result), result)
    return code.then('print("its mean error", lost * (n - ddof) / n)\n')


def beat_of_matrix(result: BeatResult) -> Script:
    """Write code that measures what the user's line keeps and loses of a matrix that was given."""
    return _with_users_line(fit_of_matrix(result), result)


def _with_users_line(code: Script, result: BeatResult) -> Script:
    """Add code that prints the variances along and across the user's line, and PC1's angle."""
    angle = float(result.state.plane.angle)
    return code.then(f"""
        line = np.array([np.cos(np.radians({angle})), np.sin(np.radians({angle}))])
        variance = line @ covariance @ line
        lost = xx + yy - variance
        print("your line keeps", variance, "and loses", lost, "of", xx + yy)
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
