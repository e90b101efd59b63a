"""What each card of a set is worth to a deck, and which edits even out a card or a deck."""
