"""The sentence, the notes and the read-outs of the Links tab."""

import numpy as np

from pcaviz.model.data.kept_groups import column_of_groups
from pcaviz.model.results.base import Readouts
from pcaviz.text.wording import pc, percent, share_kept, shortened, tr
from pcaviz.views.overview.links.result import LinksResult

MOST_NAMED = 2  # components that the sentence speaks of


def sentence(result: LinksResult) -> str:
    """Name the column that goes most with each of the first components that have one."""
    if not result.links:
        advice = tr(
            "There is no column to set against the components. In Data, make one the label or"
            " supplementary, or use Join annotations to add a sheet of them."
        )
        return " ".join([advice, *notes_on_kept_groups(result)])
    shares = np.where(result.beyond_chance, result.shares, 0)
    findings = [
        tr(
            "{component} goes most with {column}, which explains {share} of it.",
            component=pc(component),
            column=shortened(result.links[int(own.argmax())].name, 30),
            share=written_share(own.max()),
        )
        for component, own in enumerate(shares.T)
        if own.any()
    ]
    return " ".join(findings[:MOST_NAMED]) or tr(
        "No column goes with any of these components by more than chance could give."
    )


def written_share(share: float) -> str:
    """Write a share as a whole percentage, or as under 1% if it would round to none."""
    return f"< {percent(0.01, 0)}" if 0 < share < 0.005 else percent(share, 0)


def notes_on_kept_groups(result: LinksResult) -> list[str]:
    """Say why the kept groups are not in the grid, if there are any."""
    if column_of_groups(result.state.data.table) is None:
        return []
    return [tr("Kept groups are left out, since they were picked from this same data.")]


def readouts(result: LinksResult) -> Readouts:
    """Return the share of the variance that the grid's components hold."""
    return {"kept": (tr("Variance shown"), share_kept(result.pca.kept[result.components_shown]))}
