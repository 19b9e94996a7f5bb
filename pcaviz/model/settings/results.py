"""The settings of Results."""

from dataclasses import dataclass

from pcaviz.core.settings import setting
from pcaviz.core.wording import msg
from pcaviz.model.settings.shared import MORE, Tab, ViewSettings, tabs


@dataclass(frozen=True)
class ResultsSettings(ViewSettings):
    mode: str = tabs(
        components=Tab(
            msg("Components"),
            msg(
                "KMO runs from 0 to 1, and above 0.6 the features share enough to be summed up."
                " Bartlett’s test asks whether they are correlated at all."
            ),
            msg("Try this: choose Varimax, and see the same variance shared out more evenly."),
        ),
        features=Tab(
            msg("Features"),
            msg(
                "A feature’s cos2 is the share of it that a component explains. Its contribution"
                " is the share of the component that it makes up."
            ),
            msg("Try this: sort by contribution PC1 to list the features behind that component."),
        ),
        rows=Tab(
            msg("Rows"),
            msg(
                "A row’s cos2 says how well a component shows it: near 0, its place on that axis"
                " means little. Its contribution is its share of the component’s variance."
            ),
            msg("Try this: sort by Q to find the rows that the components fit worst."),
        ),
        clusters=Tab(
            msg("Clusters"),
            msg("These are the clusters of the Clusters view, at the end of its run."),
            msg("Try this: sort by a feature, and see which cluster has most of it."),
        ),
    )
    sort: str = setting(
        "",
        msg("Sort by"),
        msg("A column’s heading"),
        control="none",
        offered=lambda r: r.headings,
        reset_by="results.mode results.grouped",
        tied=True,
    )
    ascending: bool = setting(False, msg("Smallest first"), control="none")
    grouped: bool | None = setting(
        None,
        msg("Group by strongest component"),
        msg("By default, if they are rotated"),
        tabs="features",
        fold=MORE,
        in_use=lambda r: (
            r.basis.rotated if r.state.results.grouped is None else r.state.results.grouped
        ),
    )
    fade: float = setting(
        0.3,
        msg("Fade under"),
        msg("The size of a correlation"),
        between=(0, 1),
        tabs="features",
        step=0.05,
        fold=MORE,
    )
