"""One module for each view: from its result to the script that Copy as code gives."""
