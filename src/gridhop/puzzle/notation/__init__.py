"""Boards and moves as people write them, for `play`, `route` and `Board.parse`."""
