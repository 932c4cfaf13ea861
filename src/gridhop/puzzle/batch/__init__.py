"""The NumPy path for many puzzles, and for long lists of moves."""
