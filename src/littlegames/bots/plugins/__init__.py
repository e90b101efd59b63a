"""Loading a Python bot's file into this process."""
