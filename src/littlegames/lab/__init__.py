"""Simulation: compiled kernels, matches, statistics and reports. Use it through the commands."""

__all__: list[str] = []
