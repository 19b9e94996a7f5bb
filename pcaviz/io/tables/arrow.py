"""Reads Parquet and Feather files. Their library is large, so it is an extra."""

from importlib.util import find_spec

from pcaviz.io import limits
from pcaviz.io.meaning.roles import Declared
from pcaviz.io.source import Source
from pcaviz.io.table import Table
from pcaviz.io.tables.frames import table_of_frame
from pcaviz.support.errors import decoding, missing_extra_error
from pcaviz.support.threads import stoppable
from pcaviz.text.wording import tr


def read_arrow(source: Source) -> Table:
    """Read a Parquet or Feather file, or say how to install the library that is needed."""
    if not find_spec("pyarrow"):
        raise missing_extra_error(
            tr('Parquet and Feather need the "arrow" extra: python -m pip install pyarrow')
        )
    import pyarrow as pa
    from pyarrow import dataset

    with decoding(tr("a Parquet or Feather file")), source.open() as file:
        content = dataset.dataset(
            source.path, format="parquet" if file.read(4) == b"PAR1" else "ipc"
        )
        limits.check_array((content.count_rows(), len(content.schema)))
        table = stoppable(content.to_table)
        decimals = [
            f.with_type(pa.float64()) if pa.types.is_decimal(f.type) else f for f in table.schema
        ]
        frame = stoppable(table.cast(pa.schema(decimals, table.schema.metadata)).to_pandas)
    pandas_columns = (table.schema.pandas_metadata or {}).get("columns", [])
    declared: Declared = {
        str(c["name"]): "category" for c in pandas_columns if c["pandas_type"] == "categorical"
    }
    return table_of_frame(source, frame, declared)
