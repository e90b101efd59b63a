"""What `psychic` keeps of an opponent's play."""
