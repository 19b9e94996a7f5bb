"""Plane as code."""

from pcaviz.reports.fit_script import fitted, kept
from pcaviz.reports.script import Script
from pcaviz.views.plane.result import PlaneResult

ENDINGS = {
    "explore": "",
    "steps": """
        score = X[0] @ components[0]
        print("first point", raw[0], "mean", mean, "centred", raw[0] - mean)
        print("scale", scale, "x", X[0], "score z", score, "z v1", score * components[0])
        print("rebuilt", mean + scale * score * components[0])
    """,
    "beat": """
        line = np.array([np.cos(np.radians({angle})), np.sin(np.radians({angle}))])
        variance = line @ covariance @ line
        lost = xx + yy - variance
        print("your line keeps", variance, "and loses", lost, "of", xx + yy)
        print("its mean error", lost * (n - ddof) / n)
        print("angle of PC1", np.degrees(np.arctan2(*components[0, ::-1])) % 180)
    """,
    "regression": """
        lines = {{"least squares": np.array([xx, xy]), "PC1": components[0]}}
        for name, (run, rise) in lines.items():
            across = ((X @ [-rise, run]) ** 2).mean()
            print(name, "slope", rise / run, "vertical error", across / run**2, end=" ")
            print("perpendicular error", across / (run**2 + rise**2))
    """,
}


def script(result: PlaneResult) -> Script:
    settings = result.state.plane
    code = fitted(result.state.data, result.dataset, result.plane.pca, 2)
    if settings.orientation:
        code = code.then(f"""
            on_show = {result.plane.axes.round(2).tolist()}  # take their signs
            components *= np.sign((components * on_show).sum(axis=1))[:, None]
        """)
    code = kept(code, 1).then("""
        (xx, xy), (_, yy) = covariance = X.T @ X / (n - ddof)
        print("covariance", covariance, "PC1 and PC2", components, sep="\\n")
    """)
    return code.then(ENDINGS[settings.mode].format(angle=float(settings.angle)))
