"""Build a program, run it under limits, and judge the run. Nothing here knows any problem."""
