"""Bots from files, in any language, each in a process of its own."""
