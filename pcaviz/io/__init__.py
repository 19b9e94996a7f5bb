"""Reads tables, arrays and pictures from files, and writes results to them."""
