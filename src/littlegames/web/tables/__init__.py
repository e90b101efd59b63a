"""The tables in play, and what each seat is shown. It knows nothing of HTTP."""
