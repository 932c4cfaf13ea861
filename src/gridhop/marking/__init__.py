"""Mark programs on a set of tests: one program, or a whole class."""
