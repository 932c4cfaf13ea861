"""A module a command, each with `ABOUT`, `EXAMPLES`, `configure(parser)` and `run(args)`."""
