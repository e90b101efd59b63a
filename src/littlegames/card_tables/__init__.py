"""Card sets in spreadsheets: reading and writing their tables, and the sets that we ship."""
