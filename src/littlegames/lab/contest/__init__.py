"""Keeping plug-in bots apart, outliving their faults, and ranking them."""
