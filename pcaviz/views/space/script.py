"""Space as code."""

from pcaviz.reports.fit_script import fitted, kept
from pcaviz.reports.script import Script
from pcaviz.views.space.result import SpaceResult, TiltResult


def fit_script(result: SpaceResult) -> Script:
    """Write code that fits the three features, and prints the variance kept and lost."""
    code = fitted(result.state.data, result.dataset, result.pca)
    return kept(code, result.components_shown).then('print("variance lost", 1 - kept)\n')


def tilt_script(result: TiltResult) -> Script:
    """Write code that fits the data, and then measures what the user's plane keeps and loses."""
    settings = result.state.space
    return fit_script(result).then(f"""
        bearing, slope = np.radians([{float(settings.bearing)}, {float(settings.slope)}])
        across = [-np.sin(slope) * np.cos(bearing), -np.sin(slope) * np.sin(bearing), np.cos(slope)]
        lost = ((X @ across) ** 2).sum() / (X**2).sum()
        print("your plane keeps", 1 - lost, "and loses", lost)
    """)
