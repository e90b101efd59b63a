"""The rules and the levels, compiled for speed. Tests hold the rules to the engines."""
