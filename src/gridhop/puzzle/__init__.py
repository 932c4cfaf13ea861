"""Puzzle (UVa 227): replay moves on a sliding puzzle, or find them."""

from gridhop.puzzle.board import Board, IllegalMove

__all__ = ["Board", "IllegalMove"]
