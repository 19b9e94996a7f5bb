"""A lesson as one web page. Its frames are all made here, so its script knows no mathematics."""
