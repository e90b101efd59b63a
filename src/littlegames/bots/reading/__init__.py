"""What `psychic` keeps of an opponent's play, and how it words it."""
