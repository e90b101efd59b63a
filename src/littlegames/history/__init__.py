"""A player's past games, and what can be read from them, for the console and the server alike.

`saved`, `sources`, `autosave`, `climbing` and `opponent` are the console's.
The rest touches no disk.
"""
