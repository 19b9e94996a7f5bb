"""The parts of plots that several views share."""
