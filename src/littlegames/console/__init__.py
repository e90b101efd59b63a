"""The Rich screen, which the commands pass to the Mind Reading console, and reviews on it."""
