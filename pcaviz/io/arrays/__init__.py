"""Arrays from NumPy, MATLAB, Octave and IDX files."""
