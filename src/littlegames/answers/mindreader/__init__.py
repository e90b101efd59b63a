"""Mind Reading Card Game: attack, block or throw, chosen in secret."""
