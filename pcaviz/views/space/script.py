"""Space as code."""

from pcaviz.reports.fit_script import fitted, kept
from pcaviz.reports.script import Script
from pcaviz.views.space.result import SpaceResult


def script(result: SpaceResult) -> Script:
    settings = result.state.space
    code = fitted(result.state.data, result.dataset, result.pca)
    code = kept(code, result.components_shown).then('print("variance lost", 1 - kept)\n')
    if settings.mode == "flatten":
        return code
    return code.then(f"""
        bearing, slope = np.radians([{float(settings.bearing)}, {float(settings.slope)}])
        across = [-np.sin(slope) * np.cos(bearing), -np.sin(slope) * np.sin(bearing), np.cos(slope)]
        lost = ((X @ across) ** 2).sum() / (X**2).sum()
        print("your plane keeps", 1 - lost, "and loses", lost)
    """)
