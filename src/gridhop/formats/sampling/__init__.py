"""Propose values for new inputs, in the shapes that break programs."""
