"""One module for each view: from its result to the script that Copy as code gives."""

HOLDS_DATA = "# These arrays are the data itself."
HOLDS_OTHER_ROWS = "# These arrays are the data itself, with the rows that are left out or new."
