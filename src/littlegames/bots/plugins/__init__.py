"""Bots loaded from files."""
