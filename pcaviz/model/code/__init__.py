"""One module for each view: from its scene to the script that Copy as code gives."""
