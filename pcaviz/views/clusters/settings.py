"""The settings of Clusters."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from pcaviz.core.kmeans import MOST_CLUSTERS
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.settings.view_settings import (
    LAYERS,
    MORE,
    REFIT,
    FeatureMoves,
    Rows,
    ViewSettings,
    axis,
    seed,
    tab_setting,
)
from pcaviz.support.bounds import Bounds
from pcaviz.support.errors import InputError
from pcaviz.support.settings import ANY_COUNT, setting
from pcaviz.text.wording import msg, ntr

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
    # A coordinate must be small enough that its square does not overflow.
    BOUNDS: ClassVar = {"centres": Bounds(items=10**7, between=(-1e150, 1e150))}
    HOLDS_DATA = ("centres",)

    mode: str = tab_setting("clusters", "steps")
    k: int | None = setting(
        None,
        msg("Clusters K"),
        msg("By default, one for each label, or 3"),
        between=(1, MOST_CLUSTERS),
        in_use=lambda r: r.state.clusters.k or len(r.centres),
        tied=True,
    )
    start: str = setting("best", msg("Start"), choices=STARTS)
    seed: int = seed(lambda r: r.uses_seed, fold=MORE)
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
    coordinates: bool = setting(
        True, msg("Centres’ coordinates"), tabs="steps", fold=LAYERS, when=lambda r: r.coordinates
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
    # The slot of the data that this view has clustered. Reports in other views then include that.
    ran_on: str | None = setting(
        None,
        msg("Clusters"),
        choices={"table": msg("a table"), "images": msg("a set of images")},
        control="none",
        option=False,
        tied=True,
    )
    # Documents of earlier versions number clusters in the order in which they were found.
    numbered_as_found: bool = setting(
        False, msg("Clusters"), control="none", option=False, tied=True
    )
    # Their search takes no short cuts, so that it finds and numbers the clusters that they showed.
    thorough: bool = setting(False, msg("Clusters"), control="none", option=False, tied=True)

    def after_arriving(self, state: Any) -> Any:
        """Open on the result for the user's own data, and at the first step for a sample.

        Data that has been here before is shown as it was left, and any other tab stays.
        """
        is_fresh = self.mode == "steps" and self.step is None and not self.centres
        if self.ran_on == state.slot or not is_fresh:
            return state
        if state.subject and not state.subject.sample:
            return state.set("clusters.mode", "summary")
        return state.set("clusters.step", 0)

    def after_leaving(self, state: Any) -> Any:
        """Remember that the data was clustered, unless it was only the view's own sample."""
        was_not_run = state.data.is_default or state.shows_matrix
        return state if was_not_run else state.set("clusters.ran_on", state.slot)

    def with_features_moved(self, moves: FeatureMoves) -> Self:
        """Go back to the usual axes and start, since a given centre has a value per feature."""
        return replace(self, x=0, y=1, centres=(), step=None)

    def after_change(self, state: Any, path: str) -> Any:
        """Refuse starting centres that do not have one value for each feature.

        On leaving Steps at its start, go to the end of the run, since no row has a cluster yet.
        """
        if path == "clusters.mode" and self.step == 0 and self.mode in ("labels", "centres"):
            return state.reset("clusters.step")
        count = _width(state.data) if path == "clusters.centres" else None
        if count and any(len(centre) != count for centre in self.centres):
            raise InputError(
                ntr("Each centre needs {n} value.", "Each centre needs {n} values.", count)
            )
        return state


def _width(data: TableSetup) -> int:
    """Return how many values a row has as it is fitted. The data is read only for its levels."""
    return len(dataset_of(data).features) if data.subset.roles.categories else data.feature_count
