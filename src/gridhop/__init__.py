"""Find a small input that breaks a contest solution.

As a library, it solves A Flea on a Chessboard (UVa 10620) and Puzzle (UVa 227) exactly.
"""

from gridhop import flea, puzzle

__all__ = ["flea", "puzzle"]
__version__ = "1.4.0"
