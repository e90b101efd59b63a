"""A player's past games, and what can be read from them. Only `saved` touches a disk."""
