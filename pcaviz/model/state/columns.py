"""Finds which columns of a table a state uses."""

from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.state import State


def columns_in_use(state: State, data: TableSetup) -> set[int]:
    """Return the columns that have a role, or that a view's settings draw, such as in colours."""
    table, roles = data.table, data.subset.roles
    drawn = {name for settings in state.view_settings for name in settings.columns_on_show()}
    columns = {*roles.features, *roles.supplementary}
    columns.update(column for column in (roles.label, roles.row_names) if column is not None)
    columns.update(table.columns.index(name) for name in drawn if name in table.columns)
    return columns
