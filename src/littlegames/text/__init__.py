"""Names, streams and errors, which everything above the two games shares."""
