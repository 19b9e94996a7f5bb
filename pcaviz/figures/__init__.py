"""One module for each figure: from a scene to panes of marks."""
