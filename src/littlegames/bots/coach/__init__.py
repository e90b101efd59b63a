"""Hints and reviews, judged from one player's view against an opponent as sound as `hard`."""
