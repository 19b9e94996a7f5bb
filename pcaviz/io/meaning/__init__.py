"""Works out what a table's columns mean, once its layout is known."""
