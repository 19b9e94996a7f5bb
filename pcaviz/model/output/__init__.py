"""What leaves the program: tables, scripts, and the page of a figure."""
