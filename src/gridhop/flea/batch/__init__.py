"""The NumPy path for many fleas."""
