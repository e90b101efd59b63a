"""The only second copy of the rules, compiled for speed. Tests hold it to the engines."""
