"""The grid of the Links tab."""

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.heatmap import Heatmap, fitting_heatmap, heatmap_pane
from pcaviz.drawing.pane import Pane
from pcaviz.text.wording import counted, ntr, pc, percent, tr
from pcaviz.views.overview.empty_pane import empty_pane
from pcaviz.views.overview.links.result import LinksResult
from pcaviz.views.overview.links.words import notes_on_kept_groups, written_share


def panes(result: LinksResult, area: Area) -> list[Pane]:
    """Return the grid, with as many columns of the data as fit."""
    if not result.links:
        return [empty_pane("links", area, tr("No columns to compare"))]
    heatmap = fitting_heatmap(area, len(result.links), lambda count: _heatmap(result, count))
    return [heatmap_pane("links", area, heatmap, tr("Links"))]


def _heatmap(result: LinksResult, count: int) -> Heatmap:
    """Return the heatmap of the first so many links."""
    links, components = result.links[:count], range(result.components_shown)
    shares, beyond = result.shares[:count], result.beyond_chance[:count]

    def texts(line: int) -> list[str]:
        cells = zip(map(written_share, shares[line]), beyond[line], strict=True)
        return [text if is_beyond else f"({text})" for text, is_beyond in cells]

    def tip(line: int, component: int) -> list[str]:
        """Give a cell's share before and after adjustment, and what it rests on."""
        link = links[line]
        kind = ntr("{n} category", "{n} categories", link.fit.freedom + 1)
        if link.is_numeric:
            kind = tr("straight line")
        return [
            f"{link.name} · {pc(component)}",
            tr(
                "R² is {plain}, and {adjusted} when adjusted",
                plain=percent(link.fit.shares[component]),
                adjusted=percent(shares[line, component]),
            ),
            f"{counted(link.fit.rows, 'row')} · {kind}",
        ]

    notes = [] if beyond.all() else [tr("Chance could give the shares in brackets.")]
    if count < len(result.links):
        notes.append(
            tr(
                "These are the strongest {some} of {all} columns.",
                some=count,
                all=len(result.links),
            )
        )
    return Heatmap(
        np.where(beyond, shares, 0),
        [link.name for link in links],
        [pc(component) for component in components],
        (tr("explains none"), tr("explains all")),
        texts,
        tip,
        [*notes, *notes_on_kept_groups(result)],
        footings=[percent(result.pca.explained_variance_ratio[n], 0) for n in components],
        footing_title=tr("variance"),
        signed=False,
    )
