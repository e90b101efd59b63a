"""The rules and the levels, compiled for speed. Tests check that they agree with the engines."""
