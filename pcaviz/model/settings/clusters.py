"""The settings of Clusters."""

from dataclasses import dataclass
from typing import Any

from pcaviz.core.errors import InputError
from pcaviz.core.settings import ANY_COUNT, setting
from pcaviz.core.wording import msg, ntr
from pcaviz.model.settings.shared import (
    LAYERS,
    MORE,
    REFIT,
    Rows,
    Tab,
    ViewSettings,
    axis,
    seed,
    tabs,
)

MOST_CLUSTERS = 50
AXIS = msg("A component such as PC3, or a feature by its name or its number from 1")
STARTS = {
    "best": msg("Best of many"),
    "kmeans++": msg("One, k-means++"),
    "random": msg("One, at random"),
}
TOOLS = {
    "move": msg("Drags a centre"),
    "centre": msg("Places a centre"),
    "add": msg("Adds a point"),
    "erase": msg("Removes a point"),
}


@dataclass(frozen=True)
class ClustersSettings(ViewSettings):
    mode: str = tabs(
        steps=Tab(
            msg("Steps"),
            msg(
                "K-means takes turns: points join their nearest centre, and centres move to the"
                " mean of their points. It stops when nothing changes. Right-click a centre to"
                " remove it."
            ),
            msg("Try this: drag two centres into one group, and press Play."),
        ),
        starts=Tab(
            msg("Starts"),
            msg(
                "K-means only ever improves on its start, so it can settle in a local optimum."
                " That is why the usual start here is the best of many."
            ),
            msg("Try this: click the run with the highest cost, and step through it."),
        ),
        elbow=Tab(
            msg("Choosing K"),
            msg(
                "More clusters always lower the cost, so look for the K after which it falls"
                " slowly. The silhouette is high where clusters are tight and far apart."
            ),
            msg("Try this: compare Three groups with Nested rings."),
        ),
        labels=Tab(
            msg("Against labels"),
            msg(
                "Each cell counts the rows that have one cluster and one label. K-means has found"
                " the labels if each cluster’s rows fall in one cell."
            ),
            msg("Try this: choose MNIST, and see which digits get mixed up."),
        ),
        centres=Tab(
            msg("Centres"),
            msg(
                "A centre is the mean of its cluster, so it can be shown just like a row of the"
                " data."
            ),
            msg("Try this: choose MNIST, and press Play."),
        ),
    )
    k: int | None = setting(
        None,
        msg("Clusters K"),
        msg("By default, one for each label, or 3"),
        between=(1, MOST_CLUSTERS),
        in_use=lambda r: r.state.clusters.k or len(r.centres),
        tied=True,
    )
    start: str = setting("best", msg("Start"), choices=STARTS)
    seed: int = seed(lambda r: r.state.clusters.start != "best" or r.rivals, fold=MORE)
    tool: str = setting(
        "move",
        msg("The mouse"),
        choices=TOOLS,
        tabs="steps",
        fold=MORE,
        option=False,
        in_use=lambda r: r.tool,
        offered=lambda r: r.tools,
    )
    lines: bool = setting(False, msg("Membership lines"), tabs="steps", fold=LAYERS)
    borders: bool = setting(
        True, msg("Cell borders"), tabs="steps", fold=LAYERS, when=lambda r: r.space.dimensions == 2
    )
    space: str | None = setting(
        None,
        msg("Cluster on"),
        msg("By default, scores for images and features for tables"),
        choices={"features": msg("Features"), "scores": msg("First k scores")},
        fold=MORE,
        in_use=lambda r: "scores" if r.space.scores else "features",
        tied=True,
        reframes=True,
    )
    x: int = axis(0, AXIS, fold=MORE, when=lambda r: len(r.axis_names) > 2)
    y: int = axis(1, AXIS, fold=MORE, when=lambda r: len(r.axis_names) > 2)
    centres: Rows = setting(
        (),
        msg("Centres"),
        msg("To start from, in the data’s own units: 3,3;6,2;8,5"),
        control="none",
        reset_by=f"{REFIT} clusters.k clusters.space clusters.start clusters.seed",
        tied=True,
    )
    step: int | None = setting(
        None,
        msg("Step"),
        msg("Counted from 0; by default, the last"),
        between=ANY_COUNT,
        tabs="steps labels centres",
        control="none",
        tied=True,
    )
    # A scene of format 1 left ties to rounding, and goes on doing so until its run changes.
    exact_ties: bool = setting(
        True,
        "",
        option=False,
        control="none",
        reset_by="clusters.k clusters.start clusters.seed",
        tied=True,
    )

    def after_change(self, state: Any, path: str) -> Any:
        count = state.data.feature_count if path == "clusters.centres" else None
        if count and any(len(centre) != count for centre in self.centres):
            raise InputError(
                ntr("Each centre needs {n} value.", "Each centre needs {n} values.", count)
            )
        return state
