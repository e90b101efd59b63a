"""What each card of a set is worth to a deck, and which small change would even it out."""
