"""A player's past games, and what can be read from them.

`saved`, `sources` and `keeper` keep and fetch games for the console. The rest touches no disk.
"""
