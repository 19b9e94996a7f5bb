"""Reads arrays from NumPy, MATLAB, Octave and IDX files."""
