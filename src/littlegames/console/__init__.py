"""The games, reviews and history at a terminal, drawn with Rich."""
