"""Marking the two assignments, from the records that students' own programs write."""
