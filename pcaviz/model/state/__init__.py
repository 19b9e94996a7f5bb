"""What is on show, as one frozen value."""
