"""Links each version of a dataset to the one before, so that a row can be followed through them."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Version:
    """One arrangement of a dataset's rows and columns. Typing into a table keeps its version.

    `rows` and `columns` give the new number of each of the earlier version's, or -1 if it is gone.
    """

    earlier: "Version | None" = None
    rows: np.ndarray | None = None
    columns: np.ndarray | None = None

    @property
    def first(self) -> "Version":
        """Return the dataset's first version, which serves as its identity."""
        version = self
        while version.earlier:
            version = version.earlier
        return version

    def since(self, earlier: "Version") -> "list[Version] | None":
        """List the versions that lead from an earlier one to this, or return None if none do."""
        versions: list[Version] = []
        version: Version | None = self
        while version and version is not earlier:
            versions.insert(0, version)
            version = version.earlier
        return versions if version else None
