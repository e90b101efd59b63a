"""The database. It knows rows and records, and nothing of how a game is played."""
