"""Build a solution, run it under limits, and find, shrink and explain its failures.

Nothing here knows either problem: it works through `gridhop.suite.Suite`.
"""
