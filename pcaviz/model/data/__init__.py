"""From a table to the matrix that is analysed."""
