"""Lists that users type, with commas between the items and quotes round any that hold one."""

import csv
import io
from collections.abc import Sequence


def comma_separated(text: str) -> list[str]:
    """Split a list into its items. One that was pasted may also have an item on each line."""
    lines = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
    return [part.strip() for line in lines for part in line]


def comma_joined(items: Sequence[str]) -> str:
    """Join items with commas, and put quotes round any that hold a comma or a quote."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(items)
    return line.getvalue()
