"""Errors, names, seeds, progress and the one way to write a file."""
