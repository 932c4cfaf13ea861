"""Find the smallest input on which two programs differ, by steering a generator's draws.

`worker`, `steering` and `moods` run in the generator's process, and the rest in gridhop's.
"""
