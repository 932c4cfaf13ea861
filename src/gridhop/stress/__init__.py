"""Find a small input on which a program fails, by steering the draws of a generator."""
