"""Find the moves from one board to another. `plan` chooses among the methods here.

Inside this package a route is a path: the cells that the gap enters, one after another.
"""
