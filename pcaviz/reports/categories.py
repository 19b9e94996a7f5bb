"""What captions, the methods paragraph and copied code say about categories."""

from collections.abc import Iterator

from pcaviz.core.levels import Levels
from pcaviz.core.preparation import Preparation
from pcaviz.core.rotation import Basis
from pcaviz.reports.numbers import Tables, number_table
from pcaviz.reports.script import Script
from pcaviz.text.wording import english, listed, ntr, tr

MOST_NAMED = 12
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


def weighting_sentences(levels: Levels, preparation: Preparation) -> Iterator[str]:
    """Say which columns were categories, and how they were weighted."""
    names = [
        ntr("{name} ({n} level)", "{name} ({n} levels)", len(own.levels), name=own.name)
        for own in levels.categories
    ]
    yield ntr(
        "{names} was fitted as a category.",
        "{names} were fitted as categories.",
        len(names),
        names=listed(names, MOST_NAMED),
    )
    if not levels.start:
        yield tr(
            "Each level was a 0-or-1 column, centred and divided by the root of its share of the"
            " rows, which gives the axes of multiple correspondence analysis (MCA)."
        )
        return
    yield tr(
        "Each level was a 0-or-1 column, centred and divided by the root of its share of the rows,"
        " as in factor analysis of mixed data (FAMD)."
    )
    if not preparation.standardized:
        yield tr("The levels were then multiplied by the root of the measurements’ mean variance.")


def levels_caption(levels: Levels) -> list[str]:
    """Say what the levels' points on a map are, if there are any."""
    return [tr("Each diamond is the mean of the rows at one level.")] if levels else []


def level_tables(basis: Basis, axes: tuple[int, ...]) -> Tables:
    """Return the table of where any levels lie on these axes."""
    if not (levels := basis.pca.levels):
        return {}
    headings = [basis.name(axis, english) for axis in axes]
    means = basis.level_means(axes)
    return {"levels": number_table("level", levels.names, headings, means)}
