"""The parts of a copied script that weight the levels of categories, and place them."""

from pcaviz.core.levels import Levels
from pcaviz.core.preparation import Preparation
from pcaviz.reports.script import Script

WEIGHTING = '''

    def weighted(raw, scale):
        """Divide each level by the root of its share, in units of the average measurement."""
        scale, start = np.ones(raw.shape[1]) * scale, {start}  # the levels come from `start` on
        varying = np.ptp(raw, axis=0) > 0
        variances = (raw.var(axis=0, ddof=ddof) / scale**2)[:start][varying[:start]]
        shares = np.where(varying, raw.mean(axis=0), 1)[start:] * len(raw) / (len(raw) - ddof)
        scale[start:] = np.sqrt(shares / (variances.mean() if len(variances) else 1))
        return scale


'''


def with_weighting(script: Script, levels: Levels) -> Script:
    """Add the function that `scale_code` calls, if there are any levels."""
    return script.then(WEIGHTING.format(start=levels.start)) if levels else script


def scale_code(preparation: Preparation, levels: Levels) -> str:
    """Return what the features are divided by, as a NumPy expression of `raw` and `ddof`."""
    code = preparation.scaling.code
    return f"weighted(raw, {code})" if levels else code


def with_level_means(script: Script, levels: Levels, scores: str) -> Script:
    """Add code that prints where any levels lie. `scores` is that of the fitted rows' scores."""
    if not levels:
        return script
    return script.then(f"""
        members = raw[:, {levels.start}:]
        level_means = members.T @ ({scores}) / members.sum(axis=0)[:, None]
        print("mean scores of the levels", level_means, sep="\\n")
    """)


def with_sums(script: Script, levels: Levels, name: str) -> Script:
    """Add code that adds up the named array's rows for the levels of each category, if any."""
    if not levels:
        return script
    firsts = [*range(levels.start), *(span.start for span in levels.spans)]
    return script.then(f"{name} = np.add.reduceat({name}, {firsts})  # by column\n")
