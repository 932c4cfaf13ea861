"""Exact answers to A Flea on a Chessboard (UVa 10620) and Puzzle (UVa 227)."""

from gridhop import flea, puzzle

__all__ = ["flea", "puzzle"]
__version__ = "1.1.0"
