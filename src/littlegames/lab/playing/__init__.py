"""Playing an experiment's games: on which kernel or engine, and with how many workers."""
