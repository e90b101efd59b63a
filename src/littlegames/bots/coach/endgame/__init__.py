"""Exact play once both decks are empty, when each player knows the other's hand."""
