"""The settings of Components."""

from dataclasses import dataclass

from pcaviz.core.settings import ANY_COUNT, setting
from pcaviz.core.wording import msg
from pcaviz.model.settings.shared import Tab, Turn, ViewSettings, axis, tabs, turn

COMPONENT = msg("A component, by its number from 1")
COLOURS = {
    "label": msg("Label"),
    "feature": msg("A feature"),
    "clusters": msg("K-means cluster"),
    "cos2": msg("cos2"),
    "contribution": msg("Contribution"),
    "none": msg("Nothing"),
}
QUALITIES = {"cos2": msg("cos2"), "contribution": msg("contribution (%)")}
DOTTED = "scores biplot pairs cloud"


@dataclass(frozen=True)
class ComponentsSettings(ViewSettings):
    mode: str = tabs(
        scores=Tab(
            msg("Scores"),
            msg(
                "A score is a row’s position along a component. Rows that are alike land close"
                " together, though PCA never sees their labels."
            ),
            msg("Try this: lasso a group of points, and find them in the other views."),
        ),
        biplot=Tab(
            msg("Biplot"),
            msg(
                "Each arrow shows the way in which a feature grows across the plot. Rows far"
                " along an arrow have high values of that feature."
            ),
            msg("Try this: colour by a feature, and compare the colours with its arrow."),
        ),
        circle=Tab(
            msg("Circle"),
            msg(
                "Long arrows that point the same way are features that rise together, and"
                " opposite ones are opposed. A short arrow lies mostly along other components."
            ),
            msg("Try this: put PC3 up the side, and see which arrows grow."),
        ),
        loadings=Tab(
            msg("Loadings"),
            msg(
                "A loading is a feature’s weight in a component. Their squares add up to 1, so"
                " each square is that feature’s contribution."
            ),
            msg("Try this: show the table, and click a heading to sort by it."),
        ),
        scree=Tab(
            msg("Scree"),
            msg(
                "An eigenvalue is the variance along its component. Kaiser’s rule keeps those"
                " above 1 for standardised data; parallel analysis keeps those above what shuffled"
                " data would give."
            ),
            msg("Try this: drag k to the bend in the curve, and read the variance kept."),
        ),
        pairs=Tab(
            msg("Pairs"),
            msg(
                "Groups that overlap on two components may part on another. Each component is"
                " stretched to fill its row and column, so compare sizes by the ticks."
            ),
            msg("Try this: lasso some points in one cell, and find them in the others."),
        ),
        cloud=Tab(
            msg("3D"),
            msg("The usual scores plot is this cloud’s shadow on the tinted sheet."),
            msg(
                "Try this: turn the cloud until you see the sheet edge-on. That spread is what 2D"
                " leaves out."
            ),
        ),
    )
    x: int = axis(0, COMPONENT, tabs="scores biplot circle loadings cloud")
    y: int = axis(1, COMPONENT, tabs="scores biplot circle loadings cloud")
    z: int = axis(2, COMPONENT, tabs="cloud")
    pairs: int = setting(
        4,
        msg("Components"),
        between=(2, 6),
        tabs="pairs",
        in_use=lambda r: len(r.axes),
        reframes=True,
    )
    colour: str = setting(
        "label",
        msg("Colour by"),
        msg("A column’s name, or one of label, feature, clusters, cos2, contribution and none"),
        tabs=f"{DOTTED} circle",
        in_use=lambda r: r.colour,
        offered=lambda r: r.colour_choices,
    )
    feature: int = setting(
        0,
        msg("Feature"),
        msg("To colour by: its name, or its number from 1"),
        between=ANY_COUNT,
        tabs=DOTTED,
        when=lambda r: r.state.components.colour == "feature",
        offered=lambda r: r.dataset.given.features,
        tied=True,
    )
    shape: str = setting(
        "",
        msg("Shape by"),
        msg("A column with at most seven values"),
        tabs=DOTTED,
        when=lambda r: len(r.shape_choices) > 1,
        in_use=lambda r: r.colouring.shape_title,
        offered=lambda r: r.shape_choices,
        tied=True,
    )
    arrows: int = setting(
        15,
        msg("Arrows"),
        msg("How many are drawn: the longest along each axis"),
        between=(1, 100),
        tabs="biplot circle",
        when=lambda r: len(r.dataset.features) > 5 or r.state.components.arrows <= 5,
        in_use=lambda r: min(r.state.components.arrows, len(r.dataset.features)),
    )
    tool: str = setting(
        "pan",
        msg("Dragging"),
        choices={"pan": msg("Pan"), "lasso": msg("Lasso")},
        tabs="scores biplot",
        option=False,
        control="segments",
    )
    names: bool = setting(False, msg("Row names"), tabs="scores biplot")
    table: bool = setting(
        False,
        msg("Show as"),
        choices={False: msg("Figure"), True: msg("Table")},
        tabs="loadings",
        option=False,
        control="segments",
    )
    parallel: bool = setting(False, msg("Parallel analysis"), tabs="scree")
    turn: Turn = turn((25, 20), "cloud")
