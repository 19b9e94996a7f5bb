"""Overview: what the data means, in one page of linked panes."""
