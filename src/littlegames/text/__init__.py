"""Names, streams and errors, which the rest of the product shares."""
