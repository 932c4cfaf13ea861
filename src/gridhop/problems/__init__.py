"""A problem: its tests, its limits, and how an output is judged."""
