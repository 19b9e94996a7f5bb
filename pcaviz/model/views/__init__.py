"""One module for each view: from a state to the numbers and sentence that it shows."""
