"""What the networks are told about a position, and how they are run."""
