"""A class's download from a course site: its students, their files, and the bot of each."""
