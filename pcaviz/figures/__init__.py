"""One module for each figure: from a result to panes of marks."""
